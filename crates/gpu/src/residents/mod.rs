//! What lives in the atlas: images, the cells of tile layers, and the tiles that cells name.
//!
//! Each is found by a *place*, one word that `common.wgsl` reads. It is either a spot in the atlas, or a grid of
//! spots in the table, one for each chunk of something large. Only the chunks in view are uploaded.

mod cells;
mod images;
mod tile_sets;

pub(crate) use cells::CellChunks;
pub(crate) use images::{Images, SurfaceCopy, is_chunked};
pub(crate) use tile_sets::{TileSets, is_exact};

use backbuffer_geom::IVec2;

use crate::atlas::{Atlas, Spot};
use crate::card::Card;
use crate::table::Table;
use crate::targets::Targets;

/// The side of a chunk. `common.wgsl` has it too.
pub(crate) const CHUNK: i32 = 256;
/// Marks a place that is a grid. The other bits number its first word, which counts its columns.
pub(crate) const IS_GRID: u32 = 1 << 31;

/// All that it takes to put something where a shader can read it.
pub(crate) struct Storage {
    pub card: Card,
    pub atlas: Atlas,
    pub table: Table,
    pub targets: Targets,
}

/// The spots of some chunks, for one list.
#[derive(Clone, Copy, Debug)]
struct ChunkGrid {
    first_word: u32,
    columns: i32,
}

impl ChunkGrid {
    fn new(table: &mut Table, size: IVec2) -> Self {
        let mut words = vec![0; 1 + size.element_product() as usize];
        words[0] = size.x as u32;
        Self { first_word: table.add_words(&words), columns: size.x }
    }

    fn set(self, table: &mut Table, chunk: IVec2, spot: Spot) {
        let word = self.first_word as usize + 1 + (chunk.y * self.columns + chunk.x) as usize;
        table.texels.as_flattened_mut()[word] = spot.word();
    }

    fn place(self) -> u32 {
        IS_GRID | self.first_word
    }
}
