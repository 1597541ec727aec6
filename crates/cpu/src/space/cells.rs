//! Large triangles a cell at a time: which cells of a tile they touch or fill, and where others surely hide them.

use super::setup::Setup;
use super::{BLOCK_WIDTH, TILE_HEIGHT, TILE_WIDTH};
use crate::kernel::{Floats, lane_numbers, set_bits};
use backbuffer_draw::stage::{FARTHEST, Lanes};
use fearless_simd::prelude::*;

/// A cell is this many rows of one strip. Cells are numbered as they lie in the tile's buffers.
pub const CELL_HEIGHT: usize = 8;
pub const CELL_PIXELS: usize = BLOCK_WIDTH * CELL_HEIGHT;
pub const CELLS: usize = TILE_WIDTH * TILE_HEIGHT / CELL_PIXELS;
const IN_A_STRIP: usize = TILE_HEIGHT / CELL_HEIGHT;
const _: () = assert!(CELLS == u64::BITS as usize);

/// A nearness for each cell.
#[repr(align(64))]
pub struct Depths([f32; CELLS]);

impl Default for Depths {
    fn default() -> Self {
        Self([FARTHEST; _])
    }
}

/// The column and row of a cell's first pixel.
#[inline(always)]
pub fn corner_of(cell: usize) -> [i32; 2] {
    [(cell / IN_A_STRIP * BLOCK_WIDTH) as i32, (cell % IN_A_STRIP * CELL_HEIGHT) as i32]
}

/// Sets the values of some cells in one of a tile's buffers.
#[inline(always)]
pub fn fill_cells<T: Copy>(buffer: &mut [T; CELLS * CELL_PIXELS], cells: u64, value: T) {
    set_bits::<CELLS>(cells).for_each(|cell| buffer.as_chunks_mut().0[cell] = [value; CELL_PIXELS]);
}

/// The cells of one triangle, with a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// Those of which it may cover a pixel.
    pub touched: u64,
    /// Those of which it covers every pixel.
    pub filled: u64,
}

impl Reach {
    /// That of the triangle in one lane of `setup`.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, setup: &Setup, lane: usize) -> Self {
        let ([left, top, right, bottom], mut reach) = (setup.edges_of(lane), Self::default());
        let (column, row) = corners(simd);
        let (mut best, mut spread, mut steps) = ([column; 3], [0; 3], [0; 3]);
        for (side, given) in setup.sides.iter().enumerate() {
            let (across, down) = (given.across[lane], given.down[lane]);
            let (width, height) = (across * (BLOCK_WIDTH as i32 - 1), down * (CELL_HEIGHT as i32 - 1));
            best[side] =
                (column - left) * across + (row - top) * down + (given.first[lane] + width.max(0) + height.max(0));
            (spread[side], steps[side]) = (width.abs() + height.abs(), across * columns_in_a_vector::<S>());
        }
        for first in (0..CELLS).step_by(S::i32s::LEN) {
            reach.touched |= (best[0] | best[1] | best[2]).simd_ge(0).to_bitmask() << first;
            let worst = (best[0] - spread[0]) | (best[1] - spread[1]) | (best[2] - spread[2]);
            reach.filled |= worst.simd_ge(0).to_bitmask() << first;
            best = [best[0] + steps[0], best[1] + steps[1], best[2] + steps[2]];
        }
        let span = |start: i32, end: i32, size: usize, bits: usize| {
            (u64::MAX << (start as usize / size * bits)) & u64::MAX >> (CELLS - (end as usize).div_ceil(size) * bits)
        };
        let in_box = span(left, right, BLOCK_WIDTH, IN_A_STRIP) & (span(top, bottom, CELL_HEIGHT, 1) * (u64::MAX / 15));
        Self { touched: reach.touched & in_box, filled: reach.filled & in_box }
    }
}

impl Depths {
    /// Notes that the `filled` cells will be at least as near as a triangle is anywhere in them.
    #[inline(always)]
    pub fn raise<S: Simd>(&mut self, simd: S, setup: &Setup, lane: usize, filled: u64) {
        let (lanes, mut extremes) = (S::f32s::LEN, Extremes::of(simd, setup, lane, false));
        for (number, known) in self.0.chunks_exact_mut(lanes).enumerate() {
            let (before, is_filled) =
                (S::f32s::from_slice(simd, known), S::mask32s::from_bitmask(simd, filled >> (number * lanes)));
            is_filled.select(extremes.next().at_least(Floats(before)).0, before).store_slice(known);
        }
    }

    /// The cells in which all of a triangle is behind what is noted.
    #[inline(always)]
    pub fn hide<S: Simd>(&self, simd: S, setup: &Setup, lane: usize) -> u64 {
        let (lanes, mut extremes, mut hidden) = (S::f32s::LEN, Extremes::of(simd, setup, lane, true), 0);
        for (number, known) in self.0.chunks_exact(lanes).enumerate() {
            hidden |= extremes.next().0.simd_lt(S::f32s::from_slice(simd, known)).to_bitmask() << (number * lanes);
        }
        hidden
    }
}

/// A triangle's greatest or least nearness in each cell, a vector at a time.
///
/// It is worked out as a pixel's is, at one of the corners. Rounding keeps order, so no other pixel goes past it.
struct Extremes<S: Simd> {
    columns: Floats<S>,
    corner: f32,
    depth: [f32; 2],
    rise: Floats<S>,
}

impl<S: Simd> Extremes<S> {
    #[inline(always)]
    fn of(simd: S, setup: &Setup, lane: usize, greatest: bool) -> Self {
        let ((column, row), [first, across, down]) = (corners(simd), setup.depth_of(lane));
        let far_end = |step: f32, size: usize| if (step > 0.0) == greatest { size as i32 - 1 } else { 0 };
        let rise = (Floats::of(row + far_end(down, CELL_HEIGHT)) - setup.corner[1][lane]) * down;
        let columns = Floats::of(column + far_end(across, BLOCK_WIDTH));
        Self { columns, corner: setup.corner[0][lane], depth: [first, across], rise }
    }

    #[inline(always)]
    fn next(&mut self) -> Floats<S> {
        let nearness = ((self.columns - self.corner) * self.depth[1] + self.depth[0]) + self.rise;
        self.columns = self.columns + columns_in_a_vector::<S>() as f32;
        nearness
    }
}

/// The column and row of the first pixel of each of the first vector of cells.
#[inline(always)]
fn corners<S: Simd>(simd: S) -> (S::i32s, S::i32s) {
    let cells: S::i32s = lane_numbers(simd).bitcast();
    (cells >> IN_A_STRIP.ilog2() << BLOCK_WIDTH.ilog2(), (cells & (IN_A_STRIP as i32 - 1)) << CELL_HEIGHT.ilog2())
}

#[inline(always)]
fn columns_in_a_vector<S: Simd>() -> i32 {
    (S::i32s::LEN / IN_A_STRIP * BLOCK_WIDTH) as i32
}
