//! Rectangles, circles, segments and convex polygons, and how any two of them meet.

use std::borrow::Cow;

use backbuffer_geom::{DVec2, Rect, Vec2};

use crate::aabb::Aabb;
use crate::gap::{crossing, ray_crossing, widest};
use crate::hull::{self, Hull};
use crate::{Ray, RayHit};

/// A sweep out of an overlap is no hit if that is no deeper than this many pixels, and this share of the coordinates.
const TOUCHING: f64 = 1.0 / 256.0;
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// All that is nearer than `radius` to `center`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// Its middle.
    pub center: Vec2,
    /// Half its width.
    pub radius: f32,
}

impl Circle {
    /// The circle of `radius` round `center`.
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }
}

/// The straight line between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
}

impl Segment {
    /// The segment with these ends.
    pub const fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }
}

/// A convex polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon(Hull);

/// Why some points make no [`Polygon`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// This point has a NaN or is infinite.
    #[error("a polygon cannot have the point {0}: look for a division by zero where it was worked out")]
    NotFinite(Vec2),
    /// The points enclose nothing.
    #[error("a polygon's points enclose no area: give three or more in order round its edge, or use a Segment")]
    NoArea,
    /// The outline turns inwards, or crosses itself, at this point.
    #[error("a polygon is not convex at {0}: list its points in order round its edge, or split it there")]
    Concave(Vec2),
}

impl Polygon {
    /// The polygon with these corners, listed either way round.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Result<Self, PolygonError> {
        let points = hull::distinct(points.into_iter().map(|point| point.as_dvec2()).collect());
        if let Some(point) = points.iter().find(|point| !point.is_finite()) {
            return Err(PolygonError::NotFinite(point.as_vec2()));
        }
        if hull::doubled_area(&points) == 0.0 {
            return Err(PolygonError::NoArea);
        }
        // A point in the middle of an edge may have been rounded to just inside it.
        let rounding = points.iter().fold(0.0, |most, point| point.abs().max_element().max(most)) * 2e-7;
        match hull::dent(&points, rounding) {
            Some(corner) => Err(PolygonError::Concave(corner.as_vec2())),
            None => Ok(Self(Hull::new(&hull::without_dents(points)))),
        }
    }

    /// Its corners, clockwise.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.0.points.iter().map(|point| point.as_vec2())
    }

    /// The same polygon, `offset` away.
    #[must_use]
    pub fn moved(&self, offset: Vec2) -> Self {
        Self(Hull::new(&self.0.points.iter().map(|point| point + offset.as_dvec2()).collect::<Vec<_>>()))
    }
}

/// The side of something that was hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that faces up, as when it is landed on.
    Top,
    /// The side that faces down.
    Bottom,
    /// The side that faces left.
    Left,
    /// The side that faces right.
    Right,
}

impl Side {
    /// The side that faces most nearly along `normal`. At 45 degrees it is the top or the bottom.
    pub fn facing(normal: Vec2) -> Self {
        match normal.y.abs() >= normal.x.abs() {
            true if normal.y > 0.0 => Self::Bottom,
            true => Self::Top,
            false if normal.x > 0.0 => Self::Right,
            false => Self::Left,
        }
    }
}

/// The least move that takes a shape out of another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// The move, which is `normal * depth`.
    pub offset: Vec2,
    /// Its direction, one pixel long.
    pub normal: Vec2,
    /// Its length.
    pub depth: f32,
    /// The side of the other shape by which it leaves.
    pub side: Side,
}

/// Where a moving shape first touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The part of the motions, from 0 to 1, after which they touch. It is 0 if they overlap from the start.
    pub time: f32,
    /// The way that the other shape's surface faces there, one pixel long.
    pub normal: Vec2,
    /// The place at that time. Where two flat sides meet, it is the middle of what they share.
    pub point: Vec2,
    /// The side of the other shape that is hit.
    pub side: Side,
}

/// What a [`Rect`], a [`Circle`], a [`Segment`] and a [`Polygon`] can each ask about any other.
///
/// A shape with a NaN or an infinity meets nothing.
///
/// ```
/// use backbuffer_collide::{Circle, Convex, Side};
/// use backbuffer_geom::{Vec2, rect, vec2};
///
/// let (ball, brick) = (Circle::new(vec2(8.0, -24.0), 4.0), rect(0.0, 0.0, 16.0, 8.0));
/// let impact = ball.sweep(vec2(0.0, 80.0), &brick, Vec2::ZERO).unwrap();
/// assert_eq!((impact.time, impact.side, impact.point), (0.25, Side::Top, vec2(8.0, 0.0)));
/// ```
pub trait Convex {
    /// The shape as the tests work on it. No other crate can name this type, so none can add a shape.
    #[doc(hidden)]
    fn hull(&self) -> Cow<'_, Hull>;

    /// The upright rectangle round it, as a [`QuadTree`](crate::QuadTree) takes it.
    fn bounding_rect(&self) -> Rect {
        let bounds = self.hull().bounds;
        Rect::new(bounds.min.as_vec2(), (bounds.max - bounds.min).as_vec2())
    }

    /// Whether they overlap. Shapes that only touch do not.
    fn intersects(&self, other: &(impl Convex + ?Sized)) -> bool {
        self.push_out_of(other).is_some()
    }

    /// The least move that takes this shape out of `other`, if they overlap.
    fn push_out_of(&self, other: &(impl Convex + ?Sized)) -> Option<Push> {
        least_push(&self.hull(), &other.hull())
    }

    /// The first touch while this shape moves by `motion` and `other` by `other_motion`, both at an even speed.
    ///
    /// Shapes that overlap only by rounding, as after a move to an impact, do not hit unless they close further.
    fn sweep(&self, motion: Vec2, other: &(impl Convex + ?Sized), other_motion: Vec2) -> Option<Impact> {
        impact(&self.hull(), motion.as_dvec2(), &other.hull(), other_motion.as_dvec2())
    }

    /// Where `ray` enters it.
    fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        ray_hit(&self.hull(), ray)
    }
}

fn least_push(own: &Hull, other: &Hull) -> Option<Push> {
    let gap = own.bounds.meets(other.bounds).then(|| widest(other.gaps_to(own, DVec2::ZERO)))?;
    let (offset, normal) = ((gap.normal * -gap.width).as_vec2(), gap.normal.as_vec2());
    (gap.width < 0.0).then(|| Push { offset, normal, depth: -gap.width as f32, side: Side::facing(normal) })
}

fn impact(own: &Hull, motion: DVec2, other: &Hull, other_motion: DVec2) -> Option<Impact> {
    let relative = motion - other_motion;
    if !relative.is_finite() || own.points.is_empty() || !own.bounds.swept(relative).meets(other.bounds) {
        return None;
    }
    let crossing = crossing(other.gaps_to(own, relative), relative, 0.0);
    if crossing.enter > crossing.leave.min(1.0) || crossing.leave <= 0.0 {
        return None;
    }
    let gap = if crossing.enter < 0.0 { widest(other.gaps_to(own, DVec2::ZERO)) } else { crossing.entry };
    // A game that moves a shape to its impact rounds it to just inside, and it must be free to bounce off.
    let rounding = TOUCHING + own.bounds.min.abs().max(own.bounds.max.abs()).max_element() * ROUNDING;
    if crossing.enter < 0.0 && gap.width >= -rounding && relative.dot(gap.normal) >= 0.0 {
        return None;
    }
    let (time, normal) = (crossing.enter.max(0.0) + 0.0, gap.normal.as_vec2());
    let corners: Vec<_> = own.points.iter().map(|point| point + relative * time).collect();
    let point = other.touch_point(&corners, gap.normal) + other_motion * time;
    Some(Impact { time: time as f32, normal, point: point.as_vec2(), side: Side::facing(normal) })
}

fn ray_hit(hull: &Hull, ray: Ray) -> Option<RayHit> {
    if !ray.is_sound() || hull.points.is_empty() {
        return None;
    }
    let (origin, direction) = (Hull::new(&[ray.origin().as_dvec2()]), ray.direction().as_dvec2());
    ray_crossing(hull.gaps_to(&origin, direction), direction)?.ray_hit(ray)
}

impl Convex for Rect {
    fn hull(&self) -> Cow<'_, Hull> {
        Cow::Owned(Hull::new(&Aabb::from(*self).corners()))
    }
}

impl Convex for Circle {
    fn hull(&self) -> Cow<'_, Hull> {
        Cow::Owned(Hull::disc(self.center.as_dvec2(), self.radius.into()))
    }
}

impl Convex for Segment {
    fn hull(&self) -> Cow<'_, Hull> {
        Cow::Owned(Hull::new(&[self.from.as_dvec2(), self.to.as_dvec2()]))
    }
}

impl Convex for Polygon {
    fn hull(&self) -> Cow<'_, Hull> {
        Cow::Borrowed(&self.0)
    }
}
