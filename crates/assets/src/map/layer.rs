//! The layers of a map.

use backbuffer_draw::{Blend, Cell, Color, Image, TileLayer};
use backbuffer_geom::glam::BVec2;
use backbuffer_geom::{IRect, IVec2, Vec2, irect, ivec2};

use super::{MAX_OFFSET, Object, Properties};

/// A layer. Its offset, parallax and tint already include those of the groups around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name, which other layers may have too.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The index of the group that it is in.
    pub group: Option<usize>,
    /// Whether it is switched on. It shows only if its groups are on too.
    pub visible: bool,
    /// How far it is moved from the map's origin.
    pub offset: Vec2,
    /// How fast it scrolls: 1 moves with the world, and 0 stays on the screen.
    pub parallax: Vec2,
    /// For LDtk's parallax scaling: how much parallax scales it about the map's origin, which is then its parallax
    /// origin too.
    pub parallax_scale: Option<f32>,
    /// The colour that multiplies it. The alpha includes its opacity.
    pub tint: Color,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// Its custom properties.
    pub properties: Properties,
    /// What it holds.
    pub content: Content,
}

impl Layer {
    /// The cause and the mend, if its offset is past the limit.
    pub(crate) fn offset_fault(&self) -> Option<(String, &'static str)> {
        let Vec2 { x, y } = self.offset;
        let cause = || format!("its offset is {x}, {y}, and the limit is {MAX_OFFSET} pixels each way");
        (self.offset.abs().max_element() > MAX_OFFSET).then(|| (cause(), "move the layer nearer"))
    }
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// A grid of tiles: one block, or several if an infinite map has islands far apart.
    Tiles(Vec<Block>),
    /// Things placed freely.
    Objects {
        /// In the order of the file.
        objects: Vec<Object>,
        /// Whether they are drawn from the top of the map down, rather than in that order.
        top_down: bool,
    },
    /// One picture, with its top left corner at the layer's offset.
    Picture {
        /// None if the layer was left empty.
        image: Option<Image>,
        /// The axes along which it repeats without end.
        repeat: BVec2,
    },
    /// The layers that follow it in the map.
    Group {
        /// How many, at all depths.
        len: usize,
    },
}

/// A rectangle of cells, at four bytes each.
#[derive(Clone, Debug)]
pub struct Block {
    pub(crate) corner: IVec2,
    pub(crate) cells: TileLayer,
}

impl Block {
    /// Empty cells over `area`, with the tiles, grid and order of `like`.
    pub(crate) fn new(like: &TileLayer, area: IRect) -> Self {
        let cells = TileLayer::new(like.tiles(), like.cell_size(), area.w as u32, area.h as u32);
        Self {
            corner: area.min(),
            cells: cells.with_grid(like.grid().counted_from(area.min())).with_order(like.order()),
        }
    }

    /// A copy with only the cells that `keep` chooses.
    #[must_use]
    pub fn filtered(&self, keep: impl Fn(Cell) -> bool) -> Self {
        let cells = TileLayer::new(self.cells.tiles(), self.cells.cell_size(), self.cells.columns(), self.cells.rows());
        let mut cells = cells.with_grid(*self.cells.grid()).with_order(self.cells.order());
        for (place, cell) in self.tiles().filter(|&(_, cell)| keep(cell)) {
            cells.set(place.x - self.corner.x, place.y - self.corner.y, cell);
        }
        Self { corner: self.corner, cells }
    }

    /// The columns and rows of the map that it covers.
    pub fn area(&self) -> IRect {
        irect(self.corner.x, self.corner.y, self.cells.columns() as i32, self.cells.rows() as i32)
    }

    /// Its cells, counted from its own first one, and ready to draw at the layer's offset.
    pub fn cells(&self) -> &TileLayer {
        &self.cells
    }

    /// The cell at a column and row of the map. Outside the block, all are empty.
    #[inline]
    pub fn get(&self, place: IVec2) -> Cell {
        let inside = place.saturating_sub(self.corner);
        self.cells.get(inside.x, inside.y)
    }

    /// The cells that are not empty, row by row, each with its column and row in the map.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        let row =
            move |y: u32| (0..).zip(self.cells.row(y)).map(move |(x, &cell)| (self.corner + ivec2(x, y as i32), cell));
        (0..self.cells.rows()).flat_map(row).filter(|(_, cell)| cell.tile() != 0)
    }
}
