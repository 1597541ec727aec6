//! Drawing one band of a stage, a tile at a time.
//!
//! A tile is kept in strips of four columns, so that a vector of it is a compact *block* of pixels at any level.

use super::cells::{CELL_PIXELS, fill_cells};
use super::colors::Colors;
use super::lists::{Tiles, Triangle};
use super::raster::{FEW, Found, Raster};
use super::shade::{Blocks, Shader};
use super::staged::Staged;
use super::{BLOCK_WIDTH, Batch, Frame, TILE_HEIGHT, TILE_WIDTH};
use crate::kernel::{Floats, dispatch, lane_numbers, load, prefetch, set_bits};
use backbuffer_draw::stage::FARTHEST;
use fearless_simd::Level;
use fearless_simd::prelude::*;

pub const TILE_PIXELS: usize = TILE_WIDTH * TILE_HEIGHT;
pub const STRIP_PIXELS: usize = BLOCK_WIDTH * TILE_HEIGHT;

/// An id has its finish's slot above this bit, and the place of its record below.
pub const SLOT_SHIFT: u32 = 24;
const NO_ID: u32 = u32::MAX;
/// Past any of these, what shows so far is shaded, and ids start again.
const MOST_SLOTS: usize = FEW;
const MOST_QUADS: usize = 1 << 16;
const MOST_FRAGMENTS: usize = 256;

/// Pixels of one block that have the same finish.
#[derive(Clone, Copy)]
pub struct Block {
    pub at: u16,
    /// A bit for each.
    pub lanes: u16,
    /// That of one of them.
    pub record: u32,
}

/// The blocks that show one finish.
#[derive(Default)]
pub struct Slot {
    finish: u32,
    /// The first blocks of cells that one triangle fills.
    pub cells: Vec<Block>,
    of_one_triangle: Vec<Block>,
    of_several: Vec<Block>,
}

/// The finishes of a tile's opaque triangles.
#[derive(Default)]
pub struct Slots {
    all: Vec<Slot>,
    used: usize,
}

impl Slots {
    /// Instances come in order, and so do their finishes.
    #[inline(always)]
    pub fn of(&mut self, finish: u32) -> u32 {
        if self.all.get(self.used.wrapping_sub(1)).is_none_or(|slot| slot.finish != finish) {
            self.add(finish);
        }
        self.used as u32 - 1
    }

    #[inline(always)]
    pub fn latest(&mut self) -> &mut Slot {
        &mut self.all[self.used - 1]
    }

    #[cold]
    fn add(&mut self, finish: u32) {
        self.used += 1;
        self.all.resize_with(self.used.max(self.all.len()), Slot::default);
        self.all[self.used - 1].finish = finish;
    }
}

#[repr(C, align(64))]
pub struct Buffers {
    pub depths: [f32; TILE_PIXELS],
    /// Between tiles, none is set.
    pub ids: [u32; TILE_PIXELS],
}

impl Buffers {
    /// Tries a triangle in one block, and gives the lanes that it wins. It covers those that are not negative in `sides`.
    /// An opaque one leaves its depth and id in them, and any other a fragment.
    #[inline(always)]
    pub fn contest<S: Simd, const OPAQUE: bool>(
        &mut self,
        at: usize,
        sides: S::i32s,
        Floats(nearness): Floats<S>,
        id: u32,
        fragments: &mut Vec<Block>,
    ) -> S::mask32s {
        let (simd, lanes) = (sides.token(), S::f32s::LEN);
        let (depths, ids) = (&mut self.depths[at..][..lanes], &mut self.ids[at..][..lanes]);
        let stored = S::f32s::from_slice(simd, depths);
        let wins = sides.simd_ge(0) & nearness.simd_ge(stored);
        if OPAQUE {
            wins.select(S::u32s::splat(simd, id), S::u32s::from_slice(simd, ids)).store_slice(ids);
            wins.select(nearness, stored).store_slice(depths);
        } else {
            // Whether it wins any cannot be predicted, so the fragment is added and perhaps taken back.
            let kept = fragments.len() + usize::from(wins.any_true());
            fragments.push(Block { at: at as u16, lanes: wins.to_bitmask() as u16, record: id });
            fragments.truncate(kept);
        }
        wins
    }
}

/// The column and row of the first pixel of the block at that place. All of the block is inside the tile.
#[inline(always)]
pub fn place_in_tile(at: usize, lanes: usize) -> [usize; 2] {
    let at = at & (TILE_PIXELS - lanes);
    [at / STRIP_PIXELS * BLOCK_WIDTH, at % STRIP_PIXELS / BLOCK_WIDTH]
}

/// The column and row of each lane in its block.
#[inline(always)]
pub fn lane_places<S: Simd>(simd: S) -> (S::i32s, S::i32s) {
    let lanes: S::i32s = lane_numbers(simd).bitcast();
    (lanes & (BLOCK_WIDTH as i32 - 1), lanes >> BLOCK_WIDTH.ilog2())
}

/// The column and row in the tile of each lane of a block.
#[inline(always)]
pub fn pixel_places<S: Simd>(simd: S, at: usize) -> (S::i32s, S::i32s) {
    let places = lane_numbers(simd).bitcast::<S::i32s>() + at as i32;
    let (strip, within) = (places >> STRIP_PIXELS.ilog2(), places & (STRIP_PIXELS as i32 - 1));
    (strip << BLOCK_WIDTH.ilog2() | lane_places(simd).0, within >> BLOCK_WIDTH.ilog2())
}

/// What one thread needs to draw a band.
pub struct Tiler {
    tiles: Tiles,
    buffers: Box<Buffers>,
    raster: Box<Raster>,
    staged: Box<Staged>,
}

impl Default for Tiler {
    fn default() -> Self {
        let buffers = Box::new(Buffers { depths: [0.0; _], ids: [NO_ID; _] });
        Self { tiles: Tiles::default(), buffers, raster: Box::default(), staged: Box::default() }
    }
}

/// The rows of a stage that one thread takes.
pub struct Band<'a> {
    pub number: usize,
    /// Its rows of the target, from the stage's first column.
    pub pixels: &'a mut [u32],
    pub pitch: usize,
    /// Those of its tiles, if they must last from one batch to the next. Otherwise there are none.
    pub depths: &'a mut [[f32; TILE_PIXELS]],
}

impl Tiler {
    pub fn draw(&mut self, level: Level, batch: &Batch, band: Band) {
        dispatch!(level, simd => self.sort_into_tiles(simd, batch, band.number));
        for number in 0..batch.frame.tiles() {
            let tile = batch.frame.tile(number, band.number);
            let [width, height] = tile.size.map(|side| side as usize);
            let (pixels, kept) = (&mut band.pixels[number * TILE_WIDTH..], band.depths.get_mut(number));
            if self.tiles.of(number).is_empty() {
                if let Some(color) = batch.background {
                    dispatch!(level, _ => pixels.chunks_mut(band.pitch).take(height).for_each(|row| row[..width].fill(color)));
                }
            } else if [width, height] == [TILE_WIDTH, TILE_HEIGHT] {
                self.draw_tile(level, batch, &tile, number, Colors::new(pixels, band.pitch), kept);
            } else {
                // Blocks may reach past the stage, so they are drawn on a copy.
                let mut copy = [0; TILE_PIXELS];
                let rows = pixels.chunks(band.pitch).take(height);
                rows.zip(copy.chunks_mut(TILE_WIDTH))
                    .for_each(|(row, own)| own[..width].copy_from_slice(&row[..width]));
                self.draw_tile(level, batch, &tile, number, Colors::new(&mut copy, TILE_WIDTH), kept);
                let rows = pixels.chunks_mut(band.pitch).take(height);
                rows.zip(copy.chunks(TILE_WIDTH)).for_each(|(row, own)| row[..width].copy_from_slice(&own[..width]));
            }
        }
    }

    #[inline(always)]
    fn sort_into_tiles<S: Simd>(&mut self, _: S, batch: &Batch, band: usize) {
        self.tiles.restart(batch.frame.tiles());
        let mut earlier_parts = 0;
        for output in batch.outputs {
            self.tiles.add(output.bands.of(band), batch.parts, earlier_parts, S::u32s::LEN);
            earlier_parts += output.parts.len();
        }
    }

    #[inline(never)]
    fn draw_tile(
        &mut self,
        level: Level,
        batch: &Batch,
        tile: &Frame,
        number: usize,
        mut colors: Colors,
        kept: Option<&mut [f32; TILE_PIXELS]>,
    ) {
        let (Self { tiles, buffers, raster, staged }, parts) = (self, batch.parts);
        let (mut opaque, mut others) =
            tiles.of(number).split_at(tiles.of(number).partition_point(|it| parts[it.part()].is_opaque));
        let are_few = opaque.len() <= FEW && others.is_empty() && kept.is_none();
        let clear = |colors: &mut Colors, cells: u64| {
            batch.background.into_iter().for_each(|color| dispatch!(level, _ => colors.fill(cells, color)));
        };
        if !are_few {
            clear(&mut colors, u64::MAX);
            match &kept {
                Some(kept) => buffers.depths = **kept,
                None => buffers.depths.fill(FARTHEST),
            }
        }
        while !opaque.is_empty() {
            let walked = if are_few {
                let all = std::mem::take(&mut opaque);
                let (touched, shared) = dispatch!(level, simd => raster.walk_few(simd, parts, all, tile, buffers));
                clear(&mut colors, !touched | shared);
                shared
            } else {
                dispatch!(level, simd => walk_some::<_, true>(simd, batch, &mut opaque, tile, raster, buffers));
                u64::MAX
            };
            let Found { slots, records, used, .. } = &mut raster.found;
            dispatch!(level, simd => list_blocks(simd, walked, slots, buffers));
            for slot in &mut slots.all[..std::mem::take(&mut slots.used)] {
                let mut shader = Shader::new(batch, tile, slot.finish, records, (buffers, colors.reborrow()), staged);
                for (blocks, kind) in [
                    (&mut slot.cells, Blocks::Cells),
                    (&mut slot.of_one_triangle, Blocks::Plain),
                    (&mut slot.of_several, Blocks::Mixed),
                ] {
                    shader.shade(level, blocks, kind);
                    blocks.clear();
                }
            }
            dispatch!(level, _ => fill_cells(&mut buffers.ids, walked, NO_ID));
            *used = 0;
        }
        while !others.is_empty() {
            dispatch!(level, simd => walk_some::<_, false>(simd, batch, &mut others, tile, raster, buffers));
            let Found { records, used, fragments, runs, .. } = &mut raster.found;
            let mut left = &fragments[..];
            for (finish, end) in runs.drain(..) {
                let blocks;
                (blocks, left) = left.split_at(left.partition_point(|block| (block.record as usize) < end));
                Shader::new(batch, tile, finish, records, (buffers, colors.reborrow()), staged).shade(
                    level,
                    blocks,
                    Blocks::Plain,
                );
            }
            fragments.clear();
            *used = 0;
        }
        if let Some(kept) = kept {
            *kept = buffers.depths;
        }
    }
}

/// Walks as many of `triangles` as ids can tell apart, or enough to make shading their fragments worth a call.
#[inline(always)]
fn walk_some<S: Simd, const OPAQUE: bool>(
    simd: S,
    batch: &Batch,
    triangles: &mut &[Triangle],
    tile: &Frame,
    raster: &mut Raster,
    buffers: &mut Buffers,
) {
    let is_enough =
        |it: &Found| it.slots.used >= MOST_SLOTS || it.used >= MOST_QUADS || it.fragments.len() >= MOST_FRAGMENTS;
    while !triangles.is_empty() && !is_enough(&raster.found) {
        let run;
        (run, *triangles) = triangles.split_at(S::u32s::LEN.min(triangles.len()));
        // Another thread may have shaded these vertices, and long ago.
        for triangle in triangles.iter().take(S::u32s::LEN).step_by(4) {
            let part = &batch.parts[triangle.part()];
            for corner in [triangle.corner(0), triangle.corner(2)] {
                prefetch(part.spots.as_ptr().wrapping_add(corner));
                prefetch(part.varyings.as_ptr().wrapping_add(corner * part.groups));
            }
        }
        raster.walk::<S, OPAQUE>(simd, batch.parts, run, tile, buffers);
    }
}

/// Lists the blocks of some cells by the finish that shows in them.
#[inline(always)]
fn list_blocks<S: Simd>(simd: S, cells: u64, slots: &mut Slots, buffers: &Buffers) {
    let lanes = S::u32s::LEN;
    let (all, record) = ((1 << lanes) - 1, |id: u32| id % (1 << SLOT_SHIFT));
    for at in set_bits::<64>(cells).flat_map(|cell| (cell * CELL_PIXELS..).step_by(lanes).take(CELL_PIXELS / lanes)) {
        let (ids, first) = (load(simd, &buffers.ids, at), buffers.ids[at]);
        if ids.simd_eq(first).all_true() {
            if first != NO_ID {
                let block = Block { at: at as u16, lanes: all as u16, record: record(first) };
                slots.all[(first >> SLOT_SHIFT) as usize].of_one_triangle.push(block);
            }
            continue;
        }
        let mut left = all & !ids.simd_eq(NO_ID).to_bitmask();
        while left != 0 {
            let id = buffers.ids[at + left.trailing_zeros() as usize];
            let alike = (ids >> SLOT_SHIFT).simd_eq(id >> SLOT_SHIFT).to_bitmask();
            let block = Block { at: at as u16, lanes: alike as u16, record: record(id) };
            slots.all[(id >> SLOT_SHIFT) as usize].of_several.push(block);
            left &= !alike;
        }
    }
}
