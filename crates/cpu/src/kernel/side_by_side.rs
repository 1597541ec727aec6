//! Copying a row of tiles line by line, which writes memory in order.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::compose::Texels;
use super::{Rows, first_lanes};
use backbuffer_draw::list::Area;
use fearless_simd::prelude::*;

/// Strips of one vector that follow each other from left to right, and have the same rows.
pub struct SideBySide<'a> {
    /// The texels of each, and its first column.
    strips: [(Rows<'a>, usize); 32],
    count: usize,
    /// The least number of rows that any of them was checked for.
    rows: usize,
    right: usize,
}

impl Default for SideBySide<'_> {
    fn default() -> Self {
        Self { strips: [(Rows { values: &[], pitch: 0 }, 0); _], count: 0, rows: usize::MAX, right: 0 }
    }
}

impl<'a> SideBySide<'a> {
    /// Adds a tile to the right of the last. `pixels` start at the top row of the tiles.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, mut texels: Rows<'a>, tile: Area, pixels: &mut [u32], pitch: usize) {
        let mut x = usize::from(tile.left);
        loop {
            if self.count == self.strips.len() {
                self.copy(simd, pixels, pitch);
            }
            assert!(Texels::<S>::has(texels, tile.height(), 1));
            self.strips[self.count] = (texels, x);
            x += S::u32s::LEN;
            (self.count, self.rows, self.right) =
                (self.count + 1, self.rows.min(tile.height()), x.min(tile.right.into()));
            if x >= tile.right.into() {
                return;
            }
            texels.values = &texels.values[S::u32s::LEN..];
        }
    }

    /// Copies the strips, and forgets them.
    #[inline(always)]
    pub fn copy<S: Simd>(&mut self, simd: S, pixels: &mut [u32], pitch: usize) {
        let (strips, lanes) = (&self.strips[..std::mem::take(&mut self.count)], S::u32s::LEN);
        // A narrow strip may spill onto the next, which is copied later, but not past the last.
        let (inner, outer) = strips.split_at(strips.iter().take_while(|(_, x)| x + lanes <= self.right).count());
        for row in 0..std::mem::replace(&mut self.rows, usize::MAX) {
            let line = &mut pixels[row * pitch..][..self.right + lanes];
            for &(texels, x) in inner {
                // SAFETY: `add` checked these rows of the texels, and an inner strip ends within the line.
                unsafe { (Texels::<S>::read(texels, row, 0) | 0).store_slice(line.get_unchecked_mut(x..x + lanes)) };
            }
            for &(texels, x) in outer {
                // SAFETY: `add` checked these rows of the texels.
                let (texels, to) = (unsafe { Texels::<S>::read(texels, row, 0) }, &mut line[x..x + lanes]);
                first_lanes(simd, self.right - x).select(texels, S::u32s::from_slice(simd, to)).store_slice(to);
            }
        }
    }
}
