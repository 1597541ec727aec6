//! Grids of tiles, which draw as one command.

use crate::{Image, Orientation, Region};
use backbuffer_geom::{Rect, Vec2, vec2};
use std::sync::Arc;

/// What a grid holds in one place: a tile number and an orientation, in the bits that Tiled uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(pub u32);

impl Cell {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    const TILE_BITS: u32 = (1 << 28) - 1;

    /// Tile number `tile`, counted from 1, laid in some orientation.
    pub fn new(tile: u32, orientation: Orientation) -> Self {
        Self(tile & Self::TILE_BITS | u32::from(orientation.bits()) << 29)
    }

    /// The tile's number, counted from 1. It is 0 in an empty cell.
    #[inline]
    pub fn tile(self) -> u32 {
        self.0 & Self::TILE_BITS
    }

    /// How the tile is laid.
    #[inline]
    pub fn orientation(self) -> Orientation {
        Orientation::from_bits((self.0 >> 29) as u8)
    }
}

/// A tile's picture and its place. Art stands on its cell's bottom left corner, and may overhang the cell.
#[derive(Clone, Debug)]
pub struct TileArt {
    /// The picture.
    pub region: Region,
    /// The size to draw it at. Transposing swaps the two.
    pub size: Vec2,
    /// How far to move it from that corner.
    pub offset: Vec2,
}

impl From<Region> for TileArt {
    fn from(region: Region) -> Self {
        Self { size: region.source.size().as_vec2(), offset: Vec2::ZERO, region }
    }
}

/// A still or animated tile. The default one draws nothing.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// Each frame, and the millisecond at which it ends.
    frames: Box<[(TileArt, u64)]>,
}

impl Tile {
    /// A tile that does not change.
    pub fn still(art: impl Into<TileArt>) -> Self {
        Self::animated([(art.into(), 0)])
    }

    /// A tile that loops through frames, each shown for some milliseconds of game time.
    pub fn animated(frames: impl IntoIterator<Item = (TileArt, u32)>) -> Self {
        let mut end = 0;
        let timed = frames.into_iter().map(|(art, millis)| {
            end += u64::from(millis);
            (art, end)
        });
        Self { frames: timed.collect() }
    }

    #[inline]
    fn art(&self, millis: u64) -> Option<&TileArt> {
        let frame = match self.frames.last()?.1 {
            0 => 0,
            length => self.frames.partition_point(|frame| frame.1 <= millis % length),
        };
        Some(&self.frames[frame].0)
    }
}

/// The tiles that cells refer to. The first is number 1. Clones share them.
#[derive(Clone, Debug)]
pub struct TileSet {
    tiles: Arc<[Tile]>,
    images: Arc<[Image]>,
    reach: Rect,
}

impl TileSet {
    /// Numbers `tiles` from 1.
    pub fn new(tiles: impl IntoIterator<Item = Tile>) -> Self {
        let tiles: Arc<[Tile]> = tiles.into_iter().collect();
        let boxes = tiles.iter().flat_map(|tile| &tile.frames).map(|(art, _)| {
            let side = art.size.max_element();
            Rect::from_corners(art.offset, art.offset + vec2(side, -side))
        });
        let mut images: Vec<Image> =
            tiles.iter().flat_map(|tile| &tile.frames).map(|(art, _)| art.region.image.clone()).collect();
        images.sort_unstable_by_key(Image::id);
        images.dedup();
        Self { images: images.into(), reach: boxes.reduce(Rect::union).unwrap_or_default(), tiles }
    }

    /// What `cell` shows after `millis` of game time. A number with no tile shows nothing.
    #[inline]
    pub fn art(&self, cell: Cell, millis: u64) -> Option<&TileArt> {
        self.tiles.get((cell.tile() as usize).wrapping_sub(1))?.art(millis)
    }

    /// Each image that the tiles use, once.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// A box, measured from a cell's bottom left corner, that holds any tile in any orientation.
    pub(crate) fn reach(&self) -> Rect {
        self.reach
    }
}

/// The order in which a layer's tiles are drawn, row by row. It matters where they overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileOrder {
    /// Each row goes from right to left.
    pub leftwards: bool,
    /// Rows go from bottom to top.
    pub upwards: bool,
}

/// A grid of tiles. A clone is a separate layer, yet cheap: a row is copied only when it changes.
#[derive(Clone, Debug)]
pub struct TileLayer {
    tiles: TileSet,
    cell_size: Vec2,
    columns: u32,
    rows: Arc<[Arc<[Cell]>]>,
    order: TileOrder,
}

impl TileLayer {
    /// A layer of empty cells, with its top left corner at the origin.
    pub fn new(tiles: &TileSet, cell_size: Vec2, columns: u32, rows: u32) -> Self {
        let empty: Arc<[Cell]> = std::iter::repeat_n(Cell::EMPTY, columns as usize).collect();
        let rows = std::iter::repeat_n(empty, rows as usize).collect();
        Self { tiles: tiles.clone(), cell_size, columns, rows, order: TileOrder::default() }
    }

    /// This layer, drawn in another order.
    #[must_use]
    pub fn with_order(self, order: TileOrder) -> Self {
        Self { order, ..self }
    }

    /// The tiles that the cells refer to.
    #[inline]
    pub fn tiles(&self) -> &TileSet {
        &self.tiles
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// Cells across.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Cells down.
    pub fn rows(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The order in which tiles are drawn.
    pub fn order(&self) -> TileOrder {
        self.order
    }

    /// The cells of a row, or none if there is no such row.
    #[inline]
    pub fn row(&self, row: u32) -> &[Cell] {
        self.rows.get(row as usize).map_or(&[], |cells| cells)
    }

    /// The cells of a row, to change, or none if there is no such row.
    pub fn row_mut(&mut self, row: u32) -> &mut [Cell] {
        Arc::make_mut(&mut self.rows).get_mut(row as usize).map_or(&mut [], Arc::make_mut)
    }

    /// The cell at a column and row. All cells outside the grid are empty.
    pub fn get(&self, column: i32, row: i32) -> Cell {
        self.row(row as u32).get(column as usize).copied().unwrap_or_default()
    }

    /// Changes a cell, and says whether it is inside the grid.
    pub fn set(&mut self, column: i32, row: i32, cell: Cell) -> bool {
        self.row_mut(row as u32).get_mut(column as usize).map(|place| *place = cell).is_some()
    }
}
