//! Things that say where a mesh goes.

use crate::{Affine3, DAffine3, Lerp, Mat3, Mat4, Moment, Quat, Smooth, Vec3};

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where the origin lands.
    pub position: Vec3,
    /// The turn about the origin.
    pub rotation: Quat,
    /// The stretch along each axis. A negative one mirrors.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Leaves all where it is.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// Only moves.
    pub const fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// Also scales evenly.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(Vec3::splat(factor))
    }

    /// Also scales along each of its own axes.
    #[must_use]
    pub fn stretched(self, factors: Vec3) -> Self {
        Self { scale: self.scale * factors, ..self }
    }

    /// Also turns by radians about `axis`, after earlier turns. About y, a quarter turn takes z to x.
    #[must_use]
    pub fn turned(self, axis: Vec3, angle: f32) -> Self {
        let turn = axis.try_normalize().map_or(Quat::IDENTITY, |axis| Quat::from_axis_angle(axis, angle));
        // Normalising keeps a transform that is turned every tick from growing.
        Self { rotation: (turn * self.rotation).normalize(), ..self }
    }

    /// Turns it so that its z axis, which is the front of a glTF model, points at `target`, with y as near up as can be.
    #[must_use]
    pub fn facing(self, target: Vec3) -> Self {
        let Some(front) = (target - self.position).try_normalize() else { return self };
        let side = Vec3::Y.cross(front).normalize_or(Vec3::X);
        Self { rotation: Quat::from_mat3(&Mat3::from_cols(side, front.cross(side), front)), ..self }
    }

    /// The same as a matrix. A child's place in the world is `parent.matrix() * child.matrix()`.
    pub fn matrix(self) -> Affine3 {
        Affine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

impl Lerp for Transform {
    fn lerp(self, to: Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(to.position, t),
            rotation: self.rotation.lerp(to.rotation, t),
            scale: self.scale.lerp(to.scale, t),
        }
    }
}

/// A point, a transform or a moving thing at which a mesh can be drawn.
pub trait Place3d {
    /// The transform from the mesh's own space, at `moment`.
    fn to_world(&self, moment: Moment) -> DAffine3;
}

impl<T: Place3d + ?Sized> Place3d for &T {
    #[inline]
    fn to_world(&self, moment: Moment) -> DAffine3 {
        (**self).to_world(moment)
    }
}

impl<T: Place3d + Lerp> Place3d for Smooth<T> {
    #[inline]
    fn to_world(&self, moment: Moment) -> DAffine3 {
        self.at(moment).to_world(moment)
    }
}

macro_rules! places {
    ($($kind:ty: |$place:ident| $matrix:expr;)*) => {$(
        impl Place3d for $kind {
            #[inline]
            fn to_world(&self, _: Moment) -> DAffine3 {
                let $place = *self;
                $matrix
            }
        }
    )*};
}
places! {
    Vec3: |point| DAffine3::from_translation(point.as_dvec3());
    Transform: |transform| transform.matrix().as_daffine3();
    Affine3: |matrix| matrix.as_daffine3();
    DAffine3: |matrix| matrix;
    // A sun's shadow on a plane is a matrix whose last number is not 1.
    Mat4: |matrix| DAffine3::from_mat4(matrix.as_dmat4() / f64::from(matrix.w_axis.w));
}
