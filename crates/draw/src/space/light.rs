//! Lights and fog.

use crate::Color;
use crate::stage::Lamp;
use backbuffer_geom::math::cos;
use backbuffer_geom::{DAffine3, Vec3};

/// A source of light. It casts no shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Its colour, which may be brighter than white.
    pub color: Color,
    /// Where it is. A directional light is nowhere.
    pub position: Option<Vec3>,
    /// The way that it shines. A point light shines every way.
    pub direction: Option<Vec3>,
    /// Nothing further from its position than this is lit.
    pub range: f32,
    /// At distance `d` from its position, it is divided by `a[0] + a[1] d + a[2] d²`.
    pub attenuation: [f32; 3],
    /// For a spot light, the angles from its direction at which it starts to fade and at which it ends, in radians.
    pub cone: [f32; 2],
    /// The power to which that fade is raised.
    pub falloff: f32,
}

impl Light {
    fn new(position: Option<Vec3>, direction: Option<Vec3>, color: Color) -> Self {
        let (range, attenuation) = (f32::INFINITY, [1.0, 0.0, 0.0]);
        Self { color, position, direction, range, attenuation, cone: [0.4, 0.5], falloff: 1.0 }
    }

    /// Light that shines the same way everywhere, as the sun's does.
    pub fn directional(direction: Vec3, color: impl Into<Color>) -> Self {
        Self::new(None, Some(direction), color.into())
    }

    /// Light that shines every way from a point, as a bulb's does.
    pub fn point(position: Vec3, color: impl Into<Color>) -> Self {
        Self::new(Some(position), None, color.into())
    }

    /// A cone of light, as a torch's is.
    pub fn spot(position: Vec3, direction: Vec3, color: impl Into<Color>) -> Self {
        Self::new(Some(position), Some(direction), color.into())
    }

    /// Lighting nothing further away than `range`.
    #[must_use]
    pub const fn range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Divided, at distance `d`, by `constant + linear d + quadratic d²`.
    #[must_use]
    pub const fn attenuation(self, constant: f32, linear: f32, quadratic: f32) -> Self {
        Self { attenuation: [constant, linear, quadratic], ..self }
    }

    /// At full strength up to `inner` radians from its direction, and fading to nothing at `outer`.
    #[must_use]
    pub const fn cone(self, inner: f32, outer: f32) -> Self {
        Self { cone: [inner, outer], ..self }
    }

    /// With the fade of its cone raised to this power.
    #[must_use]
    pub const fn falloff(self, falloff: f32) -> Self {
        Self { falloff, ..self }
    }

    /// In eye space, unless part of it is not a number or it points nowhere.
    pub(super) fn to_lamp(self, to_eye: &DAffine3) -> Option<Lamp> {
        let backwards = |direction: Vec3| to_eye.transform_vector3(-direction.as_dvec3()).normalize().as_vec3();
        let [inner, outer] = self.cone.map(|angle| cos(angle.clamp(0.0, std::f32::consts::PI)));
        let lamp = Lamp {
            color: Vec3::new(self.color.r, self.color.g, self.color.b),
            position: self.position.map(|at| to_eye.transform_point3(at.as_dvec3()).as_vec3()),
            backwards: self.direction.map(backwards),
            range: self.range.clamp(0.0, f32::MAX),
            attenuation: self.attenuation,
            cone_edge: outer,
            cone_sharpness: 1.0 / (inner - outer).max(1e-4),
            falloff: self.falloff.clamp(1e-3, 1e4),
        };
        let vectors = [Some(lamp.color), lamp.position, lamp.backwards, Some(lamp.attenuation.into())];
        let is_sound =
            vectors.iter().flatten().all(|it| it.is_finite()) && !(lamp.range + outer + lamp.falloff).is_nan();
        (is_sound && (lamp.position.is_some() || lamp.backwards.is_some())).then_some(lamp)
    }
}

/// Air that hides things more the further ahead of the camera they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// What things fade to. Clear the canvas to the same.
    pub color: Color,
    /// How fast they do.
    pub falloff: FogFalloff,
}

/// How much of a thing shows through fog, at distance `d` ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the formulas explain the fields")]
pub enum FogFalloff {
    /// `(end - d) / (end - start)`.
    Linear { start: f32, end: f32 },
    /// `exp(-density d)`.
    Exponential { density: f32 },
    /// `exp(-(density d)²)`.
    Squared { density: f32 },
}

impl Fog {
    /// None up to `start`, and nothing but fog from `end` on.
    pub fn linear(color: impl Into<Color>, start: f32, end: f32) -> Self {
        Self { color: color.into(), falloff: FogFalloff::Linear { start, end } }
    }

    /// Each unit of distance hides the same share, as in real air.
    pub fn exponential(color: impl Into<Color>, density: f32) -> Self {
        Self { color: color.into(), falloff: FogFalloff::Exponential { density } }
    }

    /// Clear nearby, and then quickly thick.
    pub fn squared(color: impl Into<Color>, density: f32) -> Self {
        Self { color: color.into(), falloff: FogFalloff::Squared { density } }
    }
}
