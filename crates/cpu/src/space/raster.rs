//! Walking triangles over the blocks of a tile.

use super::geometry::Triangle;
use super::lanes::{MOST_LANES, Quad};
use super::setup::Setup;
use super::tile::{Block, Buffers, SLOT_SHIFT, Slots, lane_places, place_of};
use super::{BLOCK_WIDTH, Frame, PartView, TILE_HEIGHT, TILE_WIDTH, room};
use crate::kernel::{Floats, set_bits};
use backbuffer_draw::stage::Lanes;
use fearless_simd::f32x4;
use fearless_simd::prelude::*;

const STRIPS: usize = TILE_WIDTH / BLOCK_WIDTH;
/// A box of more pixels than this is trimmed to the triangle, strip by strip.
const SMALL: i32 = 256;

/// The quads of a triangle's record before its planes: its first corner, and the plane of its nearness.
pub const HEADER: usize = 2;
const LONGEST_RECORD: usize = HEADER + 3 * 5;

/// What walking leaves for shading.
#[derive(Default)]
pub struct Raster {
    setup: Setup,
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
        let (lanes, (lane_x, lane_y)) = (S::f32s::LEN, lane_places(simd));
        let (block_height, Self { setup, records, used, slots, fragments, runs }) = (lanes / BLOCK_WIDTH, self);
        for lane in set_bits::<MOST_LANES>(setup.fill(simd, parts, triangles, tile)) {
            let (triangle, edges) = (triangles[lane], &setup.edges);
            let (left, top, right, bottom) = (edges[0][lane], edges[1][lane], edges[2][lane], edges[3][lane]);
            let part = &parts[triangle.part()];
            let id = *used as u32 | if OPAQUE { slots.of(part.finish) << SLOT_SHIFT } else { 0 };

            let (mut sides, mut across, mut down) = ([lane_x; 3], [lane_x; 3], [lane_x; 3]);
            for (side, given) in setup.sides.iter().enumerate() {
                (across[side], down[side]) =
                    (S::i32s::splat(simd, given.across[lane]), S::i32s::splat(simd, given.down[lane]));
                sides[side] = across[side] * lane_x + down[side] * lane_y + given.first[lane];
            }
            let (corner, depth) = ([setup.corner[0][lane], setup.corner[1][lane]], &setup.depth);
            let depth = [depth[0][lane], depth[1][lane], depth[2][lane]];
            let (mut x, top_y) = (Floats::<S>::of(lane_x + left) - corner[0], Floats::of(lane_y + top) - corner[1]);
            let (mut won, is_large) = (S::mask32s::splat(simd, false), (right - left) * (bottom - top) > SMALL);
            let trimmed = if is_large { Some(trim(simd, setup, lane)) } else { None };

            for (strip, column) in (left..right).step_by(BLOCK_WIDTH).enumerate() {
                let (mut values, mut y, mut row, mut end) = (sides, top_y, top, bottom);
                if let Some([skipped, kept]) = &trimmed {
                    let skipped = skipped[strip % STRIPS];
                    (y, row, end) = (y + skipped as f32, top + skipped, top + kept[strip % STRIPS]);
                    values = [sides[0] + down[0] * skipped, sides[1] + down[1] * skipped, sides[2] + down[2] * skipped];
                }
                let level = x * depth[1] + depth[0];
                while row < end {
                    let at = place_of(column as usize, row as usize, lanes);
                    let (nearness, stored) =
                        ((level + y * depth[2]).0, S::f32s::from_slice(simd, &buffers.depths[at..][..lanes]));
                    let wins = (values[0] | values[1] | values[2]).simd_ge(0) & nearness.simd_ge(stored);
                    won |= wins;
                    if OPAQUE {
                        let ids = &mut buffers.ids[at..][..lanes];
                        wins.select(S::u32s::splat(simd, id), S::u32s::from_slice(simd, ids)).store_slice(ids);
                        wins.select(nearness, stored).store_slice(&mut buffers.depths[at..][..lanes]);
                    } else if wins.any_true() {
                        fragments.push(Block { at: at as u16, lanes: wins.to_bitmask() as u16, record: id });
                    }
                    for side in 0..3 {
                        values[side] += down[side] << block_height.ilog2();
                    }
                    (y, row) = (y + block_height as f32, row + block_height as i32);
                }
                for side in 0..3 {
                    sides[side] += across[side] << BLOCK_WIDTH.ilog2();
                }
                x = x + BLOCK_WIDTH as f32;
            }

            if won.any_true() {
                let record = room(records, *used, LONGEST_RECORD).first_chunk_mut().expect("there is room");
                *used += HEADER + 3 * part.groups;
                (record[0][0], record[0][1]) = (corner[0], corner[1]);
                if !OPAQUE {
                    record[1][..3].copy_from_slice(&depth);
                }
                match part.groups {
                    2 => set_planes::<S, 2>(simd, part, triangle, setup, lane, record),
                    3 => set_planes::<S, 3>(simd, part, triangle, setup, lane, record),
                    4 => set_planes::<S, 4>(simd, part, triangle, setup, lane, record),
                    _ => set_planes::<S, 5>(simd, part, triangle, setup, lane, record),
                }
                if !OPAQUE {
                    runs.pop_if(|run| run.0 == part.finish);
                    runs.push((part.finish, fragments.len()));
                }
            }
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

/// For each strip of a triangle's box, the rows above it that can be skipped in whole blocks, and the row by which
/// it has ended. Both count from the top of the box, and err on the safe side.
#[inline(always)]
fn trim<S: Simd>(simd: S, setup: &Setup, lane: usize) -> [[i32; STRIPS]; 2] {
    let (lanes, mut rows) = (S::f32s::LEN, [[0; STRIPS]; 2]);
    let height = (setup.edges[3][lane] - setup.edges[1][lane]) as f32;
    for first in (0..STRIPS).step_by(lanes) {
        let column = Floats::<S>::of(
            (crate::kernel::lane_numbers(simd).bitcast::<S::i32s>() + first as i32) * BLOCK_WIDTH as i32,
        );
        let (mut skipped, mut kept) = (column.splat(0.0), column.splat(height));
        for side in &setup.sides {
            let (first, across, down) = (side.first[lane] as f32, side.across[lane] as f32, side.down[lane] as f32);
            // The side's number in the strip's most favoured column, with room for rounding.
            let slack =
                (first.abs() + across.abs() * TILE_WIDTH as f32 + down.abs() * TILE_HEIGHT as f32) * 1e-6 + 0.25;
            let best = column * across + (first + across.max(0.0) * (BLOCK_WIDTH - 1) as f32 + slack);
            let rows = best * (1.0 / down.abs().max(1e-6));
            skipped = column.splat(down).if_above(column.splat(0.0), (rows * -1.0).at_least(skipped), skipped);
            kept = column.splat(down).if_above(column.splat(0.0), kept, (rows + 1.0).at_most(kept));
        }
        let skipped = Floats::<S>(skipped.0.ceil()).within(0.0, height).whole() & -((lanes / BLOCK_WIDTH) as i32);
        skipped.store_slice(&mut rows[0][first..][..lanes]);
        kept.within(0.0, height).whole().store_slice(&mut rows[1][first..][..lanes]);
    }
    rows
}
