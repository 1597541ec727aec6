//! Rectangles in 64-bit floats, which stay fine-grained far from the origin.

use backbuffer_geom::{DVec2, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    pub fn moved(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }
}

impl From<Rect> for Aabb {
    fn from(rect: Rect) -> Self {
        let corner = rect.min().as_dvec2();
        let opposite = corner + rect.size().as_dvec2();
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }
}
