//! A map's objects, spawn points and solids, by name. Hidden layers and objects count like any others.

use backbuffer_assets::map::{Block, Content, Layer, Object};
use backbuffer_collide::Solids;
use backbuffer_geom::{Vec2, vec2};
use backbuffer_runtime::Result;

use super::outline::Outline;
use super::{LayerId, Map, objects_of};

impl Map {
    /// The objects on the layers or in the groups called `name`, and those whose own name or class it is.
    ///
    /// A name that nothing has is an error that lists the known ones. An empty layer gives an empty list.
    pub fn objects(&self, name: &str) -> Result<Vec<&Object>> {
        let found = self.select(name)?.flat_map(|(layer, whole)| chosen(layer, whole, name));
        Ok(found.collect())
    }

    /// A place for each of [`Map::objects`], and for each tile on the layers called `name`.
    ///
    /// It is the middle of the bottom edge, where a body has its feet. For a point, it is the point.
    pub fn spawns(&self, name: &str) -> Result<Vec<Vec2>> {
        let mut places = Vec::new();
        for (layer, whole) in self.select(name)? {
            places.extend(chosen(layer, whole, name).map(Object::feet));
            for (place, _) in blocks(layer, whole).iter().flat_map(Block::tiles) {
                places.push(layer.offset + (place.as_vec2() + vec2(0.5, 1.0)) * self.cell_size());
            }
        }
        Ok(places)
    }

    /// The first of [`Map::spawns`].
    pub fn spawn(&self, name: &str) -> Result<Vec2> {
        let empty = || self.error(format!("the layer \"{name}\" is empty"), "put an object or a tile on it".into());
        Ok(self.spawns(name)?.first().copied().ok_or_else(empty)?)
    }

    /// Makes solid each of [`Map::objects`], and the whole cell of each tile on the layers called `name`.
    ///
    /// Slanted and curved edges become steps a pixel high, with a warning. Points and text are left out.
    pub fn solids(&self, name: &str) -> Result<Solids> {
        let mut solids = Solids::new();
        self.add_solids(name, &mut solids)?;
        Ok(solids)
    }

    /// Adds [`Map::solids`] to others, for a level whose solids go by several names.
    pub fn add_solids(&self, name: &str, solids: &mut Solids) -> Result {
        for (layer, whole) in self.select(name)? {
            for block in blocks(layer, whole) {
                solids.add_grid(layer.offset, self.cell_size(), block.area(), |place| block.get(place).tile() != 0);
            }
            let mut stepped = None;
            for object in chosen(layer, whole, name) {
                let outline = Outline::new(object);
                outline.rects().into_iter().for_each(|rect| solids.add_rect(rect));
                stepped = stepped.or((!outline.is_upright()).then_some(object.id));
            }
            if let (Some(id), Some(files)) = (stepped, &self.files) {
                let cause = "slanted and curved edges are solid as small steps, which a body does not walk up".into();
                let warning = self.error(cause, "use upright edges where that matters".into());
                files.warn(warning.at(format_args!("layer \"{}\", object {id}", layer.name)));
            }
        }
        Ok(())
    }

    /// Every layer, and whether `name` picks all of it.
    fn select(&self, name: &str) -> Result<impl Iterator<Item = (&Layer, bool)>> {
        let layers = &self.data.layers;
        let mut whole = vec![false; layers.len()];
        for index in (0..layers.len()).filter(|&index| layers[index].name == name) {
            whole[self.span(LayerId(index))].fill(true);
        }
        if !whole.contains(&true) && layers.iter().all(|layer| chosen(layer, false, name).next().is_none()) {
            let objects = layers.iter().flat_map(objects_of).flat_map(|object| [&*object.name, &*object.class]);
            let known = crate::quoted(layers.iter().map(|layer| &*layer.name).chain(objects));
            let cause = format!("no layer, object or class is called \"{name}\"");
            return Err(self.error(cause, format!("the map's names are: {known}")).into());
        }
        Ok(layers.iter().zip(whole))
    }
}

fn chosen<'a>(layer: &'a Layer, whole: bool, name: &str) -> impl Iterator<Item = &'a Object> {
    objects_of(layer).iter().filter(move |object| whole || object.name == name || object.class == name)
}

fn blocks(layer: &Layer, whole: bool) -> &[Block] {
    match &layer.content {
        Content::Tiles(blocks) if whole => blocks,
        _ => &[],
    }
}
