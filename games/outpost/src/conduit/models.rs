//! The meshes and materials of all that flies in the duct.

use backbuffer::prelude::*;

#[derive(Clone)]
pub struct Models {
    pub cube: Mesh,
    pub ball: Mesh,
    pub ring: Mesh,
    pub gem: Mesh,
    pub hull: Mesh,
    pub paint: Material,
    pub glow: Material,
    hazard: Material,
}

/// The faces from each of two tips to the edges of a loop between them.
fn spindle(tips: [Vec3; 2], waist: &[Vec3]) -> Result<Mesh> {
    let edges = (0..waist.len()).map(|index| (waist[index], waist[(index + 1) % waist.len()]));
    let vertices: Vec<_> =
        edges.flat_map(|(from, to)| [tips[0], from, to, tips[1], to, from]).map(Vertex::at).collect();
    Ok(Mesh::new(Topology::TriangleList, vertices)?.with_flat_normals())
}

impl Models {
    pub fn new(hazard: &Image) -> Result<Self> {
        let wings =
            [(1.0, -0.12), (0.25, 0.14), (-0.25, 0.14), (-1.0, -0.12), (0.0, -0.2)].map(|(x, y)| vec3(x, y, 0.4));
        let textured = Material::textured(hazard);
        Ok(Self {
            cube: Mesh::cube(1.0),
            ball: Mesh::sphere(1.0, 12),
            ring: Mesh::torus(1.45, 0.16, 14),
            gem: spindle([Vec3::Y * 0.6, Vec3::Y * -0.6], &[Vec3::Z, Vec3::X, -Vec3::Z, -Vec3::X].map(|it| it * 0.38))?,
            hull: spindle([Vec3::Z * 0.65, Vec3::Z * -1.5], &wings)?,
            paint: Material { specular: Color::hex(0xb0b0b0), shading: Shading::PerPixel, ..Material::default() },
            glow: Material { shading: Shading::Unlit, ..Material::default() },
            hazard: Material { emissive: Color::hex(0x707070), shading: Shading::PerPixel, ..textured },
        })
    }

    /// The material of a barrier of this size, whose stripes are not stretched.
    pub fn barrier(&self, size: Vec2) -> Material {
        let transform = Affine2::from_scale((size / 2.0).round().max(Vec2::ONE));
        Material { sampling: Sampling { transform, ..Sampling::PIXELATED }, ..self.hazard.clone() }
    }
}
