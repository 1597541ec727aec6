//! Prints each event that a window gives its game, and marks the pixel of the latest click.
//!
//! T changes the title, R the window's size, F how the picture is scaled, P prints the counters, and Q quits.
//! 1 switches to the GPU, 2 to the CPU, V switches vsync, X exclusive fullscreen, and L loses the device.
//! F1 switches typing on and off, F2 the capture of the pointer, and F3 running without the focus. F4 counts in a save.
//! 8 ends the game with a long error, and 9 with a panic in `draw`. Only `--dev` turns the overlay on.

use std::cell::Cell;

use backbuffer::prelude::*;

#[derive(Default)]
struct Events {
    click: Option<Vec2>,
    frames: Cell<u64>,
    /// Every click so far, as a green pixel. It is drawn into once for each, and shown while S is held.
    surface: Option<Image>,
    shows_surface: bool,
    logged: usize,
    tick: u64,
    is_typing: bool,
    cannot_draw: bool,
}

impl Scene for Events {
    fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
        println!("{event:?} at {}", ctx.input.mouse().floor());
        match event {
            Event::MouseDown(_) => {
                let click = *self.click.insert(ctx.input.mouse().floor());
                let surface = match &self.surface {
                    Some(surface) => surface,
                    None => self.surface.insert(Image::new(160, 90)?),
                };
                ctx.paint(surface, |canvas| drop(canvas.rect(Rect::new(click, Vec2::ONE), Argb(0xff00_ff00))));
            }
            Event::KeyDown(Key::Digit1) => ctx.graphics.switch_to(DeviceChoice::Gpu),
            Event::KeyDown(Key::Digit2) => ctx.graphics.switch_to(DeviceChoice::Cpu),
            Event::KeyDown(Key::Digit8) => {
                let lines: Vec<_> =
                    (1..=60).map(|line| format!("Line {line}{}", " of an error".repeat(line % 9))).collect();
                return Err(Error::new(lines.join("\n")));
            }
            Event::KeyDown(Key::Digit9) => self.cannot_draw = true,
            Event::KeyDown(Key::L) => ctx.graphics.lose_device(),
            Event::KeyDown(Key::V) => ctx.window.vsync ^= true,
            Event::KeyDown(Key::X) => {
                ctx.window.exclusive = ctx.graphics.displays().first().map(|display| display.mode);
                (ctx.window.display, ctx.window.fullscreen) = (Some(0), !ctx.window.fullscreen);
            }
            Event::KeyDown(Key::T) => ctx.window.title = "Sự kiện".into(),
            Event::KeyDown(Key::R) => ctx.window.size = Some(uvec2(480, 270)),
            Event::KeyDown(Key::F) => ctx.window.scaling = Scaling::Fit,
            Event::KeyDown(Key::Q) => ctx.quit(),
            Event::KeyDown(Key::F1) => self.is_typing ^= true,
            Event::KeyDown(Key::F2) => ctx.window.cursor_captured ^= true,
            Event::KeyDown(Key::F3) => ctx.window.runs_unfocused ^= true,
            Event::KeyDown(Key::F4) => {
                let count = ctx.saves.load_or_default::<u32>("count") + 1;
                ctx.saves.save("count", &count)?;
                println!("saved {count}, and W is labelled {}", ctx.input.label(Key::W));
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.graphics.log().iter().skip(self.logged).for_each(|line| println!("log: {line}"));
        (self.logged, self.shows_surface) = (ctx.graphics.log().len(), ctx.input.held(Key::S));
        self.tick = ctx.time.tick;
        if self.is_typing {
            ctx.input.typed().iter().for_each(|typed| println!("typed {typed:?}"));
        }
        if ctx.input.pressed(Key::P) || (!ctx.input.focused() && ctx.time.tick.is_multiple_of(30)) {
            let (frames, device, mode) = (self.frames.get(), ctx.device_name(), ctx.graphics.present_mode());
            println!("tick {} frames {frames} fps {:.0} device {device} mode {mode:?}", ctx.time.tick, ctx.fps());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        assert!(!self.cannot_draw, "asked to fail");
        self.frames.set(self.frames.get() + 1);
        if let Some(click) = self.click {
            canvas.rect(Rect::new(click, Vec2::ONE), Color::RED);
        }
        if let Some(surface) = self.surface.as_ref().filter(|_| self.shows_surface) {
            canvas.sprite(surface, Vec2::ZERO);
        }
    }

    fn inspect(&self, inspector: &mut Inspector) {
        println!("inspected tick {}", self.tick);
        inspector.watch("click", self.click);
    }

    fn unload(&mut self, _: &mut Context) -> Result {
        println!("unloaded");
        Ok(())
    }

    fn background(&self) -> Color {
        Color::BLUE
    }
}

fn main() -> Result {
    Game::new("Events").pixels(160, 90).window_size(320, 180).frame_cap(30).dev(false).run(|_| Ok(Events::default()))
}
