//! Meshes of simple solids. All are centred on the origin, with y up, normals, and a texture once round or across.

use super::facets::{per_triangle, unit};
use super::{Mesh, MeshError, Topology, Vertex};
use backbuffer_geom::math::sin_cos;
use backbuffer_geom::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use std::f32::consts::TAU;

/// More would be finer than any screen, and would near the limit of a mesh.
const MOST_SEGMENTS: u32 = 2048;

#[derive(Default)]
struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Builder {
    /// Adds a sheet that is seen from its front with u to the right and v down. `at` gives the position and normal
    /// for each u and v.
    fn sheet(self, cells: UVec2, mut at: impl FnMut(Vec2) -> (Vec3, Vec3)) -> Self {
        self.product(cells, |u| u, |v| v, |u, v| at(vec2(u, v)))
    }

    /// The same, from what is worked out once for each column and once for each row.
    fn product<U: Copy, V: Copy>(
        mut self,
        cells: UVec2,
        of_u: impl Fn(f32) -> U,
        of_v: impl Fn(f32) -> V,
        mut at: impl FnMut(U, V) -> (Vec3, Vec3),
    ) -> Self {
        let (first, pitch) = (self.vertices.len() as u32, cells.x + 1);
        let shares = |cells: u32| (0..=cells).map(move |step| step as f32 / cells as f32);
        let columns: Vec<_> = shares(cells.x).map(|u| (u, of_u(u))).collect();
        self.vertices.reserve((cells + 1).element_product() as usize);
        self.indices.reserve(6 * cells.element_product() as usize);
        for (v, row) in shares(cells.y).map(|v| (v, of_v(v))) {
            self.vertices.extend(columns.iter().map(|&(u, column)| {
                let (position, normal) = at(column, row);
                Vertex { normal, uv: vec2(u, v), ..Vertex::at(position) }
            }));
        }
        for corner in (0..cells.y).flat_map(|row| first + row * pitch..first + row * pitch + cells.x) {
            for triangle in [[corner, corner + pitch, corner + 1], [corner + 1, corner + pitch, corner + pitch + 1]] {
                // At a pole, half of each cell has no area.
                let position = |corner: usize| self.vertices[triangle[corner] as usize].position;
                if position(0) != position(2) && position(1) != position(2) {
                    self.indices.extend(triangle);
                }
            }
        }
        self
    }

    fn finish(self) -> Mesh {
        Mesh::trusted(Topology::TriangleList, self.vertices, self.indices.into())
    }
}

/// The sine and cosine of a share of a turn. Halves and wholes are exact, so that seams and poles close.
fn round(share: f32) -> (f32, f32) {
    match share % 1.0 {
        0.5 => (0.0, -1.0),
        share => sin_cos(share * TAU),
    }
}

/// The level direction at `u`. The seam is at the back.
fn outwards(u: f32) -> Vec3 {
    let (sin, cos) = round(u);
    vec3(-sin, 0.0, -cos)
}

impl Mesh {
    /// A box with equal sides.
    pub fn cube(side: f32) -> Self {
        Self::cuboid(Vec3::splat(side))
    }

    /// A box. Each face shows the whole texture.
    pub fn cuboid(size: Vec3) -> Self {
        let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::NEG_Y));
        let faces = walls.into_iter().chain([(Vec3::Y, Vec3::Z), (Vec3::NEG_Y, Vec3::NEG_Z)]);
        let face = |all: Builder, (normal, down): (Vec3, Vec3)| {
            let at = |uv: Vec2| normal / 2.0 + normal.cross(down) * (uv.x - 0.5) + down * (uv.y - 0.5);
            all.sheet(UVec2::ONE, |uv| (at(uv) * size.abs(), normal))
        };
        faces.fold(Builder::default(), face).finish()
    }

    /// A ball, with 3 to 2,048 segments round its equator.
    pub fn sphere(radius: f32, segments: u32) -> Self {
        let segments = segments.clamp(3, MOST_SEGMENTS);
        let at = |outwards: Vec3, (sin, cos): (f32, f32)| {
            let normal = outwards * sin + Vec3::Y * cos;
            (normal * radius.abs(), normal)
        };
        Builder::default().product(uvec2(segments, segments.div_ceil(2)), outwards, |v| round(v / 2.0), at).finish()
    }

    /// A closed can along y, with 3 to 2,048 segments round it.
    pub fn cylinder(radius: f32, height: f32, segments: u32) -> Self {
        let (cells, radius, top) =
            (uvec2(segments.clamp(3, MOST_SEGMENTS), 1), radius.abs(), Vec3::Y * height.abs() / 2.0);
        let mut can =
            Builder::default().sheet(cells, |uv| (outwards(uv.x) * radius + top * (1.0 - 2.0 * uv.y), outwards(uv.x)));
        let lids = can.vertices.len();
        can = can.sheet(cells, |uv| (outwards(uv.x) * radius * uv.y + top, Vec3::Y));
        can = can.sheet(cells, |uv| (outwards(uv.x) * radius * (1.0 - uv.y) - top, Vec3::NEG_Y));
        for vertex in &mut can.vertices[lids..] {
            let Vertex { position, normal, .. } = *vertex;
            vertex.uv = vec2(position.x, position.z * normal.y) / (2.0 * radius).max(f32::MIN_POSITIVE) + 0.5;
        }
        can.finish()
    }

    /// A ring that lies flat. `radius` reaches the middle of its tube. It has 3 to 2,048 segments round it.
    pub fn torus(radius: f32, tube_radius: f32, segments: u32) -> Self {
        let segments = segments.clamp(3, MOST_SEGMENTS);
        let at = |outwards: Vec3, (sin, cos): (f32, f32)| {
            let normal = outwards * -cos + Vec3::Y * sin;
            (outwards * radius.abs() + normal * tube_radius.abs(), normal)
        };
        Builder::default().product(uvec2(segments, (segments / 2).max(3)), outwards, round, at).finish()
    }

    /// A floor that faces up, `size` along x and z, with 1 to 2,048 cells along each. More cells light it better.
    pub fn plane(size: Vec2, cells: u32) -> Self {
        let at = |uv: Vec2| (vec3(uv.x - 0.5, 0.0, uv.y - 0.5) * vec3(size.x, 0.0, size.y).abs(), Vec3::Y);
        Builder::default().sheet(UVec2::splat(cells.clamp(1, MOST_SEGMENTS)), at).finish()
    }

    /// A landscape, `size` along x and z. `height` is asked once for each of `points`, of which there are at least
    /// two each way, by column and row.
    pub fn height_field(size: Vec2, points: UVec2, mut height: impl FnMut(u32, u32) -> f32) -> Result<Self, MeshError> {
        let cells = points.max(UVec2::splat(2)) - 1;
        let count = (u64::from(cells.x) * u64::from(cells.y)).saturating_mul(2);
        let count = count.max((u64::from(cells.x) + 1) * (u64::from(cells.y) + 1));
        if count > Self::MAX_COUNT as u64 {
            return Err(MeshError::Size { count });
        }
        let (pitch, mut numbers) = (cells.x + 1, 0..);
        let mut land = Builder::default().sheet(cells, |uv| {
            let (number, at) = (numbers.next().unwrap_or(0), (uv - 0.5) * size.abs());
            (vec3(at.x, height(number % pitch, number / pitch), at.y), Vec3::Y)
        });
        for z in 0..=cells.y {
            let at = |x: u32, z: u32| land.vertices[(z.min(cells.y) * pitch + x.min(cells.x)) as usize].position;
            let slopes = |x: u32| {
                [at(x + 1, z) - at(x.saturating_sub(1), z), at(x, z + 1) - at(x, z.saturating_sub(1)), Vec3::ZERO]
            };
            let normals = per_triangle((0..pitch).map(slopes), |[along_x, along_z, _]| unit(along_z.cross(along_x)));
            for (vertex, normal) in land.vertices[(z * pitch) as usize..].iter_mut().zip(normals) {
                vertex.normal = if normal == Vec3::ZERO { Vec3::Y } else { normal };
            }
        }
        Ok(land.finish())
    }
}
