use backbuffer_geom::{Moment, Time};
use backbuffer_kit::prelude::*;

use crate::image;

fn tick(tick: u64) -> Time {
    Time { tick, ..Time::start(60) }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Stand,
    Hurt,
    Dead,
}

impl Animated for Act {
    fn clip(&self) -> &str {
        if *self == Act::Stand { "stand" } else { "flash" }
    }
}

#[test]
fn a_state_machine_reports_each_entry_and_exit_for_one_tick() {
    let mut machine = StateMachine::new(Act::Stand, tick(0));
    assert_eq!(machine.set(Act::Stand, tick(3)), None);
    assert!(machine.lasted(0.05, tick(3)) && !machine.lasted(0.05, tick(2)));
    assert_eq!([Act::Hurt, Act::Dead].map(|act| machine.set(act, tick(5))), [Some(Act::Stand), Some(Act::Hurt)]);
    let edges =
        |time| [Act::Stand, Act::Hurt, Act::Dead].map(|act| (machine.entered(act, time), machine.exited(act, time)));
    assert_eq!((edges(tick(5)), edges(tick(6))), ([(false, true), (true, true), (true, false)], [(false, false); 3]));
    assert_eq!((machine.get(), machine.previous(), machine.seconds(tick(35))), (Act::Dead, Some(Act::Hurt), 0.5));
}

#[test]
fn a_state_plays_its_clip_from_the_start_even_if_the_last_state_had_it() {
    let sheet = Sheet::grid(&image("rgbw"), 1, 1).unwrap().clip("stand", Clip::new(0..1, 1.0)).unwrap();
    let mut animator = Animator::new(&sheet.clip("flash", Clip::new(1..4, 1.0 / 60.0)).unwrap());
    let (mut machine, mut frames) = (StateMachine::new(Act::Stand, tick(0)), Vec::new());
    for (act, number) in [Act::Stand, Act::Hurt, Act::Hurt, Act::Dead, Act::Dead].into_iter().zip(1..) {
        machine.set(act, tick(number));
        machine.animate(&mut animator, tick(number)).unwrap();
        frames.push(animator.frame());
    }
    assert_eq!(frames, [0, 1, 2, 1, 2]);
}

#[test]
fn timers_fire_on_exact_ticks() {
    let firings = |timer: Timer| (10..40).filter(|&number| timer.fired(tick(number))).collect::<Vec<_>>();
    let (once, again) = (Timer::after(0.1, tick(10)), Timer::every(0.2, tick(10)));
    assert_eq!([firings(once), firings(again), firings(Timer::default())], [vec![16], vec![22, 34], vec![]]);
    assert_eq!(firings(Timer::after(f32::NAN, tick(10))), [11]);
    assert!(once.is_running(tick(15)) && !once.is_running(tick(16)) && !Timer::default().is_running(tick(0)));
    assert_eq!([once.progress(Moment { time: tick(12), blend: 0.5 }), again.progress(tick(28).moment())], [0.25, 0.5]);
    assert_eq!((once.seconds_left(tick(99)), (again.seconds_left(tick(28)) * 60.0).round()), (0.0, 6.0));
}

#[test]
fn every_ease_runs_from_0_to_1_without_a_jump() {
    for curve in [Curve::Sine, Curve::Quad, Curve::Cubic, Curve::Expo, Curve::Back, Curve::Elastic, Curve::Bounce] {
        for ease in [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)] {
            let values: Vec<_> = (0..=2000).map(|step| ease.at(step as f32 / 2000.0)).collect();
            assert_eq!((values[0], values[2000]), (0.0, 1.0));
            assert!(values.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.01), "{ease:?}");
            let overshoots = values.iter().any(|value| !(-1e-6..=1.0 + 1e-6).contains(value));
            assert_eq!(overshoots, matches!(curve, Curve::Back | Curve::Elastic), "{ease:?}");
        }
    }
    assert_eq!([Ease::In(Curve::Quad).at(0.5), Ease::Out(Curve::Cubic).at(0.5)], [0.25, 0.875]);
}

#[test]
fn a_tween_plays_its_steps_in_order_and_repeats() {
    let plan =
        || Tween::new(0.0_f32, tick(7)).to(12.0, 0.1, Ease::Linear).wait(0.05).to(3.0, 0.0, Ease::Linear).wait(0.05);
    let values = |tween: Tween<f32>| (0..9).map(|step| tween.get(tick(7 + 3 * step)).round()).collect::<Vec<_>>();
    assert_eq!(values(plan()), [0.0, 6.0, 12.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0]);
    assert_eq!(values(plan().looped())[5..8], [6.0, 12.0, 3.0]);
    assert_eq!(values(plan().back_and_forth())[6..], [12.0, 6.0, 0.0]);
    assert_eq!(plan().at(Moment { time: tick(8), blend: 0.5 }).round(), 1.0);
    for (rate, ticks) in [30, 50, 60, 144].into_iter().flat_map(|rate| (1..200).map(move |ticks| (rate, ticks))) {
        let at = |tick| Time { tick, ..Time::start(rate) };
        let tween = Tween::new(0.3, at(0)).to(0.7, ticks as f32 / rate as f32, Ease::Linear);
        assert!(!tween.finished(at(ticks - 1)) && tween.finished(at(ticks)) && tween.get(at(ticks)) == 0.7_f32);
    }
}
