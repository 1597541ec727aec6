//! Plain geometry that shares nothing with the crate: distances, crossing edges, and counting.

use backbuffer_geom::{DVec2, Vec2, dvec2};
use fastrand::Rng;

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

pub fn spot(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// Points in order round `center`, at radii between `near` and `far`.
pub fn star(rng: &mut Rng, center: Vec2, count: usize, near: f32, far: f32) -> Vec<Vec2> {
    let step = std::f32::consts::TAU / count as f32;
    let mut point = |at: usize| Vec2::from_angle((at as f32 + rng.f32() * 0.4) * step) * between(rng, near, far);
    (0..count).map(|at| center + point(at)).collect()
}

pub fn edges(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..outline.len()).map(|at| (outline[at], outline[(at + 1) % outline.len()]))
}

pub fn holds(outline: &[DVec2], point: DVec2) -> bool {
    let crosses = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

fn cross((a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)) -> bool {
    (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0 && (d - c).perp_dot(a - c) * (d - c).perp_dot(b - c) < 0.0
}

pub fn meet(a: &[DVec2], b: &[DVec2]) -> bool {
    holds(a, b[0]) || holds(b, a[0]) || edges(a).any(|edge| edges(b).any(|other| cross(edge, other)))
}

pub fn distance(a: &[DVec2], b: &[DVec2]) -> f64 {
    let to_edge = |point: DVec2, (from, to): (DVec2, DVec2)| {
        let part = (point - from).dot(to - from) / (to - from).length_squared().max(1e-30);
        point.distance(from.lerp(to, part.clamp(0.0, 1.0)))
    };
    let least = |points: &[DVec2], outline: &[DVec2]| {
        let all = points.iter().flat_map(|&point| edges(outline).map(move |edge| to_edge(point, edge)));
        all.fold(f64::INFINITY, f64::min)
    };
    if meet(a, b) { 0.0 } else { least(a, b).min(least(b, a)) }
}

/// The outline of all that a box passes over.
pub fn swept_box(center: DVec2, half: DVec2, motion: DVec2) -> [DVec2; 6] {
    let ahead = half * motion.signum();
    let (aside, end) = (dvec2(ahead.x, -ahead.y), center + motion);
    [center - ahead, center + aside, end + aside, end + ahead, end - aside, center - aside]
}
