//! Boxes and rays in three dimensions.

use crate::{Affine3, Vec3};
use fearless_simd::{Level, dispatch, f32x4, prelude::*};

/// A box whose sides lie along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The opposite corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box round nothing. Its union with another is that other.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The smallest box round those of `points` that are finite.
    pub fn round(points: impl IntoIterator<Item = Vec3>) -> Self {
        dispatch!(Level::baseline(), simd => Self::round_with(simd, points))
    }

    #[inline(always)]
    fn round_with<S: Simd>(simd: S, points: impl IntoIterator<Item = Vec3>) -> Self {
        let (mut min, mut max) = (f32x4::splat(simd, f32::INFINITY), f32x4::splat(simd, f32::NEG_INFINITY));
        for Vec3 { x, y, z } in points {
            let point = f32x4::load_array(simd, [x, y, z, 0.0]);
            if point.is_finite().all_true() {
                (min, max) = (min.min(point), max.max(point));
            }
        }
        // Processors differ on which of two zeros is less. Adding zero makes both the same.
        Self { min: Vec3::from_slice((min + 0.0).as_slice()), max: Vec3::from_slice((max + 0.0).as_slice()) }
    }

    /// Whether it holds no point.
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The smallest box round both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle, or the origin if it is empty.
    #[inline]
    pub fn center(self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.min / 2.0 + self.max / 2.0 }
    }

    /// Its length along each axis.
    #[inline]
    pub fn size(self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    /// Its corners. Bits 0, 1 and 2 of a corner's number are set where it has the greater x, y and z.
    pub fn corners(self) -> [Vec3; 8] {
        let ends = [self.min, self.max];
        std::array::from_fn(|number| Vec3::new(ends[number & 1].x, ends[number >> 1 & 1].y, ends[number >> 2].z))
    }

    /// The smallest box round this one once it is transformed.
    #[must_use]
    pub fn transformed(self, transform: Affine3) -> Self {
        if self.is_empty() { self } else { Self::round(self.corners().map(|at| transform.transform_point3(at))) }
    }
}

/// A half line. Distances along it count in lengths of its direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray3d {
    /// Where it starts.
    pub origin: Vec3,
    /// Where it goes.
    pub direction: Vec3,
}

impl Ray3d {
    /// The point at `distance`.
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The same ray in another space. Each point keeps its distance.
    #[must_use]
    pub fn transformed(self, transform: Affine3) -> Self {
        Self { origin: transform.transform_point3(self.origin), direction: transform.transform_vector3(self.direction) }
    }

    /// The distance to the plane through `point` that `normal` stands on.
    pub fn hit_plane(self, point: Vec3, normal: Vec3) -> Option<f32> {
        Some((point - self.origin).dot(normal) / self.direction.dot(normal)).filter(|at| at.is_finite() && *at >= 0.0)
    }

    /// The distance to a box, which is 0 from inside it.
    pub fn hit_bounds(self, bounds: Bounds) -> Option<f32> {
        let (mut enters, mut leaves) = (0.0f32, f32::INFINITY);
        for axis in 0..3 {
            let (low, high) = (bounds.min[axis] - self.origin[axis], bounds.max[axis] - self.origin[axis]);
            if self.direction[axis] != 0.0 {
                let (low, high) = (low / self.direction[axis], high / self.direction[axis]);
                (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        let is_sound = !bounds.is_empty() && self.origin.is_finite() && self.direction.is_finite();
        (is_sound && enters <= leaves).then_some(enters)
    }

    /// The distance to either side of a triangle.
    pub fn hit_triangle(self, corners: [Vec3; 3]) -> Option<f32> {
        let ([a, b, c], along) = (corners.map(|at| at.as_dvec3() - self.origin.as_dvec3()), self.direction.as_dvec3());
        // Neighbours get the same volume for a shared side, so no ray slips between them.
        let volumes = [b.cross(c), c.cross(a), a.cross(b)].map(|side| side.dot(along));
        let is_inside = volumes.iter().all(|&it| it >= 0.0) || volumes.iter().all(|&it| it <= 0.0);
        let distance = (a.dot(b.cross(c)) / volumes.iter().sum::<f64>()) as f32;
        (is_inside && distance.is_finite() && distance >= 0.0).then_some(distance)
    }
}
