//! The tutorial's chapter 1: a window, and a ball that the game's loop bounces.

use backbuffer::prelude::*;

const SKY: Color = Color::hex(0xbfe8fa);
// In pixels and seconds.
const JUMP_SPEED: f32 = 280.0;
const GRAVITY: f32 = 900.0;
const FLOOR: f32 = 148.0;

struct Level {
    ball: Smooth<Vec2>,
    fall: f32,
}

impl Scene for Level {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.fall += GRAVITY * ctx.time.dt;
        let mut ball = self.ball.get() + Vec2::Y * self.fall * ctx.time.dt;
        if ball.y > FLOOR - 8.0 {
            (ball.y, self.fall) = (FLOOR - 8.0, -JUMP_SPEED);
        }
        self.ball.set(ball, ctx.time);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(rect(0.0, FLOOR, 320.0, 32.0), Color::hex(0x6cc24e));
        canvas.circle(self.ball, 8.0, Color::hex(0xf58a32));
    }

    fn background(&self) -> Color {
        SKY
    }
}

fn main() -> Result {
    Game::new("Hop").pixels(320, 180).run(|_| Ok(Level { ball: Smooth::new(vec2(160.0, 40.0)), fall: 0.0 }))
}
