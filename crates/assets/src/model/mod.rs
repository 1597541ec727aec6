//! Models in three dimensions: one form for glTF, GLB and OBJ.

mod animation;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "obj")]
mod obj;
mod shape;
#[cfg(any(feature = "gltf", feature = "obj"))]
mod sources;

use std::path::Path;

pub use animation::{Animation, Channel, Interpolation, Property};
use backbuffer_draw::{Image, Material};
use backbuffer_geom::{Affine3, Transform};
pub use shape::{Influence, Normals, Part, Shape, Shift, set_face_normals};

use crate::{Error, Files, Result, decode_image};

/// All that a model's file holds. Every number in it that names something is in range.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelData {
    /// What it was read from.
    pub format: ModelFormat,
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    /// What nodes show. glTF calls them meshes.
    pub shapes: Vec<Shape>,
    /// With their names.
    pub materials: Vec<(String, Material)>,
    /// The skeletons that bend shapes.
    pub skins: Vec<Skin>,
    /// Their names differ, and none is empty.
    pub animations: Vec<Animation>,
    /// There is at least one. The first is the one to show.
    pub scenes: Vec<Scene>,
}

/// A place in a model, which may show a shape or be a joint.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node {
    /// It may be empty, or the same as another's.
    pub name: String,
    /// The node that it moves with.
    pub parent: Option<usize>,
    /// Its place in its parent.
    pub transform: Transform,
    /// Stands in for `transform` in a node that is never animated. It may shear.
    pub matrix: Option<Affine3>,
    /// What it shows.
    pub shape: Option<usize>,
    /// What bends its shape, in place of the node's own transform.
    pub skin: Option<usize>,
    /// One for each morph target of its shape.
    pub weights: Vec<f32>,
}

/// The joints that bend a shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skin {
    /// Each one's node, and the transform from the shape's space to the joint's own. There is at least one.
    pub joints: Vec<(usize, Affine3)>,
}

/// Nodes that are shown together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// It may be empty.
    pub name: String,
    /// These show, with all that is below them.
    pub roots: Vec<usize>,
}

/// A kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// glTF 2 as JSON.
    Gltf,
    /// glTF 2 in one binary file.
    Glb,
    /// Wavefront OBJ, with MTL.
    Obj,
}

impl ModelFormat {
    /// The format that a file's extension claims.
    pub fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Gltf, Self::Glb, Self::Obj].into_iter().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }

    /// Its usual spelling.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gltf => "glTF",
            Self::Glb => "GLB",
            Self::Obj => "OBJ",
        }
    }

    fn of(path: &Path, bytes: &[u8]) -> Self {
        let start = crate::text::decode(&bytes[..bytes.len().min(1024)]).0;
        match Self::of_name(path) {
            _ if bytes.starts_with(b"glTF") => Self::Glb,
            _ if start.trim_start().starts_with('{') => Self::Gltf,
            named => named.unwrap_or(Self::Obj),
        }
    }
}

impl ModelData {
    /// Reads a model, known by its contents, and the files that it names.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(files, path, |path| decode_image(path, &files.read(path)?))
    }

    /// Like [`ModelData::load`], but `picture` loads the textures that have files of their own, as from a cache.
    #[allow(unused_variables, unused_mut, reason = "only formats behind features need `picture`")]
    pub fn load_with(
        files: &Files,
        path: impl AsRef<Path>,
        mut picture: impl FnMut(&Path) -> Result<Image>,
    ) -> Result<Self> {
        let path = files.find(path)?;
        let bytes = files.read(&path)?;
        match ModelFormat::of(&path, &bytes) {
            _ if bytes.trim_ascii().is_empty() => Err(Error::new(path, "the file is empty", "export it again")),
            #[cfg(feature = "gltf")]
            format @ (ModelFormat::Gltf | ModelFormat::Glb) => {
                gltf::read(&path, &bytes, format, sources::Sources::new(files, &mut picture))
            }
            #[cfg(feature = "obj")]
            ModelFormat::Obj => obj::read(&path, &bytes, sources::Sources::new(files, &mut picture)),
            #[allow(unreachable_patterns, reason = "reached when a feature is off")]
            format => {
                let feature = if format == ModelFormat::Obj { "obj" } else { "gltf" };
                let mend = format!("turn on the cargo feature `{feature}` of backbuffer");
                Err(Error::new(path, format_args!("this program was built without {}", format.name()), mend))
            }
        }
    }

    /// The triangles of all its shapes, each counted once however many nodes show it.
    pub fn triangles(&self) -> usize {
        self.shapes.iter().flat_map(|shape| &shape.parts).map(|part| part.mesh.triangles().len()).sum()
    }
}

/// Neither format declares an encoding, and older exporters write names in that of Windows.
#[cfg(any(feature = "gltf", feature = "obj"))]
fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    match crate::text::decode(bytes) {
        (text, false) => text,
        (_, true) => encoding_rs::WINDOWS_1252.decode(bytes).0,
    }
}
