//! `bench-sprites n=N textures=T rotate=R`: the sprite workload of `bench/engine/README.md`, as a game on the GPU.
//! `cpu=1` draws on the CPU device instead, and `SHOT=file.png` saves the last frame.

#[path = "../../engine/sprites-workload.rs"]
#[allow(unsafe_code, clippy::all, reason = "shared with the peers, and kept as it is")]
#[rustfmt::skip]
mod workload;

use std::cell::RefCell;

use backbuffer::prelude::*;
use workload::{Bunny, HEIGHT, SPRITE, Stopwatch, WIDTH, arg};

struct Sprites {
    textures: Vec<Image>,
    rotates: bool,
    needs_gpu: bool,
    /// The workload moves once a frame and not once a tick, so `draw` changes it.
    run: RefCell<Run>,
}

struct Run {
    bunnies: Vec<Bunny>,
    /// Gone when enough frames are timed.
    stopwatch: Option<Stopwatch>,
    frames: usize,
}

impl Scene for Sprites {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.needs_gpu && ctx.device_name() != "gpu" {
            return Err(Error::new(format!("the GPU device failed: {}", ctx.graphics.log().join("; "))));
        }
        if self.run.get_mut().stopwatch.is_none() {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Run { bunnies, stopwatch, frames } = &mut *self.run.borrow_mut();
        *frames += 1;
        if *frames == 2 {
            workload::report_first_frame();
        }
        let is_running = stopwatch.is_some();
        canvas.clear(Color::BLACK);
        for (bunny, texture) in bunnies.iter_mut().zip(self.textures.iter().cycle()) {
            if is_running {
                bunny.step();
            }
            let corner = Vec2::from(bunny.pos);
            if self.rotates {
                canvas.sprite(texture, corner + SPRITE as f32 / 2.0).centered().rotation(bunny.angle);
            } else {
                canvas.sprite(texture, corner);
            }
        }
        stopwatch.take_if(|stopwatch| stopwatch.tick(bunnies.len()));
    }
}

fn main() -> Result {
    let shrink = arg("shrink", 1) as u32;
    let device = if arg("cpu", 0) == 1 { DeviceChoice::Cpu } else { DeviceChoice::Gpu };
    let shot = std::env::var_os("SHOT").into_iter().flat_map(|path| ["--screenshot".into(), path]);
    let game = Game::new("Sprites").size(WIDTH as u32, HEIGHT as u32).device(device).dev(false).command_line(shot);
    game.window_size(WIDTH as u32 / shrink, HEIGHT as u32 / shrink).vsync(false).frame_cap(u32::MAX).run(|_| {
        let texture = |k| Image::from_rgba(SPRITE as u32, SPRITE as u32, &workload::pixels(k));
        let rotates = arg("rotate", 0) == 1;
        let bunnies = workload::bunnies(arg("n", 100_000), rotates, arg("seed", 1) as u64);
        Ok(Sprites {
            textures: (0..arg("textures", 1)).map(texture).collect::<Result<_, _>>()?,
            rotates,
            needs_gpu: device == DeviceChoice::Gpu,
            run: Run { bunnies, stopwatch: Some(Stopwatch::from_args()), frames: 0 }.into(),
        })
    })
}
