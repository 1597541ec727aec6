//! Walking triangles over the blocks of a tile.

use super::buffers::{Block, Buffers, SLOT_SHIFT, STRIP_PIXELS, Slots, TILE_PIXELS, lane_places};
use super::cells::{CELL_PIXELS, CELLS, Depths, Reach, corner_of, fill_cells};
use super::lanes::{MOST_LANES, Quad};
use super::lists::Triangle;
use super::setup::Setup;
use super::{BLOCK_WIDTH, Frame, PartView, TILE_HEIGHT};
use crate::kernel::{Floats, room, set_bits};
use backbuffer_draw::stage::FARTHEST;
use fearless_simd::f32x4;
use fearless_simd::prelude::*;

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
    /// The finish of each run of those, and the end of its records.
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
        let (mut ids, mut won) = ([0; MOST_LANES], 0);
        for lane in set_bits::<MOST_LANES>(setup.fill(simd, parts, triangles, tile)) {
            let id = found.reserve::<OPAQUE>(&parts[triangles[lane].part()]);
            let has_won = if setup.small >> lane & 1 != 0 {
                walk_box::<S, OPAQUE>(simd, setup, lane, id, buffers, &mut found.fragments)
            } else {
                let cells = Reach::of(simd, setup, lane).touched;
                walk_cells::<S, OPAQUE>(simd, setup, lane, id, cells, buffers, &mut found.fragments)
            };
            (ids[lane], won) = (id, won | u64::from(has_won) << lane);
        }
        for lane in set_bits::<MOST_LANES>(won) {
            found.record::<S, OPAQUE>(simd, ids[lane], &parts[triangles[lane].part()], triangles[lane], setup, lane);
        }
    }

    /// Walks all of a tile's opaque triangles, but only in cells where more than one may show. The
    /// others are listed for shading at once, and get no depth. It gives the cells with any triangle, and those walked.
    #[inline(always)]
    pub fn walk_few<S: Simd>(
        &mut self,
        simd: S,
        parts: &[PartView],
        triangles: &[Triangle],
        tile: &Frame,
        buffers: &mut Buffers,
    ) -> (u64, u64) {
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
            let id = found.reserve::<true>(part);
            walk_cells::<S, true>(simd, setup, lane, id, touched & shared, buffers, &mut found.fragments);
            let own = set_bits::<64>(touched & !shared).map(|cell| (cell * CELL_PIXELS) as u16);
            found.slots.latest().cells.extend(own.map(|at| Block { at, lanes: u16::MAX, record }));
            found.record::<S, true>(simd, id, part, triangle, setup, lane);
        }
        (once, shared)
    }
}

/// Walks a small triangle over its box, and tells whether it won a pixel.
#[inline(always)]
fn walk_box<S: Simd, const OPAQUE: bool>(
    simd: S,
    setup: &Setup,
    lane: usize,
    id: u32,
    buffers: &mut Buffers,
    fragments: &mut Vec<Block>,
) -> bool {
    let (lanes, (lane_x, lane_y), [first, across, down]) = (S::f32s::LEN, lane_places(simd), setup.depth_of(lane));
    let ([left, top, right, bottom], mut sides) = (setup.edges_of(lane), [[lane_x; 3]; 3]);
    for (side, given) in setup.sides.iter().enumerate() {
        let steps: S::i16s = S::i32s::splat(simd, given.steps[lane]).bitcast();
        sides[0][side] = steps.pairwise_dot_product((lane_x | lane_y << 16).bitcast::<S::i16s>()) + given.first[lane];
        (sides[1][side], sides[2][side]) =
            (S::i32s::splat(simd, given.strip[lane]), S::i32s::splat(simd, given.block[lane]));
    }
    let ([mut at_top, strip, block], mut won) = (sides, S::mask32s::splat(simd, false));
    let (mut x, top_y) =
        (Floats::<S>::of(lane_x) + setup.start[0][lane], Floats::<S>::of(lane_y) + setup.start[1][lane]);
    let (mut start, end) = (left * TILE_HEIGHT as i32 + top * BLOCK_WIDTH as i32, right * TILE_HEIGHT as i32);
    loop {
        let (mut sides, mut y, mut at, level) = (at_top, top_y, start, x * across + first);
        loop {
            let place = at as usize & (TILE_PIXELS - lanes);
            won |= buffers.contest::<S, OPAQUE>(place, sides[0] | sides[1] | sides[2], level + y * down, id, fragments);
            at += lanes as i32;
            if at >= start + (bottom - top) * BLOCK_WIDTH as i32 {
                break;
            }
            (sides, y) =
                ([sides[0] + block[0], sides[1] + block[1], sides[2] + block[2]], y + (lanes / BLOCK_WIDTH) as f32);
        }
        start += STRIP_PIXELS as i32;
        if start - top * BLOCK_WIDTH as i32 >= end {
            return won.any_true();
        }
        (at_top, x) = ([at_top[0] + strip[0], at_top[1] + strip[1], at_top[2] + strip[2]], x + BLOCK_WIDTH as f32);
    }
}

/// Walks one triangle over some cells, and tells whether it won a pixel.
#[inline(always)]
fn walk_cells<S: Simd, const OPAQUE: bool>(
    simd: S,
    setup: &Setup,
    lane: usize,
    id: u32,
    cells: u64,
    buffers: &mut Buffers,
    fragments: &mut Vec<Block>,
) -> bool {
    let (lanes, (lane_x, lane_y), [left, top, ..]) = (S::f32s::LEN, lane_places(simd), setup.edges_of(lane));
    let (block_height, [first, across, down]) = (lanes / BLOCK_WIDTH, setup.depth_of(lane));
    let (mut at_corner, mut won) = ([lane_x; 3], S::mask32s::splat(simd, false));
    for (number, side) in at_corner.iter_mut().zip(&setup.sides) {
        *number = (lane_x - left) * side.across[lane] + (lane_y - top) * side.down[lane] + side.first[lane];
    }
    let offsets = [Floats::<S>::of(lane_x) - setup.corner[0][lane], Floats::of(lane_y) - setup.corner[1][lane]];
    for cell in set_bits::<CELLS>(cells) {
        let ([column, row], mut sides) = (corner_of(cell), at_corner);
        for (number, side) in sides.iter_mut().zip(&setup.sides) {
            *number += side.across[lane] * column + side.down[lane] * row;
        }
        let (level, mut y) = ((offsets[0] + column as f32) * across + first, offsets[1] + row as f32);
        for block in 0..CELL_PIXELS / lanes {
            let at = cell * CELL_PIXELS + block * lanes;
            won |= buffers.contest::<S, OPAQUE>(at, sides[0] | sides[1] | sides[2], level + y * down, id, fragments);
            for (number, side) in sides.iter_mut().zip(&setup.sides) {
                *number += side.block[lane];
            }
            y = y + block_height as f32;
        }
    }
    won.any_true()
}

impl Found {
    /// Makes room for the record of a triangle, and gives its id.
    #[inline(always)]
    fn reserve<const OPAQUE: bool>(&mut self, part: &PartView) -> u32 {
        let id = self.used as u32 | if OPAQUE { self.slots.of(part.finish) << SLOT_SHIFT } else { 0 };
        self.used += HEADER + 3 * part.groups;
        id
    }

    /// Keeps what shading needs of a triangle.
    #[inline(always)]
    fn record<S: Simd, const OPAQUE: bool>(
        &mut self,
        simd: S,
        id: u32,
        part: &PartView,
        triangle: Triangle,
        setup: &Setup,
        lane: usize,
    ) {
        let start = id as usize % (1 << SLOT_SHIFT);
        let record = room(&mut self.records, start, LONGEST_RECORD).first_chunk_mut().expect("there is room");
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
            self.runs.push((part.finish, start + 1));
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
