//! Writes random shaders that between them use every accepted construct.
//!
//! A form's `$x` stands for another form of kind `x`, and `#` for a number of its own. Floats stay near -1 to 1 and
//! change gently, and only exact values decide a branch, so rounding cannot set two devices far apart.

use fastrand::Rng;

/// What the forms call on. The test gives `table` its values.
const HELPERS: &str = "
override gain: f32 = 0.625;
const HALF = 0.5;
alias Pair = vec2f;
struct Inner { pair: Pair, count: i32 }
struct Outer { inner: Inner, list: array<f32, 3>, turn: mat2x2f }
var<private> tally: f32 = 0.25;
fn counted(x: f32) -> f32 { tally = tally * HALF + x * HALF; return tally; }
fn touched(is: bool) -> bool { tally = -tally; return is; }
fn early(x: f32, n: i32) -> f32 { if n % 2 == 0 { return x; } else if n % 3 == 0 { return -x; } return x * x; }
fn found(n: i32) -> f32 { for (var k = 0; k < 9; k++) { if (k * k + n) % 5 == 0 { return f32(k) / 9.0; } } return -1.0; }
fn made(x: f32, n: i32) -> Inner { return Inner(Pair(x, -x * x), n); }
fn halve(it: ptr<function, vec4f>, n: i32) { if n > 0 { (*it).y *= HALF; return; } (*it)[n & 3] *= -HALF; }
";

const START: &str = "let at = vec2i(here.pixel); var f = uv.x - uv.y; var i = at.x * 7 - at.y * 13;
var v = vec4f(uv, uv.yx * uv) * tint; var list = array(uv.x, uv.y, 0.5, -0.25);
var outer = Outer(made(uv.y, at.x), array(0.1, f, 0.3), mat2x2f(0.5, 0.25, -0.25, f * HALF));";

/// Each kind's letter, the forms that end it, and those that go on, parted by a space and a semicolon.
const KINDS: [(char, &str, &str); 10] = [
    (
        'f',
        "f ; v.x ; v.w ; uv.y ; tally ; outer.inner.pair.y ; uv.x * gain ; list[2] ; uv.x * 8.0 / globals.size.x",
        "-$f ; ($f + $f) * HALF ; ($f - $f) * 0.5 ; $f * $f ; $f / (2.5 + $f) ; abs($f) ; min($f, $f) ; max($f, $f) ;
        clamp($f, -0.25, 0.5) ; saturate($f) ; mix($f, $f, abs($f)) ; fma($f, $f, $f) * 0.5 ; smoothstep(-1.0, 1.0, $f) ;
        sin($f * 3.0) ; cos($f * 3.0 + globals.time) ; tan($f * 0.7) ; asin($f * 0.8) ; acos($f * 0.8) - 1.5 ; atan($f * 2.0) ;
        atan2($f + 2.0, $f) - 1.5 ; atan2($f - 2.0, $f) + 1.5 ; sinh($f) * 0.8 ; cosh($f) - 1.0 ; tanh($f * 2.0) ;
        asinh($f) ; acosh($f + 3.0) - 1.5 ; atanh($f * 0.7) ; exp($f) - 1.7 ; exp2($f) - 1.0 ; log($f + 2.0) ;
        log2($f + 2.0) - 0.6 ; pow($f * 0.4 + 1.0, $f * 2.0) - 1.0 ; pow(abs($f) + 0.01, 2.0) ; sqrt($f + 2.0) - 1.0 ;
        inverseSqrt($f + 2.0) ; radians($f * 50.0) ; degrees($f / 60.0) ; ldexp($f, -($i & 3)) ; select($f, $f, $b) ;
        floor($e) / 4.0 ; ceil($e) / 4.0 ; round($e) / 4.0 ; trunc($e) / 4.0 ; fract($e) ; sign($e) ; step($e, $e) ;
        ($e + 0.125) % 2.0 / 2.0 ; modf($e).fract ; modf($e).whole / 4.0 ; frexp($e + 0.125).fract ; f32($b) ;
        f32($u >> 24u) / 255.0 ; f32($u) / 4294967296.0 ; f32($i) / 2147483648.0 ; dot($3, $3) / 3.0 ; length($2) - 0.5 ;
        distance($3, $3) / 3.0 ; determinant($m) ; determinant(mat3x3f($3, $3, $3)) / 3.0 ;
        determinant(mat4x4f($4, $4, $4, $4)) / 6.0 ; $4[$i & 3] ; $m[$i & 1][$u & 1u] ; list[$i & 3] ;
        array($f, $f, $f)[$u % 3u] ; outer.list[$u % 3u] ; table[$i & 3].z ; counted($f) ; early($f, $i) ; found($i & 63) ;
        made($f, $i).pair.y",
    ),
    ('e', "f32(at.x % 29 - 14) * 0.25", "f32($i % 15) * 0.25 ; bitcast<f32>($u & 0x80700000u | 0x3f800000u)"),
    (
        '2',
        "uv ; v.zy ; outer.inner.pair",
        "vec2f($f, $f) ; Pair($f) ; $m * $2 ; $2 * $m ; $4.wx ; mat3x2f($2, $2, $2) * $3 / 3.0 ; $m[1] ;
        vec2f(vec2i($i, $i) % 5) / 4.0 ; vec2f(vec2u($u, $u) >> vec2u(29u, 30u)) / 7.0",
    ),
    (
        '3',
        "v.rgb ; tint.bgr",
        "vec3f($2, $f) ; cross($3, $3) * 0.5 ; normalize($3 + vec3f(0.0, 2.0, 0.0)) ; reflect($3, $3) / 3.0 ;
        refract($3 * 0.3, vec3f(0.0, 0.6, 0.8), 0.7) ; refract($3 * 0.1, vec3f(0.0, 0.6, 0.8), 2.0) ;
        faceForward($3, vec3f($e), vec3f(0.5, 1.0, 0.0)) ; transpose(mat3x2f($2, $2, $2)) * $2 * 0.5 ; $2.yxy ; $f * $3",
    ),
    (
        '4',
        "v ; tint ; source(uv) ; table[1]",
        "vec4f($f, $3) ; vec4f($2, $2) ; $4 * $4 ; ($4 - $f) / 2.0 ; mix($4, $4, abs($f)) ; sin($4) ; -$4 ;
        select($4, $4, vec4<bool>($b, $b, $b, $b)) ; select($4, $4, vec4i($i, $i, 1, 2) < vec4i(at, at)) ; select($4, $4, $b) ;
        clamp($4, vec4f(-0.5), abs($4)) ; unpack4x8unorm($u) ; source((vec2f(vec2i($i, $i) % 11) + 0.5) / globals.size) ;
        vec4f() ; table[$u % 4u]",
    ),
    ('m', "outer.turn", "mat2x2f($2, $2) * 0.5 ; $m * $m ; ($m + $m) * 0.5 ; 0.5 * ($m - $m) ; transpose($m)"),
    (
        'i',
        "i ; at.x ; at.y - 9 ; at.x * 37 - at.y * 101 ; outer.inner.count",
        "$i + $i ; $i - $i ; $i * $i ; $i / $i ; $i / 3 ; $i % $i ; -$i ; ~$i ; $i & $i ; $i | $i ; $i ^ $i ; $i << ($u % 32u) ;
        $i >> ($u % 32u) ; abs($i % 999) ; sign($i) ; min($i, $i) ; max($i, $i) ; clamp($i, -5, 40) ; i32($e) ; i32($u) ; i32($b) ;
        bitcast<i32>($e + 0.125) ; dot(vec2i($i, $i), at) ; firstLeadingBit($i) ; extractBits($i, $u % 20u, $u % 12u) ;
        select($i, $i, $b) ; frexp($e + 0.125).exp ; made($f, $i).count",
    ),
    (
        'u',
        "u32(at.x) ; u32(at.x + at.y * 57) * 2654435761u",
        "$u + $u ; $u - $u ; $u * $u ; $u / $u ; $u % $u ; $u >> ($u & 31u) ; $u << 3u ; ~$u ; min($u, $u) ; max($u, $u) ;
        u32($i) ; u32(abs($e)) ; countOneBits($u) ; countLeadingZeros($u) ; countTrailingZeros($u) ; firstLeadingBit($u) ;
        firstTrailingBit($u) ; reverseBits($u) ; extractBits($u, $u % 16u, 9u) ; insertBits($u, $u, $u % 16u, $u % 16u) ;
        pack4x8unorm(unpack4x8unorm($u).wzxy)",
    ),
    (
        'b',
        "at.x > at.y ; (at.x + at.y) % 3 == 0 ; at.y < 5",
        "$i < $i ; $i <= $i ; $i >= $i ; $i % 3 != 1 ; $u > $u ; $u <= $u ; $e < $e ; $e >= $e ; $e == $e ; $e != $e ; !$b ;
        $b && touched($b) ; $b || touched($b) ; $b & $b ; $b | $b ; $b == $b ; bool($i & 1) ; bool($e) ;
        any(vec2i($i, $i) > at) ; all(vec3<bool>($b, $b, true))",
    ),
    (
        's',
        "f = -f; ; i++; ; v = v.yzwx;",
        "f = $f; ; f *= $f; ; i += $i; ; i--; ; i ^= $i; ; v = $4; ; v.z = $f; ; v[$i & 3] = $f; ; list[$u & 3u] = $f; ;
        outer.inner = made($f, $i); ; outer.turn[$i & 1] = $2 * HALF; ; outer.list[$u % 3u] = $f; ; halve(&v, $i); ;
        _ = counted($f); ; { let kept# = f; $s f = (f + kept#) * HALF; } ; { let it# = &list[$i & 3]; *it# = $f; } ;
        { var copy# = outer; $s outer.list = copy#.list; } ; if $b { $s $s } ; if $b { $s } else if $b { $s } else { $s } ;
        if gain > 0.5 { $s } else { $s } ; if gain < 0.5 { $s } ;
        switch $i % 5 { case 0, -1: { $s } case 2: { if $b { break; } $s } default: { $s } } ;
        switch $u % 4u { case 1u, default: { $s } case 3u: { $s } } ;
        for (var k# = 0; k# < 3; k#++) { list[k#] = $f; if $b { continue; } $s } ;
        for (var k# = 0; k# < at.x % 4; k#++) { var fresh#: f32; fresh# += $f; $s if $b { break; } f = fresh#; } ;
        for (var k# = 0; k# < 200; k#++) { i = i * 3 + k#; } ;
        { var k# = at.y % 5; while k# > 0 { k# -= 2; switch k# { case 1: { continue; } default: { $s } } i++; } } ;
        { var k# = at.x % 3; loop { if $b { continue; } $s continuing { k#++; break if k# > 2; } } } ;
        if at.x == 3 + ($i & 7) { discard; } ; if at.y == 2 + ($i & 7) { return vec4f(abs($3), 1.0); }",
    ),
];

fn split(forms: &'static str) -> Vec<&'static str> {
    forms.split(" ;").map(str::trim).collect()
}

/// Takes each kind's forms in a shuffled order, and none again before all the rest.
pub struct Writer {
    rng: Rng,
    waiting: [Vec<&'static str>; KINDS.len()],
    /// How often each kind's forms have been dealt out.
    deals: [u32; KINDS.len()],
    names: u32,
}

impl Writer {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), waiting: Default::default(), deals: Default::default(), names: 0 }
    }

    pub fn has_used_every_form(&self) -> bool {
        self.deals.iter().all(|&deals| deals > 1)
    }

    /// A shader that lacks only the declaration of `table`. Every variable shows in its colour.
    pub fn shader(&mut self) -> String {
        let end = "(v.xyz + outer.turn[0].xyx + outer.turn[1].yxy + vec3f(list[0], list[1], list[2] - list[3]) \
            + vec3f(outer.list[0], outer.list[1], outer.list[2]) + vec3f(f, tally, v.w) + vec3f(0.0, outer.inner.pair))";
        let body = self.fill("$s\n$s\n$s\nlet last = vec3f($f, $f, f32(($i ^ i) & 15) / 8.0 - 1.0);", 3);
        let color = format!("vec4f(0.5 + last * 0.25 + {end} * 0.1, 1.0)");
        format!("{HELPERS}fn pixel(uv: vec2f, tint: vec4f) -> vec4f {{\n{START}\n{body}\nreturn {color};\n}}\n")
    }

    fn fill(&mut self, form: &str, depth: u32) -> String {
        self.names += 1;
        let form = form.replace('#', &self.names.to_string());
        let mut parts = form.split('$');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let kind = KINDS.iter().position(|kind| part.starts_with(kind.0)).unwrap();
            let inner = self.pick(kind, depth);
            let inner = self.fill(inner, depth.saturating_sub(1));
            text += &if part.starts_with('s') { inner } else { format!("({inner})") };
            text += &part[1..];
        }
        text
    }

    fn pick(&mut self, kind: usize, depth: u32) -> &'static str {
        if depth == 0 {
            return self.rng.choice(split(KINDS[kind].1)).unwrap();
        }
        if self.waiting[kind].is_empty() {
            self.waiting[kind] = split(KINDS[kind].2);
            self.rng.shuffle(&mut self.waiting[kind]);
            self.deals[kind] += 1;
        }
        self.waiting[kind].pop().unwrap()
    }
}
