//! Cuts polygons into triangles.

use backbuffer_geom::Vec3;
use earcut::Earcut;

/// Cutting a concave polygon can take time as the square of its corners.
pub(super) const MAX_CONCAVE_CORNERS: usize = 10_000;

/// The unit normal of a polygon, which need not be flat or convex.
pub(super) fn normal(points: &[Vec3]) -> Vec3 {
    let from_first = |point: Vec3| point.as_dvec3() - points[0].as_dvec3();
    let areas = points[1..].array_windows().map(|&[a, b]| from_first(a).cross(from_first(b)));
    areas.sum::<backbuffer_geom::glam::DVec3>().normalize_or_zero().as_vec3()
}

/// The sides that end and start at a corner.
fn sides(points: &[Vec3], corner: usize) -> (Vec3, Vec3) {
    let (before, after) = (corner.checked_sub(1).unwrap_or(points.len() - 1), points.get(corner + 1));
    (points[corner] - points[before], after.unwrap_or(&points[0]) - points[corner])
}

#[derive(Default)]
pub(super) struct Cutter {
    earcut: Earcut<f64>,
    corners: Vec<u32>,
}

impl Cutter {
    /// The corners of the n - 2 triangles of a polygon, which face as it does, unless it is past the limit.
    pub fn cut(&mut self, points: &[Vec3]) -> Option<&[u32]> {
        if points.len() == 3 {
            return Some(&[0, 1, 2]);
        }
        let normal = normal(points);
        // A corner that is given twice has no turn, and may hide one that is concave.
        let turns_left = |(into, out): (Vec3, Vec3)| into.cross(out).dot(normal) >= 0.0 && into != Vec3::ZERO;
        self.corners.clear();
        if normal == Vec3::ZERO || (0..points.len()).all(|corner| turns_left(sides(points, corner))) {
            self.corners.extend((2..points.len() as u32).flat_map(|last| [0, last - 1, last]));
            return Some(&self.corners);
        }
        if points.len() > MAX_CONCAVE_CORNERS {
            return None;
        }
        let (across, up) = normal.as_dvec3().any_orthonormal_pair();
        let flat =
            points.iter().map(|point| [across, up].map(|axis| axis.dot(point.as_dvec3() - points[0].as_dvec3())));
        self.earcut.earcut(flat, &[], &mut self.corners);
        for triangle in self.corners.as_chunks_mut::<3>().0 {
            if self::normal(&triangle.map(|corner| points[corner as usize])).dot(normal) < 0.0 {
                triangle.swap(1, 2);
            }
        }
        // The library drops triangles with no area.
        self.corners.resize(3 * (points.len() - 2), 0);
        Some(&self.corners)
    }
}
