//! `bench-text change=C`: the text workload of `bench/engine/README.md`, as a game on the GPU.
//! `cpu=1` uses the CPU device, `built_in=1` the built-in font, and `SHOT=file.png` saves the last frame.

#[path = "../../engine/text-workload.rs"]
#[rustfmt::skip]
mod text;
#[path = "../../engine/sprites-workload.rs"]
#[allow(unsafe_code, clippy::all, reason = "shared with the peers, and kept as it is")]
#[rustfmt::skip]
mod workload;

use std::cell::RefCell;

use backbuffer::prelude::*;
use workload::{HEIGHT, Stopwatch, WIDTH, arg};

struct Page {
    font: Font,
    device: &'static str,
    frames: Vec<Vec<String>>,
    /// The workload changes once a frame and not once a tick, so `draw` counts.
    run: RefCell<(usize, Stopwatch)>,
}

impl Scene for Page {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.device_name() != self.device {
            return Err(Error::new(format!("the device failed: {}", ctx.graphics.log().join("; "))));
        }
        if self.run.get_mut().0 >= self.frames.len() {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (frame, stopwatch) = &mut *self.run.borrow_mut();
        let lines = &self.frames[(*frame).min(self.frames.len() - 1)];
        canvas.clear(Color::BLACK);
        for (number, line) in lines.iter().enumerate() {
            canvas.text(line, Vec2::from(text::corner(number))).font(&self.font);
        }
        stopwatch.tick(lines.iter().map(String::len).sum());
        *frame += 1;
    }
}

fn main() -> Result {
    let (choice, device) = if arg("cpu", 0) == 1 { (DeviceChoice::Cpu, "cpu") } else { (DeviceChoice::Gpu, "gpu") };
    let shot = std::env::var_os("SHOT").into_iter().flat_map(|path| ["--screenshot".into(), path]);
    let game = Game::new("Text").size(WIDTH as u32, HEIGHT as u32).device(choice).dev(false).command_line(shot);
    game.window_size(WIDTH as u32, HEIGHT as u32).vsync(false).frame_cap(u32::MAX).run(move |_| {
        let font = match arg("built_in", 0) {
            0 => Font::from_bytes(dejavu::sans::regular())?.with_size(text::SIZE.into()),
            _ => Font::BUILT_IN,
        };
        Ok(Page { font, device, frames: text::frames(), run: (0, Stopwatch::from_args()).into() })
    })
}
