//! The duct's walls, ribs and lamps.

use backbuffer::prelude::*;

use super::HORIZON;
use crate::style::{AQUA, ORANGE, RED};

pub const FOG: Color = Color::hex(0x120e26);
/// Half of the width and of the height.
pub const BORE: Vec2 = vec2(5.2, 3.2);
/// How much of each corner is cut off.
const BEVEL: f32 = 1.5;
const SECTION: f32 = 7.0;
/// One rib in so many has lamps.
const LAMP_SPACING: i32 = 3;

#[derive(Clone)]
pub struct Tunnel {
    wall: Mesh,
    rib: Mesh,
    lamp: Mesh,
    lining: Material,
    steel: Material,
    glow: Material,
}

/// The corners of the cross-section, counter-clockwise, at `scale` times its size.
fn ring(scale: f32, z: f32) -> [Vec3; 8] {
    let quarter = [vec2(BORE.x, BORE.y - BEVEL), vec2(BORE.x - BEVEL, BORE.y)];
    let half = [quarter[0], quarter[1], quarter[1] * vec2(-1.0, 1.0), quarter[0] * vec2(-1.0, 1.0)];
    std::array::from_fn(|index| (half[index % 4] * scale * if index < 4 { 1.0 } else { -1.0 }).extend(z))
}

/// The faces between each ring and the next, seen from inside.
fn bands(rings: &[[Vec3; 8]]) -> Result<Mesh> {
    let mut vertices = Vec::new();
    for (pair, index) in rings.windows(2).flat_map(|pair| (0..8).map(move |index| (pair, index))) {
        let ([near, far], next) = ([pair[0], pair[1]], (index + 1) % 8);
        let across = (near[index].distance(near[next]) / 3.5).round().max(1.0);
        let corners =
            [(near[index], 0.0, 0.0), (near[next], across, 0.0), (far[next], across, 2.0), (far[index], 0.0, 2.0)];
        vertices.extend([0, 1, 2, 0, 2, 3].map(|it| corners[it]).map(|(place, u, v)| Vertex::at(place).uv(u, v)));
    }
    Ok(Mesh::new(Topology::TriangleList, vertices)?.with_flat_normals())
}

impl Tunnel {
    pub fn new(lining: &Image) -> Result<Self> {
        let shiny = Material { shading: Shading::PerPixel, specular: Color::hex(0x383844), ..Material::default() };
        Ok(Self {
            wall: bands(&[ring(1.0, 0.0), ring(1.0, -SECTION)])?,
            rib: bands(&[ring(1.0, 0.3), ring(0.92, 0.3), ring(0.92, -0.3)])?,
            lamp: Mesh::cuboid(vec3(0.16, 2.0, 0.5)),
            lining: Material { texture: Some(lining.clone()), diffuse: Color::hex(0x8c8ca0), ..shiny.clone() },
            steel: Material { diffuse: Color::hex(0x6a7498), ..shiny },
            glow: Material { shading: Shading::Unlit, ..Material::default() },
        })
    }

    /// The lamps turn red for an alarm.
    pub fn draw(&self, space: &mut Space, travelled: f32, is_alarmed: bool) {
        space.fog(Fog::linear(FOG, 14.0, HORIZON + 4.0));
        space.ambient(Color::hex(0x34305a));
        space.light(Light::directional(vec3(-0.3, -0.8, -0.6), Color::hex(0x484860)));
        let first = (travelled / SECTION) as i32 - 1;
        let sections =
            (first..first + (HORIZON / SECTION) as i32 + 3).map(|it| (it, Vec3::Z * (travelled - it as f32 * SECTION)));
        sections.clone().for_each(|(_, place)| drop(space.mesh(&self.wall, place).material(&self.lining)));
        sections.clone().for_each(|(_, place)| drop(space.mesh(&self.rib, place).material(&self.steel)));
        for (number, place) in sections.filter(|it| it.0 % LAMP_SPACING == 0) {
            let color = if is_alarmed { RED } else { [AQUA, ORANGE][(number / LAMP_SPACING).rem_euclid(2) as usize] };
            // It dims as it passes the camera, since it is not drawn further back.
            let strength = if is_alarmed { 0.8 } else { 1.15 } * (1.0 - place.z / (2.0 * SECTION)).clamp(0.0, 1.0);
            space.light(Light::point(place + Vec3::Z, color * strength).range(17.0).attenuation(0.6, 0.0, 0.022));
            for side in [-1.0, 1.0] {
                space.mesh(&self.lamp, place + Vec3::X * side * BORE.x * 0.91).material(&self.glow).tint(color);
            }
        }
    }
}
