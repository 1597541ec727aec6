//! Sampling under any affine transform.

#![allow(unsafe_code, reason = "clamped coordinates need no bounds check for each texel")]

use super::arithmetic::{Channels, Factors};
use super::{Rows, Staged, lane_numbers, load};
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
        // Every read below is of a clamped texel, or of its neighbour to the right or below.
        assert!(height * texels.pitch + width < texels.values.len());
        let (last_u, last_v) = ((width - 1) as f32, (height - 1) as f32);
        let across: S::f32s = (lane_numbers(simd).bitcast::<S::i32s>() + (x as i32 - warp.origin.x)).to_float();
        let (top_u, top_v) = (across * warp.step_x.x + warp.start.x, across * warp.step_x.y + warp.start.y);
        let tint = (tint != WHITE).then_some(Factors::<S>::of(S::u32s::splat(simd, tint)));

        for (row, (line, y)) in out.0.chunks_exact_mut(S::u32s::LEN).zip(rows).enumerate() {
            let down = warp.step_y * (y as i32 - warp.origin.y) as f32;
            let (u, v) = (top_u + down.x, top_v + down.y);
            let mut sampled = if warp.filter == Filter::Nearest {
                let at = whole::<S>(v, last_v) * texels.pitch as u32 + whole::<S>(u, last_u);
                let mut nearest = at;
                for lane in nearest.as_mut_slice() {
                    // SAFETY: both coordinates are clamped, so the assertion above covers this texel.
                    *lane = unsafe { *texels.values.get_unchecked(*lane as usize) };
                }
                Channels::of(nearest)
            } else {
                let (u, v) =
                    (whole::<S>(u * 256.0 - 127.5, last_u * 256.0), whole::<S>(v * 256.0 - 127.5, last_v * 256.0));
                let at = (v >> 8) * texels.pitch as u32 + (u >> 8);
                // SAFETY: both coordinates are clamped, so the assertion above covers all four texels.
                let ((a, b), (c, d)) =
                    unsafe { (pairs::<S>(texels.values, at), pairs::<S>(&texels.values[texels.pitch..], at)) };
                let (weight_u, weight_v) = (Factors::<S>::weights(u), Factors::weights(v));
                a.mix(c, weight_v).mix(b.mix(d, weight_v), weight_u)
            };
            if let Some(tint) = tint {
                sampled = sampled.times(tint);
            }
            let mut sampled = sampled.pixels();
            if !warp.upright {
                let covered = u.simd_ge(0.0) & u.simd_lt(width as f32) & v.simd_ge(0.0) & v.simd_lt(height as f32);
                sampled = covered.select(sampled, load(simd, outside.values, row * outside.pitch));
            }
            sampled.store_slice(line);
        }
    }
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
