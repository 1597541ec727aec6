use crate::*;
use backbuffer_geom::{Affine2, DVec2, Rect, dvec2, rect};

const GLASS: Argb = Argb(0x80ff_ffff);

/// Checks that random shapes under random transforms cover, once each, the pixel centres that they hold.
fn check<T>(make: impl Fn(&mut Rng) -> T, draws: impl Fn(&mut Canvas, &T), holds: impl Fn(&T, DVec2) -> bool) {
    let mut covered = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let scale = if rng.bool() { point(rng, 0.5, 2.0) } else { vec2(1.5, -1.5) };
        let angle = if rng.bool() { between(rng, 0.0, 7.0) } else { 0.0 };
        let (transform, shape) =
            (Affine2::from_scale_angle_translation(scale, angle, point(rng, 8.0, 24.0)), make(rng));
        let frame = draw(32, 32, |c| {
            c.transform(transform);
            draws(c, &shape);
        });
        let inverse = transform.as_daffine2().inverse();
        for (x, y, color) in pixels(&frame) {
            let around = [(0.43, 0.43), (0.57, 0.43), (0.5, 0.5), (0.43, 0.57), (0.57, 0.57)]
                .map(|near| holds(&shape, inverse.transform_point2(dvec2(x.into(), y.into()) + DVec2::from(near))));
            assert!([CLEAR, GLASS].contains(&color) && around.contains(&(color == GLASS)), "seed {seed} at {x},{y}");
            covered += usize::from(color == GLASS);
        }
    }
    assert!(covered > 2000);
}

#[test]
fn rectangles_and_their_outlines_cover_the_centres_inside() {
    check(
        |rng| (Rect::new(point(rng, -10.0, 0.0), point(rng, 1.0, 16.0)), rng.bool().then(|| between(rng, 0.5, 4.0))),
        |c, &(area, width)| match width {
            Some(width) => drop(c.rect(area, GLASS).outline(width)),
            None => drop(c.rect(area, GLASS)),
        },
        |(area, width), p| area.contains(p.as_vec2()) && width.is_none_or(|w| !area.grown(-w).contains(p.as_vec2())),
    );
}

#[test]
fn circles_rings_and_ellipses_cover_the_centres_inside() {
    check(
        |rng| (point(rng, -5.0, 5.0), between(rng, 1.0, 10.0), rng.bool().then(|| between(rng, 0.5, 4.0))),
        |c, &(center, radius, width)| match width {
            Some(width) => drop(c.circle(center, radius, GLASS).outline(width)),
            None => drop(c.circle(center, radius, GLASS)),
        },
        |&(center, radius, width), p| (radius - width.unwrap_or(99.0)..radius).contains(&p.as_vec2().distance(center)),
    );
}

#[test]
fn polygons_cover_the_centres_that_they_wind_round() {
    check(
        |rng| (0..rng.usize(3..8)).map(|_| point(rng, -14.0, 14.0)).collect::<Vec<_>>(),
        |c, corners| drop(c.polygon(corners, GLASS)),
        |corners, p| {
            let rays: Vec<_> = corners.iter().map(|corner| corner.as_dvec2() - p).collect();
            let turns = rays.iter().zip(rays.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b).atan2(a.dot(*b)));
            turns.sum::<f64>().abs() > 1.0
        },
    );
}

#[test]
fn triangles_that_share_a_side_leave_no_gap_and_do_not_overlap() {
    let corners = rect(0.0, 0.0, 16.0, 16.0).corners();
    for seed in 0..50 {
        let hub = point(&mut Rng::with_seed(seed), 2.0, 30.0).round() / 2.0;
        let frame =
            draw(16, 16, |c| (0..4).for_each(|i| drop(c.polygon(&[hub, corners[i], corners[(i + 1) % 4]], GLASS))));
        assert!(pixels(&frame).all(|pixel| pixel.2 == GLASS), "{hub}");
    }
}

#[test]
fn lines_include_both_ends_and_have_no_gaps() {
    let line = |from, to| sketch(&draw(4, 3, |c| drop(c.line(from, to, WHITE))));
    assert_eq!(line(vec2(1.0, 1.0), vec2(3.0, 1.0)), ".... .### ....");
    assert_eq!(line(vec2(2.0, 2.0), Vec2::ZERO), "#... .#.. ..#.");
    assert_eq!(line(Vec2::ONE, Vec2::ONE), ".... .#.. ....");
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (from, to) = (point(rng, 0.0, 19.0).round(), point(rng, 0.0, 19.0).round());
        let frame = draw(20, 20, |c| drop(c.line(from, to, WHITE)));
        let steps = (to - from).abs().max_element().max(1.0);
        for at in (0..=steps as u8).map(|step| from.lerp(to, f32::from(step) / steps).round().as_ivec2()) {
            assert_eq!(frame.pixel(at.x, at.y), Some(WHITE), "seed {seed}");
        }
    }
}

#[test]
fn a_plain_line_survives_zooming_out() {
    for y in 0..8 {
        let frame = draw(4, 4, |c| {
            c.scale(0.25);
            c.line(vec2(0.0, y as f32), vec2(12.0, y as f32), WHITE);
        });
        assert_eq!(sketch(&frame).matches("####").count(), 1, "{y}");
    }
}

#[test]
fn a_polygon_outline_has_sharp_corners_and_covers_each_pixel_once() {
    let mut corners = rect(2.0, 2.0, 6.0, 5.0).corners();
    let expected = draw(11, 10, |c| drop(c.rect(rect(1.0, 1.0, 9.0, 8.0), GLASS).outline(3.0)));
    for _ in 0..2 {
        assert!(draw(11, 10, |c| drop(c.polygon(&corners, GLASS).outline(3.0))).pixels() == expected.pixels());
        corners.reverse();
    }
}
