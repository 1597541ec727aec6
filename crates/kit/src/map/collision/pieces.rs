//! Turns tiles and objects into labelled pieces.

use std::sync::{Arc, OnceLock};

use backbuffer_assets::map::{MapData, Object, Properties, Shape};
use backbuffer_collide::{Label, Piece};
use backbuffer_draw::{Cell, Grid, Orientation};
use backbuffer_geom::{IVec2, Mat2, Vec2, vec2};

use super::rules::{Role, Rules, Word};
use crate::map::{LayerId, shapes};

/// The part of a map that a body or a ray met: `touched.label.get::<MapPiece>()`.
///
/// For a tile of a tile layer, `touched.cell` is the column and row that [`Map::set_cell`](crate::Map::set_cell) takes.
#[derive(Clone, Debug)]
pub struct MapPiece {
    /// Its layer.
    pub layer: LayerId,
    /// The id of its object, unless it is in a tile layer.
    pub object: Option<u32>,
    /// Its tile, which is empty for a plain object.
    pub tile: Cell,
    /// The name of its object, or else of its collision shape, or else of its layer.
    pub name: String,
    /// The class of its collision shape, or else of its object or tile, or else of its layer.
    pub class: String,
    /// Nearest first. Few pieces are ever asked, so they are merged only then.
    sources: [Properties; 3],
    merged: OnceLock<Properties>,
}

impl MapPiece {
    /// Its collision shape's properties, then its object's and tile's, then its layer's and its groups'.
    pub fn properties(&self) -> &Properties {
        let [shape, thing, layers] = &self.sources;
        self.merged.get_or_init(|| shape.clone().or(thing).or(layers))
    }
}

/// Makes the pieces of one layer.
#[derive(Debug)]
pub(super) struct Maker {
    pub layer: LayerId,
    rules: Arc<Rules>,
    /// These two are of the layer, and then of the groups around it.
    words: Vec<Word>,
    properties: Properties,
}

/// A tile in a cell, or an object.
struct Thing<'a> {
    object: Option<&'a Object>,
    tile: Cell,
    class: &'a str,
    properties: &'a Properties,
    word: Word,
}

impl Maker {
    pub fn new(data: &MapData, layer: LayerId, rules: &Arc<Rules>) -> Self {
        let layers = std::iter::successors(data.layers.get(layer.0), |inner| data.layers.get(inner.group?));
        let words = layers.clone().map(|layer| rules.word(&[&layer.name], &layer.properties)).collect();
        let properties = layers.fold(Properties::default(), |inner, outer| inner.or(&outer.properties));
        Self { layer, rules: rules.clone(), words, properties }
    }

    pub fn takes_layer(&self) -> bool {
        self.words.iter().any(|word| word.takes)
    }

    /// The pieces of a cell of `grid`'s kind that stands on `foot`.
    pub fn of_cell(&self, data: &MapData, grid: &Grid, tile: Cell, foot: Vec2) -> Vec<Piece> {
        let none = Properties::default();
        let (class, properties) = data.tile(tile.tile()).map_or(("", &none), |tile| (&tile.class, &tile.properties));
        let thing = Thing { object: None, tile, class, properties, word: self.rules.word(&[class], properties) };
        let (layout, size) = (grid.layout(), grid.cell_size());
        if let Some(corners) = self.rules.shape(&[class]) {
            let placed = |&corner| foot + (oriented(corner, tile.pose(layout).0) - Vec2::Y) * size;
            return self.pieces(data, &thing, &[], || Some(Piece::polygon(corners.iter().map(placed))));
        }
        self.pieces(data, &thing, &shapes::of_cell(data, tile, foot), || {
            let plain = Grid::new(layout, size);
            let offset = foot - plain.foot(IVec2::ZERO).as_vec2();
            Some(Piece::polygon(plain.outline(IVec2::ZERO).into_iter().map(|corner| corner + offset)))
        })
    }

    /// The pieces of an object, in the world.
    pub fn of_object(&self, data: &MapData, object: &Object) -> Vec<Piece> {
        let (names, properties) = ([&*object.name, &*object.class], &object.properties);
        let tile = if let Shape::Tile(cell) = object.shape { cell } else { Cell::EMPTY };
        let word = self.rules.word(&names, properties);
        let thing = Thing { object: Some(object), tile, class: &object.class, properties, word };
        if let Some(corners) = self.rules.shape(&names) {
            let (to_world, area) = (object.to_world(), object.rect.moved(-object.position));
            let orientation = tile.pose(data.grid.layout()).0;
            let placed = |&corner| to_world.transform_point2(area.min() + oriented(corner, orientation) * area.size());
            return self.pieces(data, &thing, &[], || Some(Piece::polygon(corners.iter().map(placed))));
        }
        self.pieces(data, &thing, &shapes::of_object(data, object), || piece_of(object))
    }

    /// A piece for each of `shapes` that has a role, or `whole` if there are no shapes.
    fn pieces(
        &self,
        data: &MapData,
        thing: &Thing,
        shapes: &[Object],
        whole: impl Fn() -> Option<Piece>,
    ) -> Vec<Piece> {
        let layer = &data.layers[self.layer.0];
        let make = |shape: Option<&Object>| {
            let word = shape.map(|shape| self.rules.word(&[], &shape.properties));
            let (role, called) =
                self.rules.role(word.into_iter().chain([thing.word]).chain(self.words.iter().copied()));
            let give_role = match role {
                Role::Absent => return None,
                Role::Solid => std::convert::identity,
                Role::OneWay => Piece::one_way,
                Role::Sensor => Piece::sensor,
            };
            let piece = give_role(shape.map_or_else(&whole, piece_of)?);
            let (shape_name, shape_class) = shape.map_or(("", ""), |shape| (&shape.name, &shape.class));
            let name = first(&[thing.object.map_or("", |object| &object.name), shape_name, &layer.name]);
            let own = shape.map(|shape| shape.properties.clone()).unwrap_or_default();
            let source = MapPiece {
                layer: self.layer,
                object: thing.object.map(|object| object.id),
                tile: thing.tile,
                name: name.to_owned(),
                class: first(&[shape_class, thing.class, &layer.class]).to_owned(),
                sources: [own, thing.properties.clone(), self.properties.clone()],
                merged: OnceLock::new(),
            };
            Some(piece.labelled(Label::new(called.unwrap_or(first(&[shape_class, thing.class, name])), source)))
        };
        shapes.iter().map(Some).chain(shapes.is_empty().then_some(None)).filter_map(make).collect()
    }
}

fn first<'a>(names: &[&'a str]) -> &'a str {
    names.iter().copied().find(|name| !name.is_empty()).unwrap_or_default()
}

/// Where a point of the unit square goes when a tile is laid.
fn oriented(point: Vec2, Orientation { flip_x, flip_y, transpose }: Orientation) -> Vec2 {
    let Vec2 { x, y } = if transpose { vec2(point.y, point.x) } else { point };
    vec2(if flip_x { 1.0 - x } else { x }, if flip_y { 1.0 - y } else { y })
}

fn piece_of(object: &Object) -> Option<Piece> {
    let outline = object.outline();
    let is_upright = object.to_world().matrix2 == Mat2::IDENTITY;
    match object.shape {
        _ if outline.len() < 2 => None,
        Shape::Text(_) => None,
        Shape::Polyline(_) => Some(Piece::polyline(outline)),
        Shape::Ellipse if is_upright => Some(Piece::ellipse(object.rect)),
        _ => Some(Piece::polygon(outline)),
    }
}
