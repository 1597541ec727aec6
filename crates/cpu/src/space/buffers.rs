//! A tile's depths and ids, and the lists of its blocks that each finish shows in.
//!
//! A tile is kept in strips of four columns, so that a vector of it is a compact *block* of pixels at any level.

use super::cells::{CELL_PIXELS, CELLS};
use super::{BLOCK_WIDTH, TILE_HEIGHT, TILE_WIDTH};
use crate::kernel::{Floats, lane_numbers, load, push_if, set_bits};
use fearless_simd::prelude::*;

pub const TILE_PIXELS: usize = TILE_WIDTH * TILE_HEIGHT;
pub const STRIP_PIXELS: usize = BLOCK_WIDTH * TILE_HEIGHT;

/// An id has its finish's slot above this bit, and the place of its record below.
pub const SLOT_SHIFT: u32 = 24;
pub const NO_ID: u32 = u32::MAX;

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
    pub finish: u32,
    /// The first blocks of cells that one triangle fills.
    pub cells: Vec<Block>,
    pub of_one_triangle: Vec<Block>,
    pub of_several: Vec<Block>,
}

/// The finishes of a tile's opaque triangles.
#[derive(Default)]
pub struct Slots {
    pub all: Vec<Slot>,
    pub used: usize,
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
            push_if(fragments, Block { at: at as u16, lanes: wins.to_bitmask() as u16, record: id }, wins.any_true());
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

/// Lists the blocks of some cells by the finish that shows in them.
#[inline(always)]
pub fn list_blocks<S: Simd>(simd: S, cells: u64, slots: &mut Slots, buffers: &Buffers) {
    let lanes = S::u32s::LEN;
    let (all, record) = ((1 << lanes) - 1, |id: u32| id % (1 << SLOT_SHIFT));
    // Whether a block is empty cannot be predicted, so each is noted and perhaps taken back.
    let (mut shown, mut count) = ([0u16; TILE_PIXELS / 4], 0);
    for cell in set_bits::<CELLS>(cells) {
        for at in (0..CELL_PIXELS / lanes).map(|block| cell * CELL_PIXELS + block * lanes) {
            shown[count % shown.len()] = at as u16;
            count += usize::from(!load(simd, &buffers.ids, at).simd_eq(NO_ID).all_true());
        }
    }
    for at in shown[..count].iter().map(|&at| usize::from(at) & (TILE_PIXELS - lanes)) {
        let (ids, first) = (load(simd, &buffers.ids, at), buffers.ids[at]);
        if ids.simd_eq(first).all_true() {
            let block = Block { at: at as u16, lanes: all as u16, record: record(first) };
            slots.all[(first >> SLOT_SHIFT) as usize].of_one_triangle.push(block);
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
