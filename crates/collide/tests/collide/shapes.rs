use backbuffer_collide::{Circle, Convex, Polygon, PolygonError, Ray, Segment, Side};
use backbuffer_geom::{DVec2, Rect, Vec2, rect, vec2};
use fastrand::Rng;

use crate::oracle::{between, distance, spot, star};

/// A shape as the oracle has it: an outline, and a radius round that.
#[derive(Debug)]
struct Plain(Vec<Vec2>, f32);

impl Plain {
    /// Positive if they are apart, with this one moved by `offset`.
    fn gap(&self, offset: Vec2, other: &Self) -> f64 {
        let wide = |it: &Self, by: Vec2| it.0.iter().map(|at| at.as_dvec2() + by.as_dvec2()).collect::<Vec<DVec2>>();
        distance(&wide(self, offset), &wide(other, Vec2::ZERO)) - f64::from(self.1 + other.1)
    }
}

/// Runs `$body` with a random shape of each kind.
macro_rules! each_kind {
    ($rng:ident, |$shape:ident, $plain:ident| $body:expr) => {{
        let (at, size) = (spot($rng, 25.0), vec2(between($rng, 1.0, 30.0), between($rng, 1.0, 30.0)));
        let (end, count) = (spot($rng, 25.0), $rng.usize(3..8));
        let mut points = star($rng, at, count, size.x, size.x);
        if $rng.bool() {
            points.reverse();
        }
        let ($shape, $plain) = (&Rect::new(at, size), &Plain(Rect::new(at, size).corners().into(), 0.0));
        $body;
        let ($shape, $plain) = (&Circle::new(at, size.y), &Plain(vec![at], size.y));
        $body;
        let ($shape, $plain) = (&Segment::new(at, end), &Plain(vec![at, end], 0.0));
        $body;
        let ($shape, $plain) = (&Polygon::new(points.clone()).unwrap(), &Plain(points, 0.0));
        $body;
    }};
}

fn check_push(a: &impl Convex, plain: &Plain, b: &impl Convex, other: &Plain) {
    assert_eq!(a.intersects(b), plain.gap(Vec2::ZERO, other) <= 0.0, "{plain:?} {other:?}");
    if let Some(push) = a.push_out_of(b) {
        let parted = plain.gap(push.offset + push.normal * 0.001, other);
        assert!(parted > 0.0 && parted < 0.002, "{plain:?} {other:?} {push:?}");
        for way in (0..40).map(|step| Vec2::from_angle(step as f32 * 0.157)) {
            assert!(plain.gap(way * push.depth * 0.99, other) <= 0.0, "{plain:?} {other:?} {push:?}");
        }
    }
}

fn check_sweep(rng: &mut Rng, a: &impl Convex, plain: &Plain, b: &impl Convex, other: &Plain) -> usize {
    let (motion, other_motion) = (spot(rng, 80.0), spot(rng, 40.0));
    let (impact, relative) = (a.sweep(motion, b, other_motion), motion - other_motion);
    let context = format!("{plain:?} {other:?} {relative} {impact:?}");
    let free = impact.map_or(1.0, |impact| impact.time);
    assert_eq!(free == 0.0, a.intersects(b), "{context}");
    if free > 0.0 {
        assert!((0..50).all(|step| plain.gap(relative * free * step as f32 / 50.0, other) > 0.0), "{context}");
    }
    let Some(impact) = impact.filter(|_| free > 0.0) else { return 0 };
    assert!(plain.gap(relative * free, other).abs() < 1e-3, "{context}");
    assert!((plain.gap(relative * free + impact.normal, other) - 1.0).abs() < 1e-3, "{context}");
    let point = Plain(vec![impact.point], 0.0);
    assert!(plain.gap(motion * free, &point).abs() < 1e-3, "{context}");
    assert!(other.gap(other_motion * free, &point).abs() < 1e-3, "{context}");
    1
}

#[test]
fn every_pair_overlaps_and_parts_as_plain_geometry_says() {
    let rng = &mut Rng::with_seed(0);
    for _ in 0..60 {
        each_kind!(rng, |a, plain| each_kind!(rng, |b, other| check_push(a, plain, b, other)));
    }
}

#[test]
fn every_pair_first_touches_where_small_steps_say() {
    let (rng, mut impacts) = (&mut Rng::with_seed(0), 0);
    for _ in 0..80 {
        each_kind!(rng, |a, plain| each_kind!(rng, |b, other| impacts += check_sweep(rng, a, plain, b, other)));
    }
    assert!(impacts > 100);
}

#[test]
fn a_ray_stops_at_the_first_edge_of_every_shape() {
    let rng = &mut Rng::with_seed(0);
    for _ in 0..500 {
        let ray = Ray::new(spot(rng, 50.0), spot(rng, 1.0), between(rng, 0.0, 120.0));
        each_kind!(rng, |shape, plain| {
            let line = |length: f32| Plain(vec![ray.origin(), ray.at(length)], 0.0);
            let hit = shape.cast_ray(ray);
            assert_eq!(hit.is_some(), line(ray.length()).gap(Vec2::ZERO, plain) <= 0.0, "{ray:?} {plain:?}");
            if let Some(hit) = hit.filter(|hit| hit.distance > 0.0) {
                assert!(line(hit.distance - 0.01).gap(Vec2::ZERO, plain) > 0.0, "{ray:?} {plain:?}");
                assert!((Plain(vec![hit.point], 0.0).gap(hit.normal, plain) - 1.0).abs() < 1e-3, "{ray:?} {plain:?}");
            }
        });
    }
}

#[test]
fn the_side_is_that_of_the_shape_that_is_hit() {
    let brick = rect(-10.0, -10.0, 20.0, 20.0);
    for (way, side) in
        [(Vec2::NEG_Y, Side::Top), (Vec2::Y, Side::Bottom), (Vec2::NEG_X, Side::Left), (Vec2::X, Side::Right)]
    {
        let push = Circle::new(way * 11.0, 3.0).push_out_of(&brick).unwrap();
        assert_eq!((push.side, push.offset, push.depth), (side, way * 2.0, 2.0));
        let impact = brick.moved(way * 30.0).sweep(Vec2::ZERO, &brick, way * 40.0).unwrap();
        assert_eq!((impact.side, impact.time, impact.point), (side, 0.25, way * 20.0));
    }
}

#[test]
fn shapes_that_only_touch_do_not_overlap_and_slide_freely() {
    let (floor, crate_on_it) = (rect(0.0, 0.0, 100.0, 10.0), rect(5.0, -8.0, 8.0, 8.0));
    assert!(!crate_on_it.intersects(&floor) && !Circle::new(vec2(9.0, -4.0), 4.0).intersects(&floor));
    for (motion, time) in [(Vec2::X, None), (Vec2::NEG_Y, None), (Vec2::ZERO, None), (Vec2::Y, Some(0.0))] {
        assert_eq!(crate_on_it.sweep(motion, &floor, Vec2::ZERO).map(|impact| impact.time), time);
    }
    let ball = Circle::new(vec2(3.0, 4.0), 2.0);
    assert_eq!(ball.push_out_of(&ball).map(|push| push.depth), Some(4.0));
    assert_eq!(ball.bounding_rect(), rect(1.0, 2.0, 4.0, 4.0));
}

#[test]
fn a_ball_that_has_bounced_leaves_however_its_place_was_rounded() {
    let (rng, mut bounces, mut stuck) = (&mut Rng::with_seed(0), 0, 0);
    for origin in [0.0, 500.0, 1e5].map(Vec2::splat).into_iter().cycle().take(3000) {
        let paddle = Polygon::new(star(rng, Vec2::ZERO, 5, 20.0, 20.0)).unwrap().moved(origin);
        let brick = Rect::new(origin + spot(rng, 9.0), vec2(16.0, 8.0));
        let start = spot(rng, 1.0).normalize() * 60.0;
        let (ball, step) = (Circle::new(origin + start, 4.0), spot(rng, 20.0) - start);
        for other in [&paddle, &Polygon::new(brick.corners()).unwrap()] {
            let Some(impact) = ball.sweep(step, other, Vec2::ZERO) else { continue };
            let ball = Circle::new(ball.center + step * impact.time, 4.0);
            let is_square = step.normalize().dot(impact.normal) < -0.05;
            bounces += 1;
            stuck += usize::from(is_square && ball.sweep(step.reflect(impact.normal), other, Vec2::ZERO).is_some());
            assert!(!is_square || ball.sweep(step, other, Vec2::ZERO).is_some(), "{ball:?} {step} {other:?}");
        }
    }
    assert!(bounces > 2000 && stuck == 0, "{stuck} of {bounces}");
    let floor = rect(0.0, 0.0, 100.0, 10.0);
    let inside = Circle::new(vec2(50.0, -3.9), 4.0).sweep(Vec2::NEG_Y, &floor, Vec2::ZERO);
    assert_eq!(inside.map(|impact| impact.time), Some(0.0));
}

#[test]
fn a_shape_that_is_not_finite_meets_nothing() {
    let all = rect(-1e9, -1e9, 2e9, 2e9);
    for bad in [f32::NAN, f32::INFINITY] {
        assert!(!rect(0.0, 0.0, bad, 1.0).intersects(&all) && !all.intersects(&Circle::new(Vec2::ZERO, bad)));
        assert!(Segment::new(Vec2::ZERO, vec2(bad, 1.0)).sweep(Vec2::X, &all, Vec2::ZERO).is_none());
        assert!(all.sweep(Vec2::splat(bad), &all, Vec2::ZERO).is_none());
        assert!(rect(bad, 0.0, 1.0, 1.0).cast_ray(Ray::new(Vec2::ZERO, Vec2::X, 9.0)).is_none());
    }
}

#[test]
fn a_polygon_must_be_convex_and_finite() {
    let of = |points: &[(f32, f32)]| Polygon::new(points.iter().map(|&point| point.into()));
    let dart = of(&[(0.0, 0.0), (9.0, 5.0), (0.0, 10.0), (3.0, 5.0)]).unwrap_err();
    assert!(dart == PolygonError::Concave(vec2(3.0, 5.0)) && dart.to_string().contains("[3, 5]"));
    let pentagram = (0..5).map(|step| Vec2::from_angle(step as f32 * 2.513) * 9.0);
    assert!(matches!(Polygon::new(pentagram), Err(PolygonError::Concave(_))));
    assert!(matches!(of(&[(0.0, 0.0), (1.0, f32::NAN), (0.0, 1.0)]), Err(PolygonError::NotFinite(_))));
    assert_eq!(
        [of(&[]), of(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)])],
        [Err(PolygonError::NoArea), Err(PolygonError::NoArea)]
    );
    // Repeats, and points along an edge, are as people draw them.
    let triangle =
        of(&[(0.0, 0.0), (0.0, 0.0), (0.3, 0.1), (0.6, 0.2), (0.9, 0.3), (0.0, 2.0), (0.0, 1.0), (0.0, 0.0)]).unwrap();
    assert_eq!(triangle.moved(Vec2::ONE).bounding_rect(), rect(1.0, 1.0, 0.9, 2.0));
}
