//! Sampling under any affine transform.

#![allow(unsafe_code, reason = "clamped coordinates need no bounds check for each texel")]

use super::arithmetic::{Channels, Factors};
use super::intrinsics::permute;
use super::sample::{filtered, fours, singles};
use super::{Floats, Rows, Staged, lane_numbers, load};
use crate::band::BAND_ROWS;
use backbuffer_draw::list::Warp;
use backbuffer_draw::pixel::WHITE;
use backbuffer_draw::stage::Lanes;
use backbuffer_draw::{Filter, Pixels};
use fearless_simd::prelude::*;
use std::ops::Range;

/// Whether a warp is filtered and upright, and hardly narrower than its texels. Then shuffles can spread its rows.
#[inline(always)]
pub fn is_enlarged(warp: &Warp) -> bool {
    warp.upright
        && warp.filter == Filter::Bilinear
        && (warp.step_x.y, warp.step_y.x) == (0.0, 0.0)
        && warp.step_x.x.abs() <= 1.1
}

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

/// How far across and down the source each of a band's rows is from the row of the warp's origin.
pub type Rises = [[f32; BAND_ROWS]; 2];

/// The most vectors that are located before any is fetched. In one loop, those two long chains of work would not overlap.
pub const SPOTS: usize = 64;

/// Where some vectors of pixels lie in a picture.
#[repr(align(64))]
pub struct Spots {
    /// For each vector: its lanes' texels, their places across and down in 256ths, and the marks of those that the draw covers.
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

    /// Those of the rows from `top`.
    #[inline(always)]
    pub fn rises(&self, top: usize) -> Rises {
        let (lanes, mut rises) = (S::u32s::LEN, [[0.0; _]; _]);
        for first in (0..BAND_ROWS).step_by(lanes) {
            let down = lane_numbers(self.simd).bitcast::<S::i32s>() + ((top + first) as i32 - self.warp.origin.y);
            for (rises, step) in rises.iter_mut().zip(self.warp.step_y.to_array()) {
                (down.to_float::<S::f32s>() * step).store_slice(&mut rises[first..][..lanes]);
            }
        }
        rises
    }

    /// Notes where one row of a column lies, as spot `number`. The lanes that the draw covers keep their `marks`.
    #[inline(always)]
    pub fn locate(
        &self,
        [u, v]: [S::f32s; 2],
        rises: &Rises,
        row: usize,
        marks: S::u32s,
        spots: &mut Spots,
        number: usize,
    ) {
        let (Self { simd, warp, texels, size: [width, height], .. }, lanes) = (*self, S::u32s::LEN);
        let (u, v) = (u + rises[0][row], v + rises[1][row]);
        let covers =
            S::mask32s::splat(simd, warp.upright) | u.min(v).simd_ge(0.0) & u.simd_lt(width) & v.simd_lt(height);
        let [places, across, down, covered] = &mut spots.lines[number % SPOTS];
        let (u, v) = (self.fixed(u, width), self.fixed(v, height));
        ((v >> 8) * texels.pitch as u32 + (u >> 8)).store_slice(&mut places[..lanes]);
        u.store_slice(&mut across[..lanes]);
        v.store_slice(&mut down[..lanes]);
        covers.select(marks, S::u32s::splat(simd, 0)).store_slice(&mut covered[..lanes]);
    }

    /// The tinted texels of a spot, and the marks of the lanes that the draw covers.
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
        let (Self { simd, warp, size: [width, _], .. }, column) = (*self, self.column(x));
        let (lines, rises) = (out.0.chunks_exact_mut(S::u32s::LEN).take(rows.len()), self.rises(rows.start));
        if is_enlarged(&warp) {
            let u = self.fixed(column[0], width);
            let first = (u >> 8).reduce_min();
            if (u >> 8).reduce_max() - first < S::u32s::LEN as u32 {
                return self.stage_spread(u, first, &rises[1], lines);
            }
        }
        for row in 0..rows.len() {
            self.locate(column, &rises, row, S::u32s::splat(simd, u32::MAX), spots, row);
        }
        for (number, line) in lines.enumerate() {
            // SAFETY: it has just been located.
            let (texels, covered) = unsafe { self.fetch(spots, number) };
            (texels & covered | load(simd, outside.values, number * outside.pitch) & !covered).store_slice(line);
        }
    }

    /// Stages rows that all take the same few neighbouring columns from `first`, at the places `u`.
    #[inline(always)]
    fn stage_spread<'b>(&self, u: S::u32s, first: u32, rises: &[f32], lines: impl Iterator<Item = &'b mut [u32]>) {
        let (Self { simd, warp, texels, size: [_, height], .. }, lanes) = (*self, S::u32s::LEN);
        let (offsets, across, mut places) = ((u >> 8) - first, Factors::weights(u), [0; BAND_ROWS]);
        for (places, rises) in places.chunks_exact_mut(lanes).zip(rises.chunks_exact(lanes)) {
            self.fixed(S::f32s::from_slice(simd, rises) + warp.start.y, height).store_slice(places);
        }
        let is_scaled = !offsets.simd_eq(lane_numbers(simd)).all_true();
        // Each row of texels is spread once, however many rows of pixels read it.
        let (mut known, mut taps) = (usize::MAX - 1, [Channels::<S>::of(u); 4]);
        for (line, &v) in lines.zip(&places) {
            let row = (v >> 8) as usize;
            macro_rules! spread {
                ($down:literal) => {{
                    let values = &texels.values[(row + $down) * texels.pitch + first as usize..][..lanes + 1];
                    let (mut left, mut right) = (load(simd, values, 0), load(simd, values, 1));
                    if is_scaled {
                        (left, right) = (permute::<S>(left, offsets), permute::<S>(right, offsets));
                    }
                    (Channels::of(left), Channels::of(right))
                }};
            }
            if row != known {
                (taps[0], taps[1]) = if row == known + 1 { (taps[2], taps[3]) } else { spread!(0) };
                ((taps[2], taps[3]), known) = (spread!(1), row);
            }
            let down = Factors::weights(S::u32s::splat(simd, v));
            self.tinted(taps[0].mix(taps[2], down).mix(taps[1].mix(taps[3], down), across)).store_slice(line);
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
