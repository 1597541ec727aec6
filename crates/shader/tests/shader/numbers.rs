use crate::{assert_gives, results_with};

#[test]
fn functions_of_floats_are_as_precise_as_the_manual_says() {
    type Case = (&'static str, [f64; 2], fn(f64) -> f64);
    let cases: &[Case] = &[
        ("sin(t)", [-10.0, 10.0], f64::sin),
        ("cos(t)", [-10.0, 10.0], f64::cos),
        ("tan(t)", [-1.2, 1.2], f64::tan),
        ("asin(t)", [-1.0, 1.0], f64::asin),
        ("acos(t)", [-1.0, 1.0], f64::acos),
        ("atan(t)", [-30.0, 30.0], f64::atan),
        ("atan2(t, 0.5 - t * t)", [-3.0, 3.0], |t| t.atan2(0.5 - t * t)),
        ("sinh(t)", [-5.0, 5.0], f64::sinh),
        ("cosh(t)", [-5.0, 5.0], f64::cosh),
        ("tanh(t)", [-100.0, 100.0], f64::tanh),
        ("asinh(t)", [-9.0, 9.0], f64::asinh),
        ("acosh(t)", [1.0, 9.0], f64::acosh),
        ("atanh(t)", [-0.9, 0.9], f64::atanh),
        ("exp(t)", [-20.0, 20.0], f64::exp),
        ("exp2(t)", [-200.0, 100.0], f64::exp2),
        ("log(t)", [0.001, 50.0], f64::ln),
        ("pow(t, 2.2)", [0.0, 3.0], |t| t.powf(2.2)),
        ("inverseSqrt(t)", [0.1, 9.0], |t| 1.0 / t.sqrt()),
        ("t % 1.5", [-8.0, 8.0], |t| t % 1.5),
        ("ceil(t) + 3.0 * trunc(t) + 9.0 * round(t) + sign(t)", [-8.0, 8.0], |t| {
            t.ceil() + 3.0 * t.trunc() + 9.0 * t.round_ties_even() + f64::from(i8::from(t > 0.0) - i8::from(t < 0.0))
        }),
        ("ldexp(frexp(t).fract, frexp(t).exp) + modf(t).fract", [-8.0, 8.0], |t| t + t.fract()),
        ("determinant(mat3x3f(t, 1, 2, 3, t, 4, 5, 6, 7))", [-8.0, 8.0], |t| 7.0 * t * t - 34.0 * t + 35.0),
        ("(transpose(mat2x3f(t, 1, 2, 3, 4, 5)) * cross(vec3f(t, 1, 0), vec3f(0, 2, t))).y", [-3.0, 3.0], |t| {
            13.0 * t - 4.0 * t * t
        }),
        ("f32(u32(t)) * 1e-9", [-1e9, 4.2e9], |t| t.max(0.0).trunc() * 1e-9),
    ];
    for &(expression, [low, high], exact) in cases {
        let inputs: Vec<_> = (0..257).map(|x| (low + (high - low) * f64::from(x) / 256.0) as f32).collect();
        let text = format!(
            "var<uniform> ts: array<f32, 257>; fn f(x: i32) -> u32 {{ let t = ts[x]; return bitcast<u32>({expression}); }}"
        );
        for (bits, &t) in
            results_with(&text, 257, |shader| shader.set("ts", &inputs[..]).unwrap()).into_iter().zip(&inputs)
        {
            let (result, exact) = (f64::from(f32::from_bits(bits)), exact(t.into()));
            assert!(
                (result - exact).abs() <= 1e-5 * exact.abs().max(1.0),
                "{expression} at {t} is {result}, not {exact}"
            );
        }
    }
}

#[test]
fn functions_of_integers_are_exact() {
    type Case = (&'static str, fn(i32, u32) -> i32);
    let cases: &[Case] = &[
        ("countOneBits(n)", |n, _| n.count_ones() as i32),
        ("countLeadingZeros(n) * 64 + countTrailingZeros(n)", |n, _| {
            (n.leading_zeros() * 64 + n.trailing_zeros()) as i32
        }),
        ("reverseBits(n)", |n, _| n.reverse_bits()),
        ("firstLeadingBit(n)", |n, _| 31 - (n ^ n >> 31).leading_zeros() as i32),
        ("firstTrailingBit(n)", |n, _| if n == 0 { -1 } else { n.trailing_zeros() as i32 }),
        ("extractBits(n, k, 5u)", |n, k| {
            if k >= 32 { 0 } else { n << 32_u32.saturating_sub(k + 5) >> (32 - (32 - k).min(5)) }
        }),
        ("insertBits(n, 5, k, 3u)", |n, k| (i64::from(n) & !(7 << k) | 5 << k) as i32),
        ("(n / (i32(k) - 3)) ^ (n % (i32(k) - 4))", |n, k| {
            n.checked_div(k as i32 - 3).unwrap_or(n) ^ n.checked_rem(k as i32 - 4).unwrap_or(0)
        }),
        ("(n >> k) ^ i32(u32(n) >> k) ^ (n << k)", |n, k| {
            n.wrapping_shr(k) ^ (n as u32).wrapping_shr(k) as i32 ^ n.wrapping_shl(k)
        }),
        ("clamp(n, -9, 9) * sign(n) + i32(min(u32(n), 7u)) + abs(n % 5)", |n, _| {
            n.clamp(-9, 9).abs() + (n as u32).min(7) as i32 + (n % 5).abs()
        }),
    ];
    for (expression, exact) in cases {
        let text =
            format!("fn f(x: i32) -> u32 {{ let n = x * x * x * 1234567; let k = u32(x); return u32({expression}); }}");
        assert_gives(&text, |x| exact((x * x * x).wrapping_mul(1_234_567), x as u32));
    }
}
