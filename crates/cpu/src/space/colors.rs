//! A tile's own pixels, a block at a time.

use super::buffers::place_in_tile;
use super::cells::{CELL_HEIGHT, corner_of};
use super::{BLOCK_WIDTH, TILE_HEIGHT, TILE_WIDTH};
use crate::kernel::set_bits;
use fearless_simd::{prelude::*, u32x4};

/// A whole tile of pixels in rows.
pub struct Colors<'a> {
    pixels: &'a mut [u32],
    pitch: usize,
}

impl<'a> Colors<'a> {
    /// The tile whose first row starts at `pixels[0]`.
    pub fn new(pixels: &'a mut [u32], pitch: usize) -> Self {
        assert!(
            pitch.checked_mul(TILE_HEIGHT - 1).is_some_and(|last| last < pixels.len().saturating_sub(TILE_WIDTH - 1))
        );
        Self { pixels, pitch }
    }

    /// The same pixels as a value, which a loop can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Colors<'_> {
        Colors { pixels: self.pixels, pitch: self.pitch }
    }

    /// One row of the block that is `at` this place in the tile's buffers.
    #[inline(always)]
    #[allow(unsafe_code, reason = "a tile is checked once, not once a row")]
    fn row<S: Simd>(&mut self, at: usize, down: usize) -> &mut [u32] {
        let [column, row] = place_in_tile(at, S::u32s::LEN);
        let first = (row + down % (S::u32s::LEN / BLOCK_WIDTH)) * self.pitch + column;
        // SAFETY: any block is inside the tile, all of which `new` has checked.
        unsafe { self.pixels.get_unchecked_mut(first..first + BLOCK_WIDTH) }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, at: usize) -> S::u32s {
        macro_rules! two {
            ($down:literal) => {
                u32x4::from_slice(simd, self.row::<S>(at, $down))
                    .combine(u32x4::from_slice(simd, self.row::<S>(at, $down + 1)))
            };
        }
        match S::u32s::LEN {
            4 => S::u32s::from_slice(simd, self.row::<S>(at, 0)),
            8 => S::u32s::from_slice(simd, two!(0).as_slice()),
            _ => S::u32s::from_slice(simd, two!(0).combine(two!(2)).as_slice()),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, colors: S::u32s) {
        for (down, part) in colors.as_slice().chunks_exact(BLOCK_WIDTH).enumerate() {
            u32x4::from_slice(colors.token(), part).store_slice(self.row::<S>(at, down));
        }
    }

    /// Fills some cells.
    #[inline(always)]
    pub fn fill(&mut self, cells: u64, color: u32) {
        if cells == u64::MAX {
            return self.pixels.chunks_mut(self.pitch).take(TILE_HEIGHT).for_each(|row| row[..TILE_WIDTH].fill(color));
        }
        for [column, top] in set_bits::<64>(cells).map(corner_of) {
            let cell = &mut self.pixels[top as usize * self.pitch + column as usize..];
            (0..CELL_HEIGHT).for_each(|row| cell[row * self.pitch..][..BLOCK_WIDTH].fill(color));
        }
    }
}
