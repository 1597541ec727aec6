use backbuffer_collide::Piece;
use backbuffer_geom::{Vec2, rect, vec2};
use fastrand::Rng;

use crate::oracle::between;
use crate::rig::{Rig, polygon};

const HILLS: [&str; 5] = [
    r"                         ",
    r"    /\       /##\        ",
    r"   /##\     /####\       ",
    r"  /####\/\ /######\      ",
    r"#########################",
];

/// The same hills as tiles, as one concave polygon, as a polyline, and as a one-way polygon.
fn hills(feet: Vec2) -> [Rig; 4] {
    let line = [(0, 4), (2, 4), (5, 1), (8, 4), (9, 3), (10, 4), (11, 4), (14, 1), (16, 1), (19, 4), (25, 4)];
    let line = line.map(|(x, y)| vec2(x as f32, y as f32) * 16.0);
    let filled = Piece::polygon(line.into_iter().chain([vec2(400.0, 80.0), vec2(0.0, 80.0)]));
    let of = |piece| {
        let mut rig = Rig::new(&[], feet);
        rig.solids.add(piece);
        rig
    };
    [Rig::new(&HILLS, feet), of(filled.clone()), of(Piece::polyline(line)), of(filled.one_way())]
}

#[test]
fn standing_on_a_slope_causes_no_drift() {
    for x in [40.0, 43.0, 55.5, 100.0, 128.0] {
        for mut rig in hills(vec2(x, 0.0)) {
            rig.run_for(60, 0.0);
            let landed = rig.body.exact_feet();
            rig.run_for(500, 0.0);
            assert_eq!((rig.body.exact_feet(), landed.x), (landed, x.into()));
            assert!(rig.body.contacts().ground && rig.body.velocity == Vec2::ZERO);
        }
    }
}

#[test]
fn walking_up_down_and_over_crests_stays_grounded_and_loses_no_speed() {
    let rng = &mut Rng::with_seed(1);
    let random: Vec<_> = (0..12).map(|_| between(rng, 30.0, 900.0)).collect();
    for speed in [32.0, 64.0, 90.0, 256.0, 1024.0, 5000.0, 23_000.0].into_iter().chain(random) {
        for (start, speed) in [(11.0, speed), (389.0, -speed)] {
            for (kind, mut rig) in hills(vec2(start, 64.0)).into_iter().enumerate() {
                for tick in 1..=(378.0 * 64.0 / speed.abs()) as usize {
                    rig.run(speed);
                    let (body, contacts) = (&rig.body, rig.body.contacts());
                    let is_on_time = (body.feet().x - start - speed / 64.0 * tick as f32).abs() < 0.001;
                    assert!(is_on_time && body.velocity == vec2(speed, 0.0), "{kind} at {speed}: {body:?}");
                    assert!(contacts.ground && !contacts.left && !contacts.right, "{kind} at {speed}: {body:?}");
                }
            }
        }
    }
}

#[test]
fn the_seams_of_a_tiled_slope_give_no_contact() {
    let rows = ["#####r  /", "####r  /#", "###r  /##", "##r  /###", "#r  /####", "r  /#####", "  /######"];
    // Aimed at a seam, and at every place a hair from it.
    for hair in (-40..=40).map(|step| step as f32 / 4096.0) {
        for (feet, velocity) in [(vec2(57.0, 80.0), vec2(64.0, 0.0)), (vec2(39.0, 78.0), vec2(-64.0, 0.0))] {
            let mut rig = Rig::new(&rows, feet + vec2(0.0, hair)).with(|body| body.top_down());
            for _ in 0..36 {
                rig.fly(velocity);
                assert!(rig.body.hits().iter().all(|hit| hit.normal.x * hit.normal.y > 0.49), "{:?}", rig.body);
            }
            assert!(((rig.body.feet().y - feet.y).abs() - 17.0).abs() < 0.02, "{:?}", rig.body);
        }
    }
}

#[test]
fn a_steep_slope_is_a_wall_that_is_slid_down_unless_the_limit_is_raised() {
    let rig = |feet| {
        let mut rig = Rig::new(&["", "", "", "", "##########"], feet);
        rig.solids.add(polygon(&[(64.0, 64.0), (96.0, 0.0), (160.0, 0.0), (160.0, 64.0)]));
        rig
    };
    let (mut walker, mut faller) = (rig(vec2(20.0, 64.0)), rig(vec2(85.0, 0.0)));
    for rig in [&mut walker, &mut faller] {
        rig.run_for(100, 64.0);
        rig.assert_at(59.0, 64.0);
        assert!(rig.body.contacts().right && rig.body.contacts().ground);
    }
    let mut climber = rig(vec2(20.0, 64.0)).with(|body| body.max_slope_degrees(65.0));
    climber.run_for(100, 64.0);
    climber.assert_at(120.0, 0.0);
}

#[test]
fn a_body_wedged_between_steep_slopes_can_jump_out() {
    let mut rig = Rig::new(&[], vec2(3.0, -60.0));
    rig.solids.add(Piece::polyline([vec2(-20.0, -60.0), Vec2::ZERO, vec2(20.0, -60.0)]));
    rig.run_for(100, 0.0);
    rig.assert_at(0.0, -15.0);
    assert!(rig.body.grounded_within(0.0) && rig.body.velocity == Vec2::ZERO);
}

#[test]
fn a_jump_leaves_a_slope_and_a_ledge_is_fallen_from() {
    let [mut rig, ..] = hills(vec2(43.0, 48.0));
    rig.run(64.0);
    rig.body.jump(272.0);
    rig.run(64.0);
    rig.assert_at(45.0, 43.0);
    assert!(!rig.body.contacts().ground);

    let mut rig = Rig::new(&["#", "########"], vec2(20.0, 0.0));
    rig.run(2000.0);
    assert!(rig.body.feet().y == 0.0 && !rig.body.contacts().ground);
}

#[test]
fn a_round_hill_is_walked_over() {
    let mut rig = Rig::new(&["", "##############"], vec2(8.0, 16.0));
    rig.solids.add(Piece::ellipse(rect(10.0, -4.0, 200.0, 100.0)));
    let mut highest = f32::MAX;
    for _ in 0..200 {
        rig.run(64.0);
        highest = highest.min(rig.body.feet().y);
        assert!(rig.body.contacts().ground);
    }
    rig.assert_at(208.0, 16.0);
    assert_eq!(highest, -4.0);
}

#[test]
fn random_rolling_ground_is_walked_without_a_stumble_even_far_from_the_origin() {
    for seed in 0..std::env::var("LEVEL_SEEDS").map_or(60, |count| count.parse().unwrap()) {
        let rng = &mut Rng::with_seed(seed);
        let start = if rng.bool() { Vec2::ZERO } else { vec2(1e6, -1e6) };
        let steepest = if rng.bool() { 1.0 } else { 3.0 };
        let mut line = vec![start - vec2(50.0, 0.0), start + vec2(20.0, 0.0)];
        while let Some(&last) = line.last().filter(|last| last.x < start.x + 500.0) {
            let slope = [-1.0, 0.0, 1.0, 0.5, between(rng, -0.9, 0.9)][rng.usize(..5)] * steepest;
            line.push(last + vec2(1.0, slope) * f32::from(rng.u8(1..40)));
        }
        let (mut rig, deep) = (Rig::new(&[], start), start.y + 2000.0);
        if steepest > 1.0 {
            rig = rig.with(|body| body.max_slope_degrees(73.0));
        }
        let under =
            |line: &[Vec2]| Piece::polygon([line, &[line[line.len() - 1].with_y(deep), line[0].with_y(deep)]].concat());
        match seed % 4 {
            0 => _ = rig.solids.add(under(&line)),
            1 => _ = rig.solids.add(Piece::polyline(line)),
            2 => _ = rig.solids.add(Piece::polyline(line).one_way()),
            _ => line.windows(2).for_each(|edge| _ = rig.solids.add(under(edge))),
        }
        let mut x = 0.0;
        for _ in 0..200 {
            let step = [0.002, 0.25, 1.0, 2.0, between(rng, 0.0, 9.0), 100.0][rng.usize(..6)];
            let step = if x < 100.0 || x < 380.0 && rng.bool() { step } else { -step };
            x += f64::from(step);
            rig.run(step * 64.0);
            let (body, contacts) = (&rig.body, rig.body.contacts());
            assert!((body.exact_feet().x - f64::from(start.x) - x).abs() < 1e-6, "seed {seed}, {step}: {body:?}");
            assert!(
                contacts.ground && !contacts.left && !contacts.right && !contacts.ceiling,
                "seed {seed}, {step}: {body:?}"
            );
        }
    }
}
