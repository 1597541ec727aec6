//! The tests that searches put to the sixteen lanes of a block.

use backbuffer_geom::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};

use super::block::{Block, load};
use super::bounds::Bounds;
use crate::{Ray, RayHit};

/// A box passes whenever one inside it does, and is no further. Rounding keeps that true, as it keeps order.
pub(super) trait Probe: Copy {
    /// The lanes that pass, and how far each is by some measure.
    fn test<S: Simd>(&self, simd: S, block: &Block) -> (mask32x16<S>, f32x16<S>);
}

impl Probe for Bounds {
    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, block: &Block) -> (mask32x16<S>, f32x16<S>) {
        (block.overlapping(simd, *self), f32x16::splat(simd, 0.0))
    }
}

/// Narrows another probe to some layers.
#[derive(Clone, Copy, Debug)]
pub(super) struct OnLayers<P>(pub P, pub Option<u32>);

impl<P: Probe> Probe for OnLayers<P> {
    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, block: &Block) -> (mask32x16<S>, f32x16<S>) {
        let (passed, distances) = self.0.test(simd, block);
        let Some(layers) = self.1 else { return (passed, distances) };
        (passed & block.on_layers(simd, layers), distances)
    }
}

/// `a` where it is greater, and `b` where it is not or is NaN. Processors' own maxima differ on NaN.
#[inline(always)]
fn greater<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    a.simd_gt(b).select(a, b)
}

/// Measures squared distances from a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Around {
    center: Vec2,
    /// What passes is at most this far.
    limit: f32,
}

impl Around {
    pub fn circle(center: Vec2, radius: f32) -> Self {
        let is_sound = center.is_finite() && radius > 0.0;
        Self { center, limit: if is_sound { (radius * radius).next_down() } else { -1.0 } }
    }

    pub fn everywhere(center: Vec2) -> Self {
        Self { center, limit: if center.is_finite() { f32::INFINITY } else { -1.0 } }
    }

    #[inline(always)]
    fn gap<S: Simd>(&self, simd: S, block: &Block, axis: usize) -> f32x16<S> {
        let center = f32x16::splat(simd, self.center[axis]);
        let outside = greater(load(simd, &block.min[axis]) - center, center - load(simd, &block.max[axis]));
        greater(outside, f32x16::splat(simd, 0.0))
    }
}

impl Probe for Around {
    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, block: &Block) -> (mask32x16<S>, f32x16<S>) {
        let (across, down) = (self.gap(simd, block, 0), self.gap(simd, block, 1));
        let (squared, in_use) = (across * across + down * down, load(simd, &block.min[0]).simd_lt(f32::INFINITY));
        (in_use & squared.simd_le(self.limit), squared)
    }
}

/// Measures distances along a ray.
#[derive(Clone, Copy, Debug)]
pub(super) struct Along {
    ray: Ray,
    inverse: Vec2,
    limit: f32,
}

impl Along {
    #[inline]
    pub fn new(ray: Ray) -> Self {
        // Adding zero turns -0 into 0, so that a ray along an edge is inside exactly if its points are.
        Self { ray, inverse: (ray.direction() + 0.0).recip(), limit: if ray.is_sound() { ray.length() } else { -1.0 } }
    }

    /// Where the ray enters and leaves each lane's span of one axis. NaN where it runs along that edge.
    #[inline(always)]
    fn crossings<S: Simd>(&self, simd: S, block: &Block, axis: usize) -> (f32x16<S>, f32x16<S>) {
        let (origin, inverse) = (self.ray.origin()[axis], self.inverse[axis]);
        let (min, max) = (&block.min[axis], &block.max[axis]);
        let (near, far) = if inverse > 0.0 { (min, max) } else { (max, min) };
        ((load(simd, near) - origin) * inverse, (load(simd, far) - origin) * inverse)
    }

    /// The hit on `bounds`, which passed at `distance`.
    #[inline]
    pub fn hit(&self, bounds: Bounds, distance: f32) -> RayHit {
        let near = Vec2::select(self.inverse.cmpgt(Vec2::ZERO), bounds.min, bounds.max);
        let entries = (near - self.ray.origin()) * self.inverse;
        let mut hit = RayHit { distance, point: self.ray.at(distance), normal: -self.ray.direction() };
        if let Some(axis) = [1, 0].into_iter().find(|&axis| entries[axis] == distance) {
            (hit.point[axis], hit.normal) = (near[axis], Vec2::AXES[axis] * -self.inverse[axis].signum() + 0.0);
        }
        hit
    }
}

impl Probe for Along {
    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, block: &Block) -> (mask32x16<S>, f32x16<S>) {
        let ((enter_x, leave_x), (enter_y, leave_y)) = (self.crossings(simd, block, 0), self.crossings(simd, block, 1));
        let enter = greater(enter_y, greater(enter_x, f32x16::splat(simd, 0.0)));
        let crosses = enter.simd_le(leave_x) & enter.simd_le(leave_y) & enter.simd_le(self.limit.min(f32::MAX));
        (crosses & leave_x.simd_gt(0.0) & leave_y.simd_gt(0.0), enter)
    }
}
