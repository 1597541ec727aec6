//! Between straight and premultiplied alpha, a vector of pixels at a time. The results are those of [`crate::pixel`].
//!
//! Each run is a whole number of cache lines, which the slack after a row allows.

use crate::pixel::ALPHA;
use fearless_simd::{Level, dispatch, prelude::*};

/// How the bytes of a pixel with straight alpha lie in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// As in an [`Argb`](crate::Argb).
    Packed,
    /// Red, green, blue and alpha.
    Rgba,
}

pub(super) fn premultiply(run: &mut [u32], channels: Channels) {
    dispatch!(Level::new(), simd => premultiply_with(simd, run, channels));
}

pub(super) fn unpremultiply(run: &mut [u32], channels: Channels) {
    dispatch!(Level::new(), simd => unpremultiply_with(simd, run, channels));
}

/// Premultiplies `colors`, but puts back each of `stored` that they came from unchanged.
pub(super) fn premultiply_changed(colors: &mut [u32], stored: &[u32]) {
    dispatch!(Level::new(), simd => premultiply_changed_with(simd, colors, stored));
}

#[inline(always)]
fn premultiply_with<S: Simd>(simd: S, run: &mut [u32], channels: Channels) {
    for values in run.chunks_exact_mut(S::u32s::LEN) {
        multiplied::<S>(reordered::<S>(S::u32s::from_slice(simd, values), channels)).store_slice(values);
    }
}

#[inline(always)]
fn unpremultiply_with<S: Simd>(simd: S, run: &mut [u32], channels: Channels) {
    for values in run.chunks_exact_mut(S::u32s::LEN) {
        reordered::<S>(divided::<S>(S::u32s::from_slice(simd, values)), channels).store_slice(values);
    }
}

#[inline(always)]
fn premultiply_changed_with<S: Simd>(simd: S, colors: &mut [u32], stored: &[u32]) {
    for (colors, stored) in colors.chunks_exact_mut(S::u32s::LEN).zip(stored.chunks_exact(S::u32s::LEN)) {
        let (new, old) = (S::u32s::from_slice(simd, colors), S::u32s::from_slice(simd, stored));
        new.simd_eq(divided::<S>(old)).select(old, multiplied::<S>(new)).store_slice(colors);
    }
}

/// From `channels` to packed, or back.
#[inline(always)]
fn reordered<S: Simd>(pixels: S::u32s, channels: Channels) -> S::u32s {
    match channels {
        Channels::Packed => pixels,
        Channels::Rgba => pixels & 0xff00_ff00 | (pixels << 16 | pixels >> 16) & 0x00ff_00ff,
    }
}

#[inline(always)]
fn is_opaque<S: Simd>(pixels: S::u32s) -> bool {
    (pixels & ALPHA).simd_eq(ALPHA).all_true()
}

#[inline(always)]
fn multiplied<S: Simd>(colors: S::u32s) -> S::u32s {
    let alphas = (colors >> 24 | (colors >> 24) << 16).bitcast::<S::u16s>();
    let mut pairs = [colors & 0x00ff_00ff, colors >> 8 & 0xff | 0x00ff_0000];
    for pair in &mut pairs {
        let product = pair.bitcast::<S::u16s>() * alphas + 128;
        *pair = ((product + (product >> 8)) >> 8).bitcast();
    }
    pairs[0] | pairs[1] << 8
}

#[inline(always)]
fn divided<S: Simd>(pixels: S::u32s) -> S::u32s {
    if is_opaque::<S>(pixels) {
        return pixels;
    }
    let alpha = (pixels >> 24).bitcast::<S::i32s>();
    let share = S::f32s::splat(pixels.token(), 1.0) / alpha.to_float::<S::f32s>().max(1.0);
    // With a half added, no quotient is near enough to a whole number for the rounding of `share` to matter.
    let rounding = (alpha >> 1).to_float::<S::f32s>() + 0.5;
    let mut colors = pixels & ALPHA;
    for shift in [0, 8, 16] {
        let channel = (pixels >> shift & 0xff).bitcast::<S::i32s>().to_float::<S::f32s>();
        colors |= ((channel * 255.0 + rounding) * share).min(255.0).to_int::<S::i32s>().bitcast::<S::u32s>() << shift;
    }
    alpha.simd_eq(0).select(S::u32s::splat(pixels.token(), 0), colors)
}
