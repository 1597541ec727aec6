//! A whole platformer on a Tiled map. The arrows run, Space jumps, and Down drops through the planks.

use backbuffer::prelude::*;

struct Level {
    map: Map,
    solids: Solids,
    hero: Body,
    anim: Animator,
    camera: Camera,
}

impl Scene for Level {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let run = ctx.input.stick().x;
        self.hero.velocity.x = run * 90.0;
        self.hero.velocity.y += 900.0 * ctx.time.dt;
        if self.hero.grounded_within(0.1) && ctx.input.take_press(Button::A, 0.1) {
            self.hero.jump(260.0);
        }
        if ctx.input.stick().y > 0.5 {
            self.hero.drop_through();
        }
        self.hero.slide(&self.solids, ctx.time);
        self.anim.play(if run == 0.0 { "idle" } else { "run" }, ctx.time)?;
        self.camera.follow(&self.hero, ctx.time);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        canvas.map(&self.map);
        canvas.sprite(&self.anim, &self.hero).flip_x(self.hero.facing_left());
    }
}

fn main() -> Result {
    Game::new("Platformer").pixels(320, 180).run(|ctx| {
        let map: Map = ctx.load("level.tmx")?;
        let sheet = Sheet::grid(&ctx.load("hero-sheet.png")?, 16, 16)?
            .clip("idle", Clip::new(0..2, 0.5))?
            .clip("run", Clip::new(2..6, 0.1))?;
        let hero = Body::new(map.spawn("hero")?, vec2(10.0, 14.0));
        let camera = Camera::new().within(map.bounds());
        Ok(Level { solids: map.solids("Ground")?, map, hero, anim: Animator::new(&sheet), camera })
    })
}
