//! Rounding, rectangles, time and smooth values.

use backbuffer_geom::math::{atan2, sin_cos, snap};
use backbuffer_geom::{Moment, Place, Rect, Smooth, Time, irect, ivec2, rect, vec2};

#[test]
fn snap_finds_the_first_pixel_centre_at_or_after_a_point() {
    for base in [0.0, 1e6, -1e9] {
        for x in (-640..640).map(|n| base + f64::from(n) / 64.0) {
            assert_eq!(f64::from(snap(x)), (x - 0.5).ceil(), "{x}");
        }
    }
    assert_eq!([0.5 + 1e-9, 0.5 + 1e-5].map(snap), [0, 1]);
    assert_eq!([f64::INFINITY, -1e300, f64::NAN].map(snap), [1 << 30, -1 << 30, -1 << 30]);
}

#[test]
fn angles_turn_from_x_towards_y() {
    for angle in (-30..=30).map(|n| n as f32 / 10.0) {
        let (sin, cos) = sin_cos(angle);
        assert!((sin - angle.sin()).abs() < 1e-6 && (atan2(sin, cos) - angle).abs() < 1e-6);
    }
}

#[test]
fn rectangles_hold_their_left_and_top_edges_only() {
    let area = rect(1.0, 2.0, 3.0, 4.0);
    assert_eq!(area.corners().map(|corner| area.contains(corner)), [true, false, false, false]);
    assert!(!area.overlaps(area.moved(vec2(3.0, 0.0))) && !area.overlaps(rect(f32::NAN, 2.0, 3.0, 4.0)));
    assert_eq!(area.union(rect(-1.0, 3.0, 1.0, 9.0)), rect(-1.0, 2.0, 5.0, 10.0));
    assert_eq!(area.grown(1.0), Rect::from_center(vec2(2.5, 4.0), vec2(5.0, 6.0)));
    assert_eq!(Rect::from_corners(vec2(4.0, 2.0), vec2(1.0, 6.0)), area);
}

#[test]
fn an_intersection_holds_the_points_that_both_hold() {
    let fixed = irect(0, 1, 3, 2);
    for other in (0..1296).map(|n| irect(n % 6 - 2, n / 6 % 6 - 2, n / 36 % 6 - 1, n / 216 - 1)) {
        let shared = fixed.intersection(other);
        for point in (0..64).map(|n| ivec2(n % 8 - 2, n / 8 - 2)) {
            assert_eq!(shared.is_some_and(|both| both.contains(point)), fixed.contains(point) && other.contains(point));
        }
        assert_eq!(fixed.as_rect().intersection(other.as_rect()), shared.map(|both| both.as_rect()));
    }
    assert_eq!(irect(1, 1, i32::MAX, i32::MAX).intersection(fixed), Some(irect(1, 1, 2, 2)));
}

#[test]
fn a_moment_lies_inside_its_tick() {
    let time = Time::start(4).next().next();
    assert_eq!((time.seconds(), Moment { time, blend: 0.5 }.seconds(), time.ticks_in(0.9)), (0.5, 0.375, 4));
}

#[test]
fn a_smooth_value_moves_once_a_tick_and_then_rests() {
    let (time, mut value) = (Time::start(60).next(), Smooth::new(vec2(0.0, 0.0)));
    value.set(vec2(2.0, 0.0), time);
    value.set(vec2(8.0, 0.0), time);
    assert_eq!(value.placement(Moment { time, blend: 0.25 }).position.x, 2.0);
    assert_eq!([value.get().x, value.at(Moment { time: time.next(), blend: 0.25 }).x], [8.0; 2]);
    value.set(vec2(9.0, 0.0), time.next());
    value.teleport(vec2(50.0, 0.0));
    assert_eq!(value.at(Moment { time: time.next(), blend: 0.25 }).x, 50.0);
}

#[test]
fn a_matrix_as_a_place_is_divided_by_its_last_number() {
    use backbuffer_geom::{Mat4, Moment, Place3d, Vec3};
    let matrix = Mat4::from_translation(Vec3::X) * 4.0;
    let placed = matrix.to_world(Moment::default()).transform_point3(Vec3::Y.as_dvec3());
    assert_eq!(placed.as_vec3(), matrix.project_point3(Vec3::Y));
}
