//! The canvas and the reference device, against pixels worked out by other means.

mod behaviours;
mod canvas;
mod colors;
mod grids;
mod images;
mod layer_modes;
mod shapes;
mod sprites;
mod tiles;

use backbuffer_draw::{Argb, Canvas, Device, DrawList, Image, Orientation, ReferenceDevice};
use backbuffer_geom::{Moment, Vec2, vec2};
use fastrand::Rng;

const CLEAR: Argb = Argb(0);
const WHITE: Argb = Argb(0xffff_ffff);
const RED: Argb = Argb(0xffff_0000);
const GREEN: Argb = Argb(0xff00_ff00);
const BLUE: Argb = Argb(0xff00_00ff);

fn draw_at(moment: Moment, width: u32, height: u32, draws: impl FnOnce(&mut Canvas)) -> Image {
    let (frame, mut list) = (Image::new(width, height).unwrap(), DrawList::new());
    list.record(&frame, moment, draws);
    ReferenceDevice.render(&list);
    frame
}

fn draw(width: u32, height: u32, draws: impl FnOnce(&mut Canvas)) -> Image {
    draw_at(Moment::default(), width, height, draws)
}

/// The colour that names texel `(x, y)` of a [`chart`].
fn texel(x: i32, y: i32) -> Argb {
    Argb::new(255, x as u8 * 8, y as u8 * 8, 99)
}

/// An image whose texels all differ.
fn chart(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| texel(x as i32, y as i32)).unwrap()
}

fn solid(width: u32, height: u32, color: Argb) -> Image {
    Image::from_fn(width, height, |_, _| color).unwrap()
}

fn pixels(image: &Image) -> impl Iterator<Item = (i32, i32, Argb)> {
    let bounds = image.bounds();
    (0..bounds.h).flat_map(move |y| (0..bounds.w).map(move |x| (x, y, image.pixel(x, y).unwrap())))
}

/// The rows as letters, with spaces between them.
fn sketch(image: &Image) -> String {
    let letters = [(CLEAR, '.'), (WHITE, '#'), (RED, 'r'), (GREEN, 'g'), (BLUE, 'b')];
    let letter = |color| letters.iter().find(|pair| pair.0 == color).map_or('?', |pair| pair.1);
    let rows: String =
        pixels(image).flat_map(|(x, _, color)| (x == 0).then_some(' ').into_iter().chain([letter(color)])).collect();
    rows.trim().into()
}

fn difference(a: Argb, b: Argb) -> u8 {
    a.0.to_be_bytes().into_iter().zip(b.0.to_be_bytes()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

fn point(rng: &mut Rng, low: f32, high: f32) -> Vec2 {
    vec2(between(rng, low, high), between(rng, low, high))
}

fn any_orientation(rng: &mut Rng) -> Orientation {
    Orientation { flip_x: rng.bool(), flip_y: rng.bool(), transpose: rng.bool() }
}
