//! A loading scene, which draws a bar while other threads read the files.

use backbuffer::prelude::*;

struct Wait(Loading);

impl Scene for Wait {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.0.update(ctx)? {
            // These are ready, and return at once.
            let level = Level { map: ctx.load("level.tmx")?, hero: ctx.load("hero.png")? };
            ctx.scenes.transition(Transition::fade(0.6)).replace(level);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text("Loading", vec2(160.0, 76.0)).centered();
        canvas.rect(rect(58.0, 88.0, 204.0, 12.0), Color::WHITE).outline(1.0);
        canvas.rect(rect(60.0, 90.0, 200.0 * self.0.progress(), 8.0), Color::YELLOW);
    }
}

struct Level {
    map: Map,
    hero: Image,
}

impl Scene for Level {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.translate(vec2(0.0, -44.0));
        canvas.map(&self.map);
        canvas.sprite(&self.hero, vec2(56.0, 192.0)).anchor(vec2(0.5, 1.0));
    }
}

fn main() -> Result {
    let files = || Loading::new().with::<Map>("level.tmx").with::<Image>("hero.png");
    Game::new("Loading").pixels(320, 180).run(|_| Ok(Wait(files())))
}
