//! The motion that is left to a body among the surfaces that it is pressed against.

use backbuffer_geom::{DVec2, dvec2, math};

use super::probe::Surface;

/// A narrow wedge that would spit a body out this many times faster than it closes crushes it instead.
const MOST_SQUEEZE: f64 = 4.0;

/// How a body treats what it meets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gait {
    pub is_top_down: bool,
    /// How far a normal must point up to be ground.
    least_up: f64,
    /// The rise of the steepest ground in one pixel across.
    pub steepest: f64,
    pub step_height: f64,
    pub corner_correction: f64,
}

impl Gait {
    /// A little over 45 degrees, which a slope that is drawn by eye may be.
    pub const DEFAULT: Self =
        Self { is_top_down: false, least_up: 0.694_658, steepest: 1.035_531, step_height: 1.0, corner_correction: 0.0 };

    pub fn set_max_slope(&mut self, degrees: f32) {
        // The margin lets in a slope of just the limit, however its points were rounded.
        let angle = (degrees.clamp(0.0, 85.0) + 0.01).to_radians();
        self.least_up = f64::from(math::cos(angle)).min(1.0);
        self.steepest = f64::from(math::sin(angle)) / self.least_up;
    }

    /// Whether a surface is level enough to stand on, whatever the mode.
    #[inline]
    pub fn is_level(&self, normal: DVec2) -> bool {
        -normal.y >= self.least_up
    }

    #[inline]
    pub fn is_ground(&self, normal: DVec2) -> bool {
        !self.is_top_down && self.is_level(normal)
    }

    /// What is left of a body's own velocity once it has hit a surface.
    pub fn blocked(&self, velocity: DVec2, normal: DVec2) -> DVec2 {
        if self.is_top_down {
            velocity - normal * velocity.dot(normal).min(0.0)
        } else if self.is_level(normal) {
            dvec2(velocity.x, velocity.y.min(0.0))
        } else if self.is_level(-normal) {
            dvec2(velocity.x, velocity.y.max(0.0))
        } else {
            dvec2(if velocity.x * normal.x < 0.0 { 0.0 } else { velocity.x }, velocity.y)
        }
    }

    /// `motion` turned to run along one surface.
    fn along(&self, motion: DVec2, surface: &Surface) -> DVec2 {
        let (normal, mut relative) = (surface.normal, motion - surface.near.motion);
        if self.is_ground(normal) || self.is_ground(-normal) {
            // Only the height gives, so gravity or a jump moves nothing sideways and a slope costs no speed.
            return dvec2(motion.x, surface.near.motion.y + rise(relative.x, normal));
        }
        if !self.is_top_down && normal.y != 0.0 {
            // Running at a steep slope does not climb it.
            relative = self.blocked(relative, normal);
        }
        surface.near.motion + relative - normal * relative.dot(normal).min(0.0)
    }

    /// The motion nearest to `wanted` that enters none of `surfaces`, and whether two of them fix it. None if they crush.
    #[inline]
    pub fn deflect(&self, wanted: DVec2, surfaces: &[Surface]) -> Option<(DVec2, bool)> {
        let size = |motion: DVec2| motion.abs().max_element();
        let speed = surfaces.iter().fold(size(wanted), |most, it| most.max(size(it.near.motion)));
        let clears = |motion: DVec2, it: &Surface| (motion - it.near.motion).dot(it.normal) >= -speed * 1e-12;
        let is_free = |motion: &DVec2| surfaces.iter().all(|it| clears(*motion, it));
        if is_free(&wanted) {
            return Some((wanted, false));
        }
        let mut turned = surfaces.iter().rev().filter(|it| !clears(wanted, it)).map(|it| self.along(wanted, it));
        if let Some(motion) = turned.find(is_free) {
            return Some((motion, false));
        }
        let pairs = surfaces.iter().enumerate().flat_map(|(at, a)| surfaces[..at].iter().map(move |b| (a, b)));
        let corners = pairs.map(|(a, b)| {
            let speeds = (a.near.motion.dot(a.normal), b.near.motion.dot(b.normal));
            (a.normal * speeds.1 - b.normal * speeds.0).perp() / a.normal.perp_dot(b.normal)
        });
        let possible = corners.chain([DVec2::ZERO]).filter(|&it| size(it) <= MOST_SQUEEZE * speed).filter(is_free);
        let nearest = possible.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)));
        nearest.map(|motion| (motion, true))
    }
}

/// The change of y that goes with a change of x along the ground or a ceiling.
#[inline]
pub(super) fn rise(across: f64, normal: DVec2) -> f64 {
    if normal.x == 0.0 { 0.0 } else { -across * normal.x / normal.y }
}
