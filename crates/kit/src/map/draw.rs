//! Drawing a map, or some of its layers.

use std::ops::Range;

use backbuffer_assets::map::{Content, Layer, MapData, Object, Shape};
use backbuffer_draw::{Canvas, Color, Image};
use backbuffer_geom::glam::BVec2;
use backbuffer_geom::math::snap;
use backbuffer_geom::{IVec2, Rect, UVec2, Vec2, ivec2};

use super::{LayerId, Map};

/// Gives a [`Canvas`] its `map` method.
pub trait DrawMap {
    /// Draws a map's background colour and its visible layers, with parallax. Only the tiles in view cost anything.
    fn map<'a>(&'a mut self, map: &'a Map) -> MapDraw<'a>;
}

impl DrawMap for Canvas {
    fn map<'a>(&'a mut self, map: &'a Map) -> MapDraw<'a> {
        MapDraw { canvas: self, map, layers: 0..map.data.layers.len(), background: true, parallax: true }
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
        let layers = &map.data.layers;
        for index in self.layers.clone() {
            let layer = &layers[index];
            if std::iter::successors(Some(layer), |inner| layers.get(inner.group?)).all(|layer| layer.visible) {
                draw_layer(canvas, map, index, parallax.as_ref().map_or(Vec2::ZERO, |parallax| parallax.shift(layer)));
            }
        }
    }
}

struct Parallax {
    /// How far the middle of the viewport is from the map's parallax origin.
    scrolled: Vec2,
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
        Self { scrolled: middle - map.data.parallax_origin, step: canvas.is_pixel_art().then_some(pixel) }
    }

    fn shift(&self, layer: &Layer) -> Vec2 {
        let shift = self.scrolled * (1.0 - layer.parallax);
        self.step.map_or(shift, |step| (shift / step).map(|pixels| snap(pixels.into()) as f32) * step)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Prepared {
    Nothing,
    /// The visible tile objects in drawing order: the index of each, and a box that holds its picture.
    Objects(Vec<(usize, Rect)>),
    Picture(Image),
}

impl Prepared {
    pub fn new(data: &MapData, layer: &Layer) -> Self {
        match &layer.content {
            Content::Objects { objects, top_down } => {
                let mut order: Vec<_> =
                    (0..objects.len()).filter_map(|i| Some((i, reach(data, &objects[i])?))).collect();
                if *top_down {
                    order.sort_by(|a, b| objects[a.0].position.y.total_cmp(&objects[b.0].position.y));
                }
                Self::Objects(order)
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
    let texel = |x: u32, y: u32| image.pixel((x % size.x) as i32, (y % size.y) as i32).unwrap_or_default();
    (wide != size).then(|| Image::from_fn(wide.x, wide.y, texel).ok()).flatten().unwrap_or_else(|| image.clone())
}

fn draw_layer(canvas: &mut Canvas, map: &Map, index: usize, shift: Vec2) {
    let layer = &map.data.layers[index];
    canvas.push();
    match (&layer.content, &map.prepared[index]) {
        (Content::Tiles(blocks), _) => {
            for block in blocks {
                canvas.push();
                // Apart from the shift, so that far from the origin the sum is still exact.
                canvas.translate(block.area().min().as_vec2() * map.cell_size());
                canvas.tiles(block.cells()).at(layer.offset + shift).tint(layer.tint);
                canvas.pop();
            }
        }
        (Content::Objects { objects, .. }, Prepared::Objects(order)) => {
            canvas.translate(shift);
            let view = canvas.visible_rect();
            let (low, high) = (view.min(), view.max());
            for &(index, _) in
                order.iter().filter(|(_, reach)| (reach.min().cmplt(high) & reach.max().cmpgt(low)).all())
            {
                draw_object(canvas, &map.data, &objects[index], layer.tint);
            }
        }
        (Content::Picture { repeat, .. }, Prepared::Picture(image)) => {
            canvas.translate(layer.offset + shift);
            draw_picture(canvas, image, *repeat, layer.tint);
        }
        _ => {}
    }
    canvas.pop();
}

fn draw_object(canvas: &mut Canvas, data: &MapData, object: &Object, tint: Color) {
    let Shape::Tile(cell) = object.shape else { return };
    let millis = (canvas.moment().seconds() * 1000.0).round() as u64;
    let (Some((tileset, _)), Some(art)) = (data.tileset_of(cell.tile()), data.tiles.art(cell, millis)) else { return };
    let natural = art.region.source.size().as_vec2();
    let place = tileset.fit(natural, object.rect.size());
    let size: Vec2 = cell.orientation().size(place.w, place.h).into();
    // A transposed box keeps its bottom left corner, as in a tile layer, and the picture keeps to its middle.
    let swap = if cell.orientation().transpose { (object.rect.h - object.rect.w) / 2.0 } else { 0.0 };
    let corner = object.rect.min() - object.position + place.center() + swap - size / 2.0;
    let scale = size / Vec2::from(cell.orientation().size(natural.x, natural.y));
    let sprite = canvas.sprite(&art.region, object.position).pivot(-corner / scale).scale_xy(scale.x, scale.y);
    sprite.rotation(object.rotation).orientation(cell.orientation()).tint(tint.with_alpha(tint.a * object.opacity));
}

/// A box that holds every frame of the object's picture, if it shows one.
fn reach(data: &MapData, object: &Object) -> Option<Rect> {
    let (Shape::Tile(cell), true) = (&object.shape, object.visible) else { return None };
    let (tileset, id) = data.tileset_of(cell.tile())?;
    let frames = tileset.tiles.get(&id).into_iter().flat_map(|tile| &tile.animation).map(|frame| frame.id);
    let pictures = frames.chain([id]).filter_map(|id| tileset.picture(id));
    let offsets = pictures.map(|(_, source)| tileset.fit(source.size().as_vec2(), object.rect.size()).min().length());
    let swapped = if cell.orientation().transpose { (object.rect.w - object.rect.h).abs() } else { 0.0 };
    Some(object.bounds().grown(offsets.fold(0.0, f32::max) + swapped))
}

fn draw_picture(canvas: &mut Canvas, image: &Image, repeat: BVec2, tint: Color) {
    /// Reached only when a view is over 65,000 pixels of the world across.
    const MOST_COPIES: i32 = 512;
    let (view, size) = (canvas.visible_rect(), image.size());
    let first = IVec2::select(repeat, (view.min() / size).floor().as_ivec2(), IVec2::ZERO);
    let last = IVec2::select(repeat, (view.max() / size).floor().as_ivec2(), IVec2::ZERO);
    let last = last.min(first.saturating_add(IVec2::splat(MOST_COPIES)));
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            canvas.sprite(image, ivec2(x, y).as_vec2() * size).tint(tint);
        }
    }
}
