//! Upright scaling with the nearest filter.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::compose::Texels;
use super::{Rows, Staged, lane_shuffle};
use backbuffer_draw::Pixels;
use backbuffer_geom::IRect;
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
    pub fn new(size: [usize; 2], dest: IRect) -> Self {
        Self { x: Axis::new(size[0], dest.x, dest.w), y: Axis::new(size[1], dest.y, dest.h) }
    }

    /// The strip from row `top`, if each of its vectors can be shuffled out of one vector of texels.
    #[inline(always)]
    pub fn magnified<'a, S: Simd>(
        &self,
        simd: S,
        texels: Rows<'a>,
        columns: Range<usize>,
        top: usize,
    ) -> Option<Magnified<'a, S>> {
        if self.x.step > 1 << FRACTION_BITS {
            return None;
        }
        let (mut firsts, mut bytes) = ([0; 2], [S::u8s::splat(simd, 0); 2]);
        for (vector, left) in columns.step_by(S::u32s::LEN).enumerate() {
            firsts[vector] = self.x.texel(left);
            let mut offsets = S::u32s::splat(simd, 0);
            for (lane, offset) in offsets.as_mut_slice().iter_mut().enumerate() {
                *offset = (self.x.texel(left + lane) - firsts[vector]) as u32;
            }
            bytes[vector] = lane_shuffle::<S>(offsets);
        }
        Some(Magnified { texels, y: self.y, top, firsts, bytes })
    }

    /// Stages a strip one texel at a time, in rows of two vectors.
    #[inline(always)]
    pub fn stage<S: Simd>(&self, texels: Rows, columns: Range<usize>, rows: Range<usize>, out: &mut Staged) {
        let (first, last) = (self.x.texel(columns.start), self.x.texel(columns.end - 1));
        let mut offsets = [0; 2 * Pixels::SLACK];
        offsets.iter_mut().zip(columns).for_each(|(offset, x)| *offset = (self.x.texel(x) - first).min(last - first));
        for (line, y) in out.0.chunks_exact_mut(2 * S::u32s::LEN).zip(rows) {
            let row = &texels.values[self.y.texel(y) * texels.pitch + first..][..=last - first];
            // SAFETY: no offset is past the last of `row`.
            line.iter_mut().zip(offsets).for_each(|(texel, offset)| *texel = unsafe { *row.get_unchecked(offset) });
        }
    }
}

/// A strip that is at least as wide as its texels.
#[derive(Clone, Copy)]
pub struct Magnified<'a, S: Simd> {
    texels: Rows<'a>,
    y: Axis,
    top: usize,
    /// For each vector of the strip, its first texel, and the shuffle that spreads the texels from there.
    firsts: [usize; 2],
    bytes: [S::u8s; 2],
}

impl<S: Simd> Texels<S> for Magnified<'_, S> {
    #[inline(always)]
    fn has(self, rows: usize, _: usize) -> bool {
        // Unless the position wraps round, the last row is the furthest.
        let last =
            self.y.step.checked_mul(rows as u64 - 1).and_then(|rise| self.y.position(self.top).checked_add(rise));
        let reach = self.firsts[0].max(self.firsts[1]) + S::u32s::LEN;
        last.is_some_and(|last| {
            (last >> FRACTION_BITS) as usize * self.texels.pitch + reach <= self.texels.values.len()
        })
    }

    #[inline(always)]
    unsafe fn read(self, row: usize, vector: usize) -> S::u32s {
        // SAFETY: `has` checked the furthest vector of the furthest row.
        let texels = unsafe {
            let values = self.texels.values.get_unchecked(self.firsts[vector]..);
            Texels::<S>::read(Rows { values, ..self.texels }, self.y.texel(self.top + row), 0)
        };
        texels.swizzle_dyn(self.bytes[vector])
    }
}
