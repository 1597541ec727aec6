//! Bézier patches as triangles.

use super::{Mesh, Topology, Vertex};
use crate::Color;
use backbuffer_geom::glam::{DVec2, DVec3};

/// A vertex of the tessellation of any patch of one kind: how much each control point counts.
struct Sample {
    /// Where it is on the patch.
    uv: DVec2,
    weights: Vec<f64>,
    /// For the slope along each parameter.
    slopes: [Vec<f64>; 2],
}

/// A control point, as runs of numbers that the compiler sums in vectors.
struct Control {
    /// Its position, texture coordinates and colour.
    values: [f64; 10],
    /// From the first of its patch.
    offset: [f64; 4],
}

impl Control {
    fn new(Vertex { position, color, uv, .. }: Vertex, origin: DVec3) -> Self {
        let ([x, y, z], [u, v]) = (position.as_dvec3().into(), uv.as_dvec2().into());
        let [r, g, b, a] = [color.r(), color.g(), color.b(), color.a()].map(|channel| f64::from(channel) / 255.0);
        Self { values: [x, y, z, 0.0, u, v, r, g, b, a], offset: (position.as_dvec3() - origin).extend(0.0).into() }
    }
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
        let origin = mesh.vertices()[patch[0] as usize].position.as_dvec3();
        let controls: Vec<_> =
            patch.iter().map(|&number| Control::new(mesh.vertices()[number as usize], origin)).collect();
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

#[inline(always)]
fn weighted_sum<'a, const N: usize>(values: impl Iterator<Item = &'a [f64; N]>, weights: &[f64]) -> [f64; N] {
    let mut sum = [0.0; N];
    for (values, weight) in values.zip(weights) {
        sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
    }
    sum
}

impl Sample {
    fn of(&self, controls: &[Control], has_uvs: bool) -> Vertex {
        let slope = |weights| DVec3::from_slice(&weighted_sum(controls.iter().map(|it| &it.offset), weights));
        let sum = weighted_sum(controls.iter().map(|it| &it.values), &self.weights);
        let [x, y, z, _, u, v, r, g, b, a] = sum.map(|it| it as f32);
        Vertex {
            position: (x, y, z).into(),
            color: Color::rgba(r, g, b, a).into(),
            normal: slope(&self.slopes[0]).cross(slope(&self.slopes[1])).normalize_or_zero().as_vec3(),
            uv: if has_uvs { (u, v).into() } else { self.uv.as_vec2() },
        }
    }
}
