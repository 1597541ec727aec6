use backbuffer::prelude::*;
use outpost::{Arrival, Title};

use crate::{level, press, title};

/// A run or a leap goes to the middle of a column of the map, and ends on the ground there.
#[derive(Clone, Copy, Debug)]
enum Move {
    Run(f32),
    Leap(f32),
    Drop,
    /// Stands until a lift has its corner at a column and a row.
    Await(usize, f32, f32),
}
use Move::{Await, Drop, Leap, Run};

#[rustfmt::skip]
const ROUTE: &[Move] = &[
    Run(10.5), Leap(10.5), Drop, Run(21.0), Leap(24.5), Run(27.0), Leap(30.0), Run(35.0), Leap(38.5), Run(39.0),
    Leap(42.5), Run(44.5), Leap(48.0), Run(49.0), Leap(52.5), Run(55.5), Leap(58.5), Run(69.0), Leap(72.5), Run(74.0),
    Leap(77.5), Run(78.0), Run(75.5), Run(78.0), Leap(81.5), Leap(82.0), Run(83.0), Await(0, 84.0, 10.0), Run(85.0),
    Await(0, 92.0, 10.0), Leap(95.0), Run(97.0), Leap(100.0), Run(108.0), Await(1, 109.0, 11.0), Run(109.5),
    Await(1, 109.0, 6.0), Run(113.0), Run(124.5),
];

fn hold(game: &mut Runner, key: Key, down: bool) {
    game.send(if down { Event::KeyDown(key) } else { Event::KeyUp(key) });
}

fn make(game: &mut Runner, step: Move) {
    let column = match step {
        Run(column) | Leap(column) => column,
        Drop => {
            game.tap(Key::Down);
            return game.step(30).unwrap();
        }
        Await(lift, column, row) => {
            [Key::Left, Key::Right].into_iter().for_each(|key| hold(game, key, false));
            let is_there = |_| {
                game.step(1).unwrap();
                assert!(level(game).hero().contacts().ground, "{step:?}");
                level(game).lifts().nth(lift).unwrap().distance(vec2(column, row) * 16.0) < 1.0
            };
            return assert!((0..600).any(is_there), "{step:?}");
        }
    };
    for tick in 0..600 {
        let hero = level(game).hero();
        let (ahead, grounded) = (column * 16.0 + 8.0 - hero.feet().x - hero.velocity.x * 0.04, hero.contacts().ground);
        let done = tick > 1 && grounded && ahead.abs() < 3.0;
        hold(game, Key::Space, matches!(step, Leap(_)) && !done);
        hold(game, Key::Right, ahead > 2.0);
        hold(game, Key::Left, ahead < -2.0);
        if done {
            return;
        }
        game.step(1).unwrap();
    }
    panic!("{step:?} ended at {}", level(game).hero().feet() / 16.0);
}

#[test]
fn a_scripted_player_takes_every_crystal_and_reaches_the_goal() {
    let mut game = after(ROUTE.len());
    game.send(Event::KeyDown(Key::Right));
    game.step(180).unwrap();
    assert!(game.scene::<Arrival>().is_some());
    assert_eq!(level(&game).crystals(), (24, 24));
    assert!(game.ctx.saves.load::<f64>("best-time").unwrap().is_some_and(|seconds| seconds > 10.0));
    press(&mut game, &[Key::Enter]);
    assert_eq!(level(&game).crystals(), (0, 24));
}

#[test]
fn the_stored_playthrough_replays_tick_for_tick() -> Result {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/playthrough.replay");
    if std::env::var_os("BACKBUFFER_UPDATE").is_some() {
        let mut game = outpost::game().record().start(Title::new)?;
        game.press(Key::Enter)?;
        ROUTE.iter().for_each(|&step| make(&mut game, step));
        game.hold_for(Button::Right, 180)?;
        game.recording()?.save(path)?;
    }
    let mut game = outpost::game().replay(Recording::open(path)?).start(Title::new)?;
    game.play_to_end()?;
    assert!(game.scene::<Arrival>().is_some());
    game.assert_frame("tests/pictures/arrival.png");
    Ok(())
}

#[test]
fn a_fall_into_the_water_leads_back_to_the_last_flag() {
    let mut game = after(14);
    hold(&mut game, Key::Right, true);
    game.step(20).unwrap();
    hold(&mut game, Key::Right, false);
    game.step(90).unwrap();
    assert_eq!(level(&game).hero().feet(), vec2(27.5, 11.0) * 16.0);
}

fn after(moves: usize) -> Runner {
    let mut game = title();
    press(&mut game, &[Key::Enter]);
    ROUTE[..moves].iter().for_each(|&step| make(&mut game, step));
    game
}

#[test]
fn the_walkway_is_jumped_through_from_below_and_dropped_through_from_above() {
    assert_eq!([1, 2, 3].map(|moves| level(&after(moves)).hero().feet().y / 16.0), [12.0, 10.0, 12.0]);
}

#[test]
fn the_scout_runs_up_and_down_a_slope_with_her_feet_on_the_ground() {
    let mut game = after(3);
    for (key, row) in [(Key::Right, 11.0), (Key::Left, 12.0)] {
        hold(&mut game, key, true);
        for _ in 0..70 {
            game.step(1).unwrap();
            assert!(level(&game).hero().contacts().ground);
        }
        hold(&mut game, key, false);
        assert_eq!(level(&game).hero().feet().y, row * 16.0);
    }
}

#[test]
fn a_held_jump_is_higher_than_a_short_one() {
    let [short, held] = [2, 40].map(|ticks| {
        let mut game = after(0);
        let height = |tick| {
            hold(&mut game, Key::Space, (5..5 + ticks).contains(&tick));
            game.step(1).unwrap();
            192.0 - level(&game).hero().feet().y
        };
        (0..45).map(height).fold(0.0, f32::max)
    });
    assert!((16.0..32.0).contains(&short) && held > 48.0, "{short} {held}");
}

#[test]
fn the_cpu_and_reference_devices_draw_the_same_frames() {
    let [fast, plain] = ["cpu", "reference"].map(|device| {
        let mut game = outpost::game().command_line(["--device", device]).start(Title::new).unwrap();
        assert_eq!(game.ctx.device_name(), device);
        let mut frames = vec![game.frame().to_rgba()];
        press(&mut game, &[Key::Enter]);
        for &step in ROUTE {
            make(&mut game, step);
            frames.push(game.frame_at(0.4).to_rgba());
        }
        press(&mut game, &[Key::Escape]);
        frames.push(game.frame().to_rgba());
        frames
    });
    assert_eq!(fast.iter().zip(&plain).position(|(fast, plain)| fast != plain), None);
}
