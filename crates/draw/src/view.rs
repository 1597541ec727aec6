//! What a camera tells the canvas.

use backbuffer_geom::math::{sin_cos, snap};
use backbuffer_geom::{DAffine2, DVec2, Moment, Vec2, dvec2};

/// The part of the world that a viewport shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The point of the world at the middle of the viewport.
    pub center: DVec2,
    /// Pixels to one unit of the world.
    pub zoom: f32,
    /// How far the camera is turned clockwise, in radians. The world seems to turn the other way.
    pub rotation: f32,
}

impl View {
    /// The transform from the world to a viewport of `size` pixels.
    /// With `pixel_art`, the world's origin lands on a whole pixel.
    pub fn to_screen(self, size: Vec2, pixel_art: bool) -> DAffine2 {
        let mut transform = rotation(-self.rotation) * DAffine2::from_scale(DVec2::splat(self.zoom.into()));
        let (center, half) = (transform.transform_vector2(self.center), size.as_dvec2() / 2.0);
        transform.translation = if pixel_art { snap_point(half) - snap_point(center) } else { half - center };
        transform
    }
}

/// A camera of any kind.
pub trait Viewpoint {
    /// What a viewport of `size` pixels shows at `moment`.
    fn view(&self, size: Vec2, moment: Moment) -> View;
}

impl Viewpoint for View {
    fn view(&self, _: Vec2, _: Moment) -> View {
        *self
    }
}

/// The nearest whole pixel. A point that no pixel is near, or that is not a number, stays as it is.
#[inline]
pub(crate) fn snap_point(point: DVec2) -> DVec2 {
    let near = |x: f64| if x.abs() < 1e9 { snap(x).into() } else { x };
    dvec2(near(point.x), near(point.y))
}

/// A clockwise turn. Quarter turns come out exact, though `f32` cannot hold their angles.
#[inline]
pub(crate) fn rotation(angle: f32) -> DAffine2 {
    const NOISE: f32 = 1e-6;
    let (sin, cos) = match sin_cos(angle) {
        (sin, cos) if sin.abs() < NOISE => (0.0, cos.signum()),
        (sin, cos) if cos.abs() < NOISE => (sin.signum(), 0.0),
        turn => turn,
    };
    let (sin, cos) = (f64::from(sin), f64::from(cos));
    DAffine2::from_cols(dvec2(cos, sin), dvec2(-sin, cos), DVec2::ZERO)
}
