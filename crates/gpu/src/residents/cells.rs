//! The cells of tile layers in the atlas, a texel each. A changed cell is sent alone.

use backbuffer_draw::{Cells, Identity, TileLayer};
use backbuffer_geom::{IRect, IVec2, irect};
use rustc_hash::FxHashMap;

use super::{CHUNK, ChunkGrid, Storage};
use crate::atlas::{Atlas, Lease, Spot};
use crate::targets::squares;

/// A chunk that has been out of view for this many lists lets go of the old rows that it holds.
const IDLE_LISTS: u64 = 3600;

#[derive(Debug)]
struct Chunk {
    layer: Identity,
    lease: Lease,
    /// What the atlas shows.
    cells: Cells,
    last_used: u64,
}

/// By layer and position. Clones of a layer that differ, and are drawn in one list, have a chunk each.
#[derive(Debug, Default)]
pub(crate) struct CellChunks(FxHashMap<(usize, IVec2), Vec<Chunk>>);

impl CellChunks {
    /// Brings `area` of a layer into the atlas. Returns a place, and the cell that is first in it.
    pub fn place(&mut self, storage: &mut Storage, layer: &TileLayer, area: IRect) -> (u32, IVec2) {
        let (first, last) = (area.min() / CHUNK, (area.min() + area.size() - 1) / CHUNK);
        let grid = ChunkGrid::new(&mut storage.table, last - first + 1);
        for (at, rect) in squares(irect(0, 0, layer.columns() as i32, layer.rows() as i32), CHUNK, area) {
            if let Some(spot) = self.refresh(storage, layer, at, rect) {
                grid.set(&mut storage.table, at - first, spot);
            }
        }
        (grid.place(), first * CHUNK)
    }

    fn refresh(&mut self, storage: &mut Storage, layer: &TileLayer, at: IVec2, rect: IRect) -> Option<Spot> {
        let (Storage { card, atlas, .. }, cells) = (storage, layer.snapshot());
        let chunks = self.0.entry((layer.identity().key(), at)).or_default();
        let same = chunks.iter().position(|chunk| chunk.cells.is_same(&cells));
        let free = same.or_else(|| chunks.iter().position(|chunk| chunk.last_used != atlas.now));
        let old = free.map(|free| chunks.swap_remove(free));
        let (lease, spot, stale) = match old.and_then(|old| Some((atlas.renew(old.lease)?, old))) {
            Some((spot, old)) => (old.lease, spot, difference(&old.cells, &cells, rect)),
            None => atlas.lease(card, rect.size()).map(|(lease, spot)| (lease, spot, Some(rect)))?,
        };
        if let Some(stale) = stale {
            let rows = (stale.y..stale.bottom()).map(|y| span(&cells, y, stale));
            let texels: Vec<u32> = rows.flatten().map(|cell| cell.0).collect();
            card.upload(atlas.corner(spot.moved(stale.min() - rect.min())), stale.size(), &texels, stale.w as usize);
        }
        chunks.push(Chunk { layer: layer.identity(), lease, cells, last_used: atlas.now });
        Some(spot)
    }

    pub fn forget_dropped(&mut self, atlas: &mut Atlas) {
        let now = atlas.now;
        self.0.retain(|_, chunks| {
            let gone = chunks.extract_if(.., |chunk| !chunk.layer.is_alive() || now - chunk.last_used > IDLE_LISTS);
            gone.for_each(|chunk| atlas.release(chunk.lease));
            !chunks.is_empty()
        });
    }
}

fn span(cells: &Cells, row: i32, rect: IRect) -> &[backbuffer_draw::Cell] {
    &cells.row(row as usize)[rect.x as usize..rect.right() as usize]
}

/// A rectangle round the cells of `rect` that differ.
fn difference(old: &Cells, new: &Cells, rect: IRect) -> Option<IRect> {
    if old.is_same(new) {
        return None;
    }
    let in_row = |y: i32| {
        let (old, new) =
            Some((span(old, y, rect), span(new, y, rect))).filter(|(old, new)| !std::ptr::eq(*old, *new))?;
        let differs = |x: &usize| old[*x] != new[*x];
        let (first, last) = ((0..old.len()).find(differs)?, (0..old.len()).rfind(differs)?);
        Some(irect(rect.x + first as i32, y, (last - first + 1) as i32, 1))
    };
    (rect.y..rect.bottom()).filter_map(in_row).reduce(IRect::union)
}
