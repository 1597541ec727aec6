//! Wavefront OBJ, with its MTL files.
//!
//! The statements are read here. `tobj` drops smoothing groups and points, makes a polygon of a line through three
//! points, and tells no line of a fault.

mod assemble;
mod drawing;
mod exporter;
mod mtl;
mod polygon;
mod statements;
mod textures;

use std::path::Path;

use super::sources::Sources;
use super::{ModelData, ModelFormat, Scene, Shape};
use crate::Result;

pub(super) fn read(path: &Path, bytes: &[u8], mut sources: Sources) -> Result<ModelData> {
    let mut drawing = drawing::Drawing::parse(path, bytes, sources.files)?;
    let mut shapes = Vec::new();
    for (node, part) in assemble::parts(path, &drawing)? {
        let shape = *drawing.nodes[node].shape.get_or_insert(shapes.len());
        shapes.resize_with(shapes.len().max(shape + 1), Shape::default);
        shapes[shape].parts.push(part);
    }
    let materials = mtl::materials(path, &drawing.libraries, drawing.materials, &mut sources)?;
    let nodes = drawing.nodes;
    let roots = (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()).collect();
    let scenes = vec![Scene { name: String::new(), roots }];
    Ok(ModelData {
        format: ModelFormat::Obj,
        nodes,
        shapes,
        materials,
        skins: Vec::new(),
        animations: Vec::new(),
        scenes,
    })
}
