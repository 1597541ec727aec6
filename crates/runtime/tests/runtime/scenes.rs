use backbuffer_draw::{Argb, Canvas, Color};
use backbuffer_geom::{Smooth, Vec2, rect, vec2};
use backbuffer_runtime::{Context, Error, Result, Runner, Scene};

use crate::{Log, each, settings, start, start_with};

/// Notes each step of its life, and fails at the step that its name holds.
struct Actor(&'static str, Log<String>);

impl Actor {
    fn note(&self, step: &str) -> Result {
        self.1.borrow_mut().push(format!("{step} {}", self.0));
        if self.0.contains(step) { Err(Error::new(self.0)) } else { Ok(()) }
    }
}

impl Scene for Actor {
    fn load(&mut self, _: &mut Context) -> Result {
        self.note("load")
    }

    fn update(&mut self, _: &mut Context) -> Result {
        self.note("update")
    }

    fn unload(&mut self, _: &mut Context) -> Result {
        self.note("close")
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn changes_wait_for_the_end_of_the_tick_and_keep_their_order() {
    let log = Log::default();
    let actor = |name| Actor(name, log.clone());
    let mut game = start(actor("a"));
    let step = |game: &mut Runner| game.step(1).map(|()| log.take().join(", ")).unwrap();
    game.ctx.scenes.push(actor("b"));
    assert_eq!(step(&mut game), "load a, update a, load b");
    game.ctx.scenes.replace(actor("c"));
    game.ctx.scenes.push(actor("d"));
    assert_eq!(step(&mut game), "update b, close b, load c, load d");
    game.ctx.scenes.pop();
    assert_eq!(step(&mut game), "update d, close d");
    game.ctx.scenes.replace_all(actor("e"));
    assert_eq!(step(&mut game), "update c, close c, close a, load e");
    game.ctx.scenes.pop();
    game.ctx.scenes.push(actor("f"));
    assert_eq!(step(&mut game), "update e, close e, load f");
    assert!(!game.is_over());
}

#[test]
fn quitting_or_popping_the_last_scene_ends_the_game() {
    for end in [Context::quit, |ctx: &mut Context| ctx.scenes.pop()] {
        let mut game = start(each(end));
        game.step(u64::MAX).unwrap();
        assert!(game.is_over() && game.ticks() == 1);
    }
}

#[test]
fn every_scene_is_unloaded_top_first_even_after_errors() {
    let log = Log::default();
    let mut game = start_with(settings(), |ctx| {
        ctx.scenes.push(Actor("bad close", log.clone()));
        ctx.scenes.push(Actor("bad update", log.clone()));
        Ok(Actor("a", log.clone()))
    })
    .unwrap();
    assert_eq!(game.step(1).unwrap_err().to_string(), "bad update");
    log.take();
    assert_eq!(game.finish().unwrap_err().to_string(), "bad close");
    assert_eq!(log.take(), ["close bad update", "close bad close", "close a"]);
    drop(start(Actor("b", log.clone())));
    assert_eq!(log.take(), ["load b", "close b"]);
}

#[test]
fn a_scene_that_starts_itself_for_ever_is_an_error() {
    struct Restless;
    impl Scene for Restless {
        fn load(&mut self, ctx: &mut Context) -> Result {
            ctx.scenes.replace(Restless);
            Ok(())
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    assert!(start_with(settings(), |_| Ok(Restless)).err().unwrap().to_string().contains("starts itself"));
}

/// A white dot on blue that moves four pixels a tick, as near to the viewer as it can get.
#[derive(Default)]
struct Dot(Smooth<Vec2>);

impl Scene for Dot {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0.set(vec2(4.0 * ctx.time.tick as f32, 0.0), ctx.time);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.translate(self.0.at(canvas.moment()));
        canvas.rect(rect(0.0, 0.0, 1.0, 2.0), Color::WHITE).depth(f32::MIN);
    }

    fn background(&self) -> Color {
        Color::BLUE
    }
}

/// Makes the second row red, as far from the viewer as it can get.
struct Veil(Color);

impl Scene for Veil {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(rect(0.0, 1.0, 32.0, 1.0), Color::RED).depth(f32::MAX);
    }

    fn background(&self) -> Color {
        self.0
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn dot_at(game: &mut Runner, blend: f32) -> Option<i32> {
    let frame = game.frame_at(blend);
    (0..32).find(|&x| frame.pixel(x, 0) == Some(Color::WHITE.into()))
}

#[test]
fn drawing_blends_between_ticks_except_after_a_teleport() {
    let mut game = start(Dot::default());
    game.step(2).unwrap();
    assert_eq!([0.25, 0.5, 1.0].map(|blend| dot_at(&mut game, blend)), [5, 6, 8].map(Some));
    game.scene_mut::<Dot>().unwrap().0.teleport(vec2(30.0, 0.0));
    assert_eq!(dot_at(&mut game, 0.25), Some(30));
}

#[test]
fn a_covered_scene_stands_still_and_resumes_where_it_was() {
    let mut game = start(Dot::default());
    game.ctx.scenes.push(Veil(Color::TRANSPARENT));
    for tick in 1..=5 {
        if tick == 5 {
            game.ctx.scenes.pop();
        }
        game.step(1).unwrap();
        assert_eq!([0.1, 0.9].map(|blend| dot_at(&mut game, blend)), [Some(4); 2]);
    }
    game.step(1).unwrap();
    assert_eq!((dot_at(&mut game, 0.5), game.ctx.time.tick, game.ticks()), (Some(6), 2, 6));
}

#[test]
fn a_new_scene_starts_at_the_time_it_was_made_even_after_a_pop() {
    let mut game = start(Dot::default());
    game.ctx.scenes.push(Veil(Color::TRANSPARENT));
    game.step(9).unwrap();
    game.ctx.scenes.pop();
    game.ctx.scenes.replace(Dot::default());
    game.step(2).unwrap();
    assert_eq!(game.ctx.time.tick, 11);
}

#[test]
fn an_overlay_tints_and_covers_the_scene_below_whatever_their_depths() {
    let mut game = start(Dot::default());
    game.ctx.scenes.push(Veil(Color::BLACK.with_alpha(0.2)));
    game.step(1).unwrap();
    let pixels = [(0, 0), (4, 0), (0, 1), (4, 1)].map(|(x, y)| game.frame().pixel(x, y).unwrap());
    assert_eq!(pixels, [0xFF00_00CC, 0xFFCC_CCCC, 0xFFFF_0000, 0xFFFF_0000].map(Argb));
    game.ctx.scenes.push(each(|_| ()));
    game.step(1).unwrap();
    assert_eq!(game.frame().pixel(4, 1), Some(Color::BLACK.into()), "an ordinary scene hides both");
}

#[test]
fn a_capture_holds_the_frame_of_its_tick_from_before_the_scenes_change() {
    let mut game = start(Dot::default());
    let capture = game.ctx.capture();
    game.ctx.scenes.replace(each(|_| ()));
    game.step(3).unwrap();
    game.frame();
    assert_eq!([3, 4].map(|x| capture.pixel(x, 0)), [Color::BLUE, Color::WHITE].map(|color| Some(color.into())));
}
