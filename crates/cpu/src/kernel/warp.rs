//! Sampling under any affine transform.

#![allow(unsafe_code, reason = "clamped coordinates need no bounds check for each texel")]

use super::arithmetic::{Channels, Factors};
use super::{Rows, Staged, lane_numbers, lane_shuffle, load};
use backbuffer_draw::Filter;
use backbuffer_draw::list::Warp;
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;
use std::ops::Range;

/// A picture under a warp.
#[derive(Clone, Copy)]
pub struct Warped<'a> {
    pub warp: &'a Warp,
    /// From the corner of the source rectangle.
    pub texels: Rows<'a>,
    /// That of the source rectangle.
    pub size: [u16; 2],
    pub tint: u32,
}

impl Warped<'_> {
    /// Stages the tinted texels of the strip at column `x`. Pixels outside the draw get those of `outside`.
    #[inline(always)]
    pub fn stage<S: Simd>(self, simd: S, x: usize, rows: Range<usize>, outside: Rows, out: &mut Staged) {
        let (Self { warp, texels, tint, .. }, [width, height]) = (self, self.size.map(usize::from));
        // Every unchecked read below is of a clamped texel, or of its neighbour to the right or below.
        assert!(height * texels.pitch + width < texels.values.len());
        let (last_u, last_v) = ((width - 1) as f32, (height - 1) as f32);
        let across: S::f32s = (lane_numbers(simd).bitcast::<S::i32s>() + (x as i32 - warp.origin.x)).to_float();
        let (top_u, top_v) = (across * warp.step_x.x + warp.start.x, across * warp.step_x.y + warp.start.y);
        let tint = (tint != WHITE).then_some(Factors::<S>::of(S::u32s::splat(simd, tint)));
        let lines = out.0.chunks_exact_mut(S::u32s::LEN).zip(rows);

        if warp.upright && warp.filter == Filter::Bilinear && warp.step_x.y == 0.0 && warp.step_y.x == 0.0 {
            let u = fixed::<S>(top_u, last_u);
            let (first, weight_u) = ((u >> 8).reduce_min(), Factors::<S>::weights(u));
            if (u >> 8).reduce_max() - first < S::u32s::LEN as u32 {
                // Every row takes the same few neighbouring columns, which a shuffle spreads.
                let shuffle = lane_shuffle::<S>((u >> 8) - first);
                for (line, y) in lines {
                    let v = fixed::<S>(top_v + warp.step_y.y * (y as i32 - warp.origin.y) as f32, last_v);
                    let row = &texels.values[(v[0] >> 8) as usize * texels.pitch + first as usize..];
                    let mut taps = [Channels::of(u); 4];
                    for (tap, at) in taps.iter_mut().zip([0, 1, texels.pitch, texels.pitch + 1]) {
                        *tap = Channels::of(load(simd, row, at).swizzle_dyn(shuffle));
                    }
                    tinted(filtered(taps, weight_u, Factors::weights(v)), tint).store_slice(line);
                }
                return;
            }
        }

        for (row, (line, y)) in lines.enumerate() {
            let down = warp.step_y * (y as i32 - warp.origin.y) as f32;
            let (u, v) = (top_u + down.x, top_v + down.y);
            let sampled = if warp.filter == Filter::Nearest {
                let mut nearest = whole::<S>(v, last_v) * texels.pitch as u32 + whole::<S>(u, last_u);
                for lane in nearest.as_mut_slice() {
                    // SAFETY: both coordinates are clamped, so the assertion above covers this texel.
                    *lane = unsafe { *texels.values.get_unchecked(*lane as usize) };
                }
                Channels::of(nearest)
            } else {
                let (u, v) = (fixed::<S>(u, last_u), fixed::<S>(v, last_v));
                let (at, below) = ((v >> 8) * texels.pitch as u32 + (u >> 8), &texels.values[texels.pitch..]);
                // SAFETY: both coordinates are clamped, so the assertion above covers all four texels.
                let ((a, b), (c, d)) = unsafe { (pairs::<S>(texels.values, at), pairs::<S>(below, at)) };
                filtered([a, b, c, d], Factors::weights(u), Factors::weights(v))
            };
            let mut sampled = tinted(sampled, tint);
            if !warp.upright {
                let covered = u.simd_ge(0.0) & u.simd_lt(width as f32) & v.simd_ge(0.0) & v.simd_lt(height as f32);
                sampled = covered.select(sampled, load(simd, outside.values, row * outside.pitch));
            }
            sampled.store_slice(line);
        }
    }
}

/// Mixes two rows of two texels.
#[inline(always)]
pub fn filtered<S: Simd>([a, b, c, d]: [Channels<S>; 4], across: Factors<S>, down: Factors<S>) -> Channels<S> {
    a.mix(c, down).mix(b.mix(d, down), across)
}

#[inline(always)]
fn tinted<S: Simd>(texels: Channels<S>, tint: Option<Factors<S>>) -> S::u32s {
    match tint {
        Some(tint) => texels.times(tint).pixels(),
        None => texels.pixels(),
    }
}

/// In 256ths of a texel from the centre of the first, up to that of texel `last`.
#[inline(always)]
fn fixed<S: Simd>(value: S::f32s, last: f32) -> S::u32s {
    whole::<S>(value * 256.0 - 127.5, last * 256.0)
}

/// The whole part of `value`, from 0 to `last`.
#[inline(always)]
fn whole<S: Simd>(value: S::f32s, last: f32) -> S::u32s {
    // Clamping again as integers keeps reads in bounds even for NaN.
    value.max(0.0).min(last).to_int::<S::i32s>().bitcast::<S::u32s>().min(last as u32)
}

/// For each lane, the texel at that index and the one after it.
///
/// # Safety
/// Both must be inside `values`.
#[inline(always)]
unsafe fn pairs<S: Simd>(values: &[u32], at: S::u32s) -> (Channels<S>, Channels<S>) {
    let mut halves = [at.bitcast::<S::u64s>(); 2];
    for (half, at) in halves.iter_mut().zip(at.as_slice().chunks_exact(S::u64s::LEN)) {
        for (pair, &at) in half.as_mut_slice().iter_mut().zip(at) {
            // SAFETY: the caller keeps both texels inside `values`.
            *pair = unsafe { values.as_ptr().add(at as usize).cast::<u64>().read_unaligned() };
        }
    }
    let (left, right) = halves[0].bitcast::<S::u32s>().deinterleave(halves[1].bitcast::<S::u32s>());
    (Channels::of(left), Channels::of(right))
}
