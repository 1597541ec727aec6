//! Where tiles are drawn, and so where their collision shapes lie.

use std::f32::consts::FRAC_PI_3;

use backbuffer_assets::map::{Content, MapData, Object, Shape};
use backbuffer_draw::{Cell, Orientation};
use backbuffer_geom::{Affine2, Mat2, Rect, Vec2, math, vec2};

use super::{LayerId, Map};

impl Map {
    /// The collision shapes that the editor gives the tiles and tile objects of a layer or a group, in the world.
    ///
    /// They are flipped, turned and scaled with their pictures. Only those that touch `area` are listed.
    pub fn tile_shapes(&self, layer: LayerId, area: Rect) -> Vec<Object> {
        let (data, mut shapes) = (&self.data, Vec::new());
        for layer in &data.layers[self.span(layer)] {
            match &layer.content {
                Content::Tiles(blocks) => {
                    for cells in blocks.iter().map(|block| block.cells()) {
                        // A shape may stick out of its picture.
                        let near = area.moved(-layer.offset).grown(self.shape_overhang);
                        cells.for_each_near(near, |place, cell| {
                            shapes.extend(of_cell(data, cell, layer.offset + cells.grid().foot(place).as_vec2()));
                        });
                    }
                }
                Content::Objects { objects, .. } => shapes.extend(objects.iter().flat_map(|it| of_object(data, it))),
                _ => {}
            }
        }
        shapes.retain(|shape| touches(shape.bounds(), area));
        shapes
    }

    /// All shapes that touch `area` on the layers that show, as for an overlay: [`Map::tile_shapes`], and the
    /// objects that are neither tiles nor text. Draw each one's [`Object::outline`].
    pub fn collision_shapes(&self, area: Rect) -> Vec<Object> {
        let mut shapes = Vec::new();
        for (id, layer) in self.layers() {
            if self.shows(id) && !matches!(layer.content, Content::Group { .. }) {
                shapes.extend(self.tile_shapes(id, area));
                let is_shape = |object: &&Object| !matches!(object.shape, Shape::Tile(_) | Shape::Text(_));
                let objects = super::objects_of(layer).iter().filter(is_shape);
                shapes.extend(objects.filter(|object| touches(object.bounds(), area)).cloned());
            }
        }
        shapes
    }
}

/// Unlike `overlaps`, true of points and lines too.
fn touches(a: Rect, b: Rect) -> bool {
    (a.min().cmple(b.max()) & a.max().cmpge(b.min())).all()
}

/// The furthest that any tile's shape sticks out of its picture in a tile layer.
pub(super) fn overhang(data: &MapData) -> f32 {
    let mut furthest = 0.0f32;
    for tileset in &data.tilesets {
        for (&id, tile) in tileset.tiles.iter().filter(|(_, tile)| !tile.shapes.is_empty()) {
            let Some(art) = data.tiles.art(Cell(tileset.first_number.saturating_add(id)), 0) else { continue };
            let natural = art.region.source.size().as_vec2();
            for bounds in tile.shapes.iter().map(Object::bounds) {
                let beyond = (-bounds.min()).max(bounds.max() - natural).max(Vec2::ZERO);
                furthest = furthest.max((beyond * art.size / natural).length());
            }
        }
    }
    furthest
}

/// The collision shapes of a cell that stands on `foot`.
pub(super) fn of_cell(data: &MapData, cell: Cell, foot: Vec2) -> Vec<Object> {
    shapes_under(data, cell, || {
        let (art, (orientation, sixths)) = (data.tiles.art(cell, 0)?, cell.pose(data.grid.layout()));
        let (min, max) = art.corners(foot.as_dvec2(), orientation);
        let pose = Pose { center: min.midpoint(max).as_vec2(), size: art.size, orientation, sixths };
        Some(pose.transform(data.tileset_of(cell.tile()).and_then(|(set, id)| set.picture(id))?.1.size().as_vec2()))
    })
}

/// The collision shapes of a tile object.
pub(super) fn of_object(data: &MapData, object: &Object) -> Vec<Object> {
    let Shape::Tile(cell) = object.shape else { return Vec::new() };
    shapes_under(data, cell, || {
        let natural = data.tileset_of(cell.tile()).and_then(|(set, id)| set.picture(id))?.1.size().as_vec2();
        Some(object.to_world() * Pose::of_object(data, object, cell, natural)?.transform(natural))
    })
}

fn shapes_under(data: &MapData, cell: Cell, transform: impl FnOnce() -> Option<Affine2>) -> Vec<Object> {
    let Some(tile) = data.tile(cell.tile()).filter(|tile| !tile.shapes.is_empty()) else { return Vec::new() };
    transform().map_or_else(Vec::new, |transform| tile.shapes.iter().map(|it| it.transformed(transform)).collect())
}

/// How a tile's picture is laid: scaled to `size`, then oriented, then turned by `sixths`, all about `center`.
pub(super) struct Pose {
    pub center: Vec2,
    pub size: Vec2,
    pub orientation: Orientation,
    pub sixths: u32,
}

impl Pose {
    /// Of a tile object whose picture has the size `natural`, from the object's position and before its rotation.
    pub fn of_object(data: &MapData, object: &Object, cell: Cell, natural: Vec2) -> Option<Self> {
        let place = data.tileset_of(cell.tile())?.0.fit(natural, object.rect.size());
        let (orientation, sixths) = cell.pose(data.grid.layout());
        // A transposed box keeps its bottom left corner, as in a tile layer, and the picture keeps to its middle.
        let swap = if orientation.transpose { (object.rect.h - object.rect.w) / 2.0 } else { 0.0 };
        let center = object.rect.min() - object.position + place.center() + swap;
        Some(Self { center, size: place.size(), orientation, sixths })
    }

    /// The turn about its centre, with the centre as the origin.
    pub fn turn(&self) -> Affine2 {
        let (sin, cos) = math::sin_cos(self.sixths as f32 * FRAC_PI_3);
        let turn = if self.sixths == 3 { -Vec2::X } else { vec2(cos, sin) };
        Affine2::from_mat2_translation(Mat2::from_cols(turn, turn.perp()), self.center)
    }

    /// From the pixels of a picture of the size `natural`.
    fn transform(&self, natural: Vec2) -> Affine2 {
        let Orientation { flip_x, flip_y, transpose } = self.orientation;
        let flip = Mat2::from_diagonal(vec2(if flip_x { -1.0 } else { 1.0 }, if flip_y { -1.0 } else { 1.0 }));
        let swap = if transpose { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let laid = Affine2::from_mat2(flip * swap * Mat2::from_diagonal(self.size / natural));
        self.turn() * laid * Affine2::from_translation(-natural / 2.0)
    }
}
