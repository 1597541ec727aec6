//! Copying a row of tiles line by line, which writes memory in order.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::compose::Texels;
use super::{Rows, first_lanes};
use fearless_simd::prelude::*;
use std::mem::MaybeUninit;
use std::ops::Range;

/// Few enough that their texels stay in the nearest cache.
const BATCH: usize = 32;

/// Room for a batch of strips. Apart from their count, it lets that stay in a register.
pub type Strips<'a> = [MaybeUninit<(Rows<'a>, usize)>; BATCH];

/// Tiles that each start where the one before ends, cut into strips of one vector.
pub struct SideBySide<'a, 'b> {
    /// From the top row of the tiles.
    pixels: &'a mut [u32],
    pitch: usize,
    rows: usize,
    /// The texels and first column of each strip. The first `count` are set, and have all the rows.
    strips: &'b mut Strips<'a>,
    count: usize,
    right: usize,
}

impl<'a, 'b> SideBySide<'a, 'b> {
    #[inline(always)]
    pub fn new(strips: &'b mut Strips<'a>, pixels: &'a mut [u32], pitch: usize, rows: usize) -> Self {
        Self { pixels, pitch, rows, strips, count: 0, right: 0 }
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
        // SAFETY: `add` has set that many, and checked their rows.
        unsafe {
            let strips = self.strips[..std::mem::take(&mut self.count)].assume_init_ref();
            copy_strips(simd, strips, self.right, self.rows, self.pixels, self.pitch);
        }
    }
}

/// Kept out of line, so that this loop and the one that collects strips each fit in registers.
///
/// # Safety
/// The texels of each strip must have a vector in each row.
#[inline(never)]
unsafe fn copy_strips<S: Simd>(
    simd: S,
    strips: &[(Rows, usize)],
    right: usize,
    rows: usize,
    pixels: &mut [u32],
    pitch: usize,
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let lanes = S::u32s::LEN;
            // A narrow strip may spill onto the next, which is copied later, but not past the last.
            let (inner, outer) = strips.split_at(strips.iter().take_while(|(_, x)| x + lanes <= right).count());
            for row in 0..rows {
                let line = &mut pixels[row * pitch..][..right + lanes];
                for &(texels, x) in inner {
                    // SAFETY: the caller has checked the texels, and an inner strip ends within the line.
                    unsafe {
                        (Texels::<S>::read(texels, row, 0) | 0).store_slice(line.get_unchecked_mut(x..x + lanes))
                    };
                }
                for &(texels, x) in outer {
                    // SAFETY: the caller has checked the texels.
                    let (texels, to) = (unsafe { Texels::<S>::read(texels, row, 0) }, &mut line[x..x + lanes]);
                    first_lanes(simd, right - x).select(texels, S::u32s::from_slice(simd, to)).store_slice(to);
                }
            }
        },
    );
}
