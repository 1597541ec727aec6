//! `EXT_mesh_gpu_instancing`: a node that shows its mesh in many places.

use ::gltf::json::accessor::Type;
use ::gltf::json::{Accessor, Index};
use backbuffer_geom::{Quat, Transform, Vec3};
use serde_json::Value;

use super::Gltf;
use super::nodes::{Tree, unit};
use crate::Result;
use crate::model::{Node, Shape};

pub(super) const EXTENSION: &str = "EXT_mesh_gpu_instancing";
const ATTRIBUTES: [(&str, Type); 3] = [("TRANSLATION", Type::Vec3), ("ROTATION", Type::Vec4), ("SCALE", Type::Vec3)];

/// A node's index in the file, and what it gives for each of the attributes.
pub(super) struct Instanced(usize, [Value; 3]);

impl Instanced {
    pub fn of((index, node): (usize, &Value)) -> Option<Self> {
        let attributes = node["extensions"][EXTENSION].get("attributes")?;
        Some(Self(index, ATTRIBUTES.map(|(name, _)| attributes[name].clone())))
    }
}

impl Gltf<'_> {
    /// Moves a node's shape to a new child for each instance.
    pub(super) fn spread(
        &self,
        Instanced(index, given): Instanced,
        tree: &Tree,
        shapes: &[Shape],
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        let place = format!("nodes[{index}].extensions.{EXTENSION}.attributes");
        let parent = self.node(tree, Index::new(index as u32), &place)?;
        let mut accessors = [None, None, None];
        for ((accessor, given), (name, kind)) in accessors.iter_mut().zip(given).zip(ATTRIBUTES) {
            let place = format_args!("{place}.{name}");
            let index: Option<Index<Accessor>> = serde_json::from_value(given).map_err(|it| self.fault(place, it))?;
            *accessor = index.map(|index| self.accessor(index, &[kind], place)).transpose()?;
        }
        let Some(count) = accessors.iter().flatten().map(|accessor| accessor.count).min() else { return Ok(()) };
        // Joints alone place a skinned shape, so its instances would be as one.
        let Some(shape) = nodes[parent].shape.filter(|_| nodes[parent].skin.is_none()) else { return Ok(()) };
        self.spend::<Node>(count, &place)?;
        (0..count).try_for_each(|_| self.pay_to_show(&shapes[shape], None, &place))?;
        nodes[parent].shape = None;
        let ([positions, rotations, scales], weights) = (accessors, nodes[parent].weights.clone());
        nodes.extend((0..count).map(|number| {
            let transform = Transform {
                position: positions.as_ref().map_or(Vec3::ZERO, |all| all.get(number).into()),
                rotation: rotations.as_ref().map_or(Quat::IDENTITY, |all| unit(Quat::from_array(all.get(number)))),
                scale: scales.as_ref().map_or(Vec3::ONE, |all| all.get(number).into()),
            };
            Node { parent: Some(parent), transform, shape: Some(shape), weights: weights.clone(), ..Node::default() }
        }));
        Ok(())
    }
}
