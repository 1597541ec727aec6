//! Models from glTF and OBJ files, and their poses.

mod bend;
mod draw;
mod figure;
mod keys;
mod playback;
mod pose;

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use backbuffer_assets::model::ModelData;
use backbuffer_draw::Material;
use backbuffer_geom::{Affine3, Bounds, Place3d, Ray3d, Vec3};
use backbuffer_runtime::{Asset, Assets, Error, Result, WeakAsset};
pub use draw::{DrawModel, ModelDraw, Posed};
use figure::Figure;
use keys::Stance;
pub use pose::{NodePlace, Pose};

/// Meshes, materials, nodes and animations, from a glTF, GLB or OBJ file. Draw it with `space.model`.
///
/// Clones are cheap, and each has materials of its own to change. A [`Pose`] animates one.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// # fn scene(ctx: &mut Context, space: &mut Space) -> Result {
/// let model: Model = ctx.load("newt.glb")?;
/// let mut newt = Pose::new(&model);
///
/// newt.play("Walk", ctx.time)?; // on each tick
///
/// space.model(&newt, Vec3::ZERO);
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Model {
    shared: Arc<Shared>,
    materials: Arc<[Material]>,
    rest: Arc<Figure>,
}

/// What a file gives to all who load it.
struct Shared {
    data: ModelData,
    materials: Arc<[Material]>,
    stance: Stance,
    rest: Arc<Figure>,
    nodes: HashMap<String, NodeId>,
}

/// A node of a [`Model`], such as a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

/// Where a ray meets a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelHit {
    /// How far along the ray.
    pub distance: f32,
    /// The point, in the ray's space.
    pub point: Vec3,
    /// The node whose mesh it is.
    pub node: NodeId,
}

impl Asset for Model {
    const ONLY_HOLDS_PARTS: bool = true;

    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let files = assets.files().clone();
        Ok(Self::new(ModelData::load_with(&files, path, |path| crate::picture_in(path, assets.load(path)))?))
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let shared = Arc::downgrade(&self.shared);
        Some(Box::new(move || shared.upgrade().map(Self::sharing)))
    }
}

impl Model {
    fn new(data: ModelData) -> Self {
        let stance = Stance::at_rest(&data);
        let rest = Arc::new(Figure::new(&data, &stance));
        let materials = data.materials.iter().map(|named| named.1.clone()).collect();
        // Backwards, so that the first of several with one name stays.
        let nodes = data.nodes.iter().enumerate().rev().map(|(id, node)| (node.name.clone(), NodeId(id))).collect();
        Self::sharing(Arc::new(Shared { data, materials, stance, rest, nodes }))
    }

    fn sharing(shared: Arc<Shared>) -> Self {
        Self { materials: shared.materials.clone(), rest: shared.rest.clone(), shared }
    }

    /// All that its file holds.
    pub fn data(&self) -> &ModelData {
        &self.shared.data
    }

    /// The box round it at rest. It may be loose round a node that is turned.
    pub fn bounds(&self) -> Bounds {
        self.rest.bounds()
    }

    /// The triangles in its file. A mesh that several nodes show counts once.
    pub fn triangles(&self) -> usize {
        self.data().triangles()
    }

    /// The first node of this name. An unknown name is an error that lists the known ones.
    pub fn node(&self, name: &str) -> Result<NodeId> {
        self.shared.nodes.get(name).copied().ok_or_else(|| unknown("node", name, self.nodes().map(|named| named.1)))
    }

    /// Its nodes with their names, each after its parent.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &str)> {
        self.data().nodes.iter().enumerate().map(|(id, node)| (NodeId(id), &*node.name))
    }

    /// The name of a node, which may be empty.
    pub fn node_name(&self, node: NodeId) -> &str {
        self.data().nodes.get(node.0).map_or("", |node| &node.name)
    }

    /// Where a node is in the model at rest.
    pub fn place(&self, node: NodeId) -> Affine3 {
        self.rest.place(node)
    }

    /// The names of its animations, with the length of each in seconds.
    pub fn animations(&self) -> impl ExactSizeIterator<Item = (&str, f32)> {
        self.data().animations.iter().map(|animation| (&*animation.name, animation.seconds))
    }

    /// Its materials with their names.
    pub fn materials(&self) -> impl ExactSizeIterator<Item = (&str, &Material)> {
        self.data().materials.iter().map(|named| &*named.0).zip(&*self.materials)
    }

    /// The first material of this name, to change in this clone alone.
    pub fn material_mut(&mut self, name: &str) -> Result<&mut Material> {
        let names = || self.materials().map(|named| named.0);
        let number = names().position(|it| it == name).ok_or_else(|| unknown("material", name, names()))?;
        Ok(&mut self.materials_mut()[number])
    }

    /// All its materials, to change in this clone alone.
    pub fn materials_mut(&mut self) -> &mut [Material] {
        Arc::make_mut(&mut self.materials)
    }

    /// A clone that shows only this node and those below it, where they were: one thing from a file of many.
    #[must_use]
    pub fn only(&self, node: NodeId) -> Self {
        self.showing(&[node.0])
    }

    /// A clone that shows another of its file's scenes.
    pub fn scene(&self, name: &str) -> Result<Self> {
        let scenes = &self.data().scenes;
        let scene = scenes.iter().find(|scene| scene.name == name);
        Ok(self.showing(&scene.ok_or_else(|| unknown("scene", name, scenes.iter().map(|it| &*it.name)))?.roots))
    }

    fn showing(&self, roots: &[usize]) -> Self {
        Self { rest: Arc::new(self.rest.showing(self.data(), roots, &self.shared.stance)), ..self.clone() }
    }

    /// Where `ray` first meets either side of a triangle, with the model at `place`.
    pub fn hit(&self, ray: Ray3d, place: impl Place3d) -> Option<ModelHit> {
        self.rest.hit(ray, place)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Model({} nodes, {} triangles)", self.data().nodes.len(), self.triangles())
    }
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::new(format!("the model has no {what} \"{name}\"\n  help: it has {}", crate::quoted(known)))
}
