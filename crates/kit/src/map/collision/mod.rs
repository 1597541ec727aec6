//! A map's solids, one-way platforms and sensors.

mod pieces;
mod rules;
mod tiles;

use std::sync::Arc;

use backbuffer_assets::map::{Content, Object};
use backbuffer_collide::{PieceId, Solids};
use backbuffer_geom::Vec2;
use backbuffer_runtime::Result;
use pieces::Maker;
pub use pieces::MapPiece;
use rules::{Role, Rules};
pub(super) use tiles::Followers;

use super::{LayerId, Map, objects_of};

impl Map {
    /// Makes solid each of [`Map::objects`], and each tile on the layers called `name` or of that class.
    ///
    /// A tile is solid in its collision shapes. With none, it fills its cell, or its object's box. Points and text are
    /// left out. The properties `one_way`, `sensor` and `solid` change that, as [`Collision`] says.
    pub fn solids(&self, name: &str) -> Result<Solids> {
        self.collision().solid(name).build()
    }

    /// Adds [`Map::solids`] to others.
    pub fn add_solids(&self, name: &str, solids: &mut Solids) -> Result {
        self.collision().solid(name).add_to(solids).map(drop)
    }

    /// Starts a list of what is solid, one-way or a sensor.
    pub fn collision(&self) -> Collision<'_> {
        Collision { map: self, rules: Rules::default() }
    }
}

/// Says by name what in a [`Map`] is solid, one-way or a sensor.
///
/// ```
/// # fn level(map: &backbuffer_kit::Map) -> backbuffer_runtime::Result {
/// let solids = map.collision().solid("Ground").one_way("plank").sensor("ladder").build()?;
/// # Ok(()) }
/// ```
///
/// The editor says the same with the bool properties `solid`, `one_way` and `sensor`. The nearest word counts: a
/// collision shape's, then its tile's or object's, then its layer's, then its groups'. Each piece's label holds a
/// [`MapPiece`], and the solids follow [`Map::set_cell`].
#[derive(Clone, Debug)]
#[must_use = "finish it with `build` or `add_to`"]
pub struct Collision<'a> {
    map: &'a Map,
    rules: Rules,
}

impl<'a> Collision<'a> {
    /// Takes in the layers, groups, objects and classes called `name`: solid, unless their properties say otherwise.
    pub fn solid(self, name: &str) -> Self {
        self.with(name, Role::Solid)
    }

    /// Takes them in as platforms that hold only what comes down on them.
    pub fn one_way(self, name: &str) -> Self {
        self.with(name, Role::OneWay)
    }

    /// Takes them in as sensors called `name`, such as ladders, water and triggers.
    pub fn sensor(self, name: &str) -> Self {
        self.with(name, Role::Sensor)
    }

    /// Leaves them out of the layers and groups that are taken in.
    pub fn except(self, name: &str) -> Self {
        self.with(name, Role::Absent)
    }

    /// Takes in everything whose property `solid`, `one_way` or `sensor` is true, whatever its name.
    pub fn marked(mut self) -> Self {
        self.rules.takes_marked = true;
        self
    }

    /// Gives the tiles and objects called `name` a polygon in place of their own shapes, as an LDtk slope needs.
    ///
    /// Its corners run from (0, 0) at the top left of the cell or the object's box to (1, 1), and flip with a tile.
    pub fn shape(mut self, name: &str, corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        self.rules.shapes.push((name.to_owned(), corners.into_iter().map(Into::into).collect()));
        self
    }

    /// Makes the solids. A name that nothing has is an error that lists the known ones.
    pub fn build(self) -> Result<Solids> {
        let mut solids = Solids::new();
        self.add_to(&mut solids)?;
        Ok(solids)
    }

    /// Adds them to others, and returns each object with the handle that moves or removes it.
    ///
    /// An object's position in the solids is the top left corner of its [bounds](Object::bounds).
    pub fn add_to(self, solids: &mut Solids) -> Result<Vec<(PieceId, &'a Object)>> {
        let (map, rules, mut objects) = (self.map, Arc::new(self.rules), Vec::new());
        rules.names().try_for_each(|name| map.select(name).map(drop))?;
        let mut tiles = map.data.tilesets.iter().flat_map(|tileset| tileset.tiles.values());
        let takes_some_tile = tiles.any(|tile| rules.takes_tile(tile));
        for (index, layer) in map.data.layers.iter().enumerate() {
            let maker = Maker::new(&map.data, LayerId(index), &rules);
            for object in objects_of(layer) {
                let pieces = maker.of_object(&map.data, object);
                if !pieces.is_empty() {
                    objects.push((solids.add_group(object.bounds().min(), pieces), object));
                }
            }
            // A layer with no such tile may yet be given one.
            if matches!(layer.content, Content::Tiles(_)) && (takes_some_tile || maker.takes_layer()) {
                map.followers.add(map, maker, solids);
            }
        }
        Ok(objects)
    }

    fn with(mut self, name: &str, role: Role) -> Self {
        self.rules.calls.push((name.to_owned(), role));
        self
    }
}
