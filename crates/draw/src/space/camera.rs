//! Where a space is seen from.

use backbuffer_geom::glam::{DMat3, DMat4, DVec3, DVec4};
use backbuffer_geom::math::sin_cos;
use backbuffer_geom::{Affine3, DAffine3, Lerp, Mat4, Moment, Ray3d, Smooth, Vec2, Vec3};

/// Which way z points when x is to the right and y is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handedness {
    /// Towards the viewer, as in glTF and OpenGL.
    #[default]
    Right,
    /// Away from the viewer, as in Direct3D.
    Left,
}

/// How much a camera sees from the bottom of the viewport to its top. The width follows from the viewport's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things look smaller.
    Perspective {
        /// The angle, in radians.
        fov: f32,
    },
    /// Things look the same size at any distance.
    Orthographic {
        /// The length, in units of the world.
        height: f32,
    },
}

/// A camera in three dimensions. One that makes no sense, such as a perspective with no near distance, shows nothing.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*;
/// let camera = Camera3d::new(vec3(0.0, 0.0, 5.0), Vec3::ZERO).range(0.5, 100.0);
/// assert_eq!(camera.to_screen(Vec3::ZERO, vec2(640.0, 360.0)), Some(vec2(320.0, 180.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera3d {
    /// The eye.
    pub position: Vec3,
    /// A point that it sees at the middle of the viewport.
    pub target: Vec3,
    /// A direction that it sees as pointing up.
    pub up: Vec3,
    /// Its lens.
    pub projection: Projection,
    /// Anything less far ahead than this is cut away.
    pub near: f32,
    /// Anything further ahead than this is cut away. In perspective it may be infinite.
    pub far: f32,
    /// That of the world.
    pub handedness: Handedness,
}

impl Default for Camera3d {
    fn default() -> Self {
        Self::new(Vec3::new(0.0, 0.0, 5.0), Vec3::ZERO)
    }
}

impl Camera3d {
    /// A right-handed camera with y up, which sees 60 degrees in perspective, from 0.1 to 1,000.
    pub const fn new(position: Vec3, target: Vec3) -> Self {
        let projection = Projection::Perspective { fov: std::f32::consts::FRAC_PI_3 };
        Self { position, target, up: Vec3::Y, projection, near: 0.1, far: 1000.0, handedness: Handedness::Right }
    }

    /// In perspective, seeing this many radians from bottom to top.
    #[must_use]
    pub const fn perspective(self, fov: f32) -> Self {
        Self { projection: Projection::Perspective { fov }, ..self }
    }

    /// With no perspective, seeing this many units from bottom to top.
    #[must_use]
    pub const fn orthographic(self, height: f32) -> Self {
        Self { projection: Projection::Orthographic { height }, ..self }
    }

    /// Seeing only what is between these distances.
    #[must_use]
    pub const fn range(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// For a left-handed world.
    #[must_use]
    pub const fn left_handed(self) -> Self {
        Self { handedness: Handedness::Left, ..self }
    }

    /// The directions of the world that it sees as right, up and ahead.
    pub fn axes(&self) -> [Vec3; 3] {
        self.precise_axes().map(|axis| axis.as_vec3())
    }

    /// From the world to view space, where the eye is at the origin, x is to the right and y is up.
    pub fn view_matrix(&self) -> Affine3 {
        (DAffine3::from_scale(self.flip()) * self.world_to_eye()).as_affine3()
    }

    /// From view space to clip space, for a viewport of this size. What shows has x and y within ±w, and z from 0 to w.
    pub fn projection_matrix(&self, size: Vec2) -> Mat4 {
        let [x, y, nearness, w] = self.lens(size);
        let half = size.as_dvec2() / 2.0;
        let rows = DMat4::from_cols(x / half.x, y / -half.y, w - nearness, w);
        (rows.transpose() * DMat4::from_scale(self.flip())).as_mat4()
    }

    /// The ray of all that is seen at `point` of a viewport of this size. It starts on the near plane, and its
    /// direction has length 1.
    pub fn ray(&self, point: Vec2, size: Vec2) -> Ray3d {
        let ([right, up, ahead], zoom) = (self.precise_axes(), self.lens(size)[0].x);
        let offset = (point.as_dvec2() - size.as_dvec2() / 2.0) / zoom;
        let aside = right * offset.x - up * offset.y;
        let (start, direction) = if self.is_perspective() { (DVec3::ZERO, ahead + aside) } else { (aside, ahead) };
        let origin = self.position.as_dvec3() + start + direction * f64::from(self.near);
        Ray3d { origin: origin.as_vec3(), direction: direction.normalize().as_vec3() }
    }

    /// Where a point of the world is seen in a viewport of this size, unless it is before the near plane or past the far.
    pub fn to_screen(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let in_eye = self.world_to_eye().transform_point3(point.as_dvec3()).extend(1.0);
        let [x, y, nearness, w] = self.lens(size).map(|row| row.dot(in_eye));
        (0.0 <= nearness && nearness <= w).then(|| Vec2::new((x / w) as f32, (y / w) as f32) + size / 2.0)
    }

    pub(crate) fn is_perspective(&self) -> bool {
        matches!(self.projection, Projection::Perspective { .. })
    }

    pub(crate) fn makes_sense(&self) -> bool {
        let has_lens = match self.projection {
            Projection::Perspective { fov } => 0.0 < fov && fov < std::f32::consts::PI && self.near > 0.0,
            Projection::Orthographic { height } => height > 0.0 && height.is_finite() && self.far.is_finite(),
        };
        has_lens
            && self.near < self.far
            && self.near.is_finite()
            && self.position.is_finite()
            && self.target.is_finite()
    }

    /// Eye space is view space with z ahead, whatever the handedness.
    pub(crate) fn world_to_eye(&self) -> DAffine3 {
        let [right, up, ahead] = self.precise_axes();
        let turn = DMat3::from_cols(right, up, ahead).transpose();
        DAffine3::from_mat3_translation(turn, turn * -self.position.as_dvec3())
    }

    /// The rows that take eye space to pixels right and down from the middle, nearness and w, all times w.
    /// Nearness runs from 1 to 0, as floats are finest near 0 and perspective crowds far things together.
    pub(crate) fn lens(&self, size: Vec2) -> [DVec4; 4] {
        let (near, far, pixels) = (f64::from(self.near), f64::from(self.far), f64::from(size.y));
        let (zoom, nearness, w) = match self.projection {
            Projection::Perspective { fov } => {
                let (sin, cos) = sin_cos(fov / 2.0);
                let nearness = DVec4::new(0.0, 0.0, -1.0 / far, 1.0) * (near / (1.0 - near / far));
                (pixels / 2.0 * f64::from(cos) / f64::from(sin), nearness, DVec4::Z)
            }
            Projection::Orthographic { height } => {
                (pixels / f64::from(height), DVec4::new(0.0, 0.0, -1.0, far) / (far - near), DVec4::W)
            }
        };
        [DVec4::X * zoom, DVec4::Y * -zoom, nearness, w]
    }

    fn flip(&self) -> DVec3 {
        DVec3::new(1.0, 1.0, if self.handedness == Handedness::Right { -1.0 } else { 1.0 })
    }

    fn precise_axes(&self) -> [DVec3; 3] {
        let sign = self.flip().z;
        let ahead = (self.target.as_dvec3() - self.position.as_dvec3()).normalize_or(DVec3::Z * sign);
        // Looking straight along `up` is common enough: a map seen from above has x to the right.
        let spare = [DVec3::X, DVec3::Y].map(|axis| axis.reject_from_normalized(ahead));
        let spare = if spare[0].length_squared() > 0.25 { spare[0] } else { spare[1] }.normalize();
        let right = (self.up.as_dvec3().cross(ahead) * sign).normalize_or(spare);
        [right, ahead.cross(right) * sign, ahead]
    }
}

impl Lerp for Camera3d {
    fn lerp(self, to: Self, t: f32) -> Self {
        use Projection::{Orthographic, Perspective};
        let projection = match (self.projection, to.projection) {
            (Perspective { fov: a }, Perspective { fov: b }) => Perspective { fov: Lerp::lerp(a, b, t) },
            (Orthographic { height: a }, Orthographic { height: b }) => Orthographic { height: Lerp::lerp(a, b, t) },
            (_, other) => other,
        };
        let (position, target) = (self.position.lerp(to.position, t), self.target.lerp(to.target, t));
        Self { position, target, up: self.up.lerp(to.up, t), projection, ..to }
    }
}

/// A camera in three dimensions, or something that moves one.
pub trait Viewpoint3d {
    /// The camera at `moment`.
    fn camera_at(&self, moment: Moment) -> Camera3d;
}

impl Viewpoint3d for Camera3d {
    fn camera_at(&self, _: Moment) -> Camera3d {
        *self
    }
}

impl Viewpoint3d for Smooth<Camera3d> {
    fn camera_at(&self, moment: Moment) -> Camera3d {
        self.at(moment)
    }
}
