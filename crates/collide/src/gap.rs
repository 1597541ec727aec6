//! Separating axes. Overlap, least push and time of impact all follow from the gaps between two convex shapes.

use backbuffer_geom::DVec2;

use crate::{Ray, RayHit};

/// How far one shape is beyond another along an axis. They overlap if every gap is negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub normal: DVec2,
    pub width: f64,
    /// Whether it is from a slanted face on the outside of a piece.
    pub is_slope: bool,
}

impl Gap {
    const NONE: Self = Self { normal: DVec2::ZERO, width: f64::NEG_INFINITY, is_slope: false };
}

/// All the gaps that decide whether two shapes meet.
pub(crate) struct Gaps<I> {
    /// To the left, to the right, below and above. Ties go to the last, so corner on corner is a landing.
    pub upright: [Gap; 4],
    pub slanted: I,
}

impl<I: Iterator<Item = Gap>> Gaps<I> {
    /// Spelt out, so that the upright normals are constants in what `visit` works out.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Gap)) {
        let [left, right, below, above] = self.upright;
        visit(left);
        visit(right);
        visit(below);
        visit(above);
        for gap in self.slanted {
            visit(gap);
        }
    }
}

/// The gap that parts the shapes or, if it is negative, the least push that would. The last of equals wins.
#[inline(always)]
pub(crate) fn widest(gaps: Gaps<impl Iterator<Item = Gap>>) -> Gap {
    let mut widest = Gap::NONE;
    gaps.for_each(|gap| widest = if gap.width >= widest.width { gap } else { widest });
    widest
}

/// When a moving shape overlaps another, in multiples of its motion. It never does if `enter > leave`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub enter: f64,
    pub leave: f64,
    /// The last gap to close.
    pub entry: Gap,
    /// The normal of the first gap to open again.
    pub exit: DVec2,
}

/// Follows `gaps` through `motion`. A slope that closes within `favour` pixels of the last counts as the entry.
#[inline(always)]
pub(crate) fn crossing(gaps: Gaps<impl Iterator<Item = Gap>>, motion: DVec2, favour: f64) -> Crossing {
    // Motion along a face closes on it by rounding alone.
    let parallel = motion.abs().max_element() * 1e-13;
    let mut found = Crossing { enter: f64::NEG_INFINITY, leave: f64::INFINITY, entry: Gap::NONE, exit: DVec2::ZERO };
    gaps.for_each(
        #[inline(always)]
        |gap| {
            let closing = -motion.dot(gap.normal);
            if closing > parallel {
                let time = gap.width / closing;
                if time >= found.enter {
                    (found.enter, found.entry) = (time, gap);
                } else if gap.is_slope && gap.width + favour > found.enter * closing {
                    found.entry = gap;
                }
            } else if closing < -parallel {
                let time = gap.width / closing;
                if time < found.leave {
                    (found.leave, found.exit) = (time, gap.normal);
                }
            } else if gap.width >= 0.0 {
                (found.enter, found.leave) = (f64::INFINITY, f64::NEG_INFINITY);
            }
        },
    );
    found
}

/// Follows the `gaps` to a point along `direction`, and returns the crossing if there is one ahead.
///
/// A line along a top or left edge is inside, so that none slips between two neighbours.
pub(crate) fn ray_crossing(gaps: Gaps<impl Iterator<Item = Gap>>, direction: DVec2) -> Option<Crossing> {
    let half_open = |gap: Gap| {
        let is_along = gap.width.abs() < 1e-9 && gap.normal.dot(direction).abs() < 1e-13;
        if is_along && (gap.normal.y, gap.normal.x) < (0.0, 0.0) { Gap::NONE } else { gap }
    };
    let gaps = Gaps { upright: gaps.upright.map(half_open), slanted: gaps.slanted.map(half_open) };
    Some(crossing(gaps, direction, 0.0)).filter(|it| it.enter <= it.leave && it.leave > 0.0)
}

impl Crossing {
    /// This as the hit of a ray, if it reaches so far.
    pub fn ray_hit(self, ray: Ray) -> Option<RayHit> {
        let distance = self.enter.max(0.0) + 0.0;
        let point = (ray.origin().as_dvec2() + ray.direction().as_dvec2() * distance).as_vec2();
        let normal = if self.enter < 0.0 { -ray.direction() } else { self.entry.normal.as_vec2() };
        (distance as f32 <= ray.length()).then_some(RayHit { distance: distance as f32, point, normal })
    }
}
