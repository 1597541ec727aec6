//! A mesh as devices read it.

use super::facets;
use super::{Data, Derived, Indices, Links, Mesh, Primitive, Primitives, Topology, Vertex};
use crate::Identity;
use backbuffer_geom::Vec3;
use std::sync::Arc;

/// Vertices and primitives that never change, and have no patches.
#[derive(Clone, Debug)]
pub struct Geometry {
    mesh: Mesh,
    is_wireframe: bool,
}

impl Geometry {
    pub(crate) fn new(mesh: &Mesh, is_wireframe: bool) -> Self {
        Self { mesh: mesh.clone(), is_wireframe }
    }

    pub(crate) fn is(&self, mesh: &Mesh, is_wireframe: bool) -> bool {
        Arc::ptr_eq(&self.mesh.0, &mesh.0) && self.is_wireframe == is_wireframe
    }

    /// Its vertices.
    #[inline]
    pub fn vertices(&self) -> &[Vertex] {
        self.mesh.vertices()
    }

    /// Under flat shading, the point at which each vertex is lit, and a spare number. Otherwise there are none.
    #[inline]
    pub fn centers(&self) -> &[[f32; 4]] {
        &self.mesh.0.derived.centers
    }

    /// What devices cache its vertices and centres by.
    pub fn identity(&self) -> Identity {
        Identity::of(&self.mesh.0.derived.token)
    }

    /// What it draws. A mesh whose vertices move keeps these.
    #[inline]
    pub fn primitives(&self) -> &Primitives {
        let Links { primitives, wires, .. } = &*self.mesh.0.links;
        if !self.is_wireframe {
            return primitives;
        }
        let sides = |&[a, b, c]: &[u32; 3]| [[a, b, c], [b, c, a], [c, a, b]];
        wires.get_or_init(|| Primitives::new(Primitive::Line, primitives.corners.iter().flat_map(sides).collect()))
    }
}

impl Mesh {
    /// Its triangles for flat shading: each has its own vertices, its own normal, and the colour of its first vertex.
    pub(crate) fn faceted(&self) -> &Self {
        self.0.derived.faceted.get_or_init(|| {
            let count = self.triangles().len() * 3;
            let (mut vertices, mut centers) = (Vec::with_capacity(count), Vec::with_capacity(count));
            let middle = |[a, b, c]: [Vec3; 3]| ((a.as_dvec3() + b.as_dvec3() + c.as_dvec3()) / 3.0).as_vec3();
            let mesh = self.tessellated();
            let (normals, middles) = (facets::normals(mesh.corners()), facets::per_triangle(mesh.corners(), middle));
            for (corners, (normal, middle)) in self.triangles().zip(normals.into_iter().zip(middles)) {
                vertices.extend(corners.map(|corner| Vertex { normal, color: corners[0].color, ..corner }));
                centers.extend([middle.extend(0.0).to_array(); 3]);
            }
            let unshared = || Arc::new(Links::new(Topology::TriangleList, Indices::None, count));
            let links = self.0.links.unshared.get_or_init(unshared).clone();
            Self(Arc::new(Data { vertices, links, derived: Derived { centers, ..Derived::default() } }))
        })
    }
}
