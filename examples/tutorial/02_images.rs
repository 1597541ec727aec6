//! The tutorial's chapter 2: pictures from files, and parts of them.

use backbuffer::prelude::*;

const SKY: Color = Color::hex(0xbfe8fa);
const FLOOR: f32 = 148.0;

struct Level {
    hills: Image,
    tiles: Image,
    fox: Region,
}

impl Level {
    fn new(ctx: &mut Context) -> Result<Self> {
        let fox: Image = ctx.load("fox.png")?;
        Ok(Self { hills: ctx.load("hills.png")?, tiles: ctx.load("meadow.png")?, fox: fox.region(irect(0, 0, 16, 16)) })
    }
}

impl Scene for Level {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.hills, vec2(0.0, -44.0));
        for x in (0..320).step_by(16) {
            canvas.sprite(&self.tiles, vec2(x as f32, FLOOR)).source(irect(0, 0, 16, 16));
            canvas.sprite(&self.tiles, vec2(x as f32, FLOOR + 16.0)).source(irect(48, 0, 16, 16));
        }
        let feet = vec2(0.5, 1.0);
        canvas.sprite(&self.fox, vec2(60.0, FLOOR)).anchor(feet);
        canvas.sprite(&self.fox, vec2(120.0, FLOOR)).anchor(feet).scale(3.0).flip_x(true);
        canvas.sprite(&self.fox, vec2(190.0, 100.0)).centered().scale(2.0).rotation(0.6);
        canvas.sprite(&self.fox, vec2(260.0, FLOOR)).anchor(feet).scale(2.0).tint(Color::WHITE.with_alpha(0.5));
    }

    fn background(&self) -> Color {
        SKY
    }
}

fn main() -> Result {
    Game::new("Hop").pixels(320, 180).run(Level::new)
}
