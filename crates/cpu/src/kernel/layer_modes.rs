//! The blend modes of layers, in the same `f32` steps as `backbuffer_draw::pixel`, which explains them.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::arithmetic::{Channels, Factors, add};
use super::compose::{Target, Texels};
use super::{align_stack, first_lanes};
use backbuffer_draw::Blend;
use backbuffer_draw::pixel::JUST_OVER_ONE;
use fearless_simd::prelude::*;

/// Tints `source` and blends it on `target`. It is long and rare, so it stays out of the loops that call it.
#[cold]
#[inline(never)]
pub fn compose_layer<S: Simd>(simd: S, mode: Blend, tint: u32, source: impl Texels<S>, target: Target) {
    let (lanes, Target { pixels, pitch, columns, rows }) = (S::u32s::LEN, target);
    assert!(source.has(rows, columns.div_ceil(lanes)));
    simd.vectorize(
        #[inline(always)]
        move || {
            let tint = Factors::<S>::of(S::u32s::splat(simd, tint));
            align_stack();
            for row in 0..rows {
                for (vector, x) in (0..columns).step_by(lanes).enumerate() {
                    // SAFETY: the assertion above covers the strip.
                    let texels = Channels::of(unsafe { source.read(row, vector) }).times(tint).pixels();
                    let to = &mut pixels[row * pitch + x..][..lanes];
                    let behind = S::u32s::from_slice(simd, to);
                    first_lanes(simd, columns - x).select(blend(simd, mode, texels, behind), behind).store_slice(to);
                }
            }
        },
    );
}

#[inline(always)]
fn blend<S: Simd>(simd: S, mode: Blend, source: S::u32s, target: S::u32s) -> S::u32s {
    if mode == Blend::LayerAdd {
        return add::<S>(source, target);
    }
    let (front, back, mut result) = (channel::<S>(source, 24), channel::<S>(target, 24), S::u32s::splat(simd, 0));
    let over_one = S::f32s::splat(simd, JUST_OVER_ONE);
    let (per_front, per_back) = (over_one / front.max(1.0), over_one / back.max(1.0));
    let (sources, targets) = (channels::<S>(source), channels::<S>(target));
    let mut mixed = [S::f32s::splat(simd, 1.0); 4];
    // The mode is chosen once for all three colours.
    macro_rules! mix {
        ($($mode:ident),*) => {
            match mode {
                $(Blend::$mode => for color in 0..3 {
                    let (s, t) = ((sources[color] * per_front).min(1.0), (targets[color] * per_back).min(1.0));
                    mixed[color] = mix_colors::<S>(Blend::$mode, s, t);
                })*
                _ => unreachable!("only the modes of layers come here"),
            }
        };
    }
    mix!(
        LayerMultiply,
        Screen,
        Overlay,
        Darken,
        Lighten,
        ColorDodge,
        ColorBurn,
        HardLight,
        SoftLight,
        Difference,
        Exclusion
    );
    for (number, mixed) in mixed.into_iter().enumerate() {
        let sum = sources[number] * (-back + 255.0) + targets[number] * (-front + 255.0) + front * back * mixed;
        result |=
            (sum * (1.0 / 255.0) + 0.5).min(255.0).to_int::<S::i32s>().bitcast::<S::u32s>() << (8 * number as u32);
    }
    result
}

#[inline(always)]
fn channels<S: Simd>(pixels: S::u32s) -> [S::f32s; 4] {
    [channel::<S>(pixels, 0), channel::<S>(pixels, 8), channel::<S>(pixels, 16), channel::<S>(pixels, 24)]
}

#[inline(always)]
fn channel<S: Simd>(pixels: S::u32s, shift: u32) -> S::f32s {
    (pixels >> shift & 0xff).bitcast::<S::i32s>().to_float()
}

#[inline(always)]
fn mix_colors<S: Simd>(mode: Blend, s: S::f32s, t: S::f32s) -> S::f32s {
    match mode {
        Blend::Screen => screen::<S>(s, t),
        Blend::Overlay => hard_light::<S>(t, s),
        Blend::Darken => s.min(t),
        Blend::Lighten => s.max(t),
        Blend::ColorDodge => dodge::<S>(s, t),
        Blend::ColorBurn => -dodge::<S>(-s + 1.0, -t + 1.0) + 1.0,
        Blend::HardLight => hard_light::<S>(s, t),
        Blend::SoftLight => {
            let raised = t.simd_le(0.25).select(((t * 16.0 - 12.0) * t + 4.0) * t, t.sqrt());
            t + (s * 2.0 - 1.0) * s.simd_le(0.5).select(t * (-t + 1.0), raised - t)
        }
        Blend::Difference => (s - t).abs(),
        Blend::Exclusion => s + t - s * t * 2.0,
        _ => s * t,
    }
}

#[inline(always)]
fn screen<S: Simd>(a: S::f32s, b: S::f32s) -> S::f32s {
    a + b - a * b
}

#[inline(always)]
fn hard_light<S: Simd>(s: S::f32s, t: S::f32s) -> S::f32s {
    s.simd_le(0.5).select(t * (s * 2.0), screen::<S>(t, s * 2.0 - 1.0))
}

#[inline(always)]
fn dodge<S: Simd>(s: S::f32s, t: S::f32s) -> S::f32s {
    (t / (-s + 1.0).max(1e-6)).min(1.0)
}
