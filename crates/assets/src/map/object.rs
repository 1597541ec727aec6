//! Things placed freely on a map: points, shapes and single tiles.

use std::f32::consts::TAU;

use backbuffer_draw::{Cell, Color};
use backbuffer_geom::{Affine2, Mat2, Rect, Vec2, math, vec2};

use super::Properties;

/// The form of an [`Object`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// All of [`Object::rect`].
    #[default]
    Rectangle,
    /// The ellipse that fills the rectangle.
    Ellipse,
    /// The rectangle with round ends.
    Capsule,
    /// Only [`Object::position`].
    Point,
    /// A closed outline. Its corners are relative to the position, before rotation.
    Polygon(Vec<Vec2>),
    /// An open line. Its corners are relative to the position, before rotation.
    Polyline(Vec<Vec2>),
    /// Words in the rectangle.
    Text(Box<Text>),
    /// A tile stretched over the rectangle.
    Tile(Cell),
}

/// The words of a text object, and how the editor sets them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The words. `\n` starts a new line.
    pub words: String,
    /// The name of the font's family.
    pub font: String,
    /// The height of the font, in pixels.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// The point of the rectangle to which it keeps, from (0, 0) at the top left to (1, 1).
    pub anchor: Vec2,
    /// Whether lines break at the rectangle's side.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it has a line beneath it.
    pub underline: bool,
    /// Whether it has a line through it.
    pub strikeout: bool,
}

/// A thing on an object layer, in world pixels, with its template, its tile and its layers' offsets applied.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The number that the editor gave it. Files from before Tiled 0.11 have 0.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which some versions of Tiled call its type.
    pub class: String,
    /// The point that the editor shows as its position, about which it turns.
    pub position: Vec2,
    /// Its box before rotation. That of a point, a polygon or a polyline is empty.
    pub rect: Rect,
    /// Slants its box about its position, before rotation. An isometric map's rectangles are diamonds, for one.
    pub slant: Mat2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether the editor shows it.
    pub visible: bool,
    /// Its form.
    pub shape: Shape,
    /// Its own properties, then its template's, then its tile's.
    pub properties: Properties,
}

impl Object {
    /// The corners of its polygon or polyline, or else of its box, after slant and rotation.
    pub fn corners(&self) -> Vec<Vec2> {
        self.with_corners(|corners, to_world| corners.iter().map(|&corner| to_world.transform_point2(corner)).collect())
    }

    /// `take` gets its corners before slant and rotation, and [`Self::to_world`].
    fn with_corners<T>(&self, take: impl FnOnce(&[Vec2], Affine2) -> T) -> T {
        match &self.shape {
            Shape::Polygon(corners) | Shape::Polyline(corners) => take(corners, self.to_world()),
            _ => take(&self.rect.moved(-self.position).corners(), self.to_world()),
        }
    }

    /// Points along its edge, in the world: its [corners](Self::corners), with curves as short lines.
    ///
    /// The last joins the first, except in a polyline. A point has only its position.
    pub fn outline(&self) -> Vec<Vec2> {
        const SIDES: usize = 32;
        let half = self.rect.size().abs() / 2.0;
        let radius = match self.shape {
            Shape::Polygon(_) | Shape::Polyline(_) => return self.corners(),
            // Before Tiled had points, a rectangle with no size stood for one.
            _ if half == Vec2::ZERO => return vec![self.position],
            Shape::Ellipse => half,
            Shape::Capsule => Vec2::splat(half.min_element()),
            _ => return self.corners(),
        };
        let (to_world, center) = (self.to_world(), self.rect.center() - self.position);
        let sides = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];
        let arc = |(quarter, side): (usize, Vec2)| {
            (quarter * SIDES / 4..=(quarter + 1) * SIDES / 4).map(move |step| {
                let (sin, cos) = math::sin_cos(TAU * step as f32 / SIDES as f32);
                to_world.transform_point2(center + side * (half - radius) + vec2(cos, sin) * radius)
            })
        };
        sides.into_iter().enumerate().flat_map(arc).collect()
    }

    /// From coordinates that are relative to its position to the world: its slant, then its rotation.
    pub fn to_world(&self) -> Affine2 {
        let (sin, cos) = math::sin_cos(self.rotation);
        // Quarter turns must leave edges exactly upright, and π is not exact.
        let turn = vec2(cos, sin).map(|part| if part.abs() < 1e-6 { 0.0 } else { part });
        Affine2::from_mat2_translation(Mat2::from_cols(turn, turn.perp()) * self.slant, self.position)
    }

    /// This object under any transform, which takes in its rotation. A box that stays upright gets no slant.
    #[must_use]
    pub fn transformed(&self, transform: Affine2) -> Self {
        let Affine2 { matrix2, translation: position } = transform * self.to_world();
        let mut object =
            Self { position, rotation: 0.0, rect: self.rect.moved(position - self.position), ..self.clone() };
        object.set_slant(matrix2);
        object
    }

    /// Slants it about its position, by changing its corners or its box where that is enough.
    pub(crate) fn set_slant(&mut self, slant: Mat2) {
        self.slant = Mat2::IDENTITY;
        if let Shape::Polygon(corners) | Shape::Polyline(corners) = &mut self.shape {
            corners.iter_mut().for_each(|corner| *corner = slant * *corner);
        } else if [slant.x_axis, slant.y_axis].iter().all(|axis| axis.x == 0.0 || axis.y == 0.0) {
            let moved = |corner: Vec2| self.position + slant * (corner - self.position);
            self.rect = Rect::from_corners(moved(self.rect.min()), moved(self.rect.max()));
        } else {
            self.slant = slant;
        }
    }

    /// The smallest upright rectangle that holds its corners.
    pub fn bounds(&self) -> Rect {
        let (min, max) = self.with_corners(|corners, to_world| {
            let corners =
                corners.iter().map(|&corner| to_world.transform_point2(corner)).map(|corner| (corner, corner));
            corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((self.position, self.position))
        });
        Rect::from_corners(min, max)
    }

    /// The middle of the bottom edge of its bounds, where a body that it stands for has its feet.
    pub fn feet(&self) -> Vec2 {
        let bounds = self.bounds();
        vec2(bounds.center().x, bounds.bottom())
    }
}
