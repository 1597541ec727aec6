//! Copying a row of tiles line by line, which writes memory in order.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::compose::Texels;
use super::{Rows, first_lanes};
use fearless_simd::prelude::*;
use std::mem::MaybeUninit;
use std::ops::Range;

/// Few enough that their texels stay in the nearest cache.
const BATCH: usize = 32;

/// Tiles that each start where the one before ends, cut into strips of one vector.
pub struct SideBySide<'a> {
    /// From the top row of the tiles.
    pixels: &'a mut [u32],
    pitch: usize,
    rows: usize,
    /// The texels and first column of each strip. The first `count` are set, and have all the rows.
    strips: [MaybeUninit<(Rows<'a>, usize)>; BATCH],
    count: usize,
    right: usize,
}

impl<'a> SideBySide<'a> {
    #[inline(always)]
    pub fn new(pixels: &'a mut [u32], pitch: usize, rows: usize) -> Self {
        Self { pixels, pitch, rows, strips: [const { MaybeUninit::uninit() }; _], count: 0, right: 0 }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, mut texels: Rows<'a>, Range { start: mut x, end }: Range<usize>) {
        loop {
            if self.count == BATCH {
                self.copy(simd);
            }
            assert!(Texels::<S>::has(texels, self.rows, 1));
            self.strips[self.count].write((texels, x));
            (self.count, self.right) = (self.count + 1, end.min(x + S::u32s::LEN));
            if self.right == end {
                return;
            }
            (x, texels.values) = (self.right, &texels.values[S::u32s::LEN..]);
        }
    }

    /// Copies the strips, and forgets them.
    #[inline(always)]
    pub fn copy<S: Simd>(&mut self, simd: S) {
        let (lanes, right, count) = (S::u32s::LEN, self.right, std::mem::take(&mut self.count));
        // SAFETY: `add` has set that many.
        let strips = unsafe { self.strips[..count].assume_init_ref() };
        // A narrow strip may spill onto the next, which is copied later, but not past the last.
        let (inner, outer) = strips.split_at(strips.iter().take_while(|(_, x)| x + lanes <= right).count());
        for row in 0..self.rows {
            let line = &mut self.pixels[row * self.pitch..][..right + lanes];
            for &(texels, x) in inner {
                // SAFETY: `add` has checked the texels, and an inner strip ends within the line.
                unsafe { (Texels::<S>::read(texels, row, 0) | 0).store_slice(line.get_unchecked_mut(x..x + lanes)) };
            }
            for &(texels, x) in outer {
                // SAFETY: `add` has checked the texels.
                let (texels, to) = (unsafe { Texels::<S>::read(texels, row, 0) }, &mut line[x..x + lanes]);
                first_lanes(simd, right - x).select(texels, S::u32s::from_slice(simd, to)).store_slice(to);
            }
        }
    }
}
