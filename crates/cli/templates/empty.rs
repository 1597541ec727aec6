//! A window and one scene, to grow into a game. The arrows or WASD move the ball.

use backbuffer::prelude::*;

const TITLE: &str = "Empty";
/// Pixels a second.
const SPEED: f32 = 90.0;

struct Play {
    ball: Smooth<Vec2>,
}

impl Play {
    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self { ball: Smooth::new(ctx.size() / 2.0) })
    }
}

impl Scene for Play {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ball.set(self.ball.get() + ctx.input.stick() * SPEED * ctx.time.dt, ctx.time);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.ball, 8.0, Color::hex(0xf58a32));
        canvas.text("The arrows move the ball", vec2(160.0, 160.0)).centered();
    }

    fn background(&self) -> Color {
        Color::hex(0x2b2140)
    }
}

fn game() -> Game {
    Game::new(TITLE).pixels(320, 180).icon("icon.png")
}

fn main() -> Result {
    game().run(Play::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After a change that is meant to show, store the new picture with `BACKBUFFER_UPDATE=1 cargo test`.
    #[test]
    fn the_ball_moves_right() -> Result {
        let mut game = game().start(Play::new)?;
        game.hold_for(Button::Right, 30)?;
        game.assert_frame("tests/pictures/empty.png");
        Ok(())
    }
}
