//! Things placed freely on a map: points, shapes and single tiles.

use backbuffer_geom::{Rect, Vec2, math, vec2};

use super::Properties;
use backbuffer_draw::Cell;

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
    Text(String),
    /// A tile stretched over the rectangle.
    Tile(Cell),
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
    /// The corners of its polygon or polyline, or else of its box, after rotation.
    pub fn corners(&self) -> Vec<Vec2> {
        let (sin, cos) = math::sin_cos(self.rotation);
        // Quarter turns must leave edges exactly upright, and π is not exact.
        let turn = vec2(cos, sin).map(|part| if part.abs() < 1e-6 { 0.0 } else { part });
        let placed = |corner: Vec2| self.position + turn.rotate(corner);
        match &self.shape {
            Shape::Polygon(corners) | Shape::Polyline(corners) => corners.iter().copied().map(placed).collect(),
            _ => self.rect.moved(-self.position).corners().map(placed).into(),
        }
    }

    /// The smallest upright rectangle that holds its corners.
    pub fn bounds(&self) -> Rect {
        let corners = self.corners();
        let extreme = |pick| corners.iter().copied().reduce(pick).unwrap_or(self.position);
        Rect::from_corners(extreme(Vec2::min as fn(Vec2, Vec2) -> Vec2), extreme(Vec2::max))
    }

    /// The middle of the bottom edge of its bounds, where a body that it stands for has its feet.
    pub fn feet(&self) -> Vec2 {
        let bounds = self.bounds();
        vec2(bounds.center().x, bounds.bottom())
    }
}
