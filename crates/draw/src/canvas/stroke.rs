//! The contours of lines and outlines. All wind the same way, so where they overlap no pixel is drawn twice.

use backbuffer_geom::{DAffine2, DVec2, Vec2};

/// Takes the corners of one closed contour.
pub(super) type Contour<'a> = dyn FnMut(&mut dyn Iterator<Item = DVec2>) + 'a;

/// A corner whose point would reach further than this many half widths is cut off flat.
const MITER_LIMIT: f64 = 4.0;

/// The width of a line that is given none: one unit, widened where `transform` would let it slip between pixels.
pub(super) fn hairline([from, to]: [Vec2; 2], transform: &DAffine2) -> f64 {
    let ahead = (to.as_dvec2() - from.as_dvec2()).normalize_or(DVec2::X);
    (transform.transform_vector2(ahead).length() / transform.matrix2.determinant().abs()).max(1.0)
}

/// A line with square ends.
pub(super) fn line(ends: [Vec2; 2], width: f64, contour: &mut Contour) {
    let [from, to] = ends.map(|end| end.as_dvec2());
    let ahead = (to - from).normalize_or(DVec2::X) * (width / 2.0);
    bar(from - ahead, to + ahead, ahead.perp(), contour);
}

/// A closed line through `corners`.
pub(super) fn ring(corners: &[Vec2], width: f64, contour: &mut Contour) {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| from != to);
    let sides = sides.map(|(from, to)| (from.as_dvec2(), to.as_dvec2()));
    let normal = |(from, to): (DVec2, DVec2)| (to - from).normalize().perp();
    let Some(mut before) = sides.clone().last().map(normal) else { return };
    for (from, to) in sides {
        let after = normal((from, to));
        bar(from, to, after * (width / 2.0), contour);

        let (a, b) = if before.perp_dot(after) > 0.0 { (-before, -after) } else { (after, before) };
        let spread = 1.0 + a.dot(b);
        let tip = if spread * MITER_LIMIT * MITER_LIMIT >= 2.0 { (a + b) / spread } else { a };
        contour(&mut [DVec2::ZERO, a, tip, b].into_iter().map(|offset| from + offset * (width / 2.0)));
        before = after;
    }
}

fn bar(from: DVec2, to: DVec2, aside: DVec2, contour: &mut Contour) {
    contour(&mut [from - aside, to - aside, to + aside, from + aside].into_iter());
}
