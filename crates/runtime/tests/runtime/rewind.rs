use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use backbuffer_draw::{Canvas, Color, Device, Image, ReferenceDevice};
use backbuffer_geom::{Rect, Vec2, vec2};
use backbuffer_runtime::{
    Context, DeviceChoice, DeviceLog, Error, Event, Hardware, Keep, Key, Random, Recording, Result, Saves, Scene,
    Session, Settings, Snapshot, Transition,
};

use crate::replay::{Wander, assets, fidget, paint_dot, settings_in};
use crate::start_with;

struct Plain;

impl Hardware for Plain {
    fn open(&self, _: DeviceChoice, _: &mut DeviceLog) -> Result<Box<dyn Device>> {
        Ok(Box::new(ReferenceDevice))
    }
}

fn session<S: Scene>(
    mut settings: Settings,
    first: impl FnMut(&mut Context) -> Result<S> + 'static,
) -> Session<'static> {
    settings.real_time = true;
    let mut session = Session::new(settings, Plain, DeviceChoice::Cpu, first).unwrap();
    session.runner.ctx.assets.print_warnings(false);
    session
}

fn run(session: &mut Session, ticks: u64) {
    (0..ticks).for_each(|_| _ = session.advance(Duration::from_secs(1) / 60, Duration::ZERO));
}

/// Plays, and gives the frame at the start and after each tick.
fn play(session: &mut Session, ticks: u64, seed: u64) -> Vec<Vec<u8>> {
    let (mut random, mut frames) = (Random::new(seed), vec![session.runner.frame().to_rgba()]);
    for _ in 0..ticks {
        fidget(&mut session.runner, &mut random);
        session.step_forward();
        session.set_paused(false);
        frames.push(session.runner.frame().to_rgba());
    }
    frames
}

#[test]
fn any_game_goes_to_any_tick_and_snapshots_make_a_step_back_cheap() {
    for allows_snapshots in [false, true] {
        let (folder, updates, mut saves) = (assets(), Rc::new(Cell::new(0)), Saves::in_memory());
        let (mut settings, counter) = (settings_in(&folder, Keep::SomeHashes), updates.clone());
        settings.saves = saves.clone();
        let mut game = session(settings, move |ctx| {
            Ok(Wander { allows_snapshots, updates: counter.clone(), ..Wander::new(ctx)? })
        });
        let (frames, mut random) = (play(&mut game, 2000, 3), Random::new(9));
        saves.remove("visits").unwrap();
        updates.set(0);
        for tick in (1980..2000).rev() {
            game.seek(tick);
            assert!(game.runner.frame().to_rgba() == frames[tick as usize]);
        }
        assert_eq!(updates.get() < 40, allows_snapshots, "{}", updates.get());
        for tick in [0, 2000, 1].into_iter().chain((0..12).map(|_| random.int(0..2000) as u64)) {
            game.seek(tick);
            run(&mut game, 3);
            assert!(game.runner.frame().to_rgba() == frames[tick as usize], "tick {tick}");
        }
        assert!(game.runner.ctx.assets.warnings().is_empty() && saves.slots().unwrap().is_empty());
        assert_eq!((game.last_tick(), game.is_paused()), (2000, true));
    }
}

#[test]
fn playing_on_from_the_past_lets_go_of_keys_and_leaves_a_recording_that_replays() {
    for allows_snapshots in [false, true] {
        let folder = assets();
        let (mut settings, path) = (settings_in(&folder, Keep::AllHashes), folder.path().join("run.replay"));
        settings.record_to = Some(path.clone());
        let mut game = session(settings, move |ctx| Ok(Wander { allows_snapshots, ..Wander::new(ctx)? }));
        game.runner.send(Event::KeyDown(Key::J));
        run(&mut game, 100);
        play(&mut game, 200, 1);
        game.seek(80);
        game.step_forward();
        assert!(game.runner.ctx.input.held(Key::J) && Recording::open(&path).unwrap().ticks().unwrap() == 300);
        game.set_paused(false);
        run(&mut game, 1);
        assert!(!game.runner.ctx.input.held(Key::J) && game.last_tick() == 82);
        let last = play(&mut game, 50, 2).pop().unwrap();
        drop(game);
        let mut settings = settings_in(&folder, Keep::Nothing);
        settings.replay = Some(Recording::open(&path).unwrap());
        let mut again = start_with(settings, Wander::new).unwrap();
        again.play_to_end().unwrap();
        assert!(again.ticks() == 132 && again.frame().to_rgba() == last);
    }
}

#[test]
fn a_paused_game_steps_by_one_tick_and_a_slowed_one_ticks_less_often() {
    let folder = assets();
    let mut game = session(settings_in(&folder, Keep::SomeHashes), Wander::new);
    game.speed = 0.25;
    run(&mut game, 40);
    assert_eq!(game.runner.ticks(), 10);
    game.step_forward();
    run(&mut game, 40);
    assert_eq!((game.runner.ticks(), game.is_running()), (11, false));
}

#[derive(Clone, Default)]
struct Score(u32);

/// Counts in `ctx.shared`, paints a trail if it has a surface, fails on X and starts a new room on N.
#[derive(Clone, Default)]
struct Room {
    shown: u32,
    trail: Option<Image>,
    fails_to_draw: bool,
}

impl Scene for Room {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let score = ctx.shared.get_or_default::<Score>();
        (self.shown, score.0) = (score.0, score.0 + 1);
        if let Some(trail) = &self.trail {
            ctx.paint(trail, |canvas| {
                drop(canvas.rect(Rect::new(vec2(self.shown as f32, 2.0), Vec2::ONE), Color::RED))
            });
        }
        if ctx.input.pressed(Key::N) {
            ctx.scenes.transition(Transition::fade(0.1)).replace(Room::default());
        }
        self.fails_to_draw = ctx.input.held(Key::D);
        assert!(!ctx.input.pressed(Key::P), "ouch");
        if ctx.input.pressed(Key::X) { Err(Error::new("no such door")) } else { Ok(()) }
    }

    fn draw(&self, canvas: &mut Canvas) {
        assert!(!self.fails_to_draw, "smudge");
        canvas.rect(Rect::new(Vec2::ZERO, Vec2::ONE), Color::hex(self.shown));
        self.trail.iter().for_each(|trail| drop(canvas.sprite(trail, Vec2::ZERO)));
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}

#[test]
fn shared_values_painted_surfaces_and_changes_of_scene_are_rewound_rightly() {
    for (keeps_score, paints) in [(false, false), (true, false), (true, true)] {
        let starts = Rc::new(Cell::new(0));
        let count = starts.clone();
        let mut game = session(settings_in(".", Keep::SomeHashes), move |ctx| {
            count.set(count.get() + 1);
            keeps_score.then(|| ctx.shared.snapshots::<Score>());
            Ok(Room { trail: paints.then(|| Image::new(32, 16).unwrap()), ..Room::default() })
        });
        let mut frames = play(&mut game, 30, 1);
        game.seek(20);
        assert!(game.runner.frame().to_rgba() == frames[20]);
        assert_eq!(
            (starts.get() == 1, game.runner.ctx.assets.warnings().len()),
            (keeps_score && !paints, paints.into())
        );
        game.seek(30);
        game.set_paused(false);
        game.runner.tap(Key::N);
        frames.extend(play(&mut game, 30, 2).split_off(1));
        for tick in (0..=60).rev() {
            game.seek(tick);
            assert!(game.runner.frame().to_rgba() == frames[tick as usize], "tick {tick}");
        }
    }
}

#[test]
fn a_failure_stops_the_game_and_a_step_back_clears_it() {
    for (key, message, is_panic) in [(Key::X, "no such door", false), (Key::P, "ouch", true), (Key::D, "smudge", true)]
    {
        let mut game = session(settings_in(".", Keep::SomeHashes), |_| Ok(Room::default()));
        run(&mut game, 20);
        game.runner.send(Event::KeyDown(key));
        for _ in 0..2 {
            run(&mut game, 1);
            game.guard(|runner| Ok(runner.frame().width()));
            let failure = game.failure().unwrap();
            assert_eq!((&*failure.error.to_string(), failure.is_panic, failure.tick), (message, is_panic, 21));
            game.seek(20);
            assert!(game.failure().is_none() && game.guard(|runner| Ok(runner.frame().width())).is_some());
            game.step_forward();
        }
    }
}

#[test]
fn a_game_that_is_not_deterministic_rewinds_with_a_warning() {
    let (folder, mut strays_from) = (assets(), 200);
    let mut game = session(settings_in(&folder, Keep::SomeHashes), move |ctx| {
        strays_from /= 2;
        Ok(Wander { strays_from, ..Wander::new(ctx)? })
    });
    run(&mut game, 130);
    game.seek(125);
    assert!(game.failure().is_none() && game.runner.ticks() == 125);
    assert!(matches!(game.runner.ctx.assets.warnings(), [only] if only.contains("at tick 60")));
}

#[test]
fn after_a_change_of_files_the_input_is_played_again_or_the_scene_restarts() {
    let folder = assets();
    let mut game = session(settings_in(&folder, Keep::SomeHashes), Wander::new);
    let before = play(&mut game, 130, 5).pop().unwrap();
    let place = game.runner.scene::<Wander>().unwrap().place.get();
    paint_dot(folder.path(), Color::GREEN);
    game.play_again();
    assert!(game.runner.scene::<Wander>().unwrap().place.get() == place && game.runner.frame().to_rgba() != before);
    assert!(game.is_running() && game.runner.ctx.assets.warnings().is_empty());

    let mut game = session(settings_in(".", Keep::SomeHashes), |_| Ok(Room::default()));
    run(&mut game, 10);
    game.runner.tap(Key::N);
    run(&mut game, 50);
    game.restart_scene();
    assert_eq!((game.runner.ticks(), game.last_tick(), game.is_running()), (14, 14, true));
}

#[test]
fn a_run_whose_files_changed_replays_with_the_new_ones_and_is_checked_from_there() {
    for (allows_snapshots, reloads_at) in [(false, 100), (true, 100), (true, 70)] {
        let folder = assets();
        let (mut settings, path) = (settings_in(&folder, Keep::AllHashes), folder.path().join("run.replay"));
        settings.record_to = Some(path.clone());
        let mut game = session(settings, move |ctx| Ok(Wander { allows_snapshots, ..Wander::new(ctx)? }));
        play(&mut game, 100, 1);
        game.seek(reloads_at);
        paint_dot(folder.path(), Color::GREEN);
        game.play_again();
        game.seek(100);
        let frames = play(&mut game, 40, 2);
        game.seek(90);
        game.seek(140);
        assert!(game.runner.frame().to_rgba() == frames[40]);
        drop(game);
        let replay = || {
            let mut settings = settings_in(&folder, Keep::Nothing);
            settings.replay = Some(Recording::open(&path)?);
            let mut again = start_with(settings, Wander::new)?;
            again.play_to_end().map(|()| again.frame().to_rgba())
        };
        assert!(replay().unwrap() == frames[40]);
        paint_dot(folder.path(), Color::RED);
        assert!(replay().unwrap_err().to_string().contains("at tick 101\n  changed since then: dot.png"));
    }
}

#[test]
fn a_game_that_reads_a_save_only_after_a_reload_gets_the_real_one() {
    let (folder, mut saves) = (tempfile::tempdir().unwrap(), Saves::in_memory());
    saves.save("visits", &41_u64).unwrap();
    let mut settings = settings_in(&folder, Keep::SomeHashes);
    settings.saves = saves;
    let mut is_first = true;
    let mut game = session(settings, move |ctx| {
        // Its answer, that there is no such save, must not go to another question.
        if std::mem::take(&mut is_first) {
            ctx.saves.load::<u64>("other")?;
            return Err(Error::new("a file is missing"));
        }
        Wander::new(ctx)
    });
    paint_dot(folder.path(), Color::RED);
    game.play_again();
    assert_eq!(game.runner.scene::<Wander>().unwrap().notes[0], 41);
}

#[test]
fn a_game_that_ends_at_its_last_tick_saves_even_after_a_rewind() {
    for (ends_at, has_saved) in [(20, true), (10, false)] {
        let (folder, saves) = (assets(), Saves::in_memory());
        let mut settings = settings_in(&folder, Keep::SomeHashes);
        settings.saves = saves.clone();
        let mut game = session(settings, Wander::new);
        run(&mut game, 20);
        game.seek(5);
        game.seek(ends_at);
        drop(game);
        assert_eq!(saves.load::<bool>("left").unwrap().is_some(), has_saved);
    }
}
