//! Small pictures, and ways to look at them.

use backbuffer_draw::{Argb, Image, Orientation};
use backbuffer_geom::{Vec2, vec2};
use fastrand::Rng;

pub const CLEAR: Argb = Argb(0);
pub const WHITE: Argb = Argb(0xffff_ffff);
pub const RED: Argb = Argb(0xffff_0000);
pub const GREEN: Argb = Argb(0xff00_ff00);
pub const BLUE: Argb = Argb(0xff00_00ff);

/// The colour that names texel `(x, y)` of a [`chart`].
pub fn texel(x: i32, y: i32) -> Argb {
    Argb::new(255, x as u8 * 8, y as u8 * 8, 99)
}

/// An image whose texels all differ.
pub fn chart(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| texel(x as i32, y as i32)).unwrap()
}

pub fn solid(width: u32, height: u32, color: Argb) -> Image {
    Image::from_fn(width, height, |_, _| color).unwrap()
}

pub fn pixels(image: &Image) -> impl Iterator<Item = (i32, i32, Argb)> {
    let bounds = image.bounds();
    (0..bounds.h).flat_map(move |y| (0..bounds.w).map(move |x| (x, y, image.pixel(x, y).unwrap())))
}

/// The rows as letters, with spaces between them.
pub fn sketch(image: &Image) -> String {
    let letters = [(CLEAR, '.'), (WHITE, '#'), (RED, 'r'), (GREEN, 'g'), (BLUE, 'b')];
    let letter = |color| letters.iter().find(|pair| pair.0 == color).map_or('?', |pair| pair.1);
    let rows: String =
        pixels(image).flat_map(|(x, _, color)| (x == 0).then_some(' ').into_iter().chain([letter(color)])).collect();
    rows.trim().into()
}

pub fn difference(a: Argb, b: Argb) -> u8 {
    a.0.to_be_bytes().into_iter().zip(b.0.to_be_bytes()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

pub fn point(rng: &mut Rng, low: f32, high: f32) -> Vec2 {
    vec2(between(rng, low, high), between(rng, low, high))
}

pub fn any_orientation(rng: &mut Rng) -> Orientation {
    Orientation { flip_x: rng.bool(), flip_y: rng.bool(), transpose: rng.bool() }
}
