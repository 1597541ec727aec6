//! A map's objects, spawn points and solids, by name. Hidden layers and objects count like any others.

use std::collections::BTreeMap;

use backbuffer_assets::map::{Block, Content, Layer, Object, Shape};
use backbuffer_collide::Solids;
use backbuffer_draw::{Cell, Layout};
use backbuffer_geom::{IVec2, Rect, Vec2, vec2};
use backbuffer_runtime::Result;

use super::outline::Outline;
use super::{LayerId, Map, objects_of, shapes};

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

    /// Makes solid each of [`Map::objects`], and each tile on the layers called `name` or of that class.
    ///
    /// A tile is solid in its collision shapes. With none, it fills its cell, or its object's box.
    /// Slanted and curved edges become steps a pixel high, with a warning. Points and text are left out.
    pub fn solids(&self, name: &str) -> Result<Solids> {
        let mut solids = Solids::new();
        self.add_solids(name, &mut solids)?;
        Ok(solids)
    }

    /// Adds [`Map::solids`] to others, for a level whose solids go by several names.
    pub fn add_solids(&self, name: &str, solids: &mut Solids) -> Result {
        for (layer, whole) in self.select(name)? {
            let mut stepped = None;
            for block in &self.blocks(layer, whole, name) {
                let tile = self.add_block(block, layer.offset, solids);
                stepped = stepped.or(tile.map(|number| format!("tile {number}")));
            }
            for object in chosen(layer, whole, name) {
                let shapes = shapes::of_object(&self.data, object);
                let (rects, is_exact) = cut(if shapes.is_empty() { std::slice::from_ref(object) } else { &shapes });
                rects.into_iter().for_each(|rect| solids.add_rect(rect));
                stepped = stepped.or_else(|| (!is_exact).then(|| format!("object {}", object.id)));
            }
            if let (Some(what), Some(files)) = (stepped, &self.files) {
                let cause = "slanted and curved edges are solid as small steps, which a body does not walk up".into();
                let warning = self.error(cause, "use upright edges where that matters".into());
                files.warn(warning.at(format_args!("layer \"{}\", {what}", layer.name)));
            }
        }
        Ok(())
    }

    /// Returns the number of a tile that had to be cut into steps, if any.
    fn add_block(&self, block: &Block, offset: Vec2, solids: &mut Solids) -> Option<u32> {
        let (grid, first) = (block.cells().grid().moved(offset), block.area().min());
        let (size, is_square) = (grid.cell_size(), grid.layout() == Layout::Orthogonal);
        let (foot, mut stepped) = (|place: IVec2| grid.foot(place).as_vec2(), None);
        // Each cell's rectangles, from its foot. None if it fills a square cell, which a grid holds in one bit.
        let mut by_cell = BTreeMap::<u32, Option<Vec<Rect>>>::new();
        let mut parts = |cell: Cell| {
            let mut shapes = shapes::of_cell(&self.data, cell, Vec2::ZERO);
            if shapes.is_empty() {
                let mut whole = Object::default();
                (whole.position, whole.shape) = (-foot(IVec2::ZERO), Shape::Polygon(grid.outline(IVec2::ZERO)));
                shapes.extend((!is_square).then_some(whole));
            }
            let (rects, is_exact) = cut(&shapes);
            stepped = stepped.or((!is_exact).then_some(cell.tile()));
            let fills = is_square && (shapes.is_empty() || rects == [Rect::new(vec2(0.0, -size.y), size)]);
            (!fills).then_some(rects)
        };
        let has_shapes = self.data.tilesets.iter().flat_map(|set| set.tiles.values()).any(|it| !it.shapes.is_empty());
        if has_shapes || !is_square {
            for (place, cell) in block.tiles() {
                for rect in by_cell.entry(cell.0).or_insert_with(|| parts(cell)).iter().flatten() {
                    solids.add_rect(rect.moved(foot(place - first)));
                }
            }
        }
        if is_square {
            solids.add_grid(offset, size, block.area(), |place| {
                let cell = block.get(place);
                cell.tile() != 0 && by_cell.get(&cell.0).is_none_or(Option::is_none)
            });
        }
        stepped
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
    fn select(&self, name: &str) -> Result<impl Iterator<Item = (&Layer, bool)>> {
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

/// The upright rectangles that fill some shapes, and whether they do so with no steps.
fn cut(shapes: &[Object]) -> (Vec<Rect>, bool) {
    let outlines: Vec<_> = shapes.iter().map(Outline::new).collect();
    (outlines.iter().flat_map(Outline::rects).collect(), outlines.iter().all(Outline::is_upright))
}

fn chosen<'a>(layer: &'a Layer, whole: bool, name: &str) -> impl Iterator<Item = &'a Object> {
    objects_of(layer).iter().filter(move |object| whole || object.name == name || object.class == name)
}
