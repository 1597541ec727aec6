use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use backbuffer_assets::{Files, save_png};
use backbuffer_draw::{Canvas, Color, Image};
use backbuffer_geom::{Rect, Smooth, Vec2, uvec2, vec2};
use backbuffer_runtime::{
    Button, Context, Divergence, Event, Keep, Key, Loading, Random, Recording, Result, Runner, Saves, Scene, Settings,
    Snapshot,
};

use crate::{each, settings, start_with};

/// A game whose picture depends on all that can reach it.
#[derive(Clone)]
pub struct Wander {
    pub place: Smooth<Vec2>,
    pub notes: Vec<u64>,
    pub dot: Image,
    pub loading: Loading,
    /// A source of trouble: the tick from which it draws differently.
    pub strays_from: u64,
    pub updates: Rc<Cell<u64>>,
    pub allows_snapshots: bool,
}

impl Wander {
    pub fn new(ctx: &mut Context) -> Result<Self> {
        let notes = vec![ctx.saves.load_or_default("visits"), ctx.args.get("--level")?.unwrap_or(0), ctx.seed()];
        Ok(Self {
            place: Smooth::new(vec2(16.0, 8.0)),
            notes,
            dot: ctx.load("dot.png")?,
            loading: Loading::new().with::<Vec<u8>>("dot.png").with::<Image>("dot.png"),
            strays_from: u64::MAX,
            updates: Rc::default(),
            allows_snapshots: false,
        })
    }
}

impl Scene for Wander {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.updates.set(self.updates.get() + 1);
        let step = ctx.input.stick() + ctx.random.float(-0.3..0.3);
        self.place.set((self.place.get() + step).clamp(Vec2::ZERO, ctx.size() - 2.0), ctx.time);
        self.loading.update(ctx)?;
        if ctx.input.pressed(Button::A) {
            self.notes[0] += 1;
            ctx.saves.save("visits", &self.notes[0])?;
            self.notes.push(ctx.outside(|| web_time::UNIX_EPOCH.elapsed().unwrap().as_nanos() as u64));
        }
        if ctx.input.held(Key::Tab) {
            self.notes.push(ctx.input.typed().len() as u64 + u64::from(ctx.input.label(Key::W) == "Z"));
        }
        self.notes[1] += ctx.fps() as u64 + u64::from(ctx.window.fullscreen) + (self.loading.progress() * 2.0) as u64;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let sum = self.notes.iter().fold(0_u64, |sum, note| sum.wrapping_mul(31).wrapping_add(*note));
        canvas.rect(Rect::new(Vec2::ZERO, Vec2::ONE), Color::hex(sum as u32 & 0xff_ffff));
        let strays = canvas.moment().time.tick >= self.strays_from;
        canvas.sprite(&self.dot, self.place).flip_x(strays);
    }

    fn unload(&mut self, ctx: &mut Context) -> Result {
        ctx.saves.save("left", &true)
    }

    fn snapshot(&self) -> Snapshot {
        if self.allows_snapshots { Snapshot::of(self) } else { Snapshot::default() }
    }
}

pub fn assets() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    paint_dot(folder.path(), Color::RED);
    folder
}

pub fn paint_dot(folder: &Path, color: Color) {
    save_png(&Image::from_fn(2, 2, |x, _| color * x as f32).unwrap(), folder.join("dot.png")).unwrap();
}

pub fn settings_in(folder: impl AsRef<Path>, keep: Keep) -> Settings {
    let mut settings = settings();
    (settings.files, settings.keep) = (Files::in_folders([folder]), keep);
    settings
}

fn replaying(folder: impl AsRef<Path>, recording: &Recording) -> Settings {
    let mut settings = settings_in(folder, Keep::Input);
    settings.replay = Some(recording.clone());
    settings
}

/// What a player and a window might do before one frame.
pub fn fidget(game: &mut Runner, random: &mut Random) {
    let key = *random.pick(&[Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::Tab]).unwrap();
    match random.int(0..14) {
        0..2 => game.send(Event::KeyDown(key)),
        2..5 => game.send(Event::KeyUp(key)),
        5 => game.type_text("é"),
        6 => game.send(Event::Focus(random.chance(0.5))),
        7 => game.ctx.window.fullscreen ^= true,
        8 => game.set_key_label(Key::W, if random.chance(0.5) { 'z' } else { 'w' }),
        _ => {}
    }
}

fn recorded(mut settings: Settings, frames: u32) -> (Recording, Vec<u8>) {
    (settings.seed, settings.real_time) = (77, true);
    settings.args = [("--level".into(), "3".into())].into_iter().collect();
    let (mut game, mut random) = (start_with(settings, Wander::new).unwrap(), Random::new(1));
    for _ in 0..frames {
        fidget(&mut game, &mut random);
        let blend = game.advance(Duration::from_millis(random.int(1..40) as u64), Duration::ZERO).unwrap();
        game.frame_at(blend);
    }
    let last = game.frame().to_rgba();
    game.finish().unwrap();
    (game.recording().unwrap(), last)
}

fn divergence(outcome: Result) -> Divergence {
    outcome.unwrap_err().downcast_ref::<Divergence>().unwrap().clone()
}

#[test]
fn a_replay_gives_the_same_frames_at_any_frame_rate_and_never_touches_the_saves() {
    let (folder, mut saves) = (assets(), Saves::in_memory());
    saves.save("visits", &40_u64).unwrap();
    let mut settings = settings_in(&folder, Keep::AllHashes);
    settings.saves = saves.clone();
    let (recording, last) = recorded(settings, 600);
    saves.save("visits", &1_u64).and_then(|()| saves.remove("left")).unwrap();
    // Another folder, as on another computer.
    let elsewhere = assets();
    for millis in [None, Some(3), Some(100)] {
        let mut settings = replaying(&elsewhere, &recording);
        settings.saves = saves.clone();
        let mut game = start_with(settings, Wander::new).unwrap();
        game.stop_after(recording.ticks().unwrap());
        while let Some(millis) = millis.filter(|_| game.is_replaying()) {
            game.send(Event::KeyDown(Key::Right));
            game.advance(Duration::from_millis(millis), Duration::ZERO).unwrap();
        }
        game.play_to_end().unwrap();
        assert!(game.frame().to_rgba() == last);
        assert!(game.scene::<Wander>().unwrap().notes[0] > 40);
    }
    assert_eq!((saves.slots().unwrap(), saves.load("visits").unwrap()), (vec!["visits".into()], Some(1_u64)));
}

#[test]
fn a_game_that_is_not_deterministic_is_caught_at_the_right_tick() {
    let folder = assets();
    for (keep, strays_from, caught, agreed) in [
        (Keep::AllHashes, 0, 0, None),
        (Keep::AllHashes, 137, 137, Some(136)),
        (Keep::AllHashes, 120, 120, Some(119)),
        (Keep::SomeHashes, 137, 180, Some(120)),
    ] {
        let recording = recorded(settings_in(&folder, keep), 200).0;
        let play = |recording: &Recording| {
            start_with(replaying(&folder, recording), |ctx| Ok(Wander { strays_from, ..Wander::new(ctx)? }))?
                .play_to_end()
        };
        let found = divergence(play(&recording));
        assert_eq!((found.tick, found.agreed, found.changed_assets.len()), (caught, agreed, 0));
        play(&recording.unchecked()).unwrap();
    }
}

#[test]
fn a_changed_asset_is_named_and_one_that_is_only_saved_again_is_not_a_difference() {
    let folder = assets();
    let recording = recorded(settings_in(&folder, Keep::AllHashes), 20).0;
    let play = || start_with(replaying(&folder, &recording), Wander::new)?.play_to_end();
    let path = folder.path().join("dot.png");
    std::fs::write(&path, [std::fs::read(&path).unwrap(), vec![0]].concat()).unwrap();
    play().unwrap();
    paint_dot(folder.path(), Color::GREEN);
    let found = divergence(play());
    assert!(
        found.changed_assets == ["dot.png"] && found.to_string().contains("at tick 0\n  changed since then: dot.png")
    );
}

#[test]
fn a_replay_that_quits_early_or_asks_other_questions_differs() {
    let record = |mut settings: Settings| {
        settings.keep = Keep::AllHashes;
        let mut game = start_with(settings, |_| Ok(each(|_| ()))).unwrap();
        game.step(9).map(|()| game.recording().unwrap()).unwrap()
    };
    let changes: [fn(&mut Context); 2] = [Context::quit, |ctx| drop(ctx.saves.slots())];
    for change in changes {
        let scene = each(move |ctx| {
            if ctx.time.tick == 5 {
                change(ctx);
            }
        });
        let mut game = start_with(replaying(".", &record(settings())), |_| Ok(scene)).unwrap();
        assert_eq!(divergence(game.play_to_end()).tick, 5);
    }
}

#[test]
fn a_recording_that_is_cut_anywhere_plays_as_far_as_it_goes_and_no_damage_panics() {
    let folder = assets();
    let bytes = recorded(settings_in(&folder, Keep::AllHashes), 70).0.to_bytes().unwrap();
    let play = |bytes: &[u8]| -> Result<u64> {
        let mut game = start_with(replaying(&folder, &Recording::from_bytes(bytes)?), Wander::new)?;
        game.play_to_end().map(|()| game.ticks())
    };
    let reached: Vec<_> = (0..=bytes.len()).map(|length| play(&bytes[..length]).ok()).collect();
    assert!(reached.is_sorted() && reached[0].is_none() && reached[bytes.len()] > Some(70));
    let mut random = Random::new(4);
    let mut damaged = || {
        let mut bytes = bytes.clone();
        let place = random.int(0..bytes.len() as i32) as usize;
        bytes[place] ^= 1 << random.int(0..8);
        play(&bytes).err().inspect(|error| {
            assert!(error.to_string().contains("--level") || error.to_string().contains("help:"), "{error}")
        })
    };
    assert!((0..600).filter_map(|_| damaged()).count() > 300);
}

#[test]
fn what_is_no_recording_of_this_game_gets_a_clear_error() {
    let bytes = start_with(settings(), |_| Ok(each(|_| ()))).unwrap().recording().unwrap().to_bytes().unwrap();
    let converted = [&bytes[..20], &bytes[21..]].concat();
    let newer = [&bytes[..24], &[9], &bytes[25..]].concat();
    for (bytes, cause) in [
        (&b""[..], "not a recording"),
        (&[b'x'; 99], "not a recording"),
        (&converted, "line endings"),
        (&newer, "format 9"),
    ] {
        assert!(Recording::from_bytes(bytes).unwrap_err().to_string().contains(cause));
    }
    let mut settings = replaying(".", &Recording::from_bytes(bytes).unwrap());
    settings.size = uvec2(64, 16);
    assert!(start_with(settings, |_| Ok(each(|_| ()))).err().unwrap().to_string().contains("was 32x16"));
    assert!(Recording::open("absent.replay").unwrap_err().to_string().starts_with("absent.replay"));
}

#[test]
fn a_file_is_written_as_the_game_runs_and_never_over_another_kind() {
    let folder = assets();
    let to = |name: &str| {
        let mut settings = settings_in(&folder, Keep::AllHashes);
        settings.record_to = Some(folder.path().join(name));
        start_with(settings, Wander::new)
    };
    for _ in 0..2 {
        let mut game = to("run.replay").unwrap();
        game.advance(Duration::from_millis(100), Duration::ZERO).unwrap();
        assert_eq!(Recording::open(folder.path().join("run.replay")).unwrap().ticks().unwrap(), 6);
    }
    assert!(to("dot.png").err().unwrap().to_string().contains("not a recording"));
    to("other.replay").unwrap();
}

#[test]
fn the_tick_that_panics_is_on_the_recording() {
    let fragile = |_: &mut Context| Ok(each(|ctx| assert!(!ctx.input.pressed(Key::X))));
    let panics = |game: &mut Runner| std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| game.step(50))).is_err();
    let mut game = start_with(settings(), fragile).unwrap();
    game.step(7).unwrap();
    game.tap(Key::X);
    assert!(panics(&mut game));
    let mut again = start_with(replaying(".", &game.recording().unwrap()), fragile).unwrap();
    assert!(panics(&mut again) && again.ticks() == 8);
}

#[test]
fn an_hour_of_keyboard_play_takes_under_a_megabyte() {
    let mut settings = settings();
    settings.keep = Keep::AllHashes;
    let (mut game, mut random) = (start_with(settings, |_| Ok(each(|_| ()))).unwrap(), Random::new(2));
    // Six presses a second, at a frame rate that never settles.
    while game.ticks() < 3600 * 60 {
        if random.chance(0.1) {
            game.tap(Key::A);
            game.type_text("a");
        }
        game.advance(Duration::from_micros(random.int(16_000..17_400) as u64), Duration::ZERO).unwrap();
    }
    let size = game.recording().unwrap().to_bytes().unwrap().len();
    assert!((800_000..900_000).contains(&size), "{size}");
}

#[test]
fn a_recording_of_the_first_format_plays_and_its_hashes_hold() {
    let folder = assets();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runtime/format-1.replay");
    let mut game = start_with(replaying(&folder, &Recording::open(path).unwrap()), Wander::new).unwrap();
    game.play_to_end().unwrap();
    assert!(game.ticks() > 120 && game.ctx.assets.warnings().is_empty());
}
