use backbuffer_shader::{LONGEST_TEXT, ShaderError};

const START: &str = "fn pixel(uv: vec2f, tint: vec4f) -> vec4f {\n";

fn error(text: &str) -> ShaderError {
    backbuffer_shader::compile("fx/é.wgsl", text).unwrap_err()
}

#[test]
fn errors_give_the_users_own_line_and_column_however_the_file_was_saved() {
    for (rest, place, cause) in [
        ("  /* é */ return tnit;\n}", (2, 18), "`tnit`"),
        ("  return tint\n}", (3, 1), "expected `;`"),
        ("  return tint;\n", (2, 14), "ends too early"),
        ("  let a = tint + uv;\n  return tint;\n}", (2, 11), "two types"),
        ("  /* return tint;\n}", (2, 3), "never closed"),
        ("  if uv.x > 0.5 { return tint; }\n}", (1, 1), "not every path"),
        ("  var big: array<vec4f, 9999>;\n  return tint;\n}", (2, 3), "4,096"),
        ("  return tint;\n}\nvar k = 1.0;", (4, 1), "for textures"),
        ("  return tint;\n}\nvar<uniform> k: bool;", (4, 1), "cannot hold a bool"),
        ("  return tint;\n}\nconst max = 3;", (4, 7), "hides a built-in"),
        ("  return dpdx(tint);\n}", (2, 10), "a derivative is not supported"),
        ("  return vec4f(quantizeToF16(uv.x));\n}", (2, 16), "not supported"),
        ("  return tint;\n}\nvar s: sampler;", (4, 1), "a sampler"),
        ("  return tint;\n}\nvar<storage> s: f32;", (4, 1), "address space"),
        ("  return tint;\n}\nfn source() {}", (4, 4), "redefinition"),
        ("  return tint;\n}\nfn vertex(v: vec3f) -> vec3f { return v; }", (4, 1), "wrong form"),
        ("  return tint;\n}\nfn vertex(v: Vertex) -> Vertex { discard; return v; }", (4, 1), "cannot be discarded"),
        ("  return tint;\n}\nvar<private> big: array<array<vec4f, 9999>, 9999>;", (4, 1), "4,096"),
    ] {
        let text = format!("{START}{rest}");
        for text in [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text] {
            let error = error(&text);
            assert!(error.place == Some(place) && error.cause.contains(cause), "{error}\n{text}");
            assert!(error.to_string().starts_with(&format!("fx/é.wgsl, line {}, column {}: ", place.0, place.1)));
        }
    }
    assert!(error("").cause.contains("no function"));
    assert!(
        error("@fragment fn main() -> @location(0) vec4f { return vec4f(); }").cause.contains("entry point `main`")
    );
}

#[test]
fn enormous_shaders_are_refused() {
    let chain = |count: usize, calls: &str| {
        let link =
            |n: usize| format!("fn g{n}(x: f32) -> f32 {{ return {}; }}\n", calls.replace('#', &(n + 1).to_string()));
        let links: String = (0..count).map(link).collect();
        format!("{links}fn g{count}(x: f32) -> f32 {{ return sin(x); }}\n{START}return vec4f(g0(uv.x)); }}")
    };
    assert!(error(&chain(30, "g#(g#(x))")).cause.contains("too large"));
    assert!(error(&chain(150, "g#(x)")).cause.contains("deep"));
    assert!(
        error(&format!("{START}{}{} return tint; }}", "loop { if uv.x > 0.0 { break; } ".repeat(20), "}".repeat(20)))
            .cause
            .contains("deep")
    );
    assert!(error(&" ".repeat(LONGEST_TEXT + 1)).cause.contains("limit"));
}

#[test]
fn no_damage_to_a_shader_makes_the_compiler_panic() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/assets/shaders");
    let texts: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    let (rng, mut compiled) = (&mut fastrand::Rng::with_seed(1), 0);
    for text in &texts {
        let words: Vec<_> = text.split_inclusive([' ', '(', ')', '.', ';']).collect();
        for _ in 0..60 {
            let (mut damaged, place) = (words.clone(), rng.usize(..words.len()));
            damaged[place] = if rng.bool() { "" } else { words[rng.usize(..words.len())] };
            compiled += usize::from(backbuffer_shader::compile("damaged", &damaged.concat()).is_ok());
        }
    }
    assert!(compiled > 50, "{compiled}");
}

#[test]
fn ordinary_shaders_stay_small() {
    let steps = |text: String| super::compile(&text).compiled().flat.as_ref().unwrap().steps.clone();
    let radial =
        "for (var k = 0; k < 16; k++) { for (var i = 0; i < radius; i++) { sum += source(uv * f32(i + k)); } }";
    let radial = steps(format!("override radius = 4;\n{START}var sum = tint; {radial} return sum; }}"));
    assert_eq!(radial.iter().filter(|step| matches!(step, backbuffer_draw::shader::Step::Loop)).count(), 2);
    let long = "fn saturate(x: vec4f, k: f32) -> vec4f {
        var it = x; for (var i = 0; i < 100; i++) { it = sin(it * k) + cos(it.yzwx) * exp(it); } return it; }";
    assert!(
        steps(format!("{long}{START}var it = tint; {} return it; }}", "it = saturate(it, uv.x);".repeat(20))).len()
            < 9000
    );
}

#[test]
fn a_cosine_reaches_one() {
    super::assert_gives("fn f(x: i32) -> u32 { return u32(cos(f32(x & 1) * 0.5)); }", |x| 1 - (x & 1));
}
