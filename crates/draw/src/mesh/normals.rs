//! Working out normals from triangles.

use super::{Mesh, Primitive, Topology, Vertex};
use backbuffer_geom::Vec3;
use backbuffer_geom::math::{atan2, cos};
use rustc_hash::FxHashMap;

/// Where more triangles than this meet, each is compared with only so many of them. That keeps the time linear.
const MOST_COMPARED: usize = 64;

/// The unit vector out of the front of a triangle, or zero if it has none.
pub(super) fn face_normal(corners: [Vec3; 3]) -> Vec3 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    (b - a).cross(c - a).normalize_or_zero().as_vec3()
}

/// The same for 0 and -0.
fn bits(vector: Vec3) -> [u32; 3] {
    (vector + 0.0).to_array().map(f32::to_bits)
}

impl Mesh {
    /// Its triangles, each with its own normal, which is along `(b - a).cross(c - a)`. Points and lines stay as they are.
    #[must_use]
    pub fn with_flat_normals(&self) -> Self {
        self.with_normals(|mesh, faces| (0..mesh.triangles().len() * 3).map(|corner| faces[corner / 3]).collect())
    }

    /// Its triangles, with the mean normal of those that meet at each position, so that seams do not show.
    /// Where they meet at more than `crease` radians, the edge stays sharp; π smooths all.
    #[must_use]
    pub fn with_smooth_normals(&self, crease: f32) -> Self {
        let least = cos(crease.clamp(0.0, std::f32::consts::PI)) - 1e-6;
        self.with_normals(|mesh, faces| {
            let (mut places, triangles) = (FxHashMap::default(), &mesh.0.links.primitives.corners);
            let place = |(vertex, number): (&Vertex, u32)| *places.entry(bits(vertex.position)).or_insert(number);
            let places: Vec<u32> = mesh.vertices().iter().zip(0..).map(place).collect();
            let corners = triangles.as_flattened().iter().zip(0u32..);
            let mut corners: Vec<_> = corners.map(|(&vertex, corner)| (places[vertex as usize], corner)).collect();
            corners.sort_unstable();

            let (mut normals, mut weighted) = (vec![Vec3::ZERO; corners.len()], Vec::new());
            for meeting in corners.chunk_by(|a, b| a.0 == b.0) {
                // Weighing by angle gives the same normal however the faces are cut into triangles.
                weighted.clear();
                weighted.extend(meeting.iter().map(|&(_, corner)| {
                    let (triangle, first) = (corner as usize / 3, corner as usize % 3);
                    let [a, b, c] = [0, 1, 2]
                        .map(|step| mesh.vertices()[triangles[triangle][(first + step) % 3] as usize].position);
                    let (from, to) = ((b - a).normalize_or_zero(), (c - a).normalize_or_zero());
                    (faces[triangle], faces[triangle] * atan2(from.cross(to).length(), from.dot(to)))
                }));
                let mean = weighted.iter().map(|pair| pair.1).sum::<Vec3>().normalize_or_zero();
                // If all are within half the crease of their mean, none is past it from another.
                let is_near =
                    |face: Vec3| face == Vec3::ZERO || face.dot(mean) >= ((1.0 + least) / 2.0).max(0.0).sqrt();
                let is_smooth = least < -1.0 || weighted.iter().all(|pair| is_near(pair.0));
                for (&(_, corner), &(own, _)) in meeting.iter().zip(&weighted) {
                    let others = weighted.iter().step_by(meeting.len().div_ceil(MOST_COMPARED));
                    let alike = others.filter(|other| other.0.dot(own) >= least).map(|other| other.1);
                    normals[corner as usize] = if is_smooth { mean } else { alike.sum() }.normalize_or(own);
                }
            }
            normals
        })
    }

    /// `normals` gets the normal of each triangle, and gives that of each corner. Vertices are split as needed.
    fn with_normals(&self, normals: impl FnOnce(&Self, &[Vec3]) -> Vec<Vec3>) -> Self {
        let mesh = self.tessellated();
        if mesh.topology().primitive() != Primitive::Triangle {
            return mesh.clone();
        }
        let faces: Vec<_> = mesh.triangles().map(|corners| face_normal(corners.map(|it| it.position))).collect();
        let (mut vertices, mut latest) = (Vec::<Vertex>::new(), vec![[u32::MAX; 4]; mesh.vertices().len()]);
        let corners = mesh.0.links.primitives.corners.as_flattened().iter().zip(normals(mesh, &faces));
        let index = |(&number, normal): (&u32, Vec3)| {
            let copies = &mut latest[number as usize];
            let is_alike = |copy: &u32| vertices.get(*copy as usize).is_some_and(|it| it.normal == normal);
            copies.iter().copied().find(is_alike).unwrap_or_else(|| {
                *copies = [vertices.len() as u32, copies[0], copies[1], copies[2]];
                vertices.push(Vertex { normal, ..mesh.vertices()[number as usize] });
                copies[0]
            })
        };
        let indices: Vec<_> = corners.map(index).collect();
        Self::trusted(Topology::TriangleList, vertices, indices.into())
    }
}
