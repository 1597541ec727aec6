//! glTF 2 and GLB.
//!
//! The `gltf` crate gives the schema. Its validator and its readers panic on some files, and take no quantized
//! attributes, so each reference is checked here where it is followed.

mod accessor;
mod animation;
mod buffers;
mod document;
mod instances;
mod material;
mod nodes;
mod shape;

use std::cell::Cell;
use std::fmt::Display;
use std::path::Path;

use ::gltf::json::validation::Checked;
use ::gltf::json::{Index, Root};

use super::sources::Sources;
use super::{ModelData, ModelFormat};
use crate::{Error, Result};

const EXPORT_AGAIN: &str = "export the model again";
/// The most bytes of vertices, indices and keys that a model unpacks to.
const MAX_UNPACKED: u64 = 2 << 30;

/// A file being read.
struct Gltf<'a> {
    path: &'a Path,
    root: &'a Root,
    buffers: Vec<&'a [u8]>,
    /// How many more bytes it may unpack to. Accessors can be used many times over, or be all zeros.
    allowance: Cell<u64>,
}

pub(super) fn read(path: &Path, bytes: &[u8], format: ModelFormat, mut sources: Sources) -> Result<ModelData> {
    let (json, chunk) = if format == ModelFormat::Glb { document::split(path, bytes)? } else { (bytes.into(), None) };
    let document::Document { root, morph_names, instanced } = document::parse(path, &json)?;
    let stored = buffers::Buffers::load(path, &root, chunk, &sources)?;
    let allowance = MAX_UNPACKED.min((64 << 20) + 256 * (json.len() + stored.len()) as u64).into();
    let gltf = Gltf { path, root: &root, buffers: stored.slices(), allowance };

    let tree = gltf.tree()?;
    let skins = gltf.skins(&tree)?;
    let (materials, uses) = gltf.materials(&mut sources)?;
    let shapes = gltf.shapes(&uses, morph_names)?;
    let mut nodes = gltf.nodes(&tree, &shapes, &skins)?;
    let animations = gltf.animations(&tree, &mut nodes)?;
    instanced.into_iter().try_for_each(|node| gltf.spread(node, &tree, &shapes, &mut nodes))?;
    let scenes = gltf.scenes(&tree, &nodes)?;
    Ok(ModelData { format, nodes, shapes, materials, skins, animations, scenes })
}

/// The entry of `list`, whose key in the file is `name`, that `place` refers to.
fn entry<'a, T>(path: &Path, list: &'a [T], name: &str, index: Index<T>, place: impl Display) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| {
        let cause = format!("index {index} is out of range: \"{name}\" has {} entries, which count from 0", list.len());
        Error::new(path, cause, EXPORT_AGAIN).at(place)
    })
}

impl Gltf<'_> {
    fn fault(&self, place: impl Display, cause: impl Display) -> Error {
        Error::new(self.path, cause, EXPORT_AGAIN).at(place)
    }

    fn valid<T>(&self, value: Checked<T>, place: impl Display) -> Result<T> {
        match value {
            Checked::Valid(value) => Ok(value),
            Checked::Invalid => Err(self.fault(place, "glTF has no such value")),
        }
    }

    /// Call this before making `count` values of the type `T`.
    fn spend<T>(&self, count: usize, place: impl Display) -> Result<()> {
        let left = self.allowance.get().checked_sub((count as u64).saturating_mul(size_of::<T>() as u64));
        let cause = "the model unpacks to more than 2 GiB, or to more than 64 MiB and 256 times its files";
        self.allowance.set(left.ok_or_else(|| Error::new(self.path, cause, "split it into smaller models").at(place))?);
        Ok(())
    }
}
