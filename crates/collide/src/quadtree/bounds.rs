//! The boxes that the tree stores.

use backbuffer_geom::{Rect, Vec2};

/// Holds its `min` edges and not its `max` ones.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(super) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The edges of `rect` as they are, which may be reversed or NaN.
    #[inline(always)]
    pub fn raw(rect: Rect) -> Self {
        Self { min: rect.min(), max: rect.max() }
    }

    /// A side of no length becomes the shortest there is, so that points and lines can be found. NaN stays.
    #[inline(always)]
    pub fn of(rect: Rect) -> Self {
        let Self { mut min, mut max } = Self::raw(rect);
        if !(Self { min, max }).has_area() {
            std::hint::cold_path();
            let reversed = max.cmplt(min);
            (min, max) = (Vec2::select(reversed, max, min), Vec2::select(reversed, min, max));
            max = Vec2::select(min.cmpeq(max), min.map(f32::next_up), max);
        }
        Self { min, max }
    }

    #[inline(always)]
    pub fn has_area(self) -> bool {
        (self.min.x < self.max.x) & (self.min.y < self.max.y)
    }

    #[inline(always)]
    pub fn holds(self, other: Self) -> bool {
        let (Self { min, max }, inner) = (self, other);
        (min.x <= inner.min.x) & (min.y <= inner.min.y) & (inner.max.x <= max.x) & (inner.max.y <= max.y)
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Halved first, so that it cannot overflow.
    #[inline(always)]
    pub fn half_size(self) -> Vec2 {
        self.max * 0.5 - self.min * 0.5
    }

    #[inline(always)]
    pub fn center(self) -> Vec2 {
        self.max * 0.5 + self.min * 0.5
    }
}
