//! Sampling under any affine transform.

#![allow(unsafe_code, reason = "clamped coordinates need no bounds check for each texel")]

use super::arithmetic::{Channels, Factors};
use super::intrinsics::permute;
use super::sample::{filtered, fours, singles};
use super::{Floats, Rows, Staged, lane_numbers, load};
use backbuffer_draw::list::Warp;
use backbuffer_draw::pixel::WHITE;
use backbuffer_draw::stage::Lanes;
use backbuffer_draw::{Filter, Pixels};
use fearless_simd::prelude::*;
use std::ops::Range;

/// A picture under a warp.
#[derive(Clone, Copy)]
pub struct Warped<'a, S: Simd> {
    simd: S,
    warp: Warp,
    /// From the corner of the source rectangle. They reach one row and one column past it.
    texels: Rows<'a>,
    /// The width and height of the source rectangle.
    size: [f32; 2],
    tint: Option<Factors<S>>,
}

/// The most vectors that are located before any is fetched. In one loop, those two long chains of work would not overlap.
pub const SPOTS: usize = 64;

/// Where some vectors of pixels lie in a picture.
#[repr(align(64))]
pub struct Spots {
    /// For each vector: its lanes' texels, their places across and down in 256ths, and all ones in those that the draw covers.
    lines: [[[u32; Pixels::SLACK]; 4]; SPOTS],
}

impl Default for Spots {
    fn default() -> Self {
        Self { lines: [[[0; _]; _]; _] }
    }
}

impl<'a, S: Simd> Warped<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, warp: &Warp, texels: Rows<'a>, [width, height]: [u16; 2], tint: u32) -> Self {
        // Every unchecked read is of a clamped texel, or of its neighbour to the right or below.
        assert!(
            width > 0 && height > 0 && usize::from(height) * texels.pitch + usize::from(width) < texels.values.len()
        );
        let tint = (tint != WHITE).then_some(Factors::<S>::of(S::u32s::splat(simd, tint)));
        Self { simd, warp: *warp, texels, size: [width.into(), height.into()], tint }
    }

    /// Where the vector of columns from `x` is in the source, on the row of the warp's origin.
    #[inline(always)]
    pub fn column(&self, x: usize) -> [S::f32s; 2] {
        let warp = &self.warp;
        let across: S::f32s = (lane_numbers(self.simd).bitcast::<S::i32s>() + (x as i32 - warp.origin.x)).to_float();
        [across * warp.step_x.x + warp.start.x, across * warp.step_x.y + warp.start.y]
    }

    /// Notes where row `y` of a column lies, as spot `number`. Only the lanes `inside` can count as covered.
    #[inline(always)]
    pub fn locate(&self, [u, v]: [S::f32s; 2], inside: S::mask32s, y: usize, spots: &mut Spots, number: usize) {
        let (Self { simd, warp, texels, size: [width, height], .. }, lanes) = (*self, S::u32s::LEN);
        let down = S::f32s::splat(simd, (y as i32 - warp.origin.y) as f32);
        let (u, v) = (u + down * warp.step_y.x, v + down * warp.step_y.y);
        let covers =
            S::mask32s::splat(simd, warp.upright) | u.min(v).simd_ge(0.0) & u.simd_lt(width) & v.simd_lt(height);
        let [places, across, down, covered] = &mut spots.lines[number % SPOTS];
        let (u, v) = (self.fixed(u, width), self.fixed(v, height));
        ((v >> 8) * texels.pitch as u32 + (u >> 8)).store_slice(&mut places[..lanes]);
        u.store_slice(&mut across[..lanes]);
        v.store_slice(&mut down[..lanes]);
        (covers & inside).to_vector().bitcast::<S::u32s>().store_slice(&mut covered[..lanes]);
    }

    /// The tinted texels of a spot, and all ones in the lanes that the draw covers.
    ///
    /// # Safety
    /// This picture must have located it.
    #[inline(always)]
    pub unsafe fn fetch(&self, spots: &Spots, number: usize) -> (S::u32s, S::u32s) {
        let (Self { simd, texels, .. }, [places, across, down, covered]) = (*self, &spots.lines[number % SPOTS]);
        // SAFETY: both coordinates were clamped, so the assertion in `new` covers all four texels.
        let sampled = unsafe {
            match self.warp.filter {
                Filter::Nearest => Channels::of(singles(simd, texels, places)),
                Filter::Bilinear => filtered(fours(simd, texels, places), load(simd, across, 0), load(simd, down, 0)),
            }
        };
        (self.tinted(sampled), load(simd, covered, 0))
    }

    /// Stages the tinted texels of the strip at column `x`. Pixels outside the draw get those of `outside`.
    #[inline(always)]
    pub fn stage(&self, x: usize, rows: Range<usize>, outside: Rows, spots: &mut Spots, out: &mut Staged) {
        let (Self { simd, warp, texels, size: [width, height], .. }, column) = (*self, self.column(x));
        let lines = out.0.chunks_exact_mut(S::u32s::LEN).take(rows.len());
        if warp.upright && warp.filter == Filter::Bilinear && warp.step_x.y == 0.0 && warp.step_y.x == 0.0 {
            let u = self.fixed(column[0], width);
            let first = (u >> 8).reduce_min();
            if (u >> 8).reduce_max() - first < S::u32s::LEN as u32 {
                // Every row takes the same few neighbouring columns, which a shuffle spreads.
                for (line, y) in lines.zip(rows) {
                    let v = self.fixed(column[1] + warp.step_y.y * (y as i32 - warp.origin.y) as f32, height);
                    let row = &texels.values[(v[0] >> 8) as usize * texels.pitch + first as usize..];
                    let mut taps = [u; 4];
                    for (tap, at) in taps.iter_mut().zip([0, 1, texels.pitch, texels.pitch + 1]) {
                        *tap = permute::<S>(load(simd, row, at), (u >> 8) - first);
                    }
                    self.tinted(filtered(taps, u, v)).store_slice(line);
                }
                return;
            }
        }
        for (number, y) in rows.enumerate() {
            self.locate(column, S::mask32s::splat(simd, true), y, spots, number);
        }
        for (number, line) in lines.enumerate() {
            // SAFETY: it has just been located.
            let (texels, covered) = unsafe { self.fetch(spots, number) };
            (texels & covered | load(simd, outside.values, number * outside.pitch) & !covered).store_slice(line);
        }
    }

    /// In 256ths of a texel, up to the last of so many. Filtering counts from the centre of the first.
    #[inline(always)]
    fn fixed(&self, value: S::f32s, texels: f32) -> S::u32s {
        let start = if self.warp.filter == Filter::Nearest { 0.0 } else { 127.5 };
        // Even NaN gives a number in range.
        Floats::<S>(value * 256.0 - start).within(0.0, (texels - 1.0) * 256.0).whole().bitcast()
    }

    #[inline(always)]
    fn tinted(&self, texels: Channels<S>) -> S::u32s {
        match self.tint {
            Some(tint) => texels.times(tint).pixels(),
            None => texels.pixels(),
        }
    }
}
