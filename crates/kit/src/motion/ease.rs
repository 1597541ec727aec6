//! Curves that shape a move.

use std::f32::consts::{FRAC_PI_2, TAU};

use backbuffer_geom::math::{cos, pow, sin};

/// The shape of a start from rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Curve {
    /// The gentlest: a quarter of a wave.
    Sine,
    /// Even acceleration, as under gravity.
    Quad,
    /// Slower to start, and faster to end.
    Cubic,
    /// Nearly all of the move comes at the end.
    Expo,
    /// Draws back by a tenth first.
    Back,
    /// Swings like a spring.
    Elastic,
    /// Hops like a ball.
    Bounce,
}

/// How a move spends its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ease {
    /// At an even speed.
    #[default]
    Linear,
    /// With the curve at the start.
    In(Curve),
    /// With the curve at the end.
    Out(Curve),
    /// With the curve at both ends.
    InOut(Curve),
}

impl Ease {
    /// The share of the way that is done after the share `time` of the time. It is exactly 0 and 1 at the ends.
    pub fn at(self, time: f32) -> f32 {
        match self {
            _ if time <= 0.0 || time.is_nan() => 0.0,
            _ if time >= 1.0 => 1.0,
            Self::Linear => time,
            Self::In(curve) => curve.at(time),
            Self::Out(curve) => 1.0 - curve.at(1.0 - time),
            Self::InOut(curve) if time < 0.5 => curve.at(2.0 * time) / 2.0,
            Self::InOut(curve) => 1.0 - curve.at(2.0 - 2.0 * time) / 2.0,
        }
    }
}

impl Curve {
    fn at(self, time: f32) -> f32 {
        // Doubles ten times on the way from 0 to 1.
        let growth = || (pow(2.0, 10.0 * time) - 1.0) / 1023.0;
        match self {
            Self::Sine => 1.0 - cos(time * FRAC_PI_2),
            Self::Quad => time * time,
            Self::Cubic => time * time * time,
            Self::Expo => growth(),
            Self::Back => time * time * (2.7 * time - 1.7),
            Self::Elastic => growth() * sin(time * 3.25 * TAU),
            Self::Bounce => {
                // Backwards in time: a fall, and three hops that each last half as long as the arc before.
                let (mut along, mut reach) = ((1.0 - time) * 2.75, 1.0);
                while along > reach && reach > 0.125 {
                    (along, reach) = (along - 1.5 * reach, reach / 2.0);
                }
                reach * reach - along * along
            }
        }
    }
}
