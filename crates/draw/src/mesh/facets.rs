//! Arithmetic on many triangles side by side. It is unfused and exactly rounded, so every processor agrees.

use backbuffer_geom::{Vec3, vec3};
use fearless_simd::{Level, dispatch};

const LANES: usize = 32;

/// What `work` makes of each triangle. The compiler vectorises it if it is inlined, and has no calls or loops.
#[inline(always)]
pub fn per_triangle(
    mut triangles: impl ExactSizeIterator<Item = [Vec3; 3]>,
    work: impl Fn([Vec3; 3]) -> Vec3,
) -> Vec<Vec3> {
    let (mut all, mut inputs) = (Vec::with_capacity(triangles.len()), [[0.0; LANES]; 9]);
    while let count @ 1.. = triangles.len().min(LANES) {
        for (lane, corners) in (0..LANES).zip(&mut triangles) {
            inputs
                .iter_mut()
                .zip(corners.map(|it| it.to_array()).as_flattened())
                .for_each(|(to, from)| to[lane] = *from);
        }
        let [x, y, z] = dispatch!(Level::new(), _simd => work_on_lanes(&inputs, &work));
        all.extend((0..count).map(|lane| vec3(x[lane], y[lane], z[lane])));
    }
    all
}

#[inline(always)]
fn work_on_lanes(inputs: &[[f32; LANES]; 9], work: &impl Fn([Vec3; 3]) -> Vec3) -> [[f32; LANES]; 3] {
    let mut outputs = [[0.0; LANES]; 3];
    for lane in 0..LANES {
        let corner = |first: usize| vec3(inputs[first][lane], inputs[first + 1][lane], inputs[first + 2][lane]);
        (outputs[0][lane], outputs[1][lane], outputs[2][lane]) = work([corner(0), corner(3), corner(6)]).into();
    }
    outputs
}

/// `normalize_or_zero`, with the processor's own square root where glam calls a library.
#[inline(always)]
pub fn unit(vector: Vec3) -> Vec3 {
    let scale = vector.length_squared().sqrt().recip();
    if (scale > 0.0) & (scale < f32::INFINITY) { vector * scale } else { Vec3::ZERO }
}

/// The unit vector out of the front of each triangle, or zero if it has none.
pub(super) fn normals(triangles: impl ExactSizeIterator<Item = [Vec3; 3]>) -> Vec<Vec3> {
    per_triangle(
        triangles,
        #[inline(always)]
        |[a, b, c]| {
            let normal = (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3());
            let scale = normal.length_squared().sqrt().recip();
            if (scale > 0.0) & (scale < f64::INFINITY) { (normal * scale).as_vec3() } else { Vec3::ZERO }
        },
    )
}

/// The angle at each corner of each triangle.
pub(super) fn angles(triangles: impl ExactSizeIterator<Item = [Vec3; 3]>) -> Vec<Vec3> {
    per_triangle(
        triangles,
        #[inline(always)]
        |[a, b, c]| {
            let (ab, bc, ca) = (unit(b - a), unit(c - b), unit(a - c));
            vec3(angle(ab, -ca), angle(bc, -ab), angle(ca, -bc))
        },
    )
}

/// Between two unit vectors, to about a part in a million.
#[inline(always)]
pub fn angle(from: Vec3, to: Vec3) -> f32 {
    // The two diagonals of their rhombus give the half angle. Halving twice more leaves a short series.
    let (sine, cosine) = ((from - to).length_squared(), (from + to).length_squared());
    let run = cosine.sqrt() + (sine + cosine).sqrt();
    let tangent = sine.sqrt() / (run + (sine + run * run).sqrt() + f32::MIN_POSITIVE);
    let square = tangent * tangent;
    let tail = 1.0 / 7.0 - square * (1.0 / 9.0 - square * (1.0 / 11.0 - square * (1.0 / 13.0)));
    8.0 * tangent * (1.0 - square * (1.0 / 3.0 - square * (1.0 / 5.0 - square * tail)))
}
