//! A tile map in a game.

mod collision;
mod draw;
mod query;
mod shapes;
mod tint;
mod words;
mod world;

use std::path::Path;

use backbuffer_assets::Files;
use backbuffer_assets::map::{Content, Layer, MapData, Object};
use backbuffer_draw::{Cell, Color, Grid, Image, Region, TileSet};
use backbuffer_geom::{IRect, IVec2, Rect, Vec2};
use backbuffer_runtime::{Asset, Assets, Result};
pub use collision::{Collision, MapPiece};
pub use draw::{DrawMap, MapDraw, WorldDraw};
pub use world::World;

/// A Tiled map, or a level of an LDtk project. Draw it with `canvas.map`.
///
/// Each load gives a map of its own to change. Their pictures are shared.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// # fn scene(ctx: &mut Context, canvas: &mut Canvas) -> Result {
/// let map: Map = ctx.load("level.tmx")?;
/// let solids = map.solids("Ground")?;
/// let hero = Body::new(map.spawn("hero")?, vec2(10.0, 14.0));
///
/// canvas.map(&map);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    data: MapData,
    /// For each layer, what drawing would otherwise work out on every frame.
    prepared: Vec<draw::Prepared>,
    /// The tiles of its tinted layers.
    tinted: Option<TileSet>,
    /// The furthest that a collision shape sticks out of its tile.
    shape_overhang: f32,
    /// Where its warnings go.
    files: Option<Files>,
    followers: collision::Followers,
}

/// One layer of a [`Map`], or one group of layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(usize);

impl Asset for Map {
    const ONLY_HOLDS_PARTS: bool = true;

    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let files = assets.files().clone();
        let data = MapData::load_with(&files, path, |path, key| {
            let image = match key {
                Some(key) => assets.load_keyed(path, key),
                None => assets.load::<Image>(path),
            };
            crate::picture_in(path, image)
        })?;
        let map = Self { files: Some(files), ..data.into() };
        if assets.files().keeps_copies() {
            map.copied_images().iter().for_each(|image| assets.note_copied(image));
        }
        Ok(map)
    }
}

impl From<MapData> for Map {
    fn from(data: MapData) -> Self {
        Self {
            prepared: data.layers.iter().map(|layer| draw::Prepared::new(&data, layer)).collect(),
            tinted: tint::tiles(&data),
            shape_overhang: shapes::overhang(&data),
            data,
            files: None,
            followers: collision::Followers::default(),
        }
    }
}

impl Map {
    /// The images that are drawn from a tinted or repeated copy.
    fn copied_images(&self) -> Vec<Image> {
        let mut copied = Vec::new();
        for (layer, prepared) in self.data.layers.iter().zip(&self.prepared) {
            if let (Content::Picture { image: Some(image), .. }, draw::Prepared::Picture(drawn)) =
                (&layer.content, prepared)
            {
                copied.extend((image != drawn).then(|| image.clone()));
            }
        }
        if self.tinted.is_some() {
            _ = self.data.tiles.with_images(|image| {
                copied.extend((tint::whitened(image) != *image).then(|| image.clone()));
                image.clone()
            });
        }
        copied
    }

    /// All that the file says: layers, objects, tilesets and properties.
    pub fn data(&self) -> &MapData {
        &self.data
    }

    /// The rectangle that its cells cover, which suits a camera's bounds.
    pub fn bounds(&self) -> Rect {
        self.data.bounds()
    }

    /// The pixels that a picture of the whole map covers. See [`MapDraw::as_exported`].
    pub fn picture_rect(&self) -> IRect {
        self.data.picture_rect()
    }

    /// The size of a cell of its grid.
    pub fn cell_size(&self) -> Vec2 {
        self.data.cell_size.as_vec2()
    }

    /// For a level of an LDtk project, the names of all its levels. Load one as `"game.ldtk#NAME"`.
    pub fn levels(&self) -> &[String] {
        &self.data.levels
    }

    /// The background colour set in the editor, if any.
    pub fn background(&self) -> Option<Color> {
        self.data.background
    }

    /// The rearmost layer or group of this name. An unknown name is an error that lists the known ones.
    pub fn layer(&self, name: &str) -> Result<LayerId> {
        self.data.layers.iter().position(|layer| layer.name == name).map(LayerId).ok_or_else(|| {
            let known = crate::quoted(self.data.layers.iter().map(|layer| &*layer.name));
            self.error(format!("there is no layer \"{name}\""), format!("its layers are: {known}")).into()
        })
    }

    /// All layers and groups, from back to front. A group comes just before the layers in it.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (LayerId, &Layer)> {
        self.data.layers.iter().enumerate().map(|(index, layer)| (LayerId(index), layer))
    }

    /// Whether a layer is visible, and all groups around it are too.
    pub fn shows(&self, layer: LayerId) -> bool {
        let layers = &self.data.layers;
        layers.get(layer.0).is_some_and(|layer| {
            std::iter::successors(Some(layer), |inner| layers.get(inner.group?)).all(|layer| layer.visible)
        })
    }

    /// Shows or hides a layer or a group.
    pub fn set_visible(&mut self, layer: LayerId, visible: bool) {
        if let Some(layer) = self.data.layers.get_mut(layer.0) {
            layer.visible = visible;
        }
    }

    /// Where a layer's cells lie in the world, for going from cell to world and back. Parallax is left out.
    pub fn grid(&self, layer: LayerId) -> Grid {
        let Some(layer) = self.data.layers.get(layer.0) else { return self.data.grid };
        let grid = match &layer.content {
            Content::Tiles(blocks) if let [first, ..] = &blocks[..] => {
                first.cells().grid().counted_from(-first.area().min())
            }
            _ => self.data.grid,
        };
        grid.moved(layer.offset)
    }

    /// What a tile layer has at a column and row.
    pub fn cell(&self, layer: LayerId, place: IVec2) -> Cell {
        self.data.cell(layer.0, place)
    }

    /// What a tile layer has at a point of the world. Parallax is left out.
    pub fn cell_at(&self, layer: LayerId, point: Vec2) -> Cell {
        self.cell(layer, self.grid(layer).place_at(point))
    }

    /// Changes a tile layer's cell, and says whether there is such a cell. An infinite map grows to hold it.
    ///
    /// Solids that were made from the layer change with it. Those of a clone of the map do not.
    pub fn set_cell(&mut self, layer: LayerId, place: IVec2, cell: Cell) -> bool {
        if !self.data.set_cell(layer.0, place, cell) {
            return false;
        }
        if let (false, Some(files)) = (self.followers.set_cell(&self.data, layer, place, cell), &self.files) {
            let cause = "its solids have had 65,535 different tiles, and leave out any more".into();
            let warning = self.error(cause, "make the solids again".into());
            files.warn(warning.at(format_args!("layer \"{}\"", self.data.layers[layer.0].name)));
        }
        true
    }

    /// The picture of a cell's tile, or its first frame, for a game that draws the tile itself.
    pub fn tile_picture(&self, cell: Cell) -> Option<&Region> {
        self.data.tiles.art(cell, 0).map(|art| &art.region)
    }

    /// The indices of a layer and of all layers inside it.
    fn span(&self, layer: LayerId) -> std::ops::Range<usize> {
        match self.data.layers.get(layer.0).map(|layer| &layer.content) {
            Some(Content::Group { len }) => layer.0..layer.0 + 1 + len,
            Some(_) => layer.0..layer.0 + 1,
            None => 0..0,
        }
    }

    fn error(&self, cause: String, mend: String) -> backbuffer_assets::Error {
        backbuffer_assets::Error::new(&self.data.path, cause, mend)
    }
}

fn objects_of(layer: &Layer) -> &[Object] {
    if let Content::Objects { objects, .. } = &layer.content { objects } else { &[] }
}
