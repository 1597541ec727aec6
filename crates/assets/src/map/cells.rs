//! Reading and changing the cells of a map's tile layers.

use backbuffer_draw::{Cell, TileLayer};
use backbuffer_geom::{IRect, IVec2, irect};

use super::{Block, Content, MAX_SIDE, MapData};

/// So many cells may always lie in one block, however few of them are in use.
pub(crate) const CHEAP_CELLS: u64 = 1 << 22;

impl MapData {
    /// What the layer with this index has at a column and row. Where there is no cell, it is empty.
    pub fn cell(&self, layer: usize, place: IVec2) -> Cell {
        let Some(Content::Tiles(blocks)) = self.layers.get(layer).map(|layer| &layer.content) else {
            return Cell::EMPTY;
        };
        blocks.iter().map(|block| block.get(place)).rfind(|cell| cell.tile() != 0).unwrap_or_default()
    }

    /// Changes a cell of the tile layer with this index, and says whether there is such a cell.
    ///
    /// An infinite map grows to hold it.
    pub fn set_cell(&mut self, layer: usize, place: IVec2, cell: Cell) -> bool {
        let Some(Content::Tiles(blocks)) = self.layers.get_mut(layer).map(|layer| &mut layer.content) else {
            return false;
        };
        // Blocks may overlap. The first takes the tile, and the others must not cover it.
        let mut is_placed = false;
        for block in blocks.iter_mut().filter(|block| block.area().contains(place)) {
            let inside = place - block.corner;
            block.cells.set(inside.x, inside.y, if is_placed { Cell::EMPTY } else { cell });
            is_placed = true;
        }
        let can_grow = self.infinite && place.to_array().iter().all(|index| (-MAX_SIDE..MAX_SIDE).contains(index));
        if can_grow && cell != Cell::EMPTY {
            self.area = union(self.area, chunk_around(place, 16));
            if !is_placed {
                let blank = TileLayer::new(&self.tiles, self.grid.cell_size(), 0, 0);
                grow(blocks, &blank.with_grid(self.grid).with_order(self.order), place, cell);
            }
        }
        is_placed || can_grow
    }
}

/// Puts `cell` where no block reaches yet.
fn grow(blocks: &mut Vec<Block>, blank: &TileLayer, place: IVec2, cell: Cell) {
    // Large, so that a growing world is seldom copied.
    let chunk = chunk_around(place, 128);
    let is_cheap = |block: &mut Block| cell_count(union(block.area(), chunk)) <= CHEAP_CELLS;
    let old = blocks.pop_if(is_cheap);
    let mut block = Block::new(blank, old.as_ref().map_or(chunk, |old| union(old.area(), chunk)));
    for (place, cell) in old.iter().flat_map(Block::tiles).chain([(place, cell)]) {
        let inside = place - block.corner;
        block.cells.set(inside.x, inside.y, cell);
    }
    blocks.push(block);
}

fn chunk_around(place: IVec2, side: i32) -> IRect {
    irect(place.x & -side, place.y & -side, side, side)
}

pub(crate) fn cell_count(area: IRect) -> u64 {
    area.w as u64 * area.h as u64
}

pub(crate) fn union(a: IRect, b: IRect) -> IRect {
    IRect::from_edges(a.x.min(b.x), a.y.min(b.y), a.right().max(b.right()), a.bottom().max(b.bottom()))
}
