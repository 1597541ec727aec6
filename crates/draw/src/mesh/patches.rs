//! Bézier patches as triangles.

use super::{Mesh, Topology, Vertex};
use crate::{Argb, Color};
use backbuffer_geom::glam::{DVec2, DVec3, DVec4, Vec3};

/// A vertex of the tessellation of any patch of one kind: how much each control point counts.
struct Sample {
    /// Where it is on the patch.
    uv: DVec2,
    weights: Vec<f64>,
    /// For the slope along each parameter.
    slopes: [Vec<f64>; 2],
}

pub(super) fn tessellate(mesh: &Mesh) -> Mesh {
    let (samples, triangles) = match mesh.topology() {
        Topology::TrianglePatches { degree, level } => pattern(true, degree.into(), level.into()),
        Topology::QuadPatches { degree, level } => pattern(false, degree.into(), level.into()),
        _ => return mesh.clone(),
    };
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    let has_uvs = mesh.vertices().iter().any(|vertex| vertex.uv != Default::default());
    for patch in mesh.indices().widened(mesh.vertices().len()).0.chunks_exact(mesh.topology().group()) {
        let controls: Vec<_> = patch.iter().map(|&number| mesh.vertices()[number as usize]).collect();
        indices.extend(triangles.iter().map(|number| number + vertices.len() as u32));
        vertices.extend(samples.iter().map(|sample| sample.of(&controls, has_uvs)));
    }
    Mesh::trusted(Topology::TriangleList, vertices, indices.into())
}

/// The samples of one patch, in the order of its control points, and the indices that join them.
fn pattern(is_triangle: bool, degree: u32, level: u32) -> (Vec<Sample>, Vec<u32>) {
    let grid = |side: u32| {
        (0..=side).flat_map(move |row| (0..=if is_triangle { row } else { side }).map(move |column| (column, row)))
    };
    let weights = |at: DVec2| -> Vec<f64> {
        // A triangle is a quad whose rows grow from one point, and `at.x` is the share of its row.
        let weight = |(column, row): (u32, u32)| {
            bernstein(degree, row, at.y) * bernstein(if is_triangle { row } else { degree }, column, at.x)
        };
        grid(degree).map(weight).collect()
    };
    let sample = |(column, row): (u32, u32)| {
        const STEP: f64 = 1e-4;
        let across = if is_triangle { row.max(1) } else { level };
        let at = DVec2::new(f64::from(column) / f64::from(across), f64::from(row) / f64::from(level));
        // Slopes are taken just inside, since a side may be collapsed to a point.
        let inside = at.clamp(DVec2::splat(2.0 * STEP), DVec2::splat(1.0 - 2.0 * STEP));
        let slope =
            |step: DVec2| weights(inside + step).iter().zip(weights(inside - step)).map(|(a, b)| a - b).collect();
        let (along_row, down) = (slope(DVec2::X * STEP), slope(DVec2::Y * STEP));
        let slopes = if is_triangle { [down, along_row] } else { [along_row, down] };
        Sample { uv: DVec2::new(column.into(), row.into()) / f64::from(level), weights: weights(at), slopes }
    };
    let number = |column: u32, row: u32| column + if is_triangle { row * (row + 1) / 2 } else { row * (level + 1) };
    let mut triangles = Vec::new();
    for (column, row) in grid(level - 1) {
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| number(column + right, row + down));
        match is_triangle {
            true if column == row => triangles.extend([a, c, d]),
            true => triangles.extend([a, c, d, a, d, b]),
            false => triangles.extend([a, b, c, b, d, c]),
        }
    }
    (grid(level).map(sample).collect(), triangles)
}

fn bernstein(degree: u32, number: u32, t: f64) -> f64 {
    let factor = |step: u32| if step < number { t * f64::from(degree - step) / f64::from(step + 1) } else { 1.0 - t };
    (0..degree).map(factor).product()
}

impl Sample {
    fn of(&self, controls: &[Vertex], has_uvs: bool) -> Vertex {
        let weighted = || controls.iter().zip(&self.weights);
        let sum = |weights: &[f64], origin: Vec3| -> DVec3 {
            controls.iter().zip(weights).map(|(it, weight)| (it.position.as_dvec3() - origin.as_dvec3()) * weight).sum()
        };
        let [first, second] = self.slopes.each_ref().map(|weights| sum(weights, controls[0].position));
        let channels = |color: Argb| DVec4::from([color.r(), color.g(), color.b(), color.a()].map(f64::from)) / 255.0;
        let color = weighted().map(|(it, weight)| channels(it.color) * weight).sum::<DVec4>().as_vec4();
        let uv = if has_uvs { weighted().map(|(it, weight)| it.uv.as_dvec2() * weight).sum() } else { self.uv };
        Vertex {
            position: sum(&self.weights, Vec3::ZERO).as_vec3(),
            color: Color::rgba(color.x, color.y, color.z, color.w).into(),
            normal: first.cross(second).normalize_or_zero().as_vec3(),
            uv: uv.as_vec2(),
        }
    }
}
