//! Three dimensions. Expected values come from geometry and the textbook formulas, and never from a stage's code.

mod card_memory;
mod light;
mod meshes;
pub mod random;
mod textures;
mod transforms;
mod visibility;

use crate::*;
use std::f32::consts::FRAC_PI_2;

/// In a picture of 32x32, both cameras see the plane z = 0 at one pixel to a unit, with the origin in the middle.
const PERSPECTIVE: Camera3d = Camera3d::new(vec3(0.0, 0.0, 16.0), Vec3::ZERO).perspective(FRAC_PI_2).range(1.0, 100.0);
const FLAT: Camera3d = PERSPECTIVE.orthographic(32.0);

type Curve<T = f32> = fn(T) -> f32;
type Points<'a> = &'a [(f32, f32)];

impl Subject {
    /// A space on a transparent picture of 32x32.
    fn see(&mut self, camera: Camera3d, draws: impl FnOnce(&mut Space)) -> Image {
        self.draw(32, 32, |canvas| canvas.in_3d(&camera, draws))
    }
}

/// An upright rectangle that faces +z, and shows a whole texture.
fn panel(half_width: f32, half_height: f32) -> Mesh {
    let corner = |(u, v): (f32, f32)| {
        Vertex::at(vec3((u * 2.0 - 1.0) * half_width, (1.0 - v * 2.0) * half_height, 0.0)).normal(Vec3::Z).uv(u, v)
    };
    Mesh::new(Topology::TriangleStrip, [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)].map(corner)).unwrap()
}

/// A panel that fills the picture.
fn wall() -> Mesh {
    panel(16.0, 16.0)
}

fn vertices(points: Points) -> Vec<Vertex> {
    points.iter().map(|&(x, y)| Vertex::at(vec3(x, y, 0.0))).collect()
}

fn gray(level: f32) -> Argb {
    opaque(Vec3::splat(level))
}

fn opaque(color: Vec3) -> Argb {
    let [r, g, b] = color.to_array().map(|channel| (channel.clamp(0.0, 1.0) * 255.0).round() as u8);
    Argb::new(255, r, g, b)
}

fn white_if(is_covered: bool) -> Argb {
    if is_covered { WHITE } else { CLEAR }
}

/// Whether a point is in the upright rectangle round `middle`.
fn within(at: Vec2, middle: Vec2, half_size: Vec2) -> bool {
    (at - middle).abs().cmplt(half_size).all()
}

/// Checks each pixel for which `expected` has a colour. That gets the pixel's centre, right and up from the middle.
#[track_caller]
fn assert_picture<C: Into<Option<Argb>>>(picture: &Image, levels: u8, expected: impl Fn(Vec2) -> C) {
    let mut checked = 0;
    for (x, y, actual) in pixels(picture) {
        let at = (ivec2(x, y).as_vec2() + 0.5 - picture.size() / 2.0) * vec2(1.0, -1.0);
        if let Some(expected) = expected(at).into() {
            let rows = || sketch(picture).replace(' ', "\n");
            assert!(difference(actual, expected) <= levels, "{at} is {actual:?}, not {expected:?}\n{}", rows());
            checked += 1;
        }
    }
    assert!(checked * 4 >= picture.width() * picture.height(), "only {checked} pixels are checked");
}

/// Checks that white covers where `margin` is positive and nowhere else, but for pixels within `doubt` of the outline.
#[track_caller]
fn assert_outline(picture: &Image, doubt: f32, margin: impl Fn(Vec2) -> f32) {
    assert_picture(picture, 0, |at| (margin(at).abs() > doubt).then(|| white_if(margin(at) > 0.0)));
}

fn count(picture: &Image, color: Argb) -> usize {
    pixels(picture).filter(|pixel| pixel.2 == color).count()
}
