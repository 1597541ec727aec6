//! The shapes of solids, for a debugging view.

use backbuffer_geom::{Rect, Vec2};

use super::{Kind, Near, Solids, Stamp};

/// A convex part of a [`Piece`](crate::Piece), where it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Its corners, in order. A line has two.
    pub points: Vec<Vec2>,
    /// Whether it stops only what comes from above.
    pub is_one_way: bool,
    /// Whether it stops nothing.
    pub is_sensor: bool,
}

impl Solids {
    /// The convex parts of all pieces and tiles whose boxes meet `area`. An area that is not finite has none.
    pub fn outlines_in(&self, area: Rect) -> Vec<Outline> {
        if !(area.min().is_finite() && area.max().is_finite()) {
            return Vec::new();
        }
        let outline = |near: &Near| Outline {
            points: near.part.hull.points.iter().map(|&point| (point + near.offset(1.0)).as_vec2()).collect(),
            is_one_way: near.part.kind == Kind::OneWay,
            is_sensor: near.part.kind == Kind::Sensor,
        };
        self.read(Stamp::LATEST).nearby().around(area.into()).map(outline).collect()
    }
}
