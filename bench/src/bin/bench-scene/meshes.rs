//! The records of a scene file that are in three dimensions.

use backbuffer::prelude::*;
use std::fs;
use std::path::Path;

#[derive(Default)]
pub struct Meshes {
    pub meshes: Vec<Mesh>,
    pub camera: Camera3d,
    /// With the ambient light.
    pub light: Option<(Light, Color)>,
    pub instances: Vec<Instance>,
}

pub struct Instance {
    pub mesh: usize,
    pub texture: usize,
    pub place: Transform,
    pub angle: f32,
    pub spin: f32,
}

/// Reads the protocol's own OBJ: one index for a whole vertex, and v from the top where other files have it from the bottom.
pub fn read_mesh(path: &Path) -> Result<Mesh> {
    let (mut positions, mut uvs, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for line in fs::read_to_string(path)?.lines() {
        let mut words = line.split_whitespace().map(|word| word.split('/').next().unwrap_or(word));
        let (record, numbers) = (words.next(), words.map_while(|word| word.parse().ok()).collect::<Vec<f32>>());
        match (record, &numbers[..]) {
            (Some("v"), &[x, y, z]) => positions.push(vec3(x, y, z)),
            (Some("vt"), &[u, v]) => uvs.push(vec2(u, v)),
            (Some("vn"), &[x, y, z]) => normals.push(vec3(x, y, z)),
            (Some("f"), &[a, b, c]) => indices.extend([a, b, c].map(|number| (number - 1.0) as u32)),
            _ => {}
        }
    }
    let vertex = |((position, uv), normal): ((_, Vec2), _)| Vertex::at(position).normal(normal).uv(uv.x, uv.y);
    let vertices: Vec<_> = positions.into_iter().zip(uvs).zip(normals).map(vertex).collect();
    Ok(Mesh::indexed(Topology::TriangleList, vertices, indices)?)
}

impl Meshes {
    pub fn draw(&self, canvas: &mut Canvas, textures: &[Image], frame: f32) {
        let Some((light, ambient)) = self.light else { return };
        canvas.in_3d(&self.camera, |space| {
            space.light(light);
            space.ambient(ambient);
            for &Instance { mesh, texture, place, angle, spin } in &self.instances {
                space.mesh(&self.meshes[mesh], place.turned(Vec3::Y, angle + spin * frame)).texture(&textures[texture]);
            }
        });
    }
}
