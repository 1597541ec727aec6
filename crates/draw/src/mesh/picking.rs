//! Where a ray meets a mesh.

use super::{Data, Mesh, Primitive};
use backbuffer_geom::{Bounds, Ray3d};

/// The triangles in one box. Those that follow each other are mostly neighbours, and unlike a tree such boxes are
/// quick to make again for a mesh that changes on every tick.
const RUN: usize = 64;

impl Mesh {
    /// How far along `ray`, which is in the mesh's own space, it first meets either side of a triangle.
    pub fn hit(&self, ray: Ray3d) -> Option<f32> {
        let (Data { vertices, links, derived }, whole) = (&*self.tessellated().0, self.bounds());
        // The margin keeps rounding from losing a hit on a box itself.
        let margin = whole.min.abs().max(whole.max.abs()).max(ray.origin.abs()).max_element() * 1e-5;
        let crosses = |it: &Bounds| ray.hit_bounds(Bounds { min: it.min - margin, max: it.max + margin }).is_some();
        if links.primitives.kind != Primitive::Triangle || !crosses(&whole) {
            return None;
        }
        let (runs, position) = (links.primitives.corners.chunks(RUN), |number: u32| vertices[number as usize].position);
        let round = |run: &[[u32; 3]]| Bounds::round(run.as_flattened().iter().copied().map(position));
        let boxes = derived.boxes.get_or_init(|| runs.clone().map(round).collect());
        let near = runs.zip(boxes).filter(|(_, bounds)| crosses(bounds)).flat_map(|(run, _)| run);
        near.filter_map(|corners| ray.hit_triangle(corners.map(position))).min_by(f32::total_cmp)
    }
}
