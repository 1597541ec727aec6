//! From draws to a stage: validating, culling and ordering once for every device.

use super::mesh_draw::Look;
use super::shaders::Waiting;
use super::{Cull, Handedness, Shading, Space, Transparency, Winding};
use crate::mesh::{Geometry, Primitive};
use crate::stage::{Cover, Faces, Finish, Instance, Lit, Texturing};
use crate::{Blend, Color, Mesh, Shader, Topology, Vertex};
use backbuffer_geom::glam::{DMat3, DMat4, DVec4};
use backbuffer_geom::{Bounds, DAffine3, Vec2, Vec3};
use std::sync::OnceLock;

/// The widest line or point, in pixels.
const WIDEST: f32 = 1024.0;

const EVERYWHERE: Bounds = Bounds { min: Vec3::MIN, max: Vec3::MAX };

/// What recording keeps between spaces.
#[derive(Debug, Default)]
pub(crate) struct Backstage {
    cutouts: Vec<Instance>,
    blended: Vec<Instance>,
    /// The distance and number of each of those.
    order: Vec<(f64, usize)>,
    props: OnceLock<Props>,
    pub(super) shaders: Vec<Waiting>,
}

/// The meshes that lines and billboards are instances of.
#[derive(Debug)]
pub(super) struct Props {
    pub line: Mesh,
    pub square: Mesh,
}

impl Backstage {
    pub(super) fn props(&self) -> &Props {
        let corner = |(x, y): (f32, f32)| Vertex::at(Vec3::new(x, y, 0.0)).uv(x, y);
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(corner);
        self.props.get_or_init(|| Props {
            line: Mesh::new(Topology::LineStrip, &corners[..2]).unwrap_or_default(),
            square: Mesh::new(Topology::TriangleStrip, corners).unwrap_or_default(),
        })
    }
}

/// Red, green and blue, with 0 for what is not a number.
fn channels(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b).map(|channel| if channel.is_nan() { 0.0 } else { channel.clamp(-1e6, 1e6) })
}

/// The number of `entry` in `table`, which gains it unless it ends with it.
fn number_in<T>(table: &mut Vec<T>, is_it: impl FnOnce(&T) -> bool, entry: impl FnOnce() -> T) -> u32 {
    if !table.last().is_some_and(is_it) {
        table.push(entry());
    }
    table.len() as u32 - 1
}

impl Space<'_> {
    pub(super) fn to_clip(&self, to_eye: &DAffine3, bias: f32) -> [DVec4; 4] {
        let from_the_left = DMat4::from(*to_eye).transpose();
        let [x, y, nearness, w] = self.lens.map(|row| from_the_left * row);
        [x, y, nearness * (1.0 + f64::from(bias)), w]
    }

    /// Whether a box is not wholly outside one of the six planes, with the sides moved out by `margin` pixels.
    pub(super) fn may_show(&self, bounds: Bounds, &[x, y, nearness, w]: &[DVec4; 4], margin: f64) -> bool {
        let Some([left, top, right, bottom]) = self.window.filter(|_| !bounds.is_empty()) else { return false };
        let sides =
            [x - w * (left - margin), y - w * (top - margin), w * (right + margin) - x, w * (bottom + margin) - y];
        let (min, max) = (bounds.min.as_dvec3().extend(1.0), bounds.max.as_dvec3().extend(1.0));
        let reaches = |plane: &DVec4| plane.is_finite() && (plane * min).max(plane * max).element_sum() >= 0.0;
        sides.iter().chain(&[nearness, w - nearness]).all(reaches)
    }

    pub(super) fn record(&mut self, mesh: &Mesh, to_eye: &DAffine3, look: Look) {
        let (mesh, material) = (mesh.tessellated(), look.material);
        let has_faces = mesh.topology().primitive() == Primitive::Triangle;
        let is_wireframe = has_faces && look.wireframe.unwrap_or(material.wireframe);
        let is_solid = has_faces && !is_wireframe;
        let width = if is_solid { 1.0 } else { material.width.clamp(0.0, WIDEST) };
        let to_clip = self.to_clip(to_eye, material.depth_bias);
        let shader = look.shader.or(self.shader.as_ref()).cloned();
        let (moves, surface) =
            shader.as_ref().map(Shader::compiled).map_or((false, None), |it| (it.vertex.is_some(), it.surface.clone()));
        // Nothing tells where a shader will put the vertices.
        let bounds = if moves && !mesh.bounds().is_empty() { EVERYWHERE } else { mesh.bounds() };
        if !(width > 0.0 && self.may_show(bounds, &to_clip, width.into())) {
            return;
        }
        self.stage.triangles += mesh.triangles().len();

        let shading = look.shading.unwrap_or(material.shading);
        let alpha = material.diffuse.a * look.tint.a;
        let alpha = if alpha > 0.0 { alpha.min(1.0) } else { 0.0 };
        let cover = match material.transparency {
            Transparency::Auto if alpha == 1.0 && !mesh.is_translucent() => Cover::Opaque,
            Transparency::Opaque => Cover::Opaque,
            Transparency::Cutout(least) => Cover::Cutout(if least > 0.0 { least.min(2.0) } else { 0.0 }),
            Transparency::Auto | Transparency::Blend => Cover::Blended(Blend::Alpha),
            Transparency::Add => Cover::Blended(Blend::Add),
            Transparency::Multiply => Cover::Blended(Blend::Multiply),
        };
        let discards = surface.as_ref().is_some_and(|program| program.may_discard);
        let cover = if discards && cover == Cover::Opaque { Cover::Cutout(0.0) } else { cover };
        let texture = look.texture.or(material.texture.as_ref());
        let (image, size) =
            (texture.map(|image| self.list.number_of(image)), texture.map_or(Vec2::ONE, |it| it.size()));
        let finish = Finish {
            lit: match shading {
                _ if surface.is_some() => Lit::AtPixels,
                Shading::Unlit => Lit::Nowhere,
                Shading::Flat | Shading::PerVertex => Lit::AtVertices,
                Shading::PerPixel => Lit::AtPixels,
            },
            diffuse: channels(material.diffuse),
            ambient: channels(material.ambient.unwrap_or(material.diffuse)),
            specular: if surface.is_some() { Vec3::ZERO } else { channels(material.specular) },
            emissive: channels(material.emissive),
            shininess: if material.shininess > 0.0 { material.shininess.min(1e4) } else { 0.0 },
            texture: image.map(|image| Texturing { image, sampling: material.sampling }),
            cover,
            width,
            is_fogged: material.fog,
            shades_pixels: surface.is_some(),
            shader: shader
                .map(|shader| self.shader_number(Waiting { shader, diffuse: channels(material.diffuse), size })),
        };

        let is_faceted = has_faces && shading == Shading::Flat;
        let drawn = if is_faceted { mesh.faceted() } else { mesh };
        let faces = self.fronts(to_eye, material.winding);
        // The normals of facets assume the camera's winding.
        let are_inverted = is_faceted && faces != self.fronts(to_eye, Winding::OfCamera);
        let normals = normal_rows(&to_eye.matrix3, self.eye_sign());
        let geometries = &mut self.stage.geometries;
        let rows = DMat4::from(*to_eye).transpose();
        let front = Instance {
            geometry: number_in(geometries, |it| it.is(drawn, is_wireframe), || Geometry::new(drawn, is_wireframe)),
            finish: number_in(&mut self.stage.finishes, |it| *it == finish, || finish),
            faces,
            to_clip: to_clip.map(|row| row.as_vec4().to_array()),
            to_eye: [rows.x_axis, rows.y_axis, rows.z_axis].map(|row| row.as_vec4().to_array()),
            normals: if are_inverted { negated(normals) } else { normals },
            tint: channels(look.tint).extend(alpha).to_array(),
        };
        let back = Instance { faces: faces.opposite(), normals: negated(front.normals), ..front };
        let both = Instance { faces: Faces::Both, ..front };
        let distance = to_eye.transform_point3(mesh.bounds().center().as_dvec3()).z;
        let sides = match material.cull {
            _ if !has_faces => [Some(both), None],
            Cull::Back => [Some(front), None],
            Cull::Front => [Some(back), None],
            // Backs take their own light, and show through fronts.
            Cull::None if finish.lit != Lit::Nowhere => [Some(back), Some(front)],
            Cull::None if matches!(cover, Cover::Blended(_)) && mesh.triangles().len() > 2 => [Some(back), Some(front)],
            Cull::None => [Some(both), None],
        };
        for instance in sides.into_iter().flatten() {
            let Backstage { cutouts, blended, order, .. } = &mut self.backstage;
            match cover {
                Cover::Opaque => self.stage.instances.push(instance),
                Cover::Cutout(_) => cutouts.push(instance),
                Cover::Blended(_) => {
                    order.push((distance, blended.len()));
                    blended.push(instance);
                }
            }
        }
    }

    /// The determinant of the camera's own transform.
    fn eye_sign(&self) -> f64 {
        if self.camera.handedness == Handedness::Left { 1.0 } else { -1.0 }
    }

    fn fronts(&self, to_eye: &DAffine3, winding: Winding) -> Faces {
        let is_clockwise = match winding {
            Winding::OfCamera => self.camera.handedness == Handedness::Left,
            winding => winding == Winding::Clockwise,
        };
        let mirrors = mirrors(&to_eye.matrix3, self.eye_sign());
        if is_clockwise != mirrors { Faces::Clockwise } else { Faces::CounterClockwise }
    }

    /// Puts the instances in their final order, and hands the stage to the list. Its number is returned if any shows.
    pub(crate) fn finish(mut self) -> Option<usize> {
        let (Backstage { cutouts, blended, order, .. }, stage) = (&mut self.backstage, &mut self.stage);
        stage.instances.append(cutouts);
        order.sort_by(|a, b| b.0.total_cmp(&a.0));
        stage.instances.extend(order.drain(..).map(|(_, number)| blended[number]));
        blended.clear();
        stage.is_perspective = self.camera.is_perspective();
        stage.ambient = self.ambient.map_or(Vec3::splat(0.2), channels);
        self.call_shaders();
        let stage = &mut self.stage;
        for finish in &mut stage.finishes {
            finish.is_fogged &= stage.fog.is_some();
            if !self.has_lights && self.ambient.is_none() && !finish.shades_pixels {
                finish.lit = Lit::Nowhere;
            }
        }
        self.list.add_stage(self.stage, self.backstage)
    }
}

/// Whether a transform to eye space mirrors, beside what the camera does. One that flattens does not, though
/// rounding may leave its determinant on either side of zero.
fn mirrors(matrix: &DMat3, eye_sign: f64) -> bool {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.abs().max_element());
    matrix.determinant() * eye_sign < -1e-12 * x * y * z
}

/// The rows of the inverse transpose, times any positive number. Unlike the inverse, they exist for a flattening too.
fn normal_rows(matrix: &DMat3, eye_sign: f64) -> [[f32; 3]; 3] {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = *matrix;
    let columns = [y.cross(z), z.cross(x), x.cross(y)];
    let largest = columns.iter().fold(f64::MIN_POSITIVE, |largest, column| largest.max(column.abs().max_element()));
    let factor = if mirrors(matrix, eye_sign) { -eye_sign } else { eye_sign } / largest;
    [0, 1, 2].map(|row| columns.map(|column| (column[row] * factor) as f32))
}

fn negated(rows: [[f32; 3]; 3]) -> [[f32; 3]; 3] {
    rows.map(|row| row.map(|it| -it))
}
