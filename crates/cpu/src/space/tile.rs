//! Drawing one band of a stage, a tile at a time.
//!
//! A tile is kept in strips of four columns, so that a vector of it is a compact *block* of pixels at any level.

use super::geometry::{Output, Triangle};
use super::raster::Raster;
use super::shade::{Shader, Staged};
use super::{BLOCK_WIDTH, Batch, Frame, TILE_HEIGHT, TILE_WIDTH};
use crate::kernel::{lane_numbers, load, prefetch};
use backbuffer_draw::Pixels;
use backbuffer_draw::stage::FARTHEST;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

pub const TILE_PIXELS: usize = TILE_WIDTH * TILE_HEIGHT;
const STRIP_PIXELS: usize = BLOCK_WIDTH * TILE_HEIGHT;

/// An id has its finish's slot above this bit, and the place of its record below.
pub const SLOT_SHIFT: u32 = 24;
const NO_ID: u32 = u32::MAX;
/// Past any of these, what shows so far is shaded, and ids start again.
const MOST_SLOTS: usize = 48;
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
struct Slot {
    finish: u32,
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
    pub colors: [u32; TILE_PIXELS],
}

/// Where the block with this first pixel is in a tile. The remainder only shows the compiler that it is inside.
#[inline(always)]
pub fn place_of(column: usize, row: usize, lanes: usize) -> usize {
    (column * TILE_HEIGHT + row * BLOCK_WIDTH) & (TILE_PIXELS - lanes)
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
    tiles: Vec<Vec<Triangle>>,
    buffers: Box<Buffers>,
    raster: Raster,
    staged: Box<Staged>,
}

impl Default for Tiler {
    fn default() -> Self {
        let buffers = Box::new(Buffers { depths: [0.0; _], ids: [NO_ID; _], colors: [0; _] });
        Self { tiles: Vec::new(), buffers, raster: Raster::default(), staged: Box::default() }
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
        self.sort_into_tiles(batch.outputs, band.number, batch.frame.tiles());
        for number in 0..batch.frame.tiles() {
            let tile = batch.frame.tile(number, band.number);
            let [width, height] = tile.size.map(|side| side as usize);
            let rows =
                band.pixels[number * TILE_WIDTH..].chunks_mut(band.pitch).take(height).map(|row| &mut row[..width]);
            if self.tiles[number].is_empty() {
                batch.background.into_iter().zip([rows]).for_each(|(color, rows)| rows.for_each(|row| row.fill(color)));
                continue;
            }
            let mut rows: [&mut [u32]; TILE_HEIGHT] = {
                let mut rows = rows;
                std::array::from_fn(|_| rows.next().unwrap_or_default())
            };
            // The tile is written back in short pieces of many rows, which the processor does not foresee.
            rows.iter().flat_map(|row| row.iter().step_by(Pixels::SLACK)).for_each(|pixel| prefetch(pixel));
            match batch.background {
                Some(color) => dispatch!(level, _ => self.buffers.colors.fill(color)),
                None => exchange(&mut rows, &mut self.buffers.colors, |row, strip| strip.copy_from_slice(row)),
            }
            match band.depths.get(number) {
                Some(kept) => self.buffers.depths = *kept,
                None => self.buffers.depths.fill(FARTHEST),
            }
            self.draw_tile(level, batch, &tile, number);
            exchange(&mut rows, &mut self.buffers.colors, |row, strip| row.copy_from_slice(strip));
            if let Some(kept) = band.depths.get_mut(number) {
                *kept = self.buffers.depths;
            }
        }
    }

    fn sort_into_tiles(&mut self, outputs: &[Output], band: usize, count: usize) {
        self.tiles.resize_with(count.max(self.tiles.len()), Vec::new);
        self.tiles.iter_mut().for_each(Vec::clear);
        let mut earlier_parts = 0;
        for output in outputs {
            for listed in &output.bands[band] {
                let (triangle, [first, last]) = (listed.triangle.after(earlier_parts), listed.tiles);
                self.tiles[usize::from(first)].push(triangle);
                for tile in first..last {
                    self.tiles[usize::from(tile) + 1].push(triangle);
                }
            }
            earlier_parts += output.parts.len();
        }
    }

    fn draw_tile(&mut self, level: Level, batch: &Batch, tile: &Frame, number: usize) {
        let (Self { tiles, buffers, raster, staged }, parts) = (self, batch.parts);
        let (mut opaque, others) =
            tiles[number].split_at(tiles[number].partition_point(|it| parts[it.part()].is_opaque));
        while !opaque.is_empty() {
            dispatch!(level, simd => walk_some::<_, true>(simd, batch, &mut opaque, tile, raster, buffers));
            dispatch!(level, simd => list_blocks(simd, &mut raster.slots, buffers));
            for slot in &mut raster.slots.all[..std::mem::take(&mut raster.slots.used)] {
                let mut shader = Shader::new(batch, tile, slot.finish, &raster.records, buffers, staged);
                shader.shade(level, &slot.of_one_triangle, false);
                shader.shade(level, &slot.of_several, true);
                slot.of_one_triangle.clear();
                slot.of_several.clear();
            }
            buffers.ids.fill(NO_ID);
            raster.used = 0;
        }
        let mut others = others;
        while !others.is_empty() {
            dispatch!(level, simd => walk_some::<_, false>(simd, batch, &mut others, tile, raster, buffers));
            let mut start = 0;
            for (finish, end) in raster.runs.drain(..) {
                let blocks = &raster.fragments[std::mem::replace(&mut start, end)..end];
                Shader::new(batch, tile, finish, &raster.records, buffers, staged).shade(level, blocks, false);
            }
            raster.fragments.clear();
            raster.used = 0;
        }
    }
}

/// Calls `copy` with each piece of a row of the target and its place in the tile.
#[inline(always)]
fn exchange(
    rows: &mut [&mut [u32]; TILE_HEIGHT],
    tile: &mut [u32; TILE_PIXELS],
    copy: impl Fn(&mut [u32], &mut [u32]),
) {
    for (y, row) in rows.iter_mut().enumerate() {
        let (whole, rest) = row.as_chunks_mut::<BLOCK_WIDTH>();
        for (strip, piece) in whole.iter_mut().enumerate() {
            copy(piece, &mut tile[place_of(strip * BLOCK_WIDTH, y, BLOCK_WIDTH)..][..BLOCK_WIDTH]);
        }
        if !rest.is_empty() {
            let length = rest.len();
            copy(rest, &mut tile[place_of(whole.len() * BLOCK_WIDTH, y, BLOCK_WIDTH)..][..length]);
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
        |it: &Raster| it.slots.used >= MOST_SLOTS || it.used >= MOST_QUADS || it.fragments.len() >= MOST_FRAGMENTS;
    while !triangles.is_empty() && !is_enough(raster) {
        let run;
        (run, *triangles) = triangles.split_at(S::u32s::LEN.min(triangles.len()));
        raster.walk::<S, OPAQUE>(simd, batch.parts, run, tile, buffers);
    }
}

/// Lists the blocks that each finish shows in.
#[inline(always)]
fn list_blocks<S: Simd>(simd: S, slots: &mut Slots, buffers: &Buffers) {
    let lanes = S::u32s::LEN;
    let (all, record) = ((1 << lanes) - 1, |id: u32| id % (1 << SLOT_SHIFT));
    for at in (0..TILE_PIXELS).step_by(lanes) {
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
