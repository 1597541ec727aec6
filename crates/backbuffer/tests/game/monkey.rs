//! The monkey finds planted faults, and shortens them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use backbuffer::prelude::*;
use backbuffer::runtime::{Finding, Monkey};

/// Walks, and fails as its rule says.
struct Faulty {
    x: f32,
    name: String,
    rule: fn(&mut Faulty, &mut Context) -> bool,
    cannot_draw_at: f32,
}

impl Scene for Faulty {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.x = (self.x + ctx.input.stick().x).max(0.0);
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        if (self.rule)(self, ctx) { Err(Error::new(format!("planted in tick {}", ctx.time.tick))) } else { Ok(()) }
    }

    fn draw(&self, _: &mut Canvas) {
        assert!(self.x != self.cannot_draw_at, "cannot draw");
    }
}

fn faulty(rule: fn(&mut Faulty, &mut Context) -> bool) -> impl Fn(&mut Context) -> Result<Faulty> + Copy {
    move |ctx| {
        ctx.input.define("dash", Key::J);
        Ok(Faulty { x: 0.0, name: String::new(), rule, cannot_draw_at: -1.0 })
    }
}

fn game() -> Game {
    Game::new("Faulty").pixels(64, 32)
}

/// The recording that it leaves, and the tick that fails.
fn find(monkey: Monkey) -> (Recording, u64) {
    let folder = tempfile::tempdir().unwrap();
    // A busy machine must find the same.
    let monkey = monkey.shrink_for(std::time::Duration::MAX);
    let error = monkey.save_to(folder.path().join("found.replay")).play().expect_err("there is a fault to find");
    let finding: &Finding = error.downcast_ref().unwrap();
    assert!(error.to_string().contains(&format!("--replay {}", finding.path.display())));
    (Recording::from_bytes(std::fs::read(&finding.path).unwrap()).unwrap(), finding.failure.tick)
}

fn events(recording: &Recording) -> usize {
    recording.inputs().unwrap().iter().map(|input| input.events().len()).sum()
}

#[test]
fn a_far_fault_is_shortened_to_the_walk_and_the_press() -> Result {
    let first = faulty(|it, ctx| it.x >= 150.0 && ctx.input.pressed("dash"));
    for seed in 0..2 {
        let (recording, tick) = find(game().seed(seed).monkey(first));
        assert_eq!((tick, events(&recording)), (150, 2), "seed {seed}");
        let error = game().replay(recording).start(first)?.play_to_end().unwrap_err();
        assert_eq!(error.to_string(), "planted in tick 150");
    }
    Ok(())
}

#[test]
fn clicks_typing_pads_and_focus_are_all_tried() {
    let rules: [fn(&mut Faulty, &mut Context) -> bool; 4] = [
        |_, ctx| ctx.input.pressed(MouseButton::Left) && rect(40.0, 8.0, 16.0, 8.0).contains(ctx.input.mouse()),
        |_, ctx| ctx.input.aim().y > 0.5,
        |_, ctx| !ctx.input.focused(),
        |it, ctx| {
            it.name.extend(
                ctx.input.typed().iter().filter_map(|it| if let Typed::Text(it) = it { Some(&**it) } else { None }),
            );
            !it.name.is_ascii()
        },
    ];
    for rule in rules {
        let (recording, tick) = find(game().monkey(faulty(rule)));
        assert!(tick == 1 && events(&recording) <= 2, "{:?}", recording.inputs());
        assert!(game().replay(recording).start(faulty(rule)).unwrap().play_to_end().is_err());
    }
}

#[test]
fn a_panic_in_draw_is_found_and_replays_from_the_command_line() -> Result {
    let first = |ctx: &mut Context| Ok(Faulty { cannot_draw_at: 40.0, ..faulty(|_, _| false)(ctx)? });
    let (recording, tick) = find(game().monkey(first));
    assert_eq!((tick, events(&recording)), (40, 1));
    let file = tempfile::NamedTempFile::new()?;
    recording.save(&file)?;
    let error = game().command_line(["--headless", "--replay", file.path().to_str().unwrap()]).run(first).unwrap_err();
    assert!(error.to_string().contains("cannot draw"));
    let mut game = game().replay(recording).start(first)?;
    game.play_to_end()?;
    assert!(catch_unwind(AssertUnwindSafe(|| game.frame().width())).is_err());
    Ok(())
}

#[test]
fn a_broken_check_is_a_finding() {
    let is_near = |game: &mut Runner| game.scene::<Faulty>().unwrap().x < 25.0;
    let check = |game: &mut Runner| if is_near(game) { Ok(()) } else { Err(Error::new("too far")) };
    assert_eq!(find(game().monkey(faulty(|_, _| false)).check(check)).1, 25);
}

#[test]
fn a_sound_game_is_played_in_full_the_same_each_time_and_from_fresh_saves() {
    let play = |seed| {
        let (ticks, seeds, walked) = (Cell::new(0), RefCell::new(BTreeSet::new()), Cell::new(0.0));
        let first = |ctx: &mut Context| {
            assert!(
                seeds.borrow_mut().insert(ctx.seed())
                    && ctx.input.player(0).sources(Button::Y).contains(&Key::V.into())
            );
            ctx.input.player(0).rebind(Button::Y, Key::B);
            faulty(|_, _| false)(ctx)
        };
        let count = |game: &mut Runner| {
            ticks.set(ticks.get() + 1);
            walked.set(walked.get() + game.scene::<Faulty>().unwrap().x);
            Ok(())
        };
        game().monkey(first).seed(seed).ticks(9000).check(count).play().unwrap();
        assert!(ticks.get() == 9000 && seeds.borrow().len() >= 3);
        walked.get()
    };
    assert!(play(1) == play(1) && play(1) != play(100));
}

#[test]
fn a_game_that_cannot_start_gives_its_own_error() {
    let error = game().monkey(|_| Err::<Faulty, _>(Error::new("no level"))).play().unwrap_err();
    assert_eq!(error.to_string(), "no level");
}
