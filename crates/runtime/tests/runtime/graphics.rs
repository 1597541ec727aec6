//! Replacing devices, with made-up hardware that fails on cue.

use std::cell::Cell;
use std::rc::Rc;

use backbuffer_draw::{Canvas, Color, Device, DrawList, Image, ReferenceDevice};
use backbuffer_geom::{Rect, Vec2, vec2};
use backbuffer_runtime::{DeviceChoice, DeviceLog, Error, Hardware, Result, Runner, Scene};

use crate::{each, settings, start};

#[derive(Default)]
struct Cues {
    /// How many of the next lists make a card run out of memory.
    fatal_lists: Cell<u32>,
    is_unplugged: Cell<bool>,
    cards_started: Cell<u32>,
}

struct Machine(Rc<Cues>);

struct Card {
    cues: Rc<Cues>,
    has_failed: bool,
}

impl Hardware for Machine {
    fn open(&self, choice: DeviceChoice, _: &mut DeviceLog) -> Result<Box<dyn Device>> {
        if choice != DeviceChoice::Gpu {
            return Ok(Box::new(ReferenceDevice));
        }
        if self.0.is_unplugged.get() {
            return Err(Error::new("no card\n  help: plug it in"));
        }
        assert_eq!(Rc::strong_count(&self.0), 2, "the card before this one is still open");
        self.0.cards_started.update(|count| count + 1);
        Ok(Box::new(Card { cues: self.0.clone(), has_failed: false }))
    }
}

impl Device for Card {
    fn name(&self) -> &'static str {
        "gpu"
    }

    fn render(&mut self, list: &DrawList) {
        self.has_failed |= self.cues.fatal_lists.replace(self.cues.fatal_lists.get().saturating_sub(1)) > 0;
        ReferenceDevice.render(list);
    }

    /// Green, so that a test can tell it from the image's own pixels.
    fn read_back(&mut self, image: &Image) -> Option<Image> {
        Image::from_fn(image.width(), image.height(), |_, _| Color::GREEN).ok().filter(|_| !self.has_failed)
    }

    fn failure(&self) -> Option<String> {
        self.has_failed.then(|| "video memory ran out".into())
    }
}

fn on_card() -> (Runner, Rc<Cues>) {
    let cues = Rc::new(Cues::default());
    (Runner::with_hardware(settings(), Machine(cues.clone()), DeviceChoice::Gpu, |_| Ok(each(|_| {}))).unwrap(), cues)
}

fn card_draws(game: &mut Runner) -> bool {
    let color = game.frame().pixel(0, 0).unwrap();
    assert_eq!(color, if game.ctx.device_name() == "gpu" { Color::GREEN } else { Color::BLACK }.into());
    game.ctx.device_name() == "gpu"
}

#[test]
fn a_frame_that_its_device_fails_at_is_drawn_by_the_next() {
    for (fatal_lists, stays, started) in [(0, true, 1), (1, true, 2), (2, true, 3), (u32::MAX, false, 3)] {
        let (mut game, cues) = on_card();
        cues.fatal_lists.set(fatal_lists);
        assert_eq!((card_draws(&mut game), cues.cards_started.get()), (stays, started));
        assert!(game.ctx.graphics.log().iter().all(|line| line.ends_with("video memory ran out")));
    }
}

#[test]
fn a_card_that_cannot_be_rebuilt_gives_way_at_once_and_can_be_asked_for_again() -> Result {
    let (mut game, cues) = on_card();
    cues.fatal_lists.set(1);
    cues.is_unplugged.set(true);
    assert!(!card_draws(&mut game));
    assert_eq!(game.ctx.graphics.log().last().unwrap(), "the CPU takes over: no card");
    cues.is_unplugged.set(false);
    game.ctx.graphics.switch_to(DeviceChoice::Gpu);
    game.step(1)?;
    assert_eq!(game.ctx.device_name(), "gpu");
    Ok(())
}

#[test]
fn losses_a_minute_apart_never_use_up_the_card() -> Result {
    let (mut game, cues) = on_card();
    for _ in 0..5 {
        cues.fatal_lists.set(1);
        assert!(card_draws(&mut game));
        game.step(3600)?;
    }
    Ok(())
}

#[test]
fn asking_for_the_present_device_on_every_tick_restarts_nothing() -> Result {
    let (mut game, cues) = on_card();
    for _ in 0..5 {
        game.ctx.graphics.switch_to(DeviceChoice::Gpu);
        game.step(1)?;
    }
    assert_eq!(cues.cards_started.get(), 1);
    Ok(())
}

#[test]
fn statistics_count_the_sprites_of_a_frame_and_of_the_painting_before_it() -> Result {
    struct Three(Image);

    impl Scene for Three {
        fn draw(&self, canvas: &mut Canvas) {
            for x in [0.0, 3.0, 6.0, 500.0] {
                canvas.sprite(&self.0, vec2(x, 0.0));
                canvas.rect(Rect::new(vec2(x, 4.0), Vec2::ONE), Color::RED);
            }
        }
    }

    let (art, surface) = (Image::from_fn(2, 2, |_, _| Color::BLUE)?, Image::new(2, 2)?);
    let mut game = start(Three(art.clone()));
    game.ctx.paint(&surface, |canvas| drop(canvas.sprite(&art, Vec2::ZERO)));
    for sprites in [4, 3] {
        game.frame();
        let stats = game.ctx.graphics.stats();
        assert_eq!((stats.sprites, stats.draw_calls, stats.bytes_uploaded), (sprites, 0, 0));
    }
    Ok(())
}
