//! Prints each event that a window gives its game, and marks the pixel of the latest click.
//!
//! T changes the title, R the window's size, F how the picture is scaled, P prints the counters, and Q quits.

use std::cell::Cell;

use backbuffer::prelude::*;

#[derive(Default)]
struct Events {
    click: Option<Vec2>,
    frames: Cell<u64>,
}

impl Scene for Events {
    fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
        println!("{event:?} at {}", ctx.input.mouse().floor());
        match event {
            Event::MouseDown(_) => self.click = Some(ctx.input.mouse().floor()),
            Event::KeyDown(Key::T) => ctx.window.title = "Sự kiện".into(),
            Event::KeyDown(Key::R) => ctx.window.size = Some(uvec2(480, 270)),
            Event::KeyDown(Key::F) => ctx.window.scaling = Scaling::Fit,
            Event::KeyDown(Key::Q) => ctx.quit(),
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::P) || (!ctx.input.focused() && ctx.time.tick.is_multiple_of(30)) {
            println!("tick {} frames {} fps {:.0}", ctx.time.tick, self.frames.get(), ctx.fps());
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.frames.set(self.frames.get() + 1);
        if let Some(click) = self.click {
            canvas.rect(Rect::new(click, Vec2::ONE), Color::RED);
        }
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
    Game::new("Events").pixels(160, 90).window_size(320, 180).frame_cap(30).run(|_| Ok(Events::default()))
}
