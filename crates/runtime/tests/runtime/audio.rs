use std::time::Duration;

use backbuffer_assets::Files;
use backbuffer_runtime::{Bus, Feed, Heard, Music, Sound, VoiceId};

use super::*;

/// The frames of one tick.
const TICK: usize = 800;

fn listening() -> Runner {
    let mut runner = start(each(|_| {}));
    runner.listen();
    runner
}

fn hear(runner: &mut Runner, ticks: u64) -> Heard {
    runner.step(ticks).unwrap();
    runner.heard()
}

fn steady(seconds: f32, level: f32) -> Sound {
    Sound::from_fn(seconds, |_| level)
}

/// A second in which each sample tells its time.
fn clock() -> Sound {
    Sound::from_fn(1.0, |time| time)
}

#[track_caller]
fn assert_near(value: impl Into<f64>, expected: f64) {
    let value = value.into();
    assert!((value - expected).abs() < 1e-3, "{value} is not {expected}");
}

#[track_caller]
fn assert_no_click(frames: &[[f32; 2]]) {
    let jump = frames.windows(2).map(|pair| (pair[0][0] - pair[1][0]).abs()).fold(0.0, f32::max);
    assert!(jump < 0.01, "a jump of {jump}");
}

#[test]
fn a_sound_is_heard_from_the_tick_that_plays_it_with_all_its_options() {
    let sound = steady(0.5, 0.8);
    let mut runner = start(each(move |ctx| {
        if ctx.time.tick == 3 {
            ctx.audio.play(&sound).volume(0.5).pan(-1.0).pitch(2.0);
        }
    }));
    runner.listen();
    assert!(hear(&mut runner, 2).is_silent());
    assert_eq!(hear(&mut runner, 15).frames, [[0.4, 0.0]; 15 * TICK]);
    assert!(hear(&mut runner, 5).is_silent());
}

#[test]
fn a_sound_ends_on_the_same_tick_whoever_listens() {
    for (pitch, time_scale, ticks) in [(1.0, 1.0, 60), (0.5, 1.0, 120), (1.0, 0.5, 30), (1.0, 2.0, 120)] {
        for output in 0..3 {
            let mut runner = if output == 0 { listening() } else { start(each(|_| {})) };
            let _stalled = (output == 1).then(|| runner.ctx.audio.connect());
            runner.ctx.time_scale = time_scale;
            let id = runner.ctx.audio.play(&clock()).pitch(pitch).id();
            runner.step(ticks / 2).unwrap();
            assert_near(runner.ctx.audio.position(id).unwrap(), 0.5);
            runner.step(ticks / 2 - 1).unwrap();
            assert!(runner.ctx.audio.is_playing(id));
            runner.step(1).unwrap();
            assert!(!runner.ctx.audio.is_playing(id));
        }
    }
}

#[test]
fn buses_multiply_and_fade() {
    let mut runner = listening();
    let audio = &mut runner.ctx.audio;
    audio.play_music(&steady(0.1, 0.8)).pan(-1.0);
    audio.play(&steady(5.0, 0.8)).pan(1.0);
    audio.set_volume(Bus::Master, 0.5);
    audio.set_volume(Bus::Music, 0.25);
    assert_eq!(hear(&mut runner, 30).frames, [[0.1, 0.4]; 30 * TICK]);
    runner.ctx.audio.fade_to(Bus::Effects, 0.0, 1.0);
    let heard = hear(&mut runner, 61).frames;
    assert_near(heard[24_000][1], 0.2);
    assert_eq!((heard[48_500], runner.ctx.audio.volume(Bus::Effects)), ([0.1, 0.0], 0.0));
}

#[test]
fn sudden_changes_do_not_click() {
    let mut runner = listening();
    let id = runner.ctx.audio.play(&steady(5.0, 1.0)).id();
    let changes: [fn(&mut Context, VoiceId); 7] = [
        |ctx, id| _ = ctx.audio.voice(id).pause(),
        |ctx, id| _ = ctx.audio.voice(id).resume(),
        |ctx, id| _ = ctx.audio.voice(id).pan(1.0),
        |ctx, id| _ = ctx.audio.voice(id).pan(0.0).volume(0.8),
        |ctx, _| ctx.audio.set_volume(Bus::Master, 0.0),
        |ctx, _| ctx.audio.set_volume(Bus::Master, 1.0),
        |ctx, id| ctx.audio.voice(id).stop(),
    ];
    for change in changes {
        runner.step(1).unwrap();
        change(&mut runner.ctx, id);
    }
    assert!(!runner.ctx.audio.is_playing(id));
    let heard = hear(&mut runner, 1).frames;
    assert_no_click(&heard);
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7, 8].map(|tick| heard[tick * TICK - 1][0]),
        [1.0, 0.0, 1.0, 0.0, 0.8, 0.0, 0.8, 0.0]
    );
}

#[test]
fn a_paused_bus_keeps_its_places_and_lets_a_menu_be_heard() {
    let mut runner = listening();
    let (walk, held) = (runner.ctx.audio.play(&clock()).id(), runner.ctx.audio.play(&clock()).pause().id());
    runner.step(30).unwrap();
    runner.ctx.audio.pause(Bus::Master);
    hear(&mut runner, 1);
    runner.ctx.audio.play(&steady(0.1, 0.25));
    assert_eq!(hear(&mut runner, 600).peaks(), [0.25; 2]);
    assert!(runner.ctx.audio.is_paused(Bus::Effects) && !runner.ctx.audio.is_paused(Bus::Music));
    runner.ctx.audio.resume(Bus::Master);
    let last = hear(&mut runner, 6).frames[6 * TICK - 1][0];
    assert_near(runner.ctx.audio.position(walk).unwrap(), 0.605);
    assert_near(last, 0.605);
    assert_eq!(runner.ctx.audio.position(held), Some(0.0));
    runner.ctx.audio.fade_out(Bus::Effects, 0.1);
    runner.step(6).unwrap();
    assert_eq!(runner.ctx.audio.playback().voices().count(), 0);
}

#[test]
fn new_music_fades_in_while_the_old_fades_out() {
    let (mut runner, old, new) = (listening(), steady(0.3, 1.0), steady(0.3, 1.0));
    runner.ctx.audio.play_music(&old).pan(-1.0);
    hear(&mut runner, 10);
    // As a game might, from `update`.
    for _ in 0..70 {
        runner.ctx.audio.play_music(&new).pan(1.0).fade_in(1.0);
        runner.step(1).unwrap();
    }
    let heard = runner.heard().frames;
    assert_near(heard[12_000][0], 0.75);
    assert_near(heard[12_000][1], 0.25);
    assert_eq!(heard[49_000], [0.0, 1.0]);
    assert!(runner.ctx.audio.is_playing_any(&new) && !runner.ctx.audio.is_playing_any(&old));
    for _ in 0..30 {
        assert!(runner.ctx.audio.music_position().is_some());
        runner.ctx.audio.music().fade_out(0.5);
        runner.step(1).unwrap();
    }
    assert_eq!(runner.ctx.audio.music_position(), None);
}

#[test]
fn a_loop_set_in_code_has_an_intro_and_an_ending() {
    let mut runner = listening();
    runner.ctx.audio.play_music(&clock()).loop_seconds(0.25..0.5);
    let heard = hear(&mut runner, 66).frames;
    assert_eq!([heard[24_000][0], heard[36_000][0], heard[48_000][0]], [0.25; 3]);
    assert_near(runner.ctx.audio.music_position().unwrap(), 0.35);
    runner.ctx.audio.music().once();
    let heard = hear(&mut runner, 39).frames;
    assert_no_click(&heard);
    assert_near(heard[39 * TICK - 1][0], 1.0);
    assert_eq!(runner.ctx.audio.music_position(), None);
}

#[test]
fn music_from_a_file_is_shared_loops_at_its_tags_and_sounds_the_same_on_each_run() {
    fn shareable(_: &(impl Send + Sync)) {}
    let run = || {
        let mut settings = settings();
        settings.files = Files::embedded(&[("theme.ogg", include_bytes!("../../../sound/tests/files/stereo.ogg"))]);
        let mut runner = start_with(settings, |ctx| {
            let theme: Music = ctx.load("theme.ogg")?;
            shareable(&theme);
            assert_eq!(theme, ctx.load("theme.ogg")?);
            ctx.audio.play_music(&theme);
            Ok(each(|_| {}))
        })
        .unwrap();
        runner.listen();
        (hear(&mut runner, 60), runner.ctx.audio.music_position().unwrap())
    };
    let (heard, position) = run();
    assert_near(position * 44100.0, f64::from(3001 + (44100 - 3001) % 7000));
    assert!(heard.seconds() == 1.0 && heard.frames[47_000..].iter().any(|frame| frame[0] > 0.4));
    assert!(heard == run().0);
}

#[test]
fn a_rewind_is_silent_and_then_heard_from_where_the_ticks_are() {
    let mut runner = listening();
    runner.ctx.audio.play_music(&clock());
    runner.step(6).unwrap();
    let snapshot = runner.ctx.audio.playback().clone();
    hear(&mut runner, 40);
    runner.ctx.audio.detach();
    runner.ctx.audio.restore(snapshot);
    assert_eq!(hear(&mut runner, 9).seconds(), 0.0);
    runner.ctx.audio.attach();
    assert_near(hear(&mut runner, 1).frames[0][0], 0.25);
}

#[test]
fn speakers_keep_positions_through_an_outage_a_new_rate_and_a_stall() {
    let mut runner = start(each(|_| {}));
    runner.ctx.audio.play_music(&clock());
    let (mut feed, mut frames) = (runner.ctx.audio.connect(), vec![[0.0; 2]; 4800]);
    feed.render(&mut frames, 48_000);
    feed.skip(Duration::from_millis(200));
    feed.render(&mut frames, 44_100);
    assert_near(frames[0][0], 0.3);

    feed.warn("no device".into());
    for tick in 0..1000 {
        runner.ctx.audio.set_volume(Bus::Music, if tick == 999 { 0.5 } else { 1.0 });
        runner.step(1).unwrap();
    }
    feed.render(&mut frames, 48_000);
    runner.step(1).unwrap();
    feed.render(&mut frames, 48_000);
    assert_near(frames[0][0], 0.5 * (1000.0 % 60.0) / 60.0);
    assert_eq!(runner.ctx.assets.warnings(), ["no device"]);
}

#[test]
fn too_many_sounds_push_out_the_oldest_but_not_music_or_loops() {
    let (mut runner, sound) = (listening(), steady(1.0, 0.5));
    let audio = &mut runner.ctx.audio;
    let kept = [audio.play_music(&sound).id(), audio.play(&sound).looped().id()];
    let shots: Vec<_> = (0..1000).map(|_| audio.play(&sound).id()).collect();
    assert!(kept.iter().all(|&id| audio.is_playing(id)));
    assert_eq!(shots.iter().position(|&id| audio.is_playing(id)), Some(1000 - 254));
    assert_near(hear(&mut runner, 1).peaks()[0], 1.0);
}

#[test]
fn no_number_makes_playing_fail() {
    let numbers = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-40, 0.3, 1.0];
    let (mut runner, mut random) = (listening(), backbuffer_runtime::Random::new(4));
    let sounds = [steady(0.0, 1.0), steady(0.01, f32::NAN), steady(0.3, 1.0), Sound::from_samples(1, [1.0]).unwrap()];
    let mut pick = move |count: usize| random.float(0.0..count as f32) as usize;
    for _ in 0..1500 {
        let (a, b, sound) = (numbers[pick(9)], numbers[pick(9)], &sounds[pick(4)]);
        let audio = &mut runner.ctx.audio;
        let voice = if pick(4) == 0 { audio.play(sound) } else { audio.play_music(sound) };
        match pick(7) {
            0 => _ = voice.fade_to(a, b),
            1 => _ = voice.pan(a).pitch(b),
            2 => _ = voice.loop_seconds(f64::from(a)..f64::from(b)),
            3 => _ = voice.seek(a.into()).fade_in(b),
            4 => _ = voice.fade_out(a),
            5 => _ = voice.pause().once(),
            _ => audio.fade_to(Bus::Music, a, b),
        }
        assert!(hear(&mut runner, 1).frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
        assert!(runner.ctx.audio.music_position().is_none_or(f64::is_finite));
    }
    assert!(Sound::from_samples(0, [0.0]).is_err());
}

/// A game whose music tells its time, in tenths of its level, and its speakers.
fn connected() -> (Runner, Feed) {
    let mut runner = start(each(|_| {}));
    runner.ctx.audio.play_music(&Sound::from_fn(10.0, |time| time / 10.0));
    let feed = runner.ctx.audio.connect();
    (runner, feed)
}

/// Runs ticks, each while the speakers play so many frames.
fn play(runner: &mut Runner, feed: &mut Feed, ticks: usize, frames: usize) -> Vec<[f32; 2]> {
    let mut heard = vec![[0.0; 2]; ticks * frames];
    for part in heard.chunks_mut(frames) {
        runner.step(1).unwrap();
        feed.render(part, 48_000);
    }
    heard
}

#[test]
fn speakers_come_back_to_the_game_after_a_stall_but_do_not_stutter_for_a_slow_one() {
    let (mut runner, mut feed) = connected();
    let mut heard = play(&mut runner, &mut feed, 150, 2 * TICK);
    assert_near(heard.pop().unwrap()[0], 0.5);
    assert_no_click(&heard);
    heard = play(&mut runner, &mut feed, 150, TICK);
    assert_near(heard.pop().unwrap()[0], runner.ctx.audio.music_position().unwrap() / 10.0);
}

#[test]
fn held_speakers_are_silent_and_keep_their_place() {
    let (mut runner, mut feed) = connected();
    let mut heard = play(&mut runner, &mut feed, 120, TICK);
    runner.ctx.audio.hold_speakers(true);
    let mut held = vec![[1.0; 2]; 48_000];
    feed.render(&mut held, 48_000);
    feed.skip(Duration::from_secs(3));
    assert!(held[480..].iter().all(|&frame| frame == [0.0; 2]));
    runner.ctx.audio.hold_speakers(false);
    heard.extend([held, play(&mut runner, &mut feed, 6, TICK)].concat());
    assert_no_click(&heard);
    assert_near(heard.pop().unwrap()[0], 0.21);
}

#[test]
fn speakers_are_not_wanted_until_something_plays() {
    let mut runner = start(each(|_| {}));
    let mut feed = runner.ctx.audio.connect();
    runner.ctx.audio.set_volume(Bus::Effects, 0.5);
    runner.step(1).unwrap();
    assert!(!feed.wait_for_sound(Duration::ZERO));
    runner.ctx.audio.play(&steady(1.0, 0.8));
    runner.step(1).unwrap();
    assert!(feed.wait_for_sound(Duration::ZERO));
    assert_near(play(&mut runner, &mut feed, 1, TICK)[10][0], 0.4);
}
