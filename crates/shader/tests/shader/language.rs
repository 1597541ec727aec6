use backbuffer_draw::Color;
use backbuffer_geom::{Mat2, vec2};
use backbuffer_shader::MOST_ROUNDS;

use crate::{assert_gives, compile, results_with};

#[test]
fn branches_switches_and_early_returns_go_their_own_way_for_each_pixel() {
    let text = "fn f(x: i32) -> u32 {
        var n = 1;
        if x % 5 == 0 { return 99u; } else if x > 30 && x / (x - 31) != 2 { n = 2; } else { n += x; }
        switch x % 4 { case 0, 2: { if x > 10 { break; } n *= 3; } default: { n -= 7; } case 3: { return u32(n); } }
        return u32(n + 1000);
    }";
    assert_gives(text, |x| {
        let n = if x > 30 && x.checked_div(x - 31).unwrap_or(x) != 2 { 2 } else { 1 + x };
        match x % 4 {
            _ if x % 5 == 0 => 99,
            0 | 2 => 1000 + if x > 10 { n } else { n * 3 },
            3 => n,
            _ => n + 993,
        }
    });
}

#[test]
fn loops_of_any_count_break_continue_and_return() {
    // A constant count is unrolled, and the others are not.
    for (count, of) in [("12", (|_| 12) as fn(i32) -> i32), ("x", |x| x), ("200", |_| 200)] {
        let text = format!(
            "fn f(x: i32) -> u32 {{
                var sum = 0;
                for (var i = 0; i < {count}; i++) {{
                    if (i + x) % 3 == 0 {{ continue; }}
                    var j = 0;
                    loop {{ if i * j == 35 + x {{ return u32(-sum); }} sum += j; continuing {{ j++; break if j > i % 7; }} }}
                    if sum > 20 * x {{ break; }}
                }}
                return u32(sum);
            }}"
        );
        assert_gives(&text, |x| {
            let mut sum = 0;
            for i in (0..of(x)).filter(|i| (i + x) % 3 != 0) {
                for j in 0..=i % 7 {
                    if i * j == 35 + x {
                        return -sum;
                    }
                    sum += j;
                }
                if sum > 20 * x {
                    break;
                }
            }
            sum
        });
    }
}

#[test]
fn a_loop_that_never_ends_stops_at_the_limit() {
    assert_gives("fn f(x: i32) -> u32 { var n = x; loop { n++; } return u32(n); }", |x| x + MOST_ROUNDS as i32);
    // The limit is for all loops together, and each still goes round once.
    let nested =
        "fn f(x: i32) -> u32 { var n = 0; while x >= 0 { while x >= 0 { while x >= 0 { n++; } } } return u32(n); }";
    assert_gives(nested, |_| MOST_ROUNDS as i32);
}

#[test]
fn structs_arrays_and_pointers_are_read_and_written_by_any_index() {
    let text = "struct Pair { a: vec2i, b: array<i32, 3> }
        const PRIMES = array(2, 3, 5, 7, 11);
        var<private> calls = 10;
        fn bump(p: ptr<function, Pair>, i: i32) { (*p).b[i] += PRIMES[i + 1]; (*p).a[i & 1] = calls; calls++; }
        fn f(x: i32) -> u32 {
            var pairs: array<Pair, 2>;
            bump(&pairs[x & 1], x % 3);
            bump(&pairs[0], 2);
            let copy = pairs;
            return u32(copy[0].b[2] * 10000 + copy[x & 1].a.y * 100 + PRIMES[x - 2]);
        }";
    assert_gives(text, |x| {
        // An index outside finds the last element.
        let prime = *[2, 3, 5, 7, 11].get((x - 2) as usize).unwrap_or(&11);
        (7 + if x % 6 == 2 { 7 } else { 0 }) * 10_000 + if x % 3 == 1 { 1000 } else { 0 } + prime
    });
}

#[test]
fn uniforms_are_set_by_name_and_checked() {
    let text = "struct Lamp { on: u32, color: vec4f }
        var<uniform> lamps: array<Lamp, 2>;
        @group(0) @binding(3) var<uniform> steps: array<i32, 3>;
        var<uniform> turn: mat2x2f;
        override base: i32 = 5;
        override twice = 2 * base;
        fn f(x: i32) -> u32 { return u32(steps[x] + twice) + lamps[x].on + u32(lamps[x].color.r * 100.0 + (turn * vec2f(1.0, 0.0)).y); }";
    assert_eq!(results_with(text, 3, |_| ()), [10; 3]);
    let results = results_with(text, 3, |shader| {
        shader.set("steps", [1, 2]).and(shader.set("lamps[1].on", 1000_u32)).unwrap();
        shader.set("lamps[0].color", Color::RED.with_alpha(0.5)).unwrap();
        shader.set("turn", Mat2::from_cols(vec2(0.0, 200.0), vec2(300.0, 0.0))).unwrap();
        for (refused, cause) in [
            (shader.set("step", 1), "no uniform `step`"),
            (shader.set("base", 1.0), "`base` is i32, and was given f32"),
            (shader.set("steps", [0; 4]), "array<i32, 3>, and was given array<i32, 4>"),
            (shader.set("steps", 0), "was given i32"),
        ] {
            assert!(refused.unwrap_err().to_string().contains(cause));
        }
    });
    assert_eq!(results, [261, 1212, 1210]);
}

#[test]
fn work_that_is_the_same_for_all_pixels_costs_them_nothing() {
    let steps = |factor: &str| {
        let text =
            format!("override k = 1.0; fn pixel(uv: vec2f, tint: vec4f) -> vec4f {{ return source(uv) * {factor}; }}");
        compile(&text).compiled().flat.as_ref().unwrap().steps.len()
    };
    assert_eq!(steps("k"), steps("smoothstep(0.0, k, pow(sin(globals.time), length(globals.size)))"));
}
