//! Rays, and where they hit.

use backbuffer_geom::Vec2;

/// A straight line from a point, as for a laser or a line of sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vec2,
    direction: Vec2,
    length: f32,
}

impl Ray {
    /// A ray that reaches `length` pixels, which may be infinite. `direction` may have any length.
    ///
    /// One with no direction, a negative length or a NaN hits nothing.
    #[inline]
    pub fn new(origin: Vec2, direction: Vec2, length: f32) -> Self {
        Self { origin, direction: direction.as_dvec2().normalize_or_zero().as_vec2(), length }
    }

    /// The ray from one point to another.
    #[inline]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self::new(from, to - from, from.distance(to))
    }

    /// Where it starts.
    #[inline]
    pub fn origin(self) -> Vec2 {
        self.origin
    }

    /// The way it points, one pixel long.
    #[inline]
    pub fn direction(self) -> Vec2 {
        self.direction
    }

    /// How far it reaches.
    #[inline]
    pub fn length(self) -> f32 {
        self.length
    }

    /// The point at `distance` along it.
    #[inline]
    pub fn at(self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// Whether it can hit anything.
    #[inline]
    pub(crate) fn is_sound(self) -> bool {
        self.origin.is_finite() && self.direction != Vec2::ZERO && self.length >= 0.0
    }
}

/// Where a [`Ray`] enters something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// Pixels from the ray's origin. It is 0 for a ray that starts inside.
    pub distance: f32,
    /// The place.
    pub point: Vec2,
    /// The way that the surface faces there, one pixel long. From inside, it is against the ray.
    pub normal: Vec2,
}
