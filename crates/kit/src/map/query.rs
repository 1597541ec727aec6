//! A map's objects and spawn points, by name. Hidden layers and objects count like any others.

use backbuffer_assets::map::{Block, Content, Layer, Object};
use backbuffer_draw::{Cell, Layout};
use backbuffer_geom::{Vec2, vec2};
use backbuffer_runtime::Result;

use super::{LayerId, Map, objects_of};

impl Map {
    /// The objects on the layers or in the groups called `name`, and those whose own name or class it is.
    ///
    /// A name that nothing has is an error that lists the known ones. An empty layer gives an empty list.
    pub fn objects(&self, name: &str) -> Result<Vec<&Object>> {
        let found = self.select(name)?.flat_map(|(layer, whole)| chosen(layer, whole, name));
        Ok(found.collect())
    }

    /// The object with this id, as a custom property refers to it.
    pub fn object(&self, id: u32) -> Option<&Object> {
        self.data.layers.iter().flat_map(objects_of).find(|object| id != 0 && object.id == id)
    }

    /// A place for each of [`Map::objects`], and for each tile on the layers called `name` or of that class.
    ///
    /// It is the middle of the bottom edge, where a body has its feet. For a point, it is the point.
    /// On a map that is not orthogonal, a tile's place is the middle of its cell.
    pub fn spawns(&self, name: &str) -> Result<Vec<Vec2>> {
        let mut places = Vec::new();
        for (layer, whole) in self.select(name)? {
            places.extend(chosen(layer, whole, name).map(Object::feet));
            for block in &self.blocks(layer, whole, name) {
                let grid = block.cells().grid().moved(layer.offset);
                let down = if grid.layout() == Layout::Orthogonal { grid.cell_size().y / 2.0 } else { 0.0 };
                places.extend(block.tiles().map(|(at, _)| grid.center(at - block.area().min()) + vec2(0.0, down)));
            }
        }
        Ok(places)
    }

    /// The first of [`Map::spawns`].
    pub fn spawn(&self, name: &str) -> Result<Vec2> {
        let empty = || self.error(format!("the layer \"{name}\" is empty"), "put an object or a tile on it".into());
        Ok(self.spawns(name)?.first().copied().ok_or_else(empty)?)
    }

    /// The cells of a tile layer that `name` picks: all of them, or those whose tiles have that class.
    fn blocks(&self, layer: &Layer, whole: bool, name: &str) -> Vec<Block> {
        let Content::Tiles(blocks) = &layer.content else { return Vec::new() };
        let is_named = |cell: Cell| self.data.tile(cell.tile()).is_some_and(|tile| tile.class == name);
        match (whole, self.tile_classes().any(|class| class == name)) {
            (true, _) => blocks.clone(),
            (_, true) => blocks.iter().map(|block| block.filtered(is_named)).collect(),
            _ => Vec::new(),
        }
    }

    fn tile_classes(&self) -> impl Iterator<Item = &str> {
        let tiles = self.data.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
        tiles.map(|tile| &*tile.class).filter(|class| !class.is_empty())
    }

    /// Every layer, and whether `name` picks all of it.
    pub(super) fn select(&self, name: &str) -> Result<impl Iterator<Item = (&Layer, bool)>> {
        let layers = &self.data.layers;
        let mut whole = vec![false; layers.len()];
        for index in (0..layers.len()).filter(|&index| layers[index].name == name) {
            whole[self.span(LayerId(index))].fill(true);
        }
        if !whole.contains(&true)
            && self.tile_classes().all(|class| class != name)
            && layers.iter().all(|layer| chosen(layer, false, name).next().is_none())
        {
            let objects = layers.iter().flat_map(objects_of).flat_map(|object| [&*object.name, &*object.class]);
            let known =
                crate::quoted(layers.iter().map(|layer| &*layer.name).chain(objects).chain(self.tile_classes()));
            let cause = format!("no layer, object or class is called \"{name}\"");
            return Err(self.error(cause, format!("the map's names are: {known}")).into());
        }
        Ok(layers.iter().zip(whole))
    }
}

fn chosen<'a>(layer: &'a Layer, whole: bool, name: &str) -> impl Iterator<Item = &'a Object> {
    objects_of(layer).iter().filter(move |object| whole || object.name == name || object.class == name)
}
