use std::time::Duration;

use backbuffer_runtime::{Clock, Random, Steps};

use super::*;

fn hertz(rate: u32) -> Duration {
    Duration::from_secs(1) / rate
}

#[test]
fn fixed_ticks_give_the_same_state_at_any_refresh_rate() {
    let states = [24, 30, 60, 75, 144, 1000].map(|rate| {
        let (mut height, mut speed) = (0.0, 0.0);
        let (mut game, log) = watch(move |ctx| {
            speed += ctx.random.float(0.0..900.0) * ctx.time.dt;
            height += speed * ctx.time.dt;
            height
        });
        for _ in 0..rate * 3 {
            game.advance(hertz(rate), hertz(rate)).unwrap();
        }
        log.take()
    });
    assert_eq!(states[0].len(), 180);
    assert!(states.iter().all(|state| *state == states[0]));
}

#[test]
fn frame_times_near_the_period_are_snapped_to_it() {
    let (mut clock, mut random, mut early) = (Clock::new(60), Random::new(1), 0.0);
    for _ in 0..100_000 {
        let late = f64::from(random.float(0.0..0.002));
        let elapsed = Duration::from_secs_f64(hertz(60).as_secs_f64() + late - std::mem::replace(&mut early, late));
        assert_eq!(clock.frame(elapsed, hertz(60), 1.0), Steps { ticks: 1, blend: 1.0 });
    }
}

#[test]
fn snapping_does_not_let_game_time_drift_from_real_time() {
    let mut clock = Clock::new(60);
    let ticks: u32 = (0..5700).map(|_| clock.frame(hertz(57), hertz(60), 1.0).ticks).sum();
    assert!(ticks.abs_diff(6000) <= 1, "{ticks}");
}

#[test]
fn ticks_and_blend_together_follow_real_time() {
    let (mut clock, mut random, mut real, mut ticks) = (Clock::new(60), Random::new(2), Duration::ZERO, 0);
    for _ in 0..5000 {
        let elapsed = Duration::from_micros(random.int(1..60_000) as u64);
        let steps = clock.frame(elapsed, Duration::ZERO, 1.0);
        (real, ticks) = (real + elapsed, ticks + steps.ticks);
        assert!(steps.blend > 0.0 && steps.blend <= 1.0);
        assert!((f64::from(ticks - 1) + f64::from(steps.blend) - real.as_secs_f64() * 60.0).abs() < 1e-4);
    }
}

#[test]
fn a_stall_of_any_length_runs_a_few_ticks_of_normal_size() {
    for stall in [Duration::from_secs(1), Duration::from_secs(86_400), Duration::MAX] {
        let (mut game, log) = watch(|ctx| ctx.time.dt);
        game.advance(stall, hertz(60)).unwrap();
        assert_eq!(log.take(), [1.0 / 60.0; 8]);
        game.advance(hertz(60), hertz(60)).unwrap();
        assert_eq!(log.take().len(), 1, "the rest of the stall is forgotten");
    }
}

#[test]
fn a_low_frame_cap_does_not_slow_the_game() {
    let mut clock = Clock::new(60);
    assert_eq!(clock.frame(hertz(2), hertz(2), 1.0).ticks, 30);
}

#[test]
fn time_scale_changes_how_often_ticks_come_and_not_their_length() {
    for (scale, expected) in [(0.25, 15), (1.0, 60), (3.0, 180)] {
        let (mut game, log) = watch(|ctx| ctx.time.dt);
        game.ctx.time_scale = scale;
        (0..60).for_each(|_| _ = game.advance(hertz(60), hertz(60)).unwrap());
        assert_eq!(log.take(), vec![1.0 / 60.0; expected]);
    }
}

#[test]
fn a_time_scale_that_would_hang_the_game_is_limited_with_a_warning() {
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let (mut game, _) = watch(move |ctx| ctx.time_scale = scale);
        (0..300).for_each(|_| _ = game.advance(hertz(60), hertz(60)).unwrap());
        assert!((2..10_000).contains(&game.ticks()));
        assert_eq!(game.ctx.assets.warnings().len(), 1);
    }
}

#[test]
fn the_fps_figure_counts_frames_and_not_ticks() {
    let (mut game, _) = watch(|_| ());
    (0..200).for_each(|_| _ = game.advance(hertz(144), hertz(144)).unwrap());
    assert!((game.ctx.fps() - 144.0).abs() < 0.01);
}

#[test]
fn a_new_scene_has_its_first_tick_before_it_is_shown_and_time_keeps_its_pace() {
    for rate in [30, 60, 144] {
        let updates = Log::default();
        let notes = updates.clone();
        let mut game = start(each(move |ctx| {
            if ctx.time.tick == 10 {
                let notes = notes.clone();
                ctx.scenes.push(each(move |ctx| notes.borrow_mut().push(ctx.time.tick)));
            }
        }));
        for _ in 0..rate {
            game.advance(hertz(rate), hertz(rate)).unwrap();
            assert_ne!(game.ticks(), 10, "at {rate} Hz, the scene was shown before its update");
        }
        assert_eq!(*updates.borrow(), (11..=60).collect::<Vec<_>>());
    }
}

#[test]
fn a_new_scene_in_every_tick_does_not_speed_the_game_up() {
    struct Restless;
    impl Scene for Restless {
        fn update(&mut self, ctx: &mut Context) -> Result {
            ctx.scenes.replace(Self);
            Ok(())
        }

        fn draw(&self, _: &mut Canvas) {}
    }
    let mut game = start(Restless);
    (0..144).for_each(|_| _ = game.advance(hertz(144), hertz(144)).unwrap());
    assert_eq!(game.ticks(), 61);
}
