//! Walking triangles over the blocks of a tile.

use super::cells::{CELL_HEIGHT, CELL_PIXELS, Depths, Reach, corner_of, fill_cells};
use super::geometry::Triangle;
use super::lanes::{MOST_LANES, Quad};
use super::setup::Setup;
use super::tile::{Block, Buffers, SLOT_SHIFT, Slots, lane_places, place_of};
use super::{BLOCK_WIDTH, Frame, PartView};
use crate::kernel::{Floats, room, set_bits};
use backbuffer_draw::stage::FARTHEST;
use fearless_simd::f32x4;
use fearless_simd::prelude::*;

/// A box of more pixels than this is walked only in the cells that the triangle touches.
const SMALL: i32 = 256;

/// The most triangles that [`Raster::walk_few`] takes. No more finishes than this fit in the ids either.
pub const FEW: usize = 48;

/// The quads of a triangle's record before its planes: its first corner, and the plane of its nearness.
pub const HEADER: usize = 2;
const LONGEST_RECORD: usize = HEADER + 3 * 5;

/// What walking leaves for shading.
#[derive(Default)]
pub struct Raster {
    setups: [Setup; FEW / 4],
    pub found: Found,
}

/// The triangles that may show in a tile, and where.
#[derive(Default)]
pub struct Found {
    /// For each triangle that may show: the header, then for each group of varyings a value and two steps.
    pub records: Vec<Quad>,
    /// How many quads of those are of this tile. The rest stay for their memory.
    pub used: usize,
    pub slots: Slots,
    /// The blocks of triangles that are not opaque, in order.
    pub fragments: Vec<Block>,
    /// The finish of each run of those, and its end.
    pub runs: Vec<(u32, usize)>,
}

impl Raster {
    /// Walks at most a vector of triangles. Opaque ones leave their depth and id in the pixels that they win.
    /// Others leave fragments.
    #[inline(always)]
    pub fn walk<S: Simd, const OPAQUE: bool>(
        &mut self,
        simd: S,
        parts: &[PartView],
        triangles: &[Triangle],
        tile: &Frame,
        buffers: &mut Buffers,
    ) {
        let Self { setups: [setup, ..], found } = self;
        for lane in set_bits::<MOST_LANES>(setup.fill(simd, parts, triangles, tile)) {
            let (triangle, [left, top, right, bottom]) = (triangles[lane], setup.edges_of(lane));
            let part = &parts[triangle.part()];
            let mut walker = Walker::<S, OPAQUE>::new(simd, setup, lane, found.next_id::<OPAQUE>(part));
            if (right - left) * (bottom - top) > SMALL {
                walker.walk_cells(Reach::of(simd, setup, lane).touched, buffers, &mut found.fragments);
            } else {
                walker.walk_box([right, bottom], buffers, &mut found.fragments);
            }
            if walker.won.any_true() {
                found.record::<S, OPAQUE>(simd, part, triangle, setup, lane);
            }
        }
    }

    /// Walks all of a tile's opaque triangles, but only in cells where more than one may show. The
    /// others are listed for shading at once, and get no depth. It gives the cells with any triangle, and those walked.
    #[inline(always)]
    pub fn walk_few<S: Simd>(&mut self, simd: S, parts: &[PartView], triangles: &[Triangle], tile: &Frame, buffers: &mut Buffers) -> (u64, u64) {
        let (lanes, Self { setups, found }) = (S::f32s::LEN, self);
        let (mut reaches, mut present, mut depths) = ([Reach::default(); FEW], 0, Depths::default());
        for (number, (run, setup)) in triangles.chunks(lanes).zip(&mut *setups).enumerate() {
            present |= setup.fill(simd, parts, run, tile) << (number * lanes);
        }
        for number in set_bits::<64>(present) {
            let (setup, lane) = (&setups[number / lanes], number % lanes);
            reaches[number] = Reach::of(simd, setup, lane);
            if reaches[number].filled != 0 {
                depths.raise(simd, setup, lane, reaches[number].filled);
            }
        }
        let (mut once, mut shared) = (0, 0);
        for number in set_bits::<64>(present) {
            let reach = &mut reaches[number];
            reach.touched &= !depths.hide(simd, &setups[number / lanes], number % lanes);
            (once, shared) = (once | reach.touched, shared | reach.touched & (once | !reach.filled));
            present ^= u64::from(reach.touched == 0) << number;
        }
        fill_cells(&mut buffers.depths, shared, FARTHEST);
        for number in set_bits::<64>(present) {
            let (setup, lane, triangle) = (&setups[number / lanes], number % lanes, triangles[number]);
            let (part, touched, record) = (&parts[triangle.part()], reaches[number].touched, found.used as u32);
            let mut walker = Walker::<S, true>::new(simd, setup, lane, found.next_id::<true>(part));
            walker.walk_cells(touched & shared, buffers, &mut found.fragments);
            let own = set_bits::<64>(touched & !shared).map(|cell| (cell * CELL_PIXELS) as u16);
            found.slots.latest().cells.extend(own.map(|at| Block { at, lanes: u16::MAX, record }));
            found.record::<S, true>(simd, part, triangle, setup, lane);
        }
        (once, shared)
    }
}

/// One triangle on its way over a tile.
struct Walker<S: Simd, const OPAQUE: bool> {
    id: u32,
    /// The first pixel of its box, and its sides' numbers in the block there.
    start: [i32; 2],
    sides: [S::i32s; 3],
    across: [S::i32s; 3],
    down: [S::i32s; 3],
    /// How far that block's pixels are from its first corner.
    offsets: [Floats<S>; 2],
    depth: [f32; 3],
    /// The lanes that it has won in any block.
    won: S::mask32s,
}

impl<S: Simd, const OPAQUE: bool> Walker<S, OPAQUE> {
    const BLOCK_HEIGHT: usize = S::f32s::LEN / BLOCK_WIDTH;

    #[inline(always)]
    fn new(simd: S, setup: &Setup, lane: usize, id: u32) -> Self {
        let ((lane_x, lane_y), [left, top, ..]) = (lane_places(simd), setup.edges_of(lane));
        let (mut sides, mut across, mut down) = ([lane_x; 3], [lane_x; 3], [lane_x; 3]);
        for (side, given) in setup.sides.iter().enumerate() {
            (across[side], down[side]) = (S::i32s::splat(simd, given.across[lane]), S::i32s::splat(simd, given.down[lane]));
            sides[side] = across[side] * lane_x + down[side] * lane_y + given.first[lane];
        }
        let offsets = [Floats::of(lane_x + left) - setup.corner[0][lane], Floats::of(lane_y + top) - setup.corner[1][lane]];
        let (depth, won) = (setup.depth_of(lane), S::mask32s::splat(simd, false));
        Self { id, start: [left, top], sides, across, down, offsets, depth, won }
    }

    /// Walks all of its box, which ends before this column and row.
    #[inline(always)]
    fn walk_box(&mut self, [right, bottom]: [i32; 2], buffers: &mut Buffers, fragments: &mut Vec<Block>) {
        let (mut sides, [mut x, y], [mut column, top]) = (self.sides, self.offsets, self.start);
        loop {
            self.walk_down(sides, [x, y], column, top..bottom, buffers, fragments);
            column += BLOCK_WIDTH as i32;
            if column >= right {
                return;
            }
            for (side, across) in sides.iter_mut().zip(self.across) {
                *side += across << BLOCK_WIDTH.ilog2();
            }
            x = x + BLOCK_WIDTH as f32;
        }
    }

    #[inline(always)]
    fn walk_cells(&mut self, cells: u64, buffers: &mut Buffers, fragments: &mut Vec<Block>) {
        for cell in set_bits::<64>(cells) {
            let ([column, row], mut sides) = (corner_of(cell), self.sides);
            let (columns, rows) = (column - self.start[0], row - self.start[1]);
            for (side, number) in sides.iter_mut().enumerate() {
                *number += self.across[side][0] * columns + self.down[side][0] * rows;
            }
            let offsets = [self.offsets[0] + columns as f32, self.offsets[1] + rows as f32];
            self.walk_down(sides, offsets, column, row..row + CELL_HEIGHT as i32, buffers, fragments);
        }
    }

    /// Walks some rows of one strip, from a block with these numbers and offsets.
    #[inline(always)]
    fn walk_down(
        &mut self,
        mut sides: [S::i32s; 3],
        [x, mut y]: [Floats<S>; 2],
        column: i32,
        mut rows: std::ops::Range<i32>,
        buffers: &mut Buffers,
        fragments: &mut Vec<Block>,
    ) {
        let (simd, lanes, level) = (x.0.token(), S::f32s::LEN, x * self.depth[1] + self.depth[0]);
        loop {
            let at = place_of(column as usize, rows.start as usize, lanes);
            let (nearness, stored) = ((level + y * self.depth[2]).0, S::f32s::from_slice(simd, &buffers.depths[at..][..lanes]));
            let wins = (sides[0] | sides[1] | sides[2]).simd_ge(0) & nearness.simd_ge(stored);
            self.won |= wins;
            if OPAQUE {
                let ids = &mut buffers.ids[at..][..lanes];
                wins.select(S::u32s::splat(simd, self.id), S::u32s::from_slice(simd, ids)).store_slice(ids);
                wins.select(nearness, stored).store_slice(&mut buffers.depths[at..][..lanes]);
            } else {
                // Whether a block has any cannot be predicted, so it is added and perhaps taken back.
                let kept = fragments.len() + usize::from(wins.any_true());
                fragments.push(Block { at: at as u16, lanes: wins.to_bitmask() as u16, record: self.id });
                fragments.truncate(kept);
            }
            rows.start += Self::BLOCK_HEIGHT as i32;
            if rows.is_empty() {
                return;
            }
            for (side, down) in sides.iter_mut().zip(self.down) {
                *side += down << Self::BLOCK_HEIGHT.ilog2();
            }
            y = y + Self::BLOCK_HEIGHT as f32;
        }
    }
}

impl Found {
    /// The id that the next record will have.
    #[inline(always)]
    fn next_id<const OPAQUE: bool>(&mut self, part: &PartView) -> u32 {
        self.used as u32 | if OPAQUE { self.slots.of(part.finish) << SLOT_SHIFT } else { 0 }
    }

    /// Keeps what shading needs of a triangle.
    #[inline(always)]
    fn record<S: Simd, const OPAQUE: bool>(&mut self, simd: S, part: &PartView, triangle: Triangle, setup: &Setup, lane: usize) {
        let record = room(&mut self.records, self.used, LONGEST_RECORD).first_chunk_mut().expect("there is room");
        self.used += HEADER + 3 * part.groups;
        (record[0][0], record[0][1]) = (setup.corner[0][lane], setup.corner[1][lane]);
        match part.groups {
            2 => set_planes::<S, 2>(simd, part, triangle, setup, lane, record),
            3 => set_planes::<S, 3>(simd, part, triangle, setup, lane, record),
            4 => set_planes::<S, 4>(simd, part, triangle, setup, lane, record),
            _ => set_planes::<S, 5>(simd, part, triangle, setup, lane, record),
        }
        if !OPAQUE {
            record[1][..3].copy_from_slice(&setup.depth_of(lane));
            self.runs.pop_if(|run| run.0 == part.finish);
            self.runs.push((part.finish, self.fragments.len()));
        }
    }
}

#[inline(always)]
fn set_planes<S: Simd, const GROUPS: usize>(
    simd: S,
    part: &PartView,
    triangle: Triangle,
    setup: &Setup,
    lane: usize,
    record: &mut [Quad; LONGEST_RECORD],
) {
    let ([across, down], vertices) = (&setup.weights, part.varyings.as_chunks::<GROUPS>().0);
    let (across, down) = ([across[0][lane], across[1][lane]], [down[0][lane], down[1][lane]]);
    let corners = [&vertices[triangle.corner(0)], &vertices[triangle.corner(1)], &vertices[triangle.corner(2)]];
    for (group, plane) in record[HEADER..].as_chunks_mut::<3>().0[..GROUPS].iter_mut().enumerate() {
        let [first, second, third] = [&corners[0][group], &corners[1][group], &corners[2][group]];
        let first = f32x4::from_slice(simd, first);
        let (second, third) = (f32x4::from_slice(simd, second) - first, f32x4::from_slice(simd, third) - first);
        first.store_slice(&mut plane[0]);
        (second * across[0] + third * across[1]).store_slice(&mut plane[1]);
        (second * down[0] + third * down[1]).store_slice(&mut plane[2]);
    }
}
