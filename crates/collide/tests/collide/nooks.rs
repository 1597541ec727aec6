//! Notches, wedges, sloping ceilings and gaps that only just fit.

use backbuffer_collide::Body;
use backbuffer_geom::{Vec2, rect, vec2};

use crate::rig::{Rig, polygon};

fn tile_sized(rows: &[&str], feet: Vec2) -> Rig {
    Rig::new(rows, feet).with(|_| Body::new(feet, Vec2::splat(16.0)))
}

#[test]
fn a_notch_as_wide_as_the_body_costs_no_speed() {
    for (rows, start, way) in [([r"#\", r"##\####"], 8.0, 1.0), (["     /#", "####/##"], 104.0, -1.0)] {
        for speed in (40..400).step_by(7).map(|speed| speed as f32 * way) {
            let mut rig = tile_sized(&rows, vec2(start, 0.0));
            let ticks = (80.0 * 64.0 / speed.abs()) as usize;
            rig.run_for(ticks, speed);
            rig.assert_at(start + speed * ticks as f32 / 64.0, 16.0);
        }
    }
}

#[test]
fn no_step_is_too_low_to_climb() {
    for height in (0..40).map(|it| it as f32 / 2000.0) {
        let mut rig = Rig::new(&["", "####"], vec2(8.0, 16.0));
        rig.solids.add_rect(rect(32.0, 16.0 - height, 32.0, 8.0));
        rig.run_for(40, 64.0);
        rig.assert_at(48.0, 16.0 - height);
    }
}

#[test]
fn a_wedge_of_floor_and_ceiling_is_a_wall() {
    let levels = [["  7#", "   7", "####"], ["  7#", "  /#", "####"], ["####", "  /#", "####"]];
    for rows in levels {
        for way in [1.0, -1.0] {
            let mirror = |row: &str| row.chars().rev().collect::<String>().replace('7', "r").replace('/', "\\");
            let rows = rows.map(|row| if way > 0.0 { row.to_owned() } else { mirror(row) });
            let mut rig = Rig::new(&rows.each_ref().map(String::as_str), vec2(32.0 - 24.0 * way, 32.0));
            rig.solids.add_rect(rect(0.0, -16.0, 64.0, 16.0));
            if rows[0] == "####" {
                // Room to walk, under a level ceiling.
                (0..4).for_each(|x| rig.grid.set([x, 0].into(), 0));
                rig.solids.add_rect(rect(0.0, 0.0, 64.0, 8.0));
            }
            rig.run_for(60, 90.0 * way);
            let contacts = rig.body.contacts();
            assert!(contacts.ground && contacts.ceiling, "{rows:?}");
            assert_eq!(
                (contacts.left, contacts.right, rig.body.velocity),
                (way < 0.0, way > 0.0, Vec2::ZERO),
                "{rows:?}"
            );
        }
    }
}

#[test]
fn a_sloping_ceiling_ends_a_jump_and_throws_nothing_sideways() {
    let mut rig = Rig::new(&["7###", " 7##", "  7#", "", "####"], vec2(24.0, 64.0));
    rig.body.jump(300.0);
    let mut top = f32::MAX;
    for _ in 0..40 {
        rig.run(rig.body.velocity.x);
        top = top.min(rig.body.feet().y);
    }
    rig.assert_at(24.0, 64.0);
    assert!((top - 43.0).abs() < 0.01 && !rig.body.facing_left(), "{top}");
}

#[test]
fn a_jump_slides_up_a_steep_overhang_and_gains_no_speed_across() {
    let mut rig = Rig::new(&[], vec2(-5.0, 14.0));
    rig.solids.add(polygon(&[(0.0, 0.0), (-25.0, -100.0), (0.0, -100.0)]));
    (0..17).for_each(|_| rig.fly(vec2(0.0, -64.0)));
    rig.assert_at(-9.0, -2.0);
    assert_eq!(rig.body.velocity, vec2(0.0, -64.0));
}

#[test]
fn corner_correction_takes_a_diagonal_walk_through_a_door_that_only_just_fits() {
    for start in [30.3, 31.0, 41.9] {
        let rig = tile_sized(&["", "#### ####", "#### ####"], vec2(start, 16.0));
        let mut rig = rig.with(|body| body.top_down().corner_correction(3.0));
        (0..80).for_each(|_| rig.fly(vec2(47.0, 47.0)));
        assert!((rig.body.feet().x - 72.0).abs() < 0.005 && rig.body.feet().y > 32.0, "{}", rig.body.feet());
    }
}
