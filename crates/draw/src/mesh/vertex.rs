//! The corners of meshes.

use crate::{Argb, pixel};
use backbuffer_geom::{Vec2, Vec3};

/// A corner of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is, in the mesh's own space.
    pub position: Vec3,
    /// Multiplies the material's colour. Its alpha is straight.
    pub color: Argb,
    /// The way that the surface faces, of any length. With none, only ambient light reaches it.
    pub normal: Vec3,
    /// Its place on the texture: (0, 0) is the top left corner, and (1, 1) the bottom right.
    pub uv: Vec2,
}

impl Default for Vertex {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Vertex {
    /// A white vertex with no normal.
    pub const fn at(position: Vec3) -> Self {
        Self { position, color: Argb(pixel::WHITE), normal: Vec3::ZERO, uv: Vec2::ZERO }
    }

    /// With this colour.
    #[must_use]
    pub fn color(self, color: impl Into<Argb>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// With this normal.
    #[must_use]
    pub const fn normal(self, normal: Vec3) -> Self {
        Self { normal, ..self }
    }

    /// With these texture coordinates.
    #[must_use]
    pub const fn uv(self, u: f32, v: f32) -> Self {
        Self { uv: Vec2::new(u, v), ..self }
    }
}
