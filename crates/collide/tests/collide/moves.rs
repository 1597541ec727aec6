use backbuffer_collide::{Body, Label, Piece, Side};
use backbuffer_geom::{Time, ivec2, rect, vec2};

use crate::rig::{Rig, SIZE};

#[test]
fn hits_come_in_time_order_and_say_what_was_hit() {
    let mut rig = Rig::new(&["", "", "########"], vec2(8.0, 16.0));
    let door = rig.solids.add(Piece::rect(rect(77.0, 0.0, 1.0, 32.0)).labelled(Label::new("door", 7u8)));
    rig.fly(vec2(128.0, 64.0) * 64.0);
    let [floor, wall] = rig.body.hits() else { panic!("{:?}", rig.body) };
    assert_eq!(
        (floor.time, floor.side, floor.point, floor.normal),
        (0.25, Side::Top, vec2(40.0, 32.0), vec2(0.0, -1.0))
    );
    assert_eq!((floor.what.cell, floor.what.label.name()), (Some(ivec2(2, 2)), "stone"));
    assert_eq!((wall.time, wall.side, wall.point), (0.5, Side::Left, vec2(77.0, 25.0)));
    assert_eq!((wall.what.id, wall.what.label.get::<u8>(), wall.what.label.get::<i8>()), (door, Some(&7), None));
}

#[test]
fn letting_go_early_makes_a_lower_jump_and_leaves_a_spring_alone() {
    let peak = |held: usize, is_spring: bool| {
        let mut rig = Rig::new(&["#"], vec2(8.0, 0.0));
        if is_spring {
            rig.body.velocity.y = -272.0
        } else {
            rig.body.jump(272.0)
        }
        (0..40).fold(0.0, |peak, tick| {
            if tick >= held {
                rig.body.cut_jump(0.5);
            }
            rig.run(0.0);
            rig.body.feet().y.min(peak)
        })
    };
    assert_eq!([peak(40, false), peak(1, false), peak(1, true)], [-34.0, -11.0, -34.0]);
}

#[test]
fn a_jump_that_clips_a_corner_is_moved_round_it() {
    for (x, reach, run, end) in [
        (19.0, 3.0, 0.0, 21.0),
        (29.0, 3.0, 0.0, 27.0),
        (17.0, 3.0, 0.0, 17.0),
        (19.0, 0.0, 0.0, 19.0),
        (20.0, 3.0, -64.0, 19.0),
    ] {
        let mut rig = Rig::new(&["# #"], vec2(x, 32.0)).with(|body| body.corner_correction(reach));
        rig.fly(vec2(run, -512.0));
        let passes = (21.0..=27.0).contains(&end);
        rig.assert_at(end, if passes { 24.0 } else { 30.0 });
        assert_eq!((rig.body.contacts().ceiling, rig.body.velocity.y), (!passes, if passes { -512.0 } else { 0.0 }));
    }
}

#[test]
fn steps_are_walked_up_to_their_height() {
    for (height, limit, climbs) in
        [(0.4, 1.0, true), (1.0, 1.0, true), (1.5, 1.0, false), (4.0, 4.0, true), (0.4, 0.0, false)]
    {
        let mut rig = Rig::new(&["########"], vec2(8.0, 0.0)).with(|body| body.step_height(limit));
        rig.solids.add_rect(rect(30.0, -height, 20.0, 10.0));
        for _ in 0..80 {
            rig.run(64.0);
            assert!(rig.body.contacts().ground);
        }
        rig.assert_at(if climbs { 88.0 } else { 25.0 }, 0.0);
    }
}

#[test]
fn a_top_down_body_is_eased_into_a_doorway_and_is_not_carried() {
    let mut rig = Rig::new(&[" #", "", " #"], vec2(8.0, 34.0)).with(|body| body.top_down().corner_correction(3.0));
    let id = rig.solids.add(Piece::rect(rect(32.0, 32.0, 64.0, 8.0)));
    (0..40).for_each(|_| rig.fly(vec2(64.0, 0.0)));
    rig.shift(id, vec2(5.0, 0.0));
    rig.fly(vec2(0.0, 64.0));
    rig.assert_at(48.0, 32.0);
}

#[test]
fn it_stands_up_from_a_crouch_only_where_there_is_room() {
    let mut rig = Rig::new(&["########"], vec2(8.0, 0.0));
    rig.solids.add_rect(rect(30.0, -20.0, 20.0, 12.0));
    assert!(rig.body.resize(vec2(10.0, 8.0), &rig.solids));
    rig.run_for(46, 64.0);
    assert!(!rig.body.resize(SIZE, &rig.solids) && rig.body.contacts().ceiling);
    rig.run(64.0);
    assert!(rig.body.resize(SIZE, &rig.solids));
    assert_eq!(rig.body.rect(), rect(50.0, -14.0, 10.0, 14.0));
}

#[test]
fn bodies_that_share_solids_across_threads_go_as_on_one() {
    let solids = Rig::new(&["#        #", r"#  /\ -- #", "##########"], vec2(0.0, 0.0)).solids;
    let path = |number: u8| {
        let (mut body, mut time) = (Body::new(vec2(24.0, 0.0), SIZE), Time::start(60));
        let step = |_| {
            (time, body.velocity) = (time.next(), vec2(30.0 * f32::from(number), body.velocity.y + 15.0));
            body.slide(&solids, time);
            body.exact_feet()
        };
        (0..200).map(step).collect::<Vec<_>>()
    };
    let threaded =
        std::thread::scope(|scope| [1, 2, 3, 4].map(|it| scope.spawn(move || path(it))).map(|it| it.join().unwrap()));
    assert_eq!(threaded, [1, 2, 3, 4].map(path));
}
