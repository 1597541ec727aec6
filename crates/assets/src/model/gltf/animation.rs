//! glTF's animations.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ::gltf::json::accessor::Type;
use ::gltf::json::animation as json;
use ::gltf::json::validation::Checked::{Invalid, Valid};
use ::gltf::json::{Accessor, Index};

use super::nodes::Tree;
use super::{Gltf, entry};
use crate::Result;
use crate::model::{Animation, Channel, Interpolation, Node, Property};

/// The numbers of the accessors read so far, and whether they rise. Many channels share their times.
type Keys = HashMap<usize, (Arc<[f32]>, bool)>;

impl Gltf<'_> {
    pub(super) fn animations(&self, tree: &Tree, nodes: &mut [Node]) -> Result<Vec<Animation>> {
        let (mut animations, mut names, mut keys) = (Vec::new(), HashSet::new(), Keys::new());
        for (number, json) in self.root.animations.iter().enumerate() {
            let mut channels = Vec::new();
            for (which, channel) in json.channels.iter().enumerate() {
                let place = format_args!("animations[{number}].channels[{which}]");
                let sampler = entry(self.path, &json.samplers, "samplers", channel.sampler, place)?;
                let node = self.node(tree, channel.target.node, format_args!("{place}.target.node"))?;
                let (property, width) = match channel.target.path {
                    Valid(json::Property::Translation) => (Property::Position, 3),
                    Valid(json::Property::Rotation) => (Property::Rotation, 4),
                    Valid(json::Property::Scale) => (Property::Scale, 3),
                    Valid(json::Property::MorphTargetWeights) => (Property::Weights, nodes[node].weights.len()),
                    // An extension's.
                    Invalid => continue,
                };
                if property != Property::Weights {
                    nodes[node].matrix = None;
                }
                if width > 0 {
                    let place = format!("animations[{number}].samplers[{}]", channel.sampler);
                    channels.push(self.channel(sampler, (node, property, width), &place, &mut keys)?);
                }
            }
            let mut name = json.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| number.to_string());
            while !names.insert(name.clone()) {
                name = format!("{name}.{number}");
            }
            let seconds = channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
            animations.push(Animation { name, seconds, channels });
        }
        Ok(animations)
    }

    fn channel(
        &self,
        sampler: &json::Sampler,
        (node, property, width): (usize, Property, usize),
        place: &str,
        keys: &mut Keys,
    ) -> Result<Channel> {
        let (interpolation, each) = match self.valid(sampler.interpolation, format_args!("{place}.interpolation"))? {
            json::Interpolation::Step => (Interpolation::Step, width),
            json::Interpolation::Linear => (Interpolation::Linear, width),
            json::Interpolation::CubicSpline => (Interpolation::Cubic, 3 * width),
        };
        let kind = match property {
            Property::Position | Property::Scale => Type::Vec3,
            Property::Rotation => Type::Vec4,
            Property::Weights => Type::Scalar,
        };
        let (times, rises) = self.keys(sampler.input, Type::Scalar, &format!("{place}.input"), keys)?;
        let values = self.keys(sampler.output, kind, &format!("{place}.output"), keys)?.0;
        if times.is_empty() || !rises {
            return Err(self.fault(place, "it needs at least one key, and times that rise"));
        }
        if times.len().checked_mul(each) != Some(values.len()) {
            let cause = format!("{} keys take {each} numbers each, but the output has {}", times.len(), values.len());
            return Err(self.fault(place, cause));
        }
        Ok(Channel { node, property, interpolation, times, values })
    }

    fn keys(&self, index: Index<Accessor>, kind: Type, place: &str, keys: &mut Keys) -> Result<(Arc<[f32]>, bool)> {
        let accessor = self.accessor(index, &[kind], place)?;
        if let Some(known) = keys.get(&index.value()) {
            return Ok(known.clone());
        }
        self.spend::<f32>(accessor.count * accessor.width, place)?;
        let numbers: Arc<[f32]> = accessor.floats().into();
        Ok(keys.entry(index.value()).or_insert((numbers.clone(), numbers.is_sorted())).clone())
    }
}
