//! Convex shapes in 64-bit floats, and the axes that may separate two of them.

use backbuffer_geom::{DVec2, dvec2};
use smallvec::SmallVec;

use crate::aabb::Aabb;
use crate::gap::{Gap, Gaps};

/// All that lies within `radius` of a point, a segment or a convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    pub(crate) bounds: Aabb,
    /// The faces that are not upright or level. The bounds stand for the rest.
    slants: SmallVec<[Face; 2]>,
    pub(crate) points: SmallVec<[DVec2; 4]>,
    pub(crate) radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Face {
    normal: DVec2,
    /// How far the hull reaches along the normal.
    reach: f64,
    /// False for a cut through a concave piece.
    is_outer: bool,
}

impl Hull {
    /// From convex `points` in either winding. Any that is not finite makes a hull that meets nothing.
    pub(crate) fn new(points: &[DVec2]) -> Self {
        Self::with_cuts(points, |_| false)
    }

    /// A part of a larger piece, which lies behind the edges that `is_cut` picks.
    pub(crate) fn with_cuts(points: &[DVec2], is_cut: impl Fn([DVec2; 2]) -> bool) -> Self {
        let points = if points.iter().all(|point| point.is_finite()) { points } else { &[] };
        let mut points = SmallVec::<[DVec2; 4]>::from_slice(points);
        if doubled_area(&points) < 0.0 {
            points.reverse();
        }
        let slants = edges(&points).filter(|[from, to]| from.x != to.x && from.y != to.y).map(|[from, to]| {
            let normal = -(to - from).perp().normalize();
            Face { normal, reach: normal.dot(from).max(normal.dot(to)), is_outer: !is_cut([from, to]) }
        });
        let mut slants: SmallVec<[Face; 2]> = slants.collect();
        // The last face wins a tie.
        slants.sort_by_key(|face| face.is_outer);
        Self { bounds: Aabb::around(&points), slants, points, radius: 0.0 }
    }

    pub(crate) fn disc(center: DVec2, radius: f64) -> Self {
        let dot = Self::new(&[if radius.is_finite() && radius >= 0.0 { center } else { DVec2::NAN }]);
        if dot.points.is_empty() { dot } else { Self { bounds: dot.bounds.grown(radius), radius, ..dot } }
    }

    pub(crate) fn has_slants(&self) -> bool {
        !self.slants.is_empty()
    }

    /// The gaps from this hull, which has no radius, to a box.
    #[inline(always)]
    pub(crate) fn gaps_to_box(&self, other: Aabb) -> Gaps<impl Iterator<Item = Gap>> {
        let slanted = self.slants.iter().map(move |&Face { normal, reach, is_outer }| {
            let nearest = DVec2::select(normal.cmpgt(DVec2::ZERO), other.min, other.max);
            Gap { normal, width: normal.dot(nearest) - reach, is_slope: is_outer }
        });
        Gaps { upright: upright_gaps(self.bounds, other), slanted }
    }

    /// The gaps from this hull to another, along each axis that matters while that one moves by `motion`.
    pub(crate) fn gaps_to(&self, other: &Self, motion: DVec2) -> Gaps<impl Iterator<Item = Gap>> {
        let faces = self.slants.iter().map(|face| face.normal).chain(other.slants.iter().map(|face| -face.normal));
        let radius = self.radius + other.radius;
        let centers = if radius > 0.0 { &other.points[..] } else { &[] };
        let corners = centers.iter().flat_map(|&center| self.points.iter().map(move |&point| center - point));
        // A round corner has every normal. Those that count are the present one, and the one where the motion meets it.
        let round = corners.flat_map(move |apart| [apart, meeting_with_disc(apart, motion, radius)]);
        let passing = [motion.perp(), -motion.perp()].into_iter().filter(move |_| radius > 0.0);
        let normals = faces.chain(round.chain(passing).filter_map(DVec2::try_normalize));
        let slanted =
            normals.map(|normal| Gap { normal, width: -other.reach(-normal) - self.reach(normal), is_slope: false });
        Gaps { upright: upright_gaps(self.bounds, other.bounds), slanted }
    }

    fn reach(&self, direction: DVec2) -> f64 {
        reach(&self.points, direction) + self.radius
    }

    /// The middle of the place where this touches a shape with `corners`, which lies towards `normal`.
    pub(crate) fn touch_point(&self, corners: &[DVec2], normal: DVec2) -> DVec2 {
        const FLAT: f64 = 1e-6;
        let along = normal.perp();
        let face = |points: &[DVec2], outwards: DVec2| {
            let level = reach(points, outwards);
            let outermost = points.iter().filter(|point| point.dot(outwards) >= level - FLAT);
            let ends = (f64::INFINITY, f64::NEG_INFINITY);
            (level, outermost.map(|point| point.dot(along)).fold(ends, |(low, high), at| (low.min(at), high.max(at))))
        };
        let ((level, own), (_, other)) = (face(&self.points, normal), face(corners, -normal));
        normal * (level + self.radius) + along * (own.0.max(other.0) + own.1.min(other.1)) / 2.0
    }
}

#[inline(always)]
fn upright_gaps(from: Aabb, to: Aabb) -> [Gap; 4] {
    let gap = |x: f64, y: f64, width: f64| Gap { normal: dvec2(x, y), width, is_slope: false };
    let (before, after) = (from.min - to.max, to.min - from.max);
    [gap(-1.0, 0.0, before.x), gap(1.0, 0.0, after.x), gap(0.0, 1.0, after.y), gap(0.0, -1.0, before.y)]
}

fn reach(points: &[DVec2], direction: DVec2) -> f64 {
    points.iter().fold(f64::NEG_INFINITY, |most, point| most.max(point.dot(direction)))
}

/// Where the line from `start` along `motion` enters a disc round the origin. NaN if it does not.
fn meeting_with_disc(start: DVec2, motion: DVec2, radius: f64) -> DVec2 {
    let forwards = motion.normalize();
    let aside = forwards.perp_dot(start);
    forwards.perp() * aside - forwards * (radius * radius - aside * aside).sqrt()
}

/// Each edge of a closed outline.
pub(crate) fn edges(points: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Positive for an outline that runs clockwise on the screen.
pub(crate) fn doubled_area(points: &[DVec2]) -> f64 {
    edges(points).map(|[from, to]| (from - points[0]).perp_dot(to - points[0])).sum()
}

/// A corner at which an outline with no repeated points turns inwards or starts a second lap, by more than `slack`.
pub(crate) fn dent(points: &[DVec2], slack: f64) -> Option<DVec2> {
    let winding = doubled_area(points).signum();
    let mut peaks = 0;
    let is_rising = |step: DVec2| (step.y, step.x) < (0.0, 0.0);
    let mut turns = edges(points).zip(edges(points).cycle().skip(1));
    turns.find_map(|([from, corner], [_, to])| {
        let (before, after) = (corner - from, to - corner);
        peaks += usize::from(is_rising(before) && !is_rising(after));
        (before.perp_dot(after) * winding < -slack * from.distance(to) || peaks > 1).then_some(corner)
    })
}

/// `points` without those that repeat the one before, round the loop.
pub(crate) fn distinct(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    points
}

/// An outline that is convex but for rounding, less each point that does not stick out.
pub(crate) fn without_dents(mut points: Vec<DVec2>) -> Vec<DVec2> {
    let winding = doubled_area(&points).signum();
    // The first point is kept, and the leftmost is sure to be a corner.
    let leftmost = (0..points.len())
        .min_by(|&a, &b| points[a].x.total_cmp(&points[b].x).then(points[a].y.total_cmp(&points[b].y)));
    points.rotate_left(leftmost.unwrap_or(0));
    let mut kept: Vec<DVec2> = Vec::with_capacity(points.len() + 1);
    for &point in points.iter().chain(points.first()) {
        while let [.., from, corner] = kept[..]
            && (corner - from).perp_dot(point - corner) * winding <= 0.0
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept.pop();
    kept
}
