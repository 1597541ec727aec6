//! Upright scaling with the nearest filter.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::compose::{Texels, copy};
use super::intrinsics::permute;
use super::{Op, Rows, STRIP_VECTORS, Staged, Target, compose, load};
use crate::band::BAND_ROWS;
use backbuffer_draw::list::{Command, Mappings};
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;
use std::ops::Range;

/// Enough that stepping equals the contract's division for any stretch within `Command::STRETCH_REACH`.
const FRACTION_BITS: u32 = 48;

/// The map from pixels to a picture's texels.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    x: Axis,
    y: Axis,
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    /// The position of pixel 0's centre, which wraps round where that is outside the draw.
    start: u64,
    step: u64,
}

impl Axis {
    fn new(texels: usize, first_pixel: i32, pixels: i32) -> Self {
        // Rounded up, so that a centre exactly between two texels takes the later one.
        let step = ((texels as u64) << FRACTION_BITS).div_ceil(pixels as u64);
        Self { start: step.div_ceil(2).wrapping_sub(step.wrapping_mul(first_pixel as u64)), step }
    }

    #[inline(always)]
    fn position(self, pixel: usize) -> u64 {
        self.start.wrapping_add(self.step.wrapping_mul(pixel as u64))
    }

    #[inline(always)]
    fn texel(self, pixel: usize) -> usize {
        (self.position(pixel) >> FRACTION_BITS) as usize
    }
}

impl Stretch {
    pub fn of(command: &Command, mappings: &Mappings) -> Self {
        let (width, height) = command.orientation().size(command.source.width(), command.source.height());
        let dest = mappings.stretches[command.detail as usize];
        Self { x: Axis::new(width, dest.x, dest.w), y: Axis::new(height, dest.y, dest.h) }
    }

    /// Tints the strip whose first pixel is at column `x` and row `y`, and combines it with `target`.
    #[inline(always)]
    pub fn paint<S: Simd>(
        &self,
        simd: S,
        (op, tint): (Op, u32),
        texels: Rows,
        [x, y]: [usize; 2],
        target: Target,
        staged: &mut Staged,
    ) {
        let Target { pixels, pitch, columns, rows } = target;
        let mut spread = self.spread(simd, texels, x..x + columns, y);
        if self.x.step <= 1 << FRACTION_BITS && tint == WHITE && matches!(op, Op::Copy | Op::Cutout) {
            return copy(simd, op, spread, Target { pixels, pitch, columns, rows });
        }
        for done in (0..rows).step_by(BAND_ROWS) {
            let (pixels, rows) = (&mut pixels[done * pitch..], BAND_ROWS.min(rows - done));
            spread.top = y + done;
            spread.stage(rows, staged);
            let staged = Rows { values: &staged.0, pitch: STRIP_VECTORS * S::u32s::LEN };
            compose(simd, op, tint, staged, Target { pixels, pitch, columns, rows });
        }
    }

    /// The strip of these columns, from row `top`.
    #[inline(always)]
    fn spread<'a, S: Simd>(&self, simd: S, texels: Rows<'a>, columns: Range<usize>, top: usize) -> Spread<'a, S> {
        let (lanes, step) = (S::u32s::LEN, self.x.step);
        let (mut firsts, mut offsets) = ([0; _], [S::u32s::splat(simd, 0); _]);
        let mut steps = [S::u64s::splat(simd, 0); 2];
        for (half, steps) in steps.iter_mut().enumerate() {
            for (lane, steps) in steps.as_mut_slice().iter_mut().enumerate() {
                *steps = step.wrapping_mul((half * lanes / 2 + lane) as u64);
            }
        }
        for (vector, left) in columns.clone().step_by(lanes).enumerate() {
            let fraction = self.x.position(left) & ((1 << FRACTION_BITS) - 1);
            firsts[vector] = self.x.texel(left);
            offsets[vector] = ((steps[0] + fraction) >> FRACTION_BITS).narrow((steps[1] + fraction) >> FRACTION_BITS);
        }
        let (last, vectors) = (self.x.texel(columns.end - 1), columns.len().div_ceil(lanes));
        Spread { texels, y: self.y, top, firsts, offsets, last, vectors }
    }
}

/// The texels of a strip.
#[derive(Clone, Copy)]
struct Spread<'a, S: Simd> {
    texels: Rows<'a>,
    y: Axis,
    top: usize,
    /// For each vector of the strip, its first texel, and how far from there each lane's is.
    firsts: [usize; STRIP_VECTORS],
    offsets: [S::u32s; STRIP_VECTORS],
    /// The strip's last texel.
    last: usize,
    vectors: usize,
}

impl<S: Simd> Spread<'_, S> {
    /// Stages so many rows, each of [`STRIP_VECTORS`].
    #[inline(always)]
    fn stage(&self, rows: usize, out: &mut Staged) {
        /// Up to this many vectors of texels, shuffling each beats loading the texels one by one.
        const MOST_SHUFFLES: usize = 4;

        let (lanes, simd) = (S::u32s::LEN, self.offsets[0].token());
        for (vector, (&first, offsets)) in self.firsts.iter().zip(self.offsets).enumerate().take(self.vectors) {
            let offsets = offsets.min((self.last - first) as u32);
            let sources = offsets.reduce_max() as usize / lanes + 1;
            for (line, y) in out.0.chunks_exact_mut(STRIP_VECTORS * lanes).zip(self.top..self.top + rows) {
                let row = &self.texels.values[self.y.texel(y) * self.texels.pitch + first..][..sources * lanes];
                let mut texels = permute::<S>(load(simd, row, 0), offsets);
                if sources <= MOST_SHUFFLES {
                    for at in (lanes..row.len()).step_by(lanes) {
                        let is_here = (offsets & !(lanes as u32 - 1)).simd_eq(at as u32);
                        texels = is_here.select(permute::<S>(load(simd, row, at), offsets), texels);
                    }
                } else {
                    for (texel, &offset) in texels.as_mut_slice().iter_mut().zip(offsets.as_slice()) {
                        // SAFETY: `row` was cut to reach past the greatest offset.
                        *texel = unsafe { *row.get_unchecked(offset as usize) };
                    }
                }
                texels.store_slice(&mut line[vector * lanes..][..lanes]);
            }
        }
    }
}

/// This gives the right texels only for a magnified strip, each of whose vectors comes out of one vector of texels.
impl<S: Simd> Texels<S> for Spread<'_, S> {
    #[inline(always)]
    fn has(self, rows: usize, _: usize) -> bool {
        // Unless the position wraps round, the last row is the furthest.
        let last =
            self.y.step.checked_mul(rows as u64 - 1).and_then(|rise| self.y.position(self.top).checked_add(rise));
        let reach = self.firsts.into_iter().fold(0, usize::max) + S::u32s::LEN;
        last.is_some_and(|last| {
            (last >> FRACTION_BITS) as usize * self.texels.pitch + reach <= self.texels.values.len()
        })
    }

    #[inline(always)]
    fn repeats(self, row: usize) -> bool {
        row > 0 && self.y.texel(self.top + row) == self.y.texel(self.top + row - 1)
    }

    #[inline(always)]
    unsafe fn read(self, row: usize, vector: usize) -> S::u32s {
        // SAFETY: `has` checked the furthest vector of the furthest row.
        let texels = unsafe {
            let values = self.texels.values.get_unchecked(self.firsts[vector]..);
            Texels::<S>::read(Rows { values, ..self.texels }, self.y.texel(self.top + row), 0)
        };
        permute::<S>(texels, self.offsets[vector])
    }
}
