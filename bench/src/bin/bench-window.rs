//! `bench-window [WORDS]`: whole frames in a window on the CPU device, from the scene's `draw` to the display.
//!
//! It prints `name<TAB>milliseconds` for each case whose name holds WORDS: the median time from one frame to the next,
//! with no frame cap. That includes the display server's copy, so the display should be at least 3840x2160.

use std::cell::RefCell;
use std::process::Command;
use std::time::{Duration, Instant};

use backbuffer::prelude::*;

const WINDOWS: [(&str, UVec2); 2] = [("1080p", uvec2(1920, 1080)), ("4K", uvec2(3840, 2160))];
const WARM_FRAMES: usize = 10;
const DURATION: Duration = Duration::from_millis(500);
/// Tells a copy of this program which case to run: a process can open only one game's window.
const CASE_VARIABLE: &str = "BENCH_WINDOW_CASE";

struct Case {
    name: String,
    window: UVec2,
    game: Game,
}

fn cases() -> Vec<Case> {
    let of_window = |(label, window): (&str, UVec2)| {
        let game = || Game::new("Window").window_size(window.x, window.y);
        [
            ("320x180 enlarged by a whole factor", game().pixels(320, 180)),
            ("400x225 enlarged by a fraction", game().pixels(400, 225).scaling(Scaling::Fit)),
            ("320x240 enlarged between bars", game().pixels(320, 240)),
            ("720p enlarged smoothly", game().size(1280, 720)),
            ("a frame of its own size", game().size(window.x, window.y)),
        ]
        .map(|(name, game)| Case { name: format!("{label} window, {name}"), window, game })
    };
    WINDOWS.into_iter().flat_map(of_window).collect()
}

/// Tiles that scroll, so that every row changes in every frame.
struct Scroll {
    name: String,
    window: UVec2,
    size: IVec2,
    tile: Image,
    starts: RefCell<Vec<Instant>>,
}

impl Scene for Scroll {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let timed = self.starts.get_mut().get(WARM_FRAMES..).unwrap_or_default();
        if timed.len() <= WARM_FRAMES || timed[0].elapsed() < DURATION {
            return Ok(());
        }
        let holds_window = |display: &backbuffer::runtime::Display| {
            display.scale_factor == 1.0 && display.mode.size.cmpge(self.window).all()
        };
        if ctx.window.size.is_none_or(|size| size == self.window) && ctx.graphics.displays().iter().any(holds_window) {
            let mut times: Vec<_> = timed.windows(2).map(|pair| pair[1] - pair[0]).collect();
            times.sort();
            println!("{}\t{:.3}", self.name, times[times.len() / 2].as_secs_f64() * 1e3);
        } else {
            eprintln!("{}: left out, as no unscaled display shows so large a window", self.name);
        }
        ctx.quit();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut starts = self.starts.borrow_mut();
        starts.push(Instant::now());
        let side = self.tile.width() as usize;
        for y in (0..self.size.y).step_by(side) {
            for x in (-((starts.len() % side) as i32)..self.size.x).step_by(side) {
                canvas.sprite(&self.tile, ivec2(x, y).as_vec2());
            }
        }
    }
}

fn run(Case { name, window, game }: Case) -> Result {
    game.device(DeviceChoice::Cpu).dev(false).frame_cap(u32::MAX).ignore_command_line().run(|ctx| {
        let tile = Image::from_fn(32, 32, |x, y| Argb::new(255, 8 * x as u8, 8 * y as u8, 8 * (x ^ y) as u8))?;
        Ok(Scroll { name: name.clone(), window, size: ctx.size().as_ivec2(), tile, starts: RefCell::default() })
    })
}

fn main() -> Result {
    if let Ok(name) = std::env::var(CASE_VARIABLE) {
        return cases().into_iter().filter(|case| case.name == name).try_for_each(run);
    }
    let words = std::env::args().nth(1).unwrap_or_default();
    for case in cases().iter().filter(|case| case.name.contains(&words)) {
        let mut copy = Command::new(std::env::current_exe()?);
        if !copy.env(CASE_VARIABLE, &case.name).env("WINIT_X11_SCALE_FACTOR", "1").status()?.success() {
            return Err(Error::new(format!("the case \"{}\" failed", case.name)));
        }
    }
    Ok(())
}
