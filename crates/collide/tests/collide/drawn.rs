//! Where a body's picture stands.

use backbuffer_collide::Piece;
use backbuffer_geom::math::snap;
use backbuffer_geom::{Moment, Place, Vec2, rect, vec2};

use crate::rig::Rig;

fn drawn(rig: &Rig, blend: f32) -> Vec2 {
    rig.body.placement(Moment { time: rig.time, blend }).position
}

const HILLS: [&str; 3] = [r"   /#\    ud", r"  /###\/\u  d", "################"];

#[test]
fn the_feet_follow_the_ground_under_the_middle_over_slopes_crests_and_valleys() {
    let corners =
        [(0, 32), (32, 32), (64, 0), (80, 0), (112, 32), (128, 16), (144, 32), (176, 0), (208, 32), (256, 32)];
    let ground = |x: f32| {
        let edge = corners.windows(2).find(|edge| x <= edge[1].0 as f32).unwrap();
        edge[0].1 as f32 + (x - edge[0].0 as f32) * (edge[1].1 - edge[0].1) as f32 / (edge[1].0 - edge[0].0) as f32
    };
    for (start, speed) in [(8.0, 64.0), (8.0, 23.0), (240.0, -90.0), (240.0, -700.0)] {
        let mut rig = Rig::new(&HILLS, vec2(start, 32.0));
        for _ in 0..(220.0 * 64.0 / f32::abs(speed)) as usize {
            rig.run(speed);
            let feet = drawn(&rig, 1.0);
            assert!(feet.x == rig.body.feet().x && (feet.y - ground(feet.x)).abs() < 0.02, "{feet} at {speed}");
        }
    }
}

#[test]
fn the_feet_leave_a_slope_and_land_on_it_with_no_jolt() {
    let mut rig = Rig::new(&HILLS, vec2(48.0, 11.0));
    rig.run_for(10, 0.0);
    rig.assert_at(48.0, 11.0);
    assert!(drawn(&rig, 1.0).abs_diff_eq(vec2(48.0, 16.0), 0.01));
    rig.body.jump(256.0);
    let mut heights = vec![16.0];
    for _ in 0..40 {
        rig.run(0.0);
        heights.push(drawn(&rig, 1.0).y);
    }
    let (up, down) = heights.split_at(16);
    assert!(up.is_sorted_by(|a, b| a >= b) && down.is_sorted_by(|a, b| *a <= b + 1e-4), "{heights:?}");
    assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 6.0), "{heights:?}");
    assert!((down[0] + 19.0).abs() < 0.01 && (heights[40] - 16.0).abs() < 0.01, "{heights:?}");
}

#[test]
fn the_feet_stay_on_a_ledge_that_the_middle_overhangs() {
    let mut rig = Rig::new(&["", "####"], vec2(20.0, 13.0));
    rig.solids.add_rect(rect(0.0, 13.0, 16.0, 3.0));
    rig.run_for(10, 0.0);
    assert_eq!(drawn(&rig, 1.0), vec2(20.0, 13.0));
}

#[test]
fn a_rider_keeps_its_pixel_on_a_platform() {
    for (step, aside) in [(vec2(0.37, 0.0), 20.4), (vec2(-0.1, 0.1), 40.5), (vec2(0.5, -0.3), 7.75)] {
        let mut rig = Rig::new(&[], vec2(aside, 0.0));
        let lift = rig.solids.add(Piece::rect(rect(0.0, 0.0, 48.0, 8.0)));
        let mut offsets = Vec::new();
        for tick in 0..400 {
            // It rests now and then, off the pixel grid.
            if tick % 50 < 41 {
                rig.shift(lift, step);
            }
            rig.run(0.0);
            for blend in [0.283, 1.0].into_iter().filter(|_| tick > 0) {
                let platform = rig.solids.position(lift).unwrap().at(Moment { time: rig.time, blend });
                let pixel = |point: Vec2| point.map(|it| snap(it.into()) as f32);
                offsets.push(pixel(drawn(&rig, blend)) - pixel(platform));
            }
            assert!(drawn(&rig, 1.0).abs_diff_eq(rig.body.feet(), 0.501));
        }
        offsets.dedup();
        assert_eq!(offsets, [vec2(snap(aside.into()) as f32, 0.0)]);
    }
}

#[test]
fn a_rider_that_a_wall_holds_back_is_drawn_still() {
    let mut rig = Rig::new(&["  #"], vec2(27.0, 16.0));
    let belt = rig.solids.add(Piece::rect(rect(-100.0, 16.0, 200.0, 8.0)));
    for _ in 0..20 {
        rig.shift(belt, vec2(0.37, 0.0));
        rig.run(0.0);
        assert_eq!(drawn(&rig, 1.0), vec2(27.0, 16.0));
    }
}
