use backbuffer_collide::Piece;
use backbuffer_collide::SensorPhase::{self, Enter, Exit, Stay};
use backbuffer_geom::{Vec2, rect, vec2};

use crate::rig::Rig;

fn news(rig: &Rig) -> Vec<(SensorPhase, &str)> {
    rig.body.sensed().iter().map(|event| (event.phase, event.what.label.name())).collect()
}

#[test]
fn a_pool_of_many_tiles_is_entered_once_stayed_in_and_left_once() {
    let mut rig = Rig::new(&[" ~w~~", "#######"], vec2(0.5, 16.0));
    for x in 1..100 {
        rig.run(64.0);
        let phase = match x {
            11 => Some(Enter),
            12..85 => Some(Stay),
            85 => Some(Exit),
            _ => None,
        };
        assert_eq!(news(&rig), Vec::from_iter(phase.map(|phase| (phase, "water"))), "at {x}");
        let body = &rig.body;
        assert_eq!(
            [body.entered("water"), body.is_in("water"), body.exited("water")],
            [x == 11, (11..85).contains(&x), x == 85]
        );
        assert!(!body.is_in("ladder"));
    }
}

#[test]
fn triggers_are_swept_and_come_in_time_order_at_any_speed() {
    let mut rig = Rig::new(&["     ~~w  ~   H", "", ""], vec2(0.0, 15.0));
    rig.solids.add(Piece::rect(rect(805.0, 0.0, 0.0, 16.0)).sensor().labelled("wire"));
    rig.solids.add(Piece::rect(rect(1200.0, 0.0, 1.0, 16.0)).sensor().labelled("behind the wall"));
    rig.solids.add_rect(rect(1000.0, 0.0, 1.0, 16.0));
    rig.fly(vec2(1600.0 * 64.0, 0.0));
    let expected = ["water", "water", "ladder", "wire"].map(|name| [(Enter, name), (Exit, name)]);
    assert_eq!(news(&rig), expected.concat());
    assert!((rig.body.sensed()[6].time - 0.5).abs() < 1e-5 && !rig.body.is_in("wire"));
}

#[test]
fn a_moving_sensor_that_passes_over_a_body_is_felt() {
    let mut rig = Rig::new(&[], Vec2::ZERO);
    let id = rig.solids.add(Piece::rect(rect(-800.0, -50.0, 1.0, 100.0)).sensor().labelled("beam"));
    rig.shift(id, vec2(1600.0, 0.0));
    rig.fly(Vec2::ZERO);
    assert_eq!(news(&rig), [(Enter, "beam"), (Exit, "beam")]);
    rig.fly(Vec2::ZERO);
    assert_eq!(news(&rig), []);
}

#[test]
fn a_teleport_or_the_sensor_s_removal_is_an_exit() {
    let mut rig = Rig::new(&["~", "H"], vec2(8.0, 15.0));
    let id = rig.solids.add(Piece::ellipse(rect(90.0, -20.0, 20.0, 20.0)).sensor().labelled("goal"));
    assert_eq!(rig.solids.sensors_in(rect(0.0, -10.0, 200.0, 100.0)).len(), 3);
    assert_eq!(rig.solids.sensors_in(rect(0.0, 16.0, 200.0, 1.0))[0].label.name(), "ladder");
    rig.fly(Vec2::ZERO);
    rig.body.teleport(vec2(100.0, 0.0));
    rig.fly(Vec2::ZERO);
    assert_eq!(news(&rig), [(Exit, "water"), (Enter, "goal")]);
    rig.solids.remove(id);
    rig.fly(Vec2::ZERO);
    assert_eq!(news(&rig), [(Exit, "goal")]);
}
