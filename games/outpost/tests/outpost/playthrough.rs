use backbuffer::prelude::*;
use outpost::{Arrival, Title};

use crate::{level, press, title};

/// A move to the middle of a column of the map, which ends on the ground there.
#[derive(Clone, Copy, Debug)]
enum Move {
    Run(f32),
    Leap(f32),
}
use Move::{Leap, Run};

#[rustfmt::skip]
const ROUTE: &[Move] = &[
    Run(13.0), Leap(16.0), Run(21.0), Leap(24.5), Run(27.0), Leap(30.0), Run(35.0), Leap(38.5), Run(39.0), Leap(42.5),
    Run(44.5), Leap(48.0), Run(49.0), Leap(52.5), Run(55.5), Leap(58.5), Run(60.0), Leap(63.0), Run(69.0), Leap(72.5),
    Run(74.0), Leap(77.5), Run(78.0), Run(75.5), Run(78.0), Leap(81.5), Run(83.0), Leap(86.5), Run(87.0), Leap(90.5),
    Run(91.0), Leap(94.5), Run(97.0), Leap(100.0), Run(108.0), Leap(111.5), Run(124.5),
];

fn hold(game: &mut Runner, key: Key, down: bool) {
    game.send(if down { Event::KeyDown(key) } else { Event::KeyUp(key) });
}

fn make(game: &mut Runner, step: Move) {
    let (Run(column) | Leap(column)) = step;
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
    let mut game = title();
    press(&mut game, &[Key::Enter]);
    ROUTE.iter().for_each(|&step| make(&mut game, step));
    game.send(Event::KeyDown(Key::Right));
    game.step(180).unwrap();
    assert!(game.scene::<Arrival>().is_some());
    assert_eq!(level(&game).crystals(), (24, 24));
    press(&mut game, &[Key::Enter]);
    assert_eq!(level(&game).crystals(), (0, 24));
}

#[test]
fn a_fall_into_the_water_leads_back_to_the_last_flag() {
    let mut game = title();
    press(&mut game, &[Key::Enter]);
    ROUTE[..11].iter().for_each(|&step| make(&mut game, step));
    hold(&mut game, Key::Right, true);
    game.step(20).unwrap();
    hold(&mut game, Key::Right, false);
    game.step(90).unwrap();
    assert_eq!(level(&game).hero().feet(), vec2(27.5, 11.0) * 16.0);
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
