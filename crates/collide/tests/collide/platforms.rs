use backbuffer_collide::{Piece, PieceId, Side};
use backbuffer_geom::{Moment, Place, Vec2, rect, vec2};

use crate::rig::{Rig, polygon};

fn add(rig: &mut Rig, x: f32, y: f32, w: f32, h: f32) -> PieceId {
    rig.solids.add(Piece::rect(rect(x, y, w, h)))
}

#[test]
fn passing_a_one_way_platform_from_below_changes_nothing() {
    for rows in [["", "---", "---"], ["  u", " u", "u"]] {
        let (mut rig, mut free) = (Rig::new(&rows, vec2(24.0, 68.0)), Rig::new(&[], vec2(24.0, 68.0)));
        for _ in 0..40 {
            rig.fly(vec2(0.0, -128.0));
            free.fly(vec2(0.0, -128.0));
            assert_eq!((rig.body.rect(), rig.body.contacts()), (free.body.rect(), free.body.contacts()));
            assert!(rig.body.hits().is_empty() && rig.body.velocity.y == -128.0);
        }
        rig.run_for(100, 0.0);
        assert!(rig.body.contacts().ground && rig.body.feet().y < 20.0);
    }
}

#[test]
fn dropping_through_is_an_explicit_call_that_passes_one_platform() {
    let mut rig = Rig::new(&["---", "", "###"], vec2(24.0, 0.0));
    rig.solids.add(Piece::rect(rect(0.0, 1.0, 48.0, 1.0)).one_way());
    for floor in [0.0, 1.0, 32.0, 32.0] {
        rig.fly(vec2(0.0, 100_000.0));
        rig.assert_at(24.0, floor);
        rig.body.drop_through();
    }
}

#[test]
fn a_drop_through_a_tiled_one_way_slope_catches_on_no_seam() {
    for x in (40..80).map(|x| x as f32) {
        for run in [-90.0, 0.0, 90.0] {
            let mut rig = Rig::new(&["     u", "    u", "   u", "  u", " u", "u"], vec2(x, 0.0));
            rig.run_for(60, 0.0);
            rig.body.drop_through();
            for _ in 0..40 {
                rig.run(run);
                assert!(!rig.body.grounded_within(0.1), "from {x} at {run}: {:?}", rig.body);
            }
        }
    }
}

#[test]
fn riders_are_carried_in_every_direction_at_any_speed() {
    let block = Piece::rect(rect(0.0, 0.0, 64.0, 8.0));
    let ramp = polygon(&[(5.0, 32.0), (69.0, -32.0), (69.0, 32.0)]);
    for piece in [block.clone(), block.one_way(), ramp.clone(), ramp.one_way()] {
        let mut rig = Rig::new(&[], vec2(32.0, 0.0));
        let (id, mut expected) = (rig.solids.add(piece), vec2(32.0, 0.0));
        for speed in [0.125, 2.0, 1600.0] {
            for step in (0..9).map(|way| vec2((way % 3 - 1) as f32, (way / 3 - 1) as f32) * speed) {
                for _ in 0..3 {
                    rig.shift(id, step);
                    rig.run(0.0);
                    expected += step;
                    rig.assert_at(expected.x, expected.y);
                    assert!(rig.body.grounded_within(0.0) && rig.body.velocity == Vec2::ZERO);
                }
            }
        }
    }
}

#[test]
fn each_move_is_felt_once_whether_it_comes_before_or_after_the_slide() {
    let mut rig = Rig::new(&[], vec2(32.0, 0.0));
    let (id, mut position) = (add(&mut rig, 0.0, 0.0, 64.0, 8.0), Vec2::ZERO);
    for tick in 0..60 {
        let moves = [(1, 0), (0, 1), (1, 1), (2, 0), (0, 0), (0, 2), (12, 0)][tick % 7];
        for _ in 0..moves.0 {
            position += vec2(30.0, -20.0);
            rig.solids.move_to(id, position, rig.time.next());
        }
        rig.run(0.0);
        rig.assert_at(position.x + 32.0, position.y);
        for _ in 0..moves.1 {
            position += vec2(-7.0, 50.0);
            rig.solids.move_to(id, position, rig.time);
        }
    }
}

#[test]
fn a_rider_walks_jumps_and_drops_as_on_still_ground() {
    for lift in [-8.0, 8.0] {
        let mut rig = Rig::new(&[], vec2(8.0, 0.0));
        let id = rig.solids.add(Piece::rect(rect(0.0, 0.0, 64.0, 8.0)).one_way());
        for _ in 0..10 {
            rig.shift(id, vec2(3.0, lift));
            rig.run(64.0);
        }
        rig.assert_at(48.0, 10.0 * lift);
        let mut jumper = rig.body.clone();
        jumper.jump(128.0);
        rig.shift(id, vec2(0.0, lift));
        rig.body.drop_through();
        rig.run(0.0);
        jumper.slide(&rig.solids, rig.time);
        assert!(rig.body.feet().y > 11.0 * lift && !rig.body.contacts().ground);
        assert_eq!(jumper.feet().y, 10.0 * lift + lift.min(0.0) - 2.0);
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let mut rig = Rig::new(&["   #"], vec2(30.0, 16.0));
    let id = add(&mut rig, 0.0, 16.0, 40.0, 8.0);
    for _ in 0..40 {
        rig.shift(id, vec2(2.0, 0.0));
        rig.run(0.0);
        assert!(!rig.body.is_crushed() && rig.body.feet().x <= 43.0);
    }
    assert!(rig.body.feet().y > 30.0);
}

#[test]
fn a_thin_wall_at_any_speed_pushes_a_body_and_then_reports_crushing_it() {
    for step in [0.25, 3.0, 1600.0] {
        let mut rig = Rig::new(&["      #", "#######"], vec2(50.0, 16.0));
        let id = add(&mut rig, 0.0, 0.0, 0.0, 16.0);
        for tick in 1.. {
            rig.shift(id, vec2(step, 0.0));
            rig.run(0.0);
            let wall = tick as f32 * step;
            rig.assert_at((wall + 5.0).clamp(50.0, 91.0), 16.0);
            assert_eq!(rig.body.is_crushed(), wall > 86.0);
            if wall > 86.0 {
                break;
            }
        }
    }
}

#[test]
fn a_solid_lift_crushes_against_a_ceiling_and_a_one_way_lift_lets_go() {
    for is_solid in [true, false] {
        let mut rig = Rig::new(&["###"], vec2(24.0, 40.0));
        let lift = Piece::rect(rect(0.0, 40.0, 48.0, 8.0));
        let id = rig.solids.add(if is_solid { lift } else { lift.one_way() });
        for tick in 1..15 {
            rig.shift(id, vec2(0.0, -1.0));
            rig.run(0.0);
            assert_eq!(rig.body.is_crushed(), is_solid && tick > 10);
            assert!(rig.body.feet().y >= 30.0);
        }
    }
}

#[test]
fn solids_are_swept_by_relative_motion() {
    // Their paths cross, and they meet only if both are there at once.
    for (start, meets) in [(-800.0, true), (-400.0, false), (-1200.0, false)] {
        let mut rig = Rig::new(&[], Vec2::ZERO).with(|body| body.top_down());
        let id = add(&mut rig, 805.0, start - 50.0, 1.0, 100.0);
        rig.shift(id, vec2(0.0, 1600.0));
        rig.fly(vec2(1600.0 * 64.0, 0.0));
        rig.assert_at(if meets { 800.0 } else { 1600.0 }, 0.0);
        let hits: Vec<_> = rig.body.hits().iter().map(|hit| (hit.time, hit.side, hit.point, hit.what.id)).collect();
        assert_eq!(hits, Vec::from_iter(meets.then_some((0.5, Side::Left, vec2(805.0, -7.0), id))));
    }
    // A wall that follows as fast never catches up.
    let mut rig = Rig::new(&[], Vec2::ZERO);
    let id = add(&mut rig, -7.0, -50.0, 1.0, 100.0);
    rig.shift(id, vec2(1600.0, 0.0));
    rig.fly(vec2(1600.0 * 64.0, 0.0));
    rig.assert_at(1600.0, 0.0);
    assert!(rig.body.hits().is_empty());
}

#[test]
fn a_platform_is_drawn_between_ticks_and_a_teleport_carries_nothing() {
    let mut rig = Rig::new(&[], vec2(32.0, 4.0));
    let id = add(&mut rig, 2.0, 4.0, 64.0, 8.0);
    rig.shift(id, vec2(8.0, 0.0));
    rig.run(0.0);
    let moment = Moment { time: rig.time, blend: 0.5 };
    assert_eq!(rig.solids.position(id).unwrap().placement(moment).position, vec2(6.0, 4.0));
    rig.solids.teleport(id, vec2(20.0, 4.0));
    assert_eq!(rig.solids.position(id).unwrap().at(moment), vec2(20.0, 4.0));
    rig.run(0.0);
    rig.assert_at(40.0, 4.0);
}

#[test]
fn the_slowest_press_crushes_and_moves_the_body_nowhere() {
    for step in [0.0003, 0.002, 0.005, 0.02] {
        let mut rig = Rig::new(&["", "#"], vec2(8.0, 16.0));
        let id = add(&mut rig, 0.0, 0.0, 16.0, 1.9);
        for _ in 0..(0.2 / step) as usize {
            rig.shift(id, vec2(0.0, step));
            rig.run(0.0);
            rig.assert_at(8.0, 16.0);
        }
        assert!(rig.body.is_crushed());
    }
}

#[test]
fn a_whole_grid_moves_as_one_platform() {
    let mut rig = Rig::new(&["", "   /#", "#####"], vec2(8.0, 32.0));
    rig.run(0.0);
    let id = rig.body.hits()[0].what.id;
    for _ in 0..64 {
        rig.shift(id, vec2(-100.0, 25.0));
        rig.run(64.0);
        assert!(rig.body.contacts().ground);
    }
    rig.assert_at(72.0 - 6400.0, 16.0 + 1600.0);
}
