//! The smallest game: one sprite in the middle of the window.

use backbuffer::prelude::*;

struct Hello {
    hero: Image,
}

impl Scene for Hello {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.hero, vec2(160.0, 90.0)).centered();
    }
}

fn main() -> Result {
    Game::new("Hello").pixels(320, 180).run(|ctx| Ok(Hello { hero: ctx.load("hero.png")? }))
}
