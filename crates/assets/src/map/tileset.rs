//! Sets of tiles: cut from one picture, or collected from many.

use std::collections::BTreeMap;
use std::path::PathBuf;

use backbuffer_draw::{Image, TileArt, TileSet};
use backbuffer_geom::{IRect, IVec2, Rect, Vec2, irect, ivec2};

use super::{Object, Properties};

/// A set of tiles. A tile's number in the map is [`Tileset::first_number`] plus its id here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its own file, unless it is embedded in the map.
    pub path: Option<PathBuf>,
    /// The number of its tile 0.
    pub first_number: u32,
    /// How far its tiles are drawn from their places.
    pub offset: Vec2,
    /// The point of a tile object's box that is its position, from (0, 0) at the top left to (1, 1).
    pub object_anchor: Vec2,
    /// Whether tile layers scale its tiles to the map's cells.
    pub fits_cells: bool,
    /// Whether a scaled tile keeps its proportions, centred in its box.
    pub keeps_aspect: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// The tiles about which the editor says something, by id.
    pub tiles: BTreeMap<u32, Tile>,
    pub(crate) sheet: Option<Sheet>,
}

/// What the editor says about one tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tile {
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The frames that show in its place, in a loop. Empty for a still tile.
    pub animation: Vec<Frame>,
    /// Its collision shapes, measured from the top left corner of its picture.
    pub shapes: Vec<Object>,
    pub(crate) picture: Option<(Image, IRect)>,
}

/// A step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The id of the tile that shows, in the same tileset.
    pub id: u32,
    /// How long it shows.
    pub milliseconds: u32,
}

/// A picture cut into a grid.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub image: Image,
    pub tile_size: IVec2,
    pub margin: i32,
    pub spacing: i32,
}

impl Sheet {
    /// Columns and rows. As in Tiled, the picture's real size decides, and the far sides need no margin.
    fn grid(&self) -> IVec2 {
        let size = ivec2(self.image.width() as i32, self.image.height() as i32);
        ((size - self.margin + self.spacing) / (self.tile_size + self.spacing)).max(IVec2::ZERO)
    }

    fn len(&self) -> u32 {
        self.grid().element_product() as u32
    }

    fn cut(&self, id: u32) -> Option<IRect> {
        (id < self.len()).then(|| {
            let columns = self.grid().x;
            let corner =
                self.margin + ivec2(id as i32 % columns, id as i32 / columns) * (self.tile_size + self.spacing);
            irect(corner.x, corner.y, self.tile_size.x, self.tile_size.y)
        })
    }
}

impl Tileset {
    /// The image that holds the tile with this id, and the tile's rectangle in it.
    pub fn picture(&self, id: u32) -> Option<(&Image, IRect)> {
        match &self.sheet {
            Some(sheet) => Some((&sheet.image, sheet.cut(id)?)),
            None => self.tiles.get(&id)?.picture.as_ref().map(|(image, rect)| (image, *rect)),
        }
    }

    /// Where a picture of `natural` size is drawn to fill a box of `size`, from the box's top left corner.
    pub fn fit(&self, natural: Vec2, size: Vec2) -> Rect {
        let scale = size / natural;
        let (scale, drawn) = if self.keeps_aspect {
            (Vec2::splat(scale.min_element()), natural * scale.min_element())
        } else {
            (scale, size)
        };
        Rect::new((size - drawn) / 2.0 + self.offset * scale, drawn)
    }

    /// The tile as a tile layer draws it. Every frame of an animation fills the box of the tile itself.
    fn drawable(&self, id: u32, cell_size: Vec2) -> Option<backbuffer_draw::Tile> {
        let size = if self.fits_cells { cell_size } else { self.picture(id)?.1.size().as_vec2() };
        let art = |id| {
            let (image, source) = self.picture(id)?;
            let place = self.fit(source.size().as_vec2(), size);
            let padding = (size - place.size()) / 2.0;
            Some(TileArt { region: image.region(source), size: place.size(), offset: place.min() - padding, padding })
        };
        Some(match self.tiles.get(&id).map(|tile| &tile.animation).filter(|frames| !frames.is_empty()) {
            Some(frames) => backbuffer_draw::Tile::animated(
                frames.iter().filter_map(|frame| Some((art(frame.id)?, frame.milliseconds))),
            ),
            None => backbuffer_draw::Tile::still(art(id)?),
        })
    }

    /// Whether it is cut from one picture, rather than collected from many.
    pub fn is_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    /// The first number past its tiles.
    pub fn end_number(&self) -> u32 {
        let collected = || self.tiles.keys().next_back().map_or(0, |id| id.saturating_add(1));
        self.first_number.saturating_add(self.sheet.as_ref().map_or_else(collected, Sheet::len))
    }
}

/// The tiles of sorted tilesets, for a grid with cells of this size.
pub(crate) fn drawable(tilesets: &[Tileset], cell_size: Vec2) -> TileSet {
    let tile = |number| locate(tilesets, number).and_then(|(tileset, id)| tileset.drawable(id, cell_size));
    TileSet::new((1..tilesets.last().map_or(1, Tileset::end_number)).map(|number| tile(number).unwrap_or_default()))
}

/// Of sorted tilesets, the last that starts at or before `number` has it, or none does.
pub(crate) fn locate(tilesets: &[Tileset], number: u32) -> Option<(&Tileset, u32)> {
    let tileset = tilesets[..tilesets.partition_point(|tileset| tileset.first_number <= number)].last()?;
    let id = number - tileset.first_number;
    tileset.picture(id).map(|_| (tileset, id))
}
