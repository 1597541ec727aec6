//! Rectangles in 64-bit floats, which stay fine-grained far from the origin.

use backbuffer_geom::{DVec2, Rect, Vec2, dvec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: DVec2,
    pub max: DVec2,
}

impl Aabb {
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn point(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn around(points: &[DVec2]) -> Self {
        points.iter().fold(Self::EMPTY, |all, &point| all.union(Self::point(point)))
    }

    #[inline]
    pub fn moved(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// All that it passes over in moving by `motion`.
    #[inline]
    pub fn swept(self, motion: DVec2) -> Self {
        self.union(self.moved(motion))
    }

    /// Whether they overlap or share an edge.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub fn holds(self, inner: Self) -> bool {
        self.min.cmple(inner.min).all() && inner.max.cmple(self.max).all()
    }

    /// Clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    /// A finite rectangle that holds this with room to spare, however its edges round.
    pub fn rounded_out(self) -> Rect {
        let most = DVec2::splat(f64::from(f32::MAX) / 4.0);
        let (min, max) = (self.min.max(-most).min(most), self.max.max(-most).min(most));
        let spare = min.abs().max(max.abs()) * f64::from(4.0 * f32::EPSILON);
        Rect::new((min - spare).as_vec2() - Vec2::splat(1e-6), (max - min + 2.0 * spare).as_vec2() + 2e-6)
    }
}

impl From<Rect> for Aabb {
    fn from(rect: Rect) -> Self {
        let corner = rect.min().as_dvec2();
        let opposite = corner + rect.size().as_dvec2();
        if opposite.is_finite() { Self { min: corner.min(opposite), max: corner.max(opposite) } } else { Self::EMPTY }
    }
}
