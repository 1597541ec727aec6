//! Lays a row of colours over another as Aseprite does, on straight alpha, a vector of pixels at a time.

use fearless_simd::{Level, dispatch, prelude::*};

use super::blend::Rgba;

/// Rows are a multiple of so many pixels long. Clear pixels change nothing, and serve to fill them.
pub(super) const LANES: usize = 16;

/// `mixed` has the colours that the layer's mode makes of the two, unless it is the normal one.
pub(super) fn lay(below: &mut [Rgba], above: &[Rgba], mixed: Option<&[Rgba]>, opacity: u8) {
    let (below, above, mixed) = (below.as_flattened_mut(), above.as_flattened(), mixed.map(<[_]>::as_flattened));
    dispatch!(Level::new(), simd => lay_with(simd, below, above, mixed, opacity));
}

#[inline(always)]
fn lay_with<S: Simd>(simd: S, below: &mut [u8], above: &[u8], mixed: Option<&[u8]>, opacity: u8) {
    let (length, opacity) = (S::u8s::LEN, S::i32s::splat(simd, opacity.into()));
    for ((stored, above), at) in
        below.chunks_exact_mut(length).zip(above.chunks_exact(length)).zip((0..).step_by(length))
    {
        let above = channels(simd, above);
        let alpha = multiply::<S>(above[3], opacity);
        if alpha.simd_eq(0).all_true() {
            continue;
        }
        let below = channels(simd, stored);
        let total = multiply::<S>(below[3] ^ 255, alpha ^ 255) ^ 255;
        let shares = (alpha.to_float::<S::f32s>(), total.to_float::<S::f32s>().max(1.0));
        let mut colors = over::<S>(below, above, shares);
        if let Some(mixed) = mixed {
            let mixed = over::<S>(below, channels(simd, &mixed[at..at + length]), shares);
            // Where what is below is translucent, the editor fades towards the normal mode, in these two steps.
            let both = multiply::<S>(below[3], alpha);
            for (color, mixed) in colors.iter_mut().zip(mixed) {
                *color = fade::<S>(fade::<S>(*color, mixed, below[3]), mixed, both);
            }
        }
        (colors[0] | colors[1] << 8 | colors[2] << 16 | total << 24).bitcast::<S::u8s>().store_slice(stored);
    }
}

#[inline(always)]
fn channels<S: Simd>(simd: S, bytes: &[u8]) -> [S::i32s; 4] {
    let pixels = S::u8s::from_slice(simd, bytes).bitcast::<S::i32s>();
    [pixels & 255, pixels >> 8 & 255, pixels >> 16 & 255, pixels >> 24 & 255]
}

/// As [`backbuffer_draw::pixel::multiply`].
#[inline(always)]
fn multiply<S: Simd>(value: S::i32s, factor: S::i32s) -> S::i32s {
    (value * ((factor << 7) + (factor >> 1)) + (1 << 14)) >> 15
}

/// Goes `alpha / total` of the way from one colour to the other. Floats divide such small whole numbers exactly enough.
#[inline(always)]
fn over<S: Simd>(below: [S::i32s; 4], above: [S::i32s; 4], (alpha, total): (S::f32s, S::f32s)) -> [S::i32s; 3] {
    let mut colors = [below[0], below[1], below[2]];
    for (color, above) in colors.iter_mut().zip(above) {
        *color += ((above - *color).to_float::<S::f32s>() * alpha / total).to_int::<S::i32s>();
    }
    colors
}

#[inline(always)]
fn fade<S: Simd>(from: S::i32s, to: S::i32s, share: S::i32s) -> S::i32s {
    let step = multiply::<S>((to - from).abs(), share);
    to.simd_gt(from).select(from + step, from - step)
}
