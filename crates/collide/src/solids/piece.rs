//! The things that a level is made of, and how they are cut into convex parts.

use std::f32::consts::{FRAC_PI_2, PI};

use backbuffer_geom::{DVec2, Rect, Vec2, dvec2, math};
use rustc_hash::FxHashSet;

use super::Label;
use crate::aabb::Aabb;
use crate::hull::{self, Hull};

/// How far inside an ellipse the sides that stand for it may lie, in pixels.
const ELLIPSE_ERROR: f32 = 0.05;
const MOST_SIDES_A_QUARTER: f32 = 64.0;
/// Looking for crossings takes time in the square of the corners.
const MOST_CROSSING_CORNERS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Solid,
    OneWay,
    Sensor,
}

/// A shape for [`Solids`](crate::Solids), which is solid unless it is made one-way or a sensor.
///
/// A piece with a NaN or an infinity is empty.
#[derive(Clone, Debug)]
pub struct Piece {
    outline: Vec<DVec2>,
    is_closed: bool,
    kind: Kind,
    label: Label,
}

impl Piece {
    fn new(mut outline: Vec<DVec2>, is_closed: bool) -> Self {
        if !outline.iter().all(|point| point.is_finite()) {
            outline.clear();
        }
        Self { outline, is_closed, kind: Kind::Solid, label: Label::default() }
    }

    /// A rectangle, which may be as thin as a line.
    pub fn rect(rect: Rect) -> Self {
        Self::new(Aabb::from(rect).corners().into(), true)
    }

    /// A filled polygon. It may be concave, and listed either way round.
    ///
    /// With up to 4,096 corners it may cross itself too, and each loop is then filled.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(points.into_iter().map(|point| point.as_dvec2()).collect(), true)
    }

    /// The lines from each point to the next.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { is_closed: false, ..Self::polygon(points) }
    }

    /// The ellipse or circle that fills `bounds`, as a polygon of many sides.
    pub fn ellipse(bounds: Rect) -> Self {
        let Aabb { min, max } = bounds.into();
        let (center, radii) = ((min + max) / 2.0, (max - min) / 2.0);
        let sides = PI / 4.0 * (radii.max_element() as f32 / (2.0 * ELLIPSE_ERROR)).sqrt();
        let sides = sides.ceil().clamp(2.0, MOST_SIDES_A_QUARTER);
        let quarters = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
        let outline = quarters.flat_map(|quarter| {
            (0..sides as u32).map(move |side| {
                let angle = side as f32 / sides * FRAC_PI_2;
                center + radii * quarter.rotate(dvec2(math::cos(angle).into(), math::sin(angle).into()))
            })
        });
        Self::new(outline.collect(), true)
    }

    /// Makes it hold only what comes down on its upper edges.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { kind: Kind::OneWay, ..self }
    }

    /// Makes it hold nothing, and tell bodies that they are in it: a ladder, water or a trigger.
    #[must_use]
    pub fn sensor(self) -> Self {
        Self { kind: Kind::Sensor, ..self }
    }

    /// Gives it a name, or a whole [`Label`], which whatever meets it is told.
    #[must_use]
    pub fn labelled(self, label: impl Into<Label>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// The top left corner of the box round it.
    pub(super) fn corner(&self) -> DVec2 {
        if self.outline.is_empty() { DVec2::ZERO } else { Aabb::around(&self.outline).min }
    }

    pub(super) fn into_parts(self) -> impl Iterator<Item = Part> {
        let Self { outline, is_closed, kind, label } = self;
        let fill = |outline| filled(hull::distinct(outline), kind);
        let hulls = if is_closed { loops(outline).into_iter().flat_map(fill).collect() } else { lines(&outline, kind) };
        hulls.into_iter().map(move |hull| Part { hull, kind, label: label.clone() })
    }
}

/// A convex part of a piece.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub hull: Hull,
    pub kind: Kind,
    pub label: Label,
}

fn lines(points: &[DVec2], kind: Kind) -> Vec<Hull> {
    let lines = points.windows(2).chain((points.len() == 1).then_some(points));
    lines.filter(|line| kind != Kind::OneWay || line[0].x != line[line.len() - 1].x).map(Hull::new).collect()
}

/// Parts an outline wherever it crosses itself.
fn loops(outline: Vec<DVec2>) -> Vec<Vec<DVec2>> {
    if !(4..=MOST_CROSSING_CORNERS).contains(&outline.len()) {
        return vec![outline];
    }
    let (mut loops, mut path) = (Vec::new(), vec![outline[0]]);
    for &to in outline[1..].iter().chain(&outline[..1]) {
        loop {
            let from = path[path.len() - 1];
            let earlier = path[..path.len() - 1].windows(2).enumerate();
            let crossings = earlier.filter_map(|(at, edge)| Some((at, crossing([from, to], [edge[0], edge[1]])?)));
            let Some((at, share)) = crossings.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            let point = from.lerp(to, share);
            loops.push(path.drain(at + 1..).chain([point]).collect());
            path.push(point);
        }
        path.push(to);
    }
    path.pop();
    loops.push(path);
    loops
}

/// The share of `own` after which it passes through `other`. Touching is no crossing.
fn crossing(own: [DVec2; 2], other: [DVec2; 2]) -> Option<f64> {
    let sides = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| ends.map(|end| (to - from).perp_dot(end - from));
    let ([before, after], [left, right]) = (sides(other, own), sides(own, other));
    (before * after < 0.0 && left * right < 0.0).then(|| before / (before - after))
}

fn filled(outline: Vec<DVec2>, kind: Kind) -> Vec<Hull> {
    let area = hull::doubled_area(&outline);
    if area == 0.0 {
        let closed = outline.iter().chain(outline.first().filter(|_| outline.len() > 2));
        lines(&closed.copied().collect::<Vec<_>>(), kind)
    } else if kind == Kind::OneWay {
        hull::edges(&outline).filter(|[from, to]| (to.x - from.x) * area > 0.0).map(|edge| Hull::new(&edge)).collect()
    } else if hull::dent(&outline, 0.0).is_none() {
        vec![Hull::new(&outline)]
    } else {
        triangles(&outline)
    }
}

fn triangles(outline: &[DVec2]) -> Vec<Hull> {
    let mut corners = Vec::<u32>::new();
    earcut::Earcut::new().earcut(outline.iter().map(|point| point.to_array()), &[], &mut corners);
    let triangles = corners.as_chunks::<3>().0.iter().map(|it| it.map(|corner| outline[corner as usize]));
    let triangles: Vec<_> = triangles.collect();
    // All run the same way round, so a cut is an edge that another has backwards.
    let key = |edge: [DVec2; 2]| edge.map(|point| point.to_array().map(f64::to_bits));
    let edges: FxHashSet<_> = triangles.iter().flat_map(|it| hull::edges(it)).map(key).collect();
    let is_cut = |[from, to]: [DVec2; 2]| edges.contains(&key([from, to])) && edges.contains(&key([to, from]));
    triangles.iter().map(|triangle| Hull::with_cuts(triangle, is_cut)).collect()
}
