//! Drawing a map, or some of its layers.

use std::ops::Range;

use backbuffer_assets::map::{Content, Layer, MapData, Object, Shape};
use backbuffer_draw::{Canvas, Image, TileSet};
use backbuffer_geom::glam::BVec2;
use backbuffer_geom::math::snap;
use backbuffer_geom::{Affine2, IVec2, Rect, UVec2, Vec2, ivec2, vec2};

use super::shapes::Pose;
use super::{LayerId, Map, World, tint, words};

/// Gives a [`Canvas`] its `map` and `world` methods.
pub trait DrawMap {
    /// Draws a map's background colour and its visible layers, with parallax. Only the tiles in view cost anything.
    fn map<'a>(&'a mut self, map: &'a Map) -> MapDraw<'a>;

    /// Draws the maps of a world in their places. Each one's background colour covers only its own bounds.
    fn world<'a>(&'a mut self, world: &'a World) -> WorldDraw<'a>;
}

impl DrawMap for Canvas {
    fn map<'a>(&'a mut self, map: &'a Map) -> MapDraw<'a> {
        MapDraw { canvas: self, map, layers: 0..map.data.layers.len(), background: true, parallax: true, text: true }
    }

    fn world<'a>(&'a mut self, world: &'a World) -> WorldDraw<'a> {
        WorldDraw { canvas: self, world, exported: false }
    }
}

/// A world about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct WorldDraw<'a> {
    canvas: &'a mut Canvas,
    world: &'a World,
    exported: bool,
}

impl WorldDraw<'_> {
    /// Draws each map [as it is exported](MapDraw::as_exported), for a picture of [`World::picture_rect`].
    pub fn as_exported(mut self) -> Self {
        self.exported = true;
        self
    }
}

impl Drop for WorldDraw<'_> {
    fn drop(&mut self) {
        for (map, position) in self.world.maps() {
            self.canvas.scoped(|canvas| {
                canvas.translate(position);
                if self.exported {
                    canvas.map(map).as_exported();
                    return;
                }
                if let Some(color) = map.background() {
                    canvas.rect(map.bounds(), color);
                }
                canvas.map(map).without_background();
            });
        }
    }
}

/// A map about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct MapDraw<'a> {
    canvas: &'a mut Canvas,
    map: &'a Map,
    layers: Range<usize>,
    background: bool,
    parallax: bool,
    text: bool,
}

impl MapDraw<'_> {
    /// Stops after this layer or group, so that sprites can go in front of it.
    pub fn up_to(mut self, layer: LayerId) -> Self {
        self.layers.end = self.map.span(layer).end;
        self
    }

    /// Draws only the layers in front of this layer or group: all that [`MapDraw::up_to`] leaves out.
    pub fn above(mut self, layer: LayerId) -> Self {
        self.layers.start = self.map.span(layer).end;
        self.without_background()
    }

    /// Draws only this layer or group, if it is visible.
    pub fn only(mut self, layer: LayerId) -> Self {
        self.layers = self.map.span(layer);
        self.without_background()
    }

    /// Leaves out the background colour, which otherwise covers the whole view.
    pub fn without_background(mut self) -> Self {
        self.background = false;
        self
    }

    /// Draws every layer in its place on the map, as for an overview.
    pub fn without_parallax(mut self) -> Self {
        self.parallax = false;
        self
    }

    /// Leaves out text objects, as for a game that sets them in a font of its own.
    pub fn without_text(mut self) -> Self {
        self.text = false;
        self
    }

    /// Draws only the art, for a picture of [`Map::picture_rect`]: no background colour, parallax or text.
    pub fn as_exported(self) -> Self {
        self.without_background().without_parallax().without_text()
    }
}

impl Drop for MapDraw<'_> {
    fn drop(&mut self) {
        let (map, canvas) = (self.map, &mut *self.canvas);
        if let Some(color) = map.background().filter(|_| self.background) {
            canvas.scoped(|canvas| {
                canvas.screen();
                canvas.rect(Rect::new(Vec2::ZERO, canvas.size()), color);
            });
        }
        let parallax = self.parallax.then(|| Parallax::new(canvas, map));
        for index in self.layers.clone().filter(|&index| map.shows(LayerId(index))) {
            let layer = &map.data.layers[index];
            let shift = parallax.as_ref().map_or(Vec2::ZERO, |parallax| parallax.shift(layer));
            match layer.parallax_scale.filter(|_| self.parallax) {
                Some(scale) => canvas.scoped(|canvas| {
                    canvas.translate(shift);
                    canvas.scale(scale);
                    draw_layer(canvas, map, index, Vec2::ZERO, self.text);
                }),
                None => draw_layer(canvas, map, index, shift, self.text),
            }
        }
    }
}

struct Parallax {
    /// The middle of the viewport, in the world.
    middle: Vec2,
    origin: Vec2,
    /// The size of a screen pixel in the world, if layers must move by whole ones.
    step: Option<Vec2>,
}

impl Parallax {
    fn new(canvas: &mut Canvas, map: &Map) -> Self {
        let in_world = canvas.visible_rect();
        let on_screen = canvas.scoped(|canvas| {
            canvas.screen();
            canvas.visible_rect()
        });
        let pixel = in_world.size() / on_screen.size();
        // A clip rectangle moves the middle of what is visible, but must not move the layers.
        let middle = in_world.center() + (canvas.size() / 2.0 - on_screen.center()) * pixel;
        Self { middle, origin: map.data.parallax_origin, step: canvas.is_pixel_art().then_some(pixel) }
    }

    fn shift(&self, layer: &Layer) -> Vec2 {
        let origin = if layer.parallax_scale.is_some() { Vec2::ZERO } else { self.origin };
        let shift = (self.middle - origin) * (1.0 - layer.parallax);
        self.step.map_or(shift, |step| (shift / step).map(|pixels| snap(pixels.into()) as f32) * step)
    }
}

/// So many objects that follow each other are passed over together, if none is in view.
const RUN: usize = 32;

#[derive(Clone, Debug)]
pub(super) enum Prepared {
    Nothing,
    /// The visible tile and text objects in drawing order: the index of each, and a box that holds its picture.
    /// Then the corners of a box round each [`RUN`] of them.
    Objects(Vec<(usize, Rect)>, Vec<[Vec2; 2]>),
    Picture(Image),
}

impl Prepared {
    pub fn new(data: &MapData, layer: &Layer) -> Self {
        match &layer.content {
            Content::Objects { objects, top_down } => {
                let mut order: Vec<_> =
                    (0..objects.len()).filter_map(|i| Some((i, reach(data, &objects[i])?))).collect();
                if *top_down {
                    // As `total_cmp` orders them.
                    let rank = |bits: u32| if bits >> 31 == 1 { !bits } else { bits | 1 << 31 };
                    order.sort_by_cached_key(|&(index, _)| rank(objects[index].position.y.to_bits()));
                }
                let round = |run: &[(usize, Rect)]| {
                    // Unlike glam's, these pass over what is no number.
                    let grow = |[low, high]: [Vec2; 2], (_, it): &(usize, Rect)| {
                        [
                            vec2(low.x.min(it.min().x), low.y.min(it.min().y)),
                            vec2(high.x.max(it.max().x), high.y.max(it.max().y)),
                        ]
                    };
                    run.iter().fold([Vec2::INFINITY, Vec2::NEG_INFINITY], grow)
                };
                let runs = order.chunks(RUN).map(round).collect();
                Self::Objects(order, runs)
            }
            Content::Picture { image: Some(image), repeat } if tint::is_tinted(layer) => {
                Self::Picture(widened(&tint::whitened(image), *repeat))
            }
            Content::Picture { image: Some(image), repeat } => Self::Picture(widened(image, *repeat)),
            _ => Self::Nothing,
        }
    }
}

/// A small repeating picture, already repeated, so that a screen does not take a sprite for every few pixels.
fn widened(image: &Image, repeat: BVec2) -> Image {
    const LEAST_SIDE: u32 = 128;
    let size = image.bounds().size().as_uvec2();
    let wide = UVec2::select(repeat, size.map(|side| LEAST_SIDE.next_multiple_of(side)), size);
    let Some(repeated) = (wide != size).then(|| Image::new(wide.x, wide.y).ok()).flatten() else {
        return image.clone();
    };
    let texels = image.pixels();
    repeated.modify(|pixels| {
        for y in 0..pixels.height() {
            let row = texels.row(y % texels.height());
            pixels.row_mut(y).chunks_exact_mut(row.len()).for_each(|copy| copy.copy_from_slice(row));
        }
    });
    repeated
}

fn draw_layer(canvas: &mut Canvas, map: &Map, index: usize, shift: Vec2, text: bool) {
    let layer = &map.data.layers[index];
    let tinted = map.tinted.as_ref().filter(|_| tint::is_tinted(layer));
    canvas.push();
    match (&layer.content, &map.prepared[index]) {
        (Content::Tiles(blocks), _) => {
            let view = canvas.visible_rect().moved(-layer.offset - shift);
            // Far from the origin, these rectangles are not exact.
            let view = view.grown(1.0 + view.min().abs().max_element() * 1e-6);
            for block in blocks.iter().filter(|block| block.cells().extent().overlaps(view)) {
                let retiled = tinted.map(|tiles| block.cells().clone().with_tiles(tiles));
                let cells = retiled.as_ref().unwrap_or(block.cells());
                canvas.tiles(cells).at(layer.offset + shift).tint(layer.tint).blend(layer.blend);
            }
        }
        (Content::Objects { objects, .. }, Prepared::Objects(order, runs)) => {
            canvas.translate(shift);
            let view = canvas.visible_rect();
            let shows = |[min, max]: [Vec2; 2]| (min.cmplt(view.max()) & max.cmpgt(view.min())).all();
            let near = order.chunks(RUN).zip(runs).filter(|(_, corners)| shows(**corners)).flat_map(|(run, _)| run);
            for &(index, _) in near.filter(|(_, reach)| shows([reach.min(), reach.max()])) {
                draw_object(canvas, &map.data, tinted.unwrap_or(&map.data.tiles), &objects[index], layer, text);
            }
        }
        (Content::Picture { repeat, .. }, Prepared::Picture(image)) => {
            canvas.translate(layer.offset + shift);
            draw_picture(canvas, image, *repeat, layer);
        }
        _ => {}
    }
    canvas.pop();
}

fn draw_object(canvas: &mut Canvas, data: &MapData, tiles: &TileSet, object: &Object, layer: &Layer, with_text: bool) {
    let tint = layer.tint.with_alpha(layer.tint.a * object.opacity);
    let cell = match &object.shape {
        Shape::Tile(cell) => *cell,
        Shape::Text(text) if with_text => return words::draw(canvas, object, text, tint),
        _ => return,
    };
    let millis = (canvas.moment().seconds() * 1000.0).round() as u64;
    let Some(art) = tiles.art(cell, millis) else { return };
    let natural = art.region.source.size().as_vec2();
    let Some(pose) = Pose::of_object(data, object, cell, natural) else { return };
    let laid = |size: Vec2| Vec2::from(pose.orientation.size(size.x, size.y));
    let scale = laid(pose.size) / laid(natural);
    let sprite = canvas.sprite(&art.region, object.position).scale_xy(scale.x, scale.y);
    let sprite = sprite.orientation(pose.orientation).tint(tint).blend(layer.blend);
    match pose.sixths {
        0 => sprite.pivot((laid(pose.size) / 2.0 - pose.center) / scale).rotation(object.rotation),
        _ => sprite.centered().transform(Affine2::from_mat2(object.to_world().matrix2) * pose.turn()),
    };
}

/// A box that holds every frame of the object's picture, or its words, if it shows any.
fn reach(data: &MapData, object: &Object) -> Option<Rect> {
    let cell = match &object.shape {
        _ if !object.visible => return None,
        Shape::Tile(cell) if object.rect.size().cmpne(Vec2::ZERO).all() => cell,
        // Words may run out of their box.
        Shape::Text(text) => return Some(object.bounds().grown(text.size * 2.0 * text.words.len() as f32)),
        _ => return None,
    };
    let (tileset, id) = data.tileset_of(cell.tile())?;
    let frames = tileset.tiles.get(&id).into_iter().flat_map(|tile| &tile.animation).map(|frame| frame.id);
    let pictures = frames.chain([id]).filter_map(|id| tileset.picture(id));
    let offsets = pictures.map(|(_, source)| tileset.fit(source.size().as_vec2(), object.rect.size()).min().length());
    let swapped = if cell.sixths() == 0 { 0.0 } else { object.rect.size().length() };
    Some(object.bounds().grown(offsets.fold(0.0, f32::max) + swapped))
}

fn draw_picture(canvas: &mut Canvas, image: &Image, repeat: BVec2, layer: &Layer) {
    /// Reached only when a view is over 65,000 pixels of the world across.
    const MOST_COPIES: i32 = 512;
    let (view, size) = (canvas.visible_rect(), image.size());
    let first = IVec2::select(repeat, (view.min() / size).floor().as_ivec2(), IVec2::ZERO);
    let last = IVec2::select(repeat, (view.max() / size).floor().as_ivec2(), IVec2::ZERO);
    let last = last.min(first.saturating_add(IVec2::splat(MOST_COPIES)));
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            canvas.sprite(image, ivec2(x, y).as_vec2() * size).tint(layer.tint).blend(layer.blend);
        }
    }
}
