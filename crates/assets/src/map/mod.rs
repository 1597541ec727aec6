//! One model of a tile map, whatever file it came from. Lengths are in world pixels, with y down.

mod cells;
mod deserialize;
mod extent;
mod layer;
mod object;
mod properties;
mod tileset;
mod world;

use std::path::{Path, PathBuf};

use backbuffer_draw::{Color, Grid, Image, TileOrder, TileSet};
use backbuffer_geom::{IRect, IVec2, Vec2};
pub(crate) use cells::{CHEAP_CELLS, cell_count, union};
pub use deserialize::PropertyError;
pub use layer::{Block, Content, Layer};
pub use object::{Object, Shape, Text};
pub use properties::{Properties, Value};
pub use tileset::{Frame, Tile, Tileset};
pub(crate) use tileset::{Sheet, drawable, locate};
pub use world::{MAX_WORLD_MAPS, WorldData};

pub use crate::ldtk::LdtkFile;
use crate::{Files, Result, decode_image, ldtk, tiled};

/// The most cells in all of a map's tile layers together.
pub const MAX_CELLS: u64 = 1 << 28;

/// The most cells along one side of a layer, and the furthest that a chunk starts from the origin.
pub const MAX_SIDE: i32 = 1 << 20;

/// The highest tile number in a map, counted through all of its tilesets.
pub const MAX_TILE_NUMBER: u32 = 1 << 20;

/// The furthest that a layer is moved, in pixels. Past it, an `f32` skips whole pixels.
const MAX_OFFSET: f32 = (1 << 24) as f32;

/// Gives a reader the picture at a path, with its colour key.
pub(crate) type LoadImage<'a> = &'a mut dyn FnMut(&Path, Option<Color>) -> Result<Image>;

/// A map as plain data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapData {
    /// The file that it came from.
    pub path: PathBuf,
    /// The size of a cell of the grid.
    pub cell_size: IVec2,
    /// Where its cells lie, before the offsets of layers.
    pub grid: Grid,
    /// The order in which the tiles of a layer are drawn.
    pub order: TileOrder,
    /// Whether tiles may be put outside its area, which then grows.
    pub infinite: bool,
    /// The cells that it covers. For an infinite map, those in use, grown to multiples of 16.
    pub area: IRect,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// When the view is centred here, parallax moves no layer.
    pub parallax_origin: Vec2,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// In the order of their tile numbers.
    pub tilesets: Vec<Tileset>,
    /// The pictures and animations of all tilesets, by tile number, ready to draw.
    pub tiles: TileSet,
    /// From back to front. A group comes just before the layers in it.
    pub layers: Vec<Layer>,
    /// For a level of an LDtk project, the names of all of the project's levels. Otherwise none.
    pub levels: std::sync::Arc<[String]>,
}

impl MapData {
    /// Reads a Tiled map, in TMX or JSON, with its tilesets, templates and pictures. Warnings go to `files`.
    ///
    /// It also reads an LDtk project's first level, or with a path such as `game.ldtk#Caves`, the level of that name.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(files, path, |path, key| decoded(files, path, key))
    }

    /// Like [`MapData::load`], but asks `load_image` for each picture with its colour key, so that maps can share them.
    pub fn load_with(
        files: &Files,
        path: impl AsRef<Path>,
        mut load_image: impl FnMut(&Path, Option<Color>) -> Result<Image>,
    ) -> Result<Self> {
        let path = path.as_ref();
        // The name says which reader goes first, and the contents say whether the other has a turn.
        let is_ldtk = || files.read(path).ok().map(|bytes| LdtkFile::of_contents(&bytes).is_some());
        if ldtk::is_named_so(files, path) {
            return ldtk::load(files, path, &mut load_image).or_else(|error| match is_ldtk() {
                Some(false) => tiled::load(files, path, &mut load_image).map_err(|_| error),
                _ => Err(error),
            });
        }
        tiled::load(files, path, &mut load_image).or_else(|error| match is_ldtk() {
            Some(true) => ldtk::load(files, path, &mut load_image),
            _ => Err(error),
        })
    }

    /// The tileset that has the tile with this number, and the tile's id there.
    pub fn tileset_of(&self, number: u32) -> Option<(&Tileset, u32)> {
        tileset::locate(&self.tilesets, number)
    }

    /// What the editor says about the tile with this number, if anything.
    pub fn tile(&self, number: u32) -> Option<&Tile> {
        self.tileset_of(number).and_then(|(tileset, id)| tileset.tiles.get(&id))
    }
}

impl Tileset {
    /// Reads a Tiled tileset by itself, with its pictures. Its tiles are numbered from 1.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        tiled::load_tileset(files, path.as_ref(), &mut |path, key| decoded(files, path, key))
    }
}

impl Object {
    /// Reads a Tiled template by itself. A tile in it is numbered from 1 in its own tileset.
    pub fn load_template(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        tiled::load_template(files, path.as_ref(), &mut |path, key| decoded(files, path, key))
    }
}

fn decoded(files: &Files, path: &Path, key: Option<Color>) -> Result<Image> {
    let image = decode_image(path, &files.read(path)?)?;
    Ok(key.map_or_else(|| image.clone(), |key| image.with_color_key(key)))
}
