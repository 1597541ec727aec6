//! The tutorial's chapter 3: a sheet of frames, and animators that play its clips.

use backbuffer::prelude::*;

const INK: Color = Color::hex(0x2b2140);
const SKY: Color = Color::hex(0xbfe8fa);

struct Level {
    hills: Image,
    foxes: [(&'static str, Animator); 3],
}

impl Level {
    fn new(ctx: &mut Context) -> Result<Self> {
        let fox = Sheet::grid(&ctx.load("fox.png")?, 16, 16)?
            .clip("idle", Clip::new(0..2, 0.5))?
            .clip("run", Clip::new(2..6, 0.1))?
            .clip("jump", Clip::new(6..7, 1.0))?;
        let foxes = ["idle", "run", "jump"].map(|clip| (clip, Animator::new(&fox)));
        Ok(Self { hills: ctx.load("hills.png")?, foxes })
    }
}

impl Scene for Level {
    fn update(&mut self, ctx: &mut Context) -> Result {
        for (clip, fox) in &mut self.foxes {
            fox.play(clip, ctx.time)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.hills, Vec2::ZERO);
        for ((clip, fox), x) in self.foxes.iter().zip([70.0, 160.0, 250.0]) {
            canvas.sprite(fox, vec2(x, 80.0)).centered().scale(3.0);
            canvas.text(clip, vec2(x, 40.0)).centered().color(INK);
        }
    }

    fn background(&self) -> Color {
        SKY
    }
}

fn main() -> Result {
    Game::new("Hop").pixels(320, 180).run(Level::new)
}
