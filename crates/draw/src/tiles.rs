//! Grids of tiles, which draw as one command.

use crate::grid::Strip;
use crate::{Grid, Identity, Image, Layout, Orientation, Region};
use backbuffer_geom::{DVec2, IVec2, Rect, Vec2, irect, ivec2, vec2};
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

    /// How many sixths of a turn a hexagonal grid turns the tile clockwise, after flipping it.
    #[inline]
    pub fn sixths(self) -> u32 {
        (self.0 >> 29 & 1) + 2 * (self.0 >> 28 & 1)
    }

    /// How `layout` lays the tile: an orientation, and then some sixths of a turn about its middle.
    #[inline]
    pub fn pose(self, layout: Layout) -> (Orientation, u32) {
        match layout {
            Layout::Hexagonal { .. } => (Orientation { transpose: false, ..self.orientation() }, self.sixths()),
            _ => (self.orientation(), 0),
        }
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
    /// Empty space on each side of it, and above and below. Transposing swaps the two.
    pub padding: Vec2,
}

impl TileArt {
    /// The top left and bottom right corners of its picture when it stands on `foot`.
    #[inline]
    pub fn corners(&self, foot: DVec2, orientation: Orientation) -> (DVec2, DVec2) {
        let laid = |size: Vec2| DVec2::from(orientation.size(size.x.into(), size.y.into()));
        let (size, padding) = (laid(self.size), laid(self.padding));
        let corner = foot + self.offset.as_dvec2() + padding.with_y(-padding.y);
        (corner.with_y(corner.y - size.y), corner.with_x(corner.x + size.x))
    }
}

impl From<Region> for TileArt {
    fn from(region: Region) -> Self {
        Self { size: region.source.size().as_vec2(), offset: Vec2::ZERO, padding: Vec2::ZERO, region }
    }
}

/// A still or animated tile. The default one draws nothing.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// Each frame, and the millisecond at which it ends.
    pub(crate) frames: Box<[(TileArt, u64)]>,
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

    /// The art of each frame.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &TileArt> {
        self.frames.iter().map(|frame| &frame.0)
    }

    /// The number of the frame that shows after `millis` of game time.
    #[inline]
    pub fn frame_at(&self, millis: u64) -> usize {
        match self.frames.last() {
            None | Some((_, 0)) => 0,
            Some((_, length)) => self.frames.partition_point(|frame| frame.1 <= millis % length),
        }
    }

    #[inline]
    fn art(&self, millis: u64) -> Option<&TileArt> {
        Some(&self.frames.get(self.frame_at(millis))?.0)
    }
}

/// The tiles that cells refer to. The first is number 1. Clones share them.
#[derive(Clone, Debug)]
pub struct TileSet {
    tiles: Arc<[Tile]>,
    images: Arc<[Image]>,
    reach: Rect,
    turned_reach: Rect,
    token: Arc<()>,
}

impl TileSet {
    /// Numbers `tiles` from 1.
    pub fn new(tiles: impl IntoIterator<Item = Tile>) -> Self {
        let tiles: Arc<[Tile]> = tiles.into_iter().collect();
        let arts = || tiles.iter().flat_map(|tile| &tile.frames).map(|(art, _)| art);
        let upright = |art: &TileArt| {
            let side = (art.size + art.padding).max_element();
            Rect::from_corners(art.offset, art.offset + vec2(side, -side))
        };
        let turned = |art: &TileArt| {
            let center = art.offset + (art.padding + art.size / 2.0) * vec2(1.0, -1.0);
            Rect::from_center(center, Vec2::splat(art.size.length()))
        };
        let reach = arts().map(upright).reduce(Rect::union).unwrap_or_default();
        let turned_reach = arts().map(turned).reduce(Rect::union).unwrap_or_default();
        let mut images: Vec<Image> = arts().map(|art| art.region.image.clone()).collect();
        images.sort_unstable_by_key(Image::id);
        images.dedup();
        Self { images: images.into(), reach, turned_reach, tiles, token: Arc::default() }
    }

    /// What `cell` shows after `millis` of game time. A number with no tile shows nothing.
    #[inline]
    pub fn art(&self, cell: Cell, millis: u64) -> Option<&TileArt> {
        self.tiles.get((cell.tile() as usize).wrapping_sub(1))?.art(millis)
    }

    /// The same tiles, cut from other images. `replace` is called once for each, and must keep its size.
    #[must_use]
    pub fn with_images(&self, replace: impl FnMut(&Image) -> Image) -> Self {
        let replaced: Vec<Image> = self.images.iter().map(replace).collect();
        Self::new(self.tiles.iter().cloned().map(|mut tile| {
            for (art, _) in &mut tile.frames {
                let index = self.images.partition_point(|image| image.id() < art.region.image.id());
                art.region.image = replaced[index].clone();
            }
            tile
        }))
    }

    /// The tiles, from number 1 on.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// What its clones have in common, for caches.
    #[doc(hidden)]
    pub fn identity(&self) -> Identity {
        Identity::of(&self.token)
    }

    /// Each image that the tiles use, once.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// A box, measured from a cell's bottom left corner, that holds any tile in any orientation.
    fn reach(&self, layout: Layout) -> Rect {
        if matches!(layout, Layout::Hexagonal { .. }) { self.turned_reach } else { self.reach }
    }
}

/// The order in which a layer's tiles are drawn, row by row. It matters where they overlap.
///
/// Only orthogonal and oblique grids have a choice. Others are drawn from the top of the screen down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileOrder {
    /// Each row goes from right to left.
    pub leftwards: bool,
    /// Rows go from bottom to top.
    pub upwards: bool,
}

/// The cells of a layer at one time. Rows that have not changed between two of these are the same memory.
#[derive(Clone, Debug)]
pub struct Cells(Arc<[Arc<[Cell]>]>);

impl Cells {
    /// Whether no cell can have changed from one to the other.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The cells of a row that exists.
    pub fn row(&self, row: usize) -> &[Cell] {
        &self.0[row]
    }
}

/// A grid of tiles. A clone is a separate layer, yet cheap: a row is copied only when it changes.
#[derive(Clone, Debug)]
pub struct TileLayer {
    tiles: TileSet,
    grid: Grid,
    columns: u32,
    rows: Arc<[Arc<[Cell]>]>,
    order: TileOrder,
    token: Arc<()>,
}

impl TileLayer {
    /// A layer of empty cells, with its top left corner at the origin.
    pub fn new(tiles: &TileSet, cell_size: Vec2, columns: u32, rows: u32) -> Self {
        let empty: Arc<[Cell]> = std::iter::repeat_n(Cell::EMPTY, columns as usize).collect();
        let rows = std::iter::repeat_n(empty, rows as usize).collect();
        let grid = Grid::new(Layout::Orthogonal, cell_size);
        Self { tiles: tiles.clone(), grid, columns, rows, order: TileOrder::default(), token: Arc::default() }
    }

    /// This layer, with its cells referring to other tiles.
    #[must_use]
    pub fn with_tiles(self, tiles: &TileSet) -> Self {
        Self { tiles: tiles.clone(), ..self }
    }

    /// This layer, with its cells in the places of another grid.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// Where its cells lie.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A rectangle outside which it draws nothing.
    pub fn extent(&self) -> Rect {
        let (cells, reach) = (self.grid.bounds(irect(-1, -1, self.size().x + 2, self.size().y + 2)), self.reach());
        Rect::from_corners(cells.min() + reach.min(), cells.max() + reach.max())
    }

    /// Visits, in drawing order, each cell whose tile may show in `area`, with its column and row.
    pub fn for_each_near(&self, area: Rect, mut visit: impl FnMut(IVec2, Cell)) {
        self.for_each_between(area.min().as_dvec2(), area.max().as_dvec2(), |place, _, cell| visit(place, cell));
    }

    /// Like [`Self::for_each_near`], and also gives each cell's foot.
    #[inline]
    pub(crate) fn for_each_between(&self, low: DVec2, high: DVec2, mut visit: impl FnMut(IVec2, DVec2, Cell)) {
        self.for_each_strip(low, high, &mut |strip| {
            let (mut place, foot) = (strip.first, self.grid.foot(strip.first));
            let (stride, mut cells) = (self.grid.foot(place + strip.step) - foot, self.row(place.y as u32));
            for n in 0..strip.count {
                let cell = cells[place.x as usize];
                if cell != Cell::EMPTY {
                    visit(place, foot + stride * f64::from(n), cell);
                }
                place += strip.step;
                if strip.step.y != 0 {
                    cells = self.row(place.y as u32);
                }
            }
        });
    }

    /// Visits, in drawing order, the strips of cells whose tiles may show between two corners.
    #[inline]
    pub(crate) fn for_each_strip(&self, low: DVec2, high: DVec2, visit: &mut dyn FnMut(Strip)) {
        let reach = self.reach();
        let feet = (low - reach.max().as_dvec2(), high - reach.min().as_dvec2());
        self.grid.for_each_strip(self.size(), self.order, feet, visit);
    }

    /// What it has in common with its clones, even once they differ, for caches.
    #[doc(hidden)]
    pub fn identity(&self) -> Identity {
        Identity::of(&self.token)
    }

    /// Its cells as they are now.
    #[doc(hidden)]
    pub fn snapshot(&self) -> Cells {
        Cells(self.rows.clone())
    }

    fn reach(&self) -> Rect {
        self.tiles.reach(self.grid.layout())
    }

    fn size(&self) -> IVec2 {
        ivec2(self.columns as i32, self.rows.len() as i32)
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
        self.grid.cell_size()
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

    /// Changes some cells of a row, from `column` on. Those outside the grid are left out.
    pub fn set_run(&mut self, column: u32, row: u32, cells: &[Cell]) {
        if column == 0 && cells.len() == self.columns as usize {
            // No need to copy the old cells first.
            Arc::make_mut(&mut self.rows).get_mut(row as usize).into_iter().for_each(|old| *old = cells.into());
        } else {
            self.row_mut(row).iter_mut().skip(column as usize).zip(cells).for_each(|(old, new)| *old = *new);
        }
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
