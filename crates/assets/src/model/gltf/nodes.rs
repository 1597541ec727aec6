//! The hierarchy: nodes, skins and scenes.

use std::fmt::Display;

use ::gltf::json::accessor::Type;
use ::gltf::json::{self, Index};
use backbuffer_draw::Vertex;
use backbuffer_geom::{Affine3, Mat4, Quat, Transform, Vec3};

use super::{Gltf, entry};
use crate::Result;
use crate::model::{Node, Scene, Shape, Skin};

/// The file's nodes in an order with parents first.
pub(super) struct Tree {
    /// By a node's index in the file, that of its parent.
    parents: Vec<Option<usize>>,
    /// Indices in the file.
    order: Vec<usize>,
    /// By a node's index in the file, its place in `order`.
    numbers: Vec<usize>,
}

impl Gltf<'_> {
    pub(super) fn tree(&self) -> Result<Tree> {
        let nodes = &self.root.nodes;
        let children = |parent: usize| nodes[parent].children.iter().flatten();
        let (mut parents, mut shared) = (vec![None; nodes.len()], None);
        for parent in 0..nodes.len() {
            for &child in children(parent) {
                entry(self.path, nodes, "nodes", child, format_args!("nodes[{parent}].children"))?;
                shared = shared.or(parents[child.value()].replace(parent).map(|first| (child, first, parent)));
            }
        }
        if let Some((child, first, second)) = shared {
            let cause = format!("it is a child of nodes {first} and {second}, but nodes form trees, with no cycle");
            return Err(self.fault(format_args!("nodes[{child}]"), cause));
        }
        let mut waiting: Vec<_> = (0..nodes.len()).rev().filter(|&node| parents[node].is_none()).collect();
        let (mut order, mut numbers) = (Vec::new(), vec![usize::MAX; nodes.len()]);
        while let Some(node) = waiting.pop() {
            numbers[node] = order.len();
            order.push(node);
            waiting.extend(children(node).rev().map(Index::value));
        }
        if let Some(stray) = numbers.iter().position(|&number| number == usize::MAX) {
            // It may only hang from the cycle.
            let inside = std::iter::successors(Some(stray), |&node| parents[node]).nth(nodes.len()).unwrap_or(stray);
            return Err(self.fault(format_args!("nodes[{inside}]"), "a cycle of nodes: this one is its own ancestor"));
        }
        Ok(Tree { parents, order, numbers })
    }

    /// The number in the model of the node that `place` refers to.
    pub(super) fn node(&self, tree: &Tree, index: Index<json::Node>, place: impl Display) -> Result<usize> {
        entry(self.path, &self.root.nodes, "nodes", index, place).map(|_| tree.numbers[index.value()])
    }

    pub(super) fn skins(&self, tree: &Tree) -> Result<Vec<Skin>> {
        let skin = |(number, json): (usize, &json::Skin)| {
            let place = format_args!("skins[{number}].inverseBindMatrices");
            let binds =
                json.inverse_bind_matrices.map(|index| self.accessor(index, &[Type::Mat4], place)).transpose()?;
            let (count, joints_place) = (json.joints.len(), format_args!("skins[{number}].joints"));
            if count == 0 {
                return Err(self.fault(joints_place, "there are none"));
            }
            if let Some(few) = binds.as_ref().filter(|binds| binds.count < count) {
                return Err(self.fault(place, format_args!("there are {} for {count} joints", few.count)));
            }
            let bind = |joint| binds.as_ref().map_or(Affine3::IDENTITY, |binds| affine(&binds.get(joint)));
            let joint = |(joint, &index)| Ok((self.node(tree, index, joints_place)?, bind(joint)));
            Ok(Skin { joints: json.joints.iter().enumerate().map(joint).collect::<Result<_>>()? })
        };
        self.root.skins.iter().enumerate().map(skin).collect()
    }

    pub(super) fn nodes(&self, tree: &Tree, shapes: &[Shape], skins: &[Skin]) -> Result<Vec<Node>> {
        let last_joint =
            |shape: &Shape| shape.parts.iter().flat_map(|it| &it.influences).flat_map(|it| it.joints).max();
        let last_joints: Vec<_> = shapes.iter().map(last_joint).collect();
        let mut nodes = Vec::new();
        for &index in &tree.order {
            let (json, place) = (&self.root.nodes[index], format_args!("nodes[{index}]"));
            let mut node = placed(json);
            node.parent = tree.parents[index].map(|parent| tree.numbers[parent]);
            if let Some(mesh) = json.mesh {
                let usual = &entry(self.path, &self.root.meshes, "meshes", mesh, format_args!("{place}.mesh"))?.weights;
                let shape = &shapes[mesh.value()];
                if let Some(skin) = json.skin {
                    entry(self.path, &self.root.skins, "skins", skin, format_args!("{place}.skin"))?;
                    let count = skins[skin.value()].joints.len();
                    if let Some(stray) = last_joints[mesh.value()].filter(|&last| usize::from(last) >= count) {
                        let cause =
                            format!("joint {stray} of meshes[{mesh}] is out of range: skins[{skin}] has {count}");
                        return Err(self.fault(place, cause));
                    }
                    node.skin = last_joints[mesh.value()].map(|_| skin.value());
                }
                self.pay_to_show(shape, node.skin.map(|skin| &skins[skin]), place)?;
                let given = json.weights.iter().chain(usual).next().into_iter().flatten().copied();
                node.weights = given.chain(std::iter::repeat(0.0)).take(shape.morphs.len()).collect();
                node.shape = Some(mesh.value());
            }
            nodes.push(node);
        }
        Ok(nodes)
    }

    /// Each node that shows a shape has a record of each part, and its own copy of those that bend.
    pub(super) fn pay_to_show(&self, shape: &Shape, skin: Option<&Skin>, place: impl Display) -> Result<()> {
        for part in &shape.parts {
            self.spend::<Affine3>(2 + skin.map_or(0, |skin| skin.joints.len()), &place)?;
            self.spend::<f32>(2 * shape.morphs.len(), &place)?;
            if skin.is_some() || !part.morphs.is_empty() {
                self.spend::<Vertex>(part.mesh.vertices().len(), &place)?;
            }
        }
        Ok(())
    }

    /// With the default one first. A file with none shows all its nodes.
    pub(super) fn scenes(&self, tree: &Tree, nodes: &[Node]) -> Result<Vec<Scene>> {
        let mut scenes = Vec::new();
        for (number, json) in self.root.scenes.iter().enumerate() {
            let roots = json.nodes.iter().map(|&index| self.node(tree, index, format_args!("scenes[{number}].nodes")));
            scenes.push(Scene { name: json.name.clone().unwrap_or_default(), roots: roots.collect::<Result<_>>()? });
        }
        if let Some(index) = self.root.scene {
            entry(self.path, &self.root.scenes, "scenes", index, "scene")?;
            scenes[..=index.value()].rotate_right(1);
        }
        if scenes.is_empty() {
            let roots = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
            scenes.push(Scene { name: String::new(), roots });
        }
        Ok(scenes)
    }
}

fn affine(columns: &[f32; 16]) -> Affine3 {
    Affine3::from_mat4(Mat4::from_cols_array(columns))
}

pub(super) fn unit(turn: Quat) -> Quat {
    Quat::from_vec4(backbuffer_geom::glam::Vec4::from(turn).normalize_or(Quat::IDENTITY.into()))
}

/// A node with its name and its place.
fn placed(json: &json::Node) -> Node {
    let matrix = json.matrix.as_ref().map(affine).filter(|matrix| *matrix != Affine3::IDENTITY);
    let transform = match matrix.map(|matrix| matrix.to_scale_rotation_translation()) {
        Some((scale, rotation, position)) => Transform { position, rotation: unit(rotation), scale },
        None => Transform {
            position: json.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: json.rotation.map_or(Quat::IDENTITY, |turn| unit(Quat::from_array(turn.0))),
            scale: json.scale.map_or(Vec3::ONE, Vec3::from),
        },
    };
    Node { name: json.name.clone().unwrap_or_default(), transform, matrix, ..Node::default() }
}
