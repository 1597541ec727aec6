//! From an animation's keys to the values of a model's nodes.

use backbuffer_assets::model::{Animation, Channel, Interpolation, ModelData, Property};
use backbuffer_geom::glam::Vec4;
use backbuffer_geom::math::{atan2, sin};
use backbuffer_geom::{Quat, Transform, Vec3};

/// All that can be animated, by node.
#[derive(Clone, Debug, Default)]
pub(super) struct Stance {
    pub transforms: Vec<Transform>,
    /// Those of the morph targets, one node after another.
    weights: Vec<f32>,
    /// Where each node's start there, and where the last one's end.
    starts: Vec<usize>,
}

impl Stance {
    pub fn at_rest(data: &ModelData) -> Self {
        let mut stance = Self { starts: vec![0], ..Self::default() };
        for node in &data.nodes {
            stance.transforms.push(node.transform);
            stance.weights.extend(&node.weights);
            stance.starts.push(stance.weights.len());
        }
        stance
    }

    pub fn weights(&self, node: usize) -> &[f32] {
        &self.weights[self.starts[node]..self.starts[node + 1]]
    }

    pub fn weights_mut(&mut self, node: usize) -> &mut [f32] {
        &mut self.weights[self.starts[node]..self.starts[node + 1]]
    }

    /// Sets all that `animation` moves, as it is at `second`.
    pub fn play(&mut self, animation: &Animation, second: f32) {
        for channel in &animation.channels {
            let (keys, transform) = (Keys::round(channel, second), &mut self.transforms[channel.node]);
            let vector = || Vec3::from_array(std::array::from_fn(|axis| keys.value(axis)));
            match channel.property {
                Property::Position => transform.position = vector(),
                Property::Scale => transform.scale = vector(),
                Property::Rotation => transform.rotation = keys.rotation(),
                Property::Weights => {
                    self.weights_mut(channel.node).iter_mut().enumerate().for_each(|(at, it)| *it = keys.value(at));
                }
            }
        }
    }

    /// Goes `share` of the way to `other`.
    pub fn blend(&mut self, other: &Self, share: f32) {
        for (own, other) in self.transforms.iter_mut().zip(&other.transforms).filter(|(own, other)| own != other) {
            own.position = own.position.lerp(other.position, share);
            own.scale = own.scale.lerp(other.scale, share);
            own.rotation = slerp(own.rotation, other.rotation, share);
        }
        self.weights.iter_mut().zip(&other.weights).for_each(|(own, other)| *own += (other - *own) * share);
    }
}

/// The numbers of the keys on each side of an instant. Outside all keys, both are the nearest.
struct Keys<'a> {
    interpolation: Interpolation,
    before: &'a [f32],
    after: &'a [f32],
    /// The seconds between them, and the share of those that has passed.
    span: f32,
    share: f32,
}

impl<'a> Keys<'a> {
    fn round(Channel { times, values, interpolation, .. }: &'a Channel, second: f32) -> Self {
        let (begun, each) = (times.partition_point(|&time| time <= second), values.len() / times.len());
        let (before, after) = (begun.saturating_sub(1), begun.min(times.len() - 1));
        let span = times[after] - times[before];
        let moves = span > 0.0 && *interpolation != Interpolation::Step;
        let share = if moves { (second - times[before]) / span } else { 0.0 };
        let [before, after] = [before, after].map(|key| &values[key * each..][..each]);
        Self { interpolation: *interpolation, before, after, span, share }
    }

    fn value(&self, at: usize) -> f32 {
        let (&Self { before, after, span, share: t, .. }, width) = (self, self.before.len() / 3);
        if self.interpolation != Interpolation::Cubic {
            return before[at] + (after[at] - before[at]) * t;
        }
        let (from, leaving, arriving, to) = (before[width + at], before[2 * width + at], after[at], after[width + at]);
        from + (to - from) * t * t * (3.0 - 2.0 * t) + span * t * (t - 1.0) * (leaving * (t - 1.0) + arriving * t)
    }

    fn rotation(&self) -> Quat {
        if self.interpolation == Interpolation::Cubic {
            return unit(Vec4::from_array(std::array::from_fn(|at| self.value(at))));
        }
        slerp(unit(Vec4::from_slice(self.before)), unit(Vec4::from_slice(self.after)), self.share)
    }
}

fn unit(numbers: Vec4) -> Quat {
    Quat::from_vec4(numbers.normalize_or(Vec4::W))
}

/// Unlike glam's, this has the same sines on every platform.
fn slerp(from: Quat, to: Quat, share: f32) -> Quat {
    let (cos, from) = (from.dot(to), Vec4::from(from));
    let (cos, to) = (cos.abs(), Vec4::from(to) * cos.signum());
    if cos > 0.9995 {
        return unit(from + (to - from) * share);
    }
    let angle = atan2((1.0 - cos * cos).sqrt(), cos);
    unit(from * sin(angle * (1.0 - share)) + to * sin(angle * share))
}
