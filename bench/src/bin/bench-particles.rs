//! `bench-particles [COUNT] [cpu|gpu]`: times a tick and a 1920x1080 frame with this many live particles.

use std::time::Instant;

use backbuffer::prelude::*;

const FRAMES: usize = 200;
const LIFE: std::ops::Range<f32> = 1.0..2.0;

struct Fountain {
    emitter: Emitter,
    rate: f32,
}

impl Scene for Fountain {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.emitter.stream(ctx.size() / 2.0, self.rate, ctx);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(&self.emitter);
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2] * 1e3
}

fn main() -> Result {
    let count: f32 = std::env::args().nth(1).map_or(Ok(100_000.0), |count| count.parse())?;
    let device = std::env::args().nth(2).and_then(|name| DeviceChoice::named(&name)).unwrap_or(DeviceChoice::Cpu);
    let fall = |x: u32, y: u32| (1.0 - (vec2(x as f32, y as f32) - 3.5).length() / 4.0).max(0.0);
    let glow = Image::from_fn(8, 8, |x, y| Color::WHITE.with_alpha(fall(x, y)))?;
    let looks = [
        ("2x2 squares", Emitter::squares(2)),
        ("8x8 glows, added", Emitter::new(&glow).blend(Blend::Add)),
        ("the same, shrinking", Emitter::new(&glow).blend(Blend::Add).scale(1.5, 0.5)),
        ("the same, spinning too", Emitter::new(&glow).blend(Blend::Add).scale(1.5, 0.5).spin(-3.0..3.0)),
    ];
    println!("{:24} {:>8} {:>8} {:>10} {:>9}", "look", "alive", "tick ms", "record ms", "frame ms");
    for (name, emitter) in looks {
        let emitter = emitter.life(LIFE).speed(0.0..300.0).drag(0.3).gravity(vec2(0.0, 40.0)).area(vec2(1000.0, 200.0));
        let emitter = emitter.colors(&[Color::YELLOW, Color::RED, Color::BLUE.with_alpha(0.0)]);
        let rate = count * 2.0 / (LIFE.start + LIFE.end);
        let mut game = Game::new(name).size(1920, 1080).device(device).start(|_| Ok(Fountain { emitter, rate }))?;
        game.step(150)?;
        let (mut ticking, mut records, mut frames) = (0.0, Vec::new(), Vec::new());
        for _ in 0..FRAMES {
            let start = Instant::now();
            game.step(1)?;
            let stepped = Instant::now();
            game.frame_at(0.5);
            ticking += (stepped - start).as_secs_f64() * 1e3 / FRAMES as f64;
            frames.push(stepped.elapsed().as_secs_f64());
            records.push(game.ctx.graphics.stats().draw_time.as_secs_f64());
        }
        let alive = game.scene::<Fountain>().map_or(0, |scene| scene.emitter.count(game.ctx.time));
        println!("{name:24} {alive:8} {ticking:8.2} {:10.2} {:9.2}", median(records), median(frames));
    }
    Ok(())
}
