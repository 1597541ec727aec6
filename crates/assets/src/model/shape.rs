//! The meshes of a model, and what bends them.

use backbuffer_draw::facets::{per_triangle, unit};
use backbuffer_draw::{Mesh, Vertex};
use backbuffer_geom::Vec3;

/// What one node shows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shape {
    /// Each has one material.
    pub parts: Vec<Part>,
    /// The names of its morph targets. One with no name has its number.
    pub morphs: Vec<String>,
}

/// A mesh with its material.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Part {
    /// As it is before any joint or morph target moves it.
    pub mesh: Mesh,
    /// Its number in the model.
    pub material: usize,
    /// Where its normals come from.
    pub normals: Normals,
    /// The same number for each vertex, one vertex after another. The weights of a vertex add up to 1.
    pub influences: Vec<Influence>,
    /// For each morph target, the vertices that it moves, in rising order.
    pub morphs: Vec<Vec<Shift>>,
}

/// Where a part's normals come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Normals {
    /// Each vertex has its own.
    #[default]
    Own,
    /// Each three vertices are a triangle, and have its normal, also after they move.
    OfFaces,
    /// It is lines or points with none, which are drawn unlit.
    None,
}

/// Four of the joints that pull a vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// Their numbers in the skin.
    pub joints: [u16; 4],
    /// The share of each.
    pub weights: [f32; 4],
}

/// What a morph target adds to one vertex, at a weight of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    /// The vertex's number.
    pub vertex: u32,
    /// Added to its position.
    pub position: Vec3,
    /// Added to its normal.
    pub normal: Vec3,
}

/// Gives each three vertices the normal of their triangle: see [`Normals::OfFaces`].
pub fn set_face_normals(vertices: &mut [Vertex]) {
    // A run's vertices are still in the cache when its normals come.
    for triangles in vertices.as_chunks_mut::<3>().0.chunks_mut(256) {
        let corners = triangles.iter().map(|[a, b, c]| [a.position, b.position, c.position]);
        let normals = per_triangle(corners, |[a, b, c]| unit((b - a).cross(c - a)));
        for ([a, b, c], normal) in triangles.iter_mut().zip(normals) {
            (a.normal, b.normal, c.normal) = (normal, normal, normal);
        }
    }
}
