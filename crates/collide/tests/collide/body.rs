use backbuffer_collide::{Body, Solids};
use backbuffer_geom::{Moment, Place, Time, Vec2, irect, rect, vec2};

const SIZE: Vec2 = vec2(10.0, 14.0);

/// Tiles of 16 pixels: a floor at y = 160 from x = 0 to 640, and a wall at x = 0 to 16.
fn room() -> Solids {
    let mut solids = Solids::new();
    solids.add_grid(Vec2::ZERO, Vec2::splat(16.0), irect(0, -100, 40, 114), |cell| cell.y >= 10 || cell.x == 0);
    solids
}

fn fall(body: &mut Body, solids: &Solids, time: &mut Time, run: f32) {
    *time = time.next();
    body.velocity = vec2(run, body.velocity.y + 900.0 * time.dt);
    body.slide(solids, *time);
}

#[test]
fn a_falling_body_lands_flush_and_stays() {
    let (solids, mut time, mut body) = (room(), Time::start(60), Body::new(vec2(100.0, 20.3), SIZE));
    (0..200).for_each(|_| fall(&mut body, &solids, &mut time, 0.0));
    assert_eq!(body.rect(), rect(95.0, 146.0, 10.0, 14.0));
    assert_eq!(body.velocity, Vec2::ZERO);
    let contacts = body.contacts();
    assert_eq!([contacts.ground, contacts.ceiling, contacts.left, contacts.right], [true, false, false, false]);
}

#[test]
fn sliding_along_a_tiled_floor_or_wall_loses_no_speed() {
    let (solids, mut time) = (room(), Time::start(64));
    // Whole pixels a tick, so that the body's corners meet the tiles' corners exactly.
    let mut runner = Body::new(vec2(27.0, 160.0), SIZE);
    let mut climber = Body::new(vec2(21.0, -1600.0 + 14.0), SIZE);
    for tick in 1..200 {
        fall(&mut runner, &solids, &mut time, 128.0);
        assert_eq!(runner.feet(), vec2(27.0 + 2.0 * tick as f32, 160.0));
        assert!(runner.contacts().ground && !runner.contacts().right);
        climber.velocity = vec2(-64.0, 128.0);
        climber.slide(&solids, time);
        assert_eq!(climber.feet(), vec2(21.0, -1586.0 + 2.0 * tick as f32));
        assert!(climber.contacts().left && !climber.contacts().ground);
    }
}

#[test]
fn rectangles_whose_edges_differ_by_rounding_are_one_ceiling() {
    let solids: Solids = (0..100).map(|i| rect(i as f32 * 3.3, i as f32 * 0.7, 3.3, 100.1 - i as f32 * 0.7)).collect();
    let (mut time, mut body) = (Time::start(60), Body::new(vec2(6.0, 115.0), SIZE));
    for _ in 0..200 {
        (time, body.velocity) = (time.next(), vec2(90.0, -70.0));
        body.slide(&solids, time);
        assert_eq!(body.velocity.x, 90.0);
    }
    assert!(body.contacts().ceiling);
}

#[test]
fn no_speed_passes_a_thin_wall_even_far_from_the_origin() {
    for (x, speed) in [(0.0, 1e5), (1e6, 1e5), (-1e6, 1e9)] {
        let solids = Solids::from_iter([rect(x + 500.0, -1e9, 0.0, 2e9)]);
        let mut body = Body::new(vec2(x, 0.0), SIZE);
        body.velocity = vec2(speed, 60.0);
        body.slide(&solids, Time::start(60).next());
        assert_eq!((body.feet(), body.velocity), (vec2(x + 495.0, 1.0), vec2(0.0, 60.0)));
    }
}

#[test]
fn a_fast_diagonal_move_does_not_go_round_a_block() {
    let mut body = Body::new(Vec2::ZERO, SIZE);
    body.velocity = Vec2::splat(60_000.0);
    body.slide(&Solids::from_iter([rect(490.0, 500.0, 16.0, 16.0)]), Time::start(60).next());
    assert_eq!(body.feet().y, 500.0);
}

#[test]
fn slow_motion_adds_up_far_from_the_origin() {
    let (mut time, mut body) = (Time::start(64), Body::new(vec2(1e6, 0.0), SIZE));
    body.velocity.x = 0.5;
    for _ in 0..128 {
        time = time.next();
        body.slide(&Solids::new(), time);
    }
    assert_eq!(body.feet().x, 1e6 + 1.0);
}

#[test]
fn grace_lasts_its_time_after_a_ledge_and_one_jump_spends_it() {
    let (solids, mut time, mut body) = (room(), Time::start(60), Body::new(vec2(640.0, 160.0), SIZE));
    assert!(!body.grounded_within(1.0));
    fall(&mut body, &solids, &mut time, 0.0);
    let mut jumper = body.clone();
    for tick in 1..10 {
        fall(&mut body, &solids, &mut time, 600.0);
        assert_eq!(body.grounded_within(0.1), tick <= 6);
        assert!(!body.grounded_within(0.0));
    }
    jumper.jump(260.0);
    assert!(!jumper.grounded_within(0.1));
    fall(&mut jumper, &solids, &mut time, 0.0);
    assert!(!jumper.grounded_within(1.0) && jumper.feet().y < 160.0);
}

#[test]
fn a_body_placed_inside_the_floor_stands_on_it() {
    for depth in [0.001, 0.005, 0.3, 20.0] {
        let (mut time, mut body) = (Time::start(60), Body::new(vec2(100.0, 160.0 + depth), SIZE));
        (0..5).for_each(|_| fall(&mut body, &room(), &mut time, 60.0));
        assert!(body.feet().abs_diff_eq(vec2(105.0, 160.0), 0.004) && body.contacts().ground, "{depth}: {body:?}");
    }
}

#[test]
fn it_faces_the_way_it_pushes_and_keeps_facing_at_rest() {
    let (solids, mut time, mut body) = (room(), Time::start(60), Body::new(vec2(21.0, 160.0), SIZE));
    for (run, left) in [(0.0, false), (-90.0, true), (0.0, true), (90.0, false)] {
        fall(&mut body, &solids, &mut time, run);
        assert_eq!(body.facing_left(), left);
    }
}

#[test]
fn it_is_drawn_at_its_feet_between_ticks_but_not_along_a_teleport() {
    let (mut time, mut body) = (Time::start(64), Body::new(vec2(100.0, 160.0), SIZE));
    fall(&mut body, &room(), &mut time, 256.0);
    let placement = body.placement(Moment { time, blend: 0.25 });
    assert_eq!((placement.position, placement.anchor), (vec2(101.0, 160.0), vec2(0.5, 1.0)));
    body.teleport(vec2(7.0, 8.0));
    assert_eq!(body.placement(Moment { time, blend: 0.25 }).position, vec2(7.0, 8.0));
    assert!(body.velocity == Vec2::ZERO && !body.grounded_within(1.0));
}

#[test]
fn numbers_that_are_not_finite_neither_panic_nor_spread() {
    let mut solids = room();
    solids.add_rect(rect(0.0, 0.0, f32::INFINITY, f32::NAN));
    solids.add_rect(rect(300.0, 0.0, 5.0, 5.0));
    for bad in [f32::NAN, f32::INFINITY] {
        let mut body = Body::new(vec2(100.0, 100.0), SIZE);
        body.velocity = vec2(bad, 64.0);
        body.slide(&solids, Time::start(64).next());
        assert_eq!(body.feet(), vec2(100.0, 101.0));
        Body::new(Vec2::splat(bad), Vec2::splat(bad)).slide(&solids, Time::start(64).next());
    }
}
