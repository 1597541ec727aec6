//! Working out normals from triangles.

use super::facets::{self, unit};
use super::{Mesh, Primitive, Topology, Vertex};
use backbuffer_geom::Vec3;
use backbuffer_geom::math::cos;
use rustc_hash::FxHashMap;

/// Where more triangles than this meet, each is compared with only so many of them. That keeps the time linear.
const MOST_COMPARED: usize = 64;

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
            let (angles, mut weighted) = (facets::angles(mesh.corners()), Vec::new());
            let mut normals = vec![Vec3::ZERO; 3 * faces.len()];
            // If all are within half the crease of their mean, none is past it from another.
            let nearest = ((1.0 + least) / 2.0).max(0.0).sqrt();
            mesh.for_each_meeting(|meeting| {
                // Weighing by angle gives the same normal however the faces are cut into triangles.
                weighted.clear();
                weighted.extend(meeting.iter().map(|&corner| {
                    let triangle = corner as usize / 3;
                    (faces[triangle], faces[triangle] * angles[triangle].to_array()[corner as usize % 3])
                }));
                let mean = unit(weighted.iter().map(|pair| pair.1).sum());
                let is_near = |face: Vec3| face == Vec3::ZERO || face.dot(mean) >= nearest;
                let shared = (least < -1.0 || weighted.iter().all(|pair| is_near(pair.0))).then(|| unit(mean));
                for (&corner, &(own, _)) in meeting.iter().zip(&weighted) {
                    let normal = shared.unwrap_or_else(|| {
                        let others = weighted.iter().step_by(meeting.len().div_ceil(MOST_COMPARED));
                        unit(others.filter(|other| other.0.dot(own) >= least).map(|other| other.1).sum())
                    });
                    normals[corner as usize] = if normal == Vec3::ZERO { own } else { normal };
                }
            });
            normals
        })
    }

    /// Visits the rising numbers of the corners that lie at each position.
    fn for_each_meeting(&self, mut visit: impl FnMut(&[u32])) {
        let (vertices, corners) = (self.vertices(), self.0.links.primitives.corners.as_flattened());
        let mut firsts = FxHashMap::with_capacity_and_hasher(vertices.len(), Default::default());
        let place = |(vertex, number): (&Vertex, u32)| *firsts.entry(bits(vertex.position)).or_insert(number);
        let places: Vec<u32> = vertices.iter().zip(0..).map(place).collect();
        // A counting sort. Each place's cursor goes from the start of its corners to their end.
        let (mut cursors, mut sorted, mut start) = (vec![0u32; vertices.len()], vec![0; corners.len()], 0);
        corners.iter().for_each(|&vertex| cursors[places[vertex as usize] as usize] += 1);
        cursors.iter_mut().for_each(|cursor| (*cursor, start) = (start, start + *cursor));
        for (&vertex, corner) in corners.iter().zip(0..) {
            let cursor = &mut cursors[places[vertex as usize] as usize];
            sorted[*cursor as usize] = corner;
            *cursor += 1;
        }
        cursors.dedup();
        let starts = [0].into_iter().chain(cursors.iter().copied());
        starts.zip(&cursors).for_each(|(start, &end)| visit(&sorted[start as usize..end as usize]));
    }

    /// `normals` gets the normal of each triangle, and gives that of each corner. Vertices are split as needed.
    fn with_normals(&self, normals: impl FnOnce(&Self, &[Vec3]) -> Vec<Vec3>) -> Self {
        let mesh = self.tessellated();
        if mesh.topology().primitive() != Primitive::Triangle {
            return mesh.clone();
        }
        let faces = facets::normals(mesh.corners());
        let (mut vertices, mut latest) =
            (Vec::<Vertex>::with_capacity(mesh.vertices().len()), vec![[u32::MAX; 4]; mesh.vertices().len()]);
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
