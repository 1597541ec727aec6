//! Shaders on sprites, and on the whole frame. Keys 1 to 3 switch water, blur and an old television.
//!
//! Save a file in `assets/shaders` while a debug build runs, and it shows at once.

use backbuffer::prelude::*;

struct Gallery {
    map: Map,
    hero: Image,
    palette: Shader,
    flash: Shader,
    outline: Shader,
    /// Each effect's passes, and whether it is on.
    effects: [(Vec<Shader>, bool); 3],
}

impl Scene for Gallery {
    fn update(&mut self, ctx: &mut Context) -> Result {
        for (effect, key) in self.effects.iter_mut().zip([Key::Digit1, Key::Digit2, Key::Digit3]) {
            effect.1 ^= ctx.input.pressed(key);
        }
        Ok(self.flash.set("amount", 1.0 - ctx.time.seconds().fract())?)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.scoped(|canvas| {
            canvas.scale(4.0);
            canvas.translate(vec2(0.0, -70.0));
            canvas.map(&self.map);
            canvas.sprite(&self.hero, vec2(20.0, 176.0));
            canvas.sprite(&self.hero, vec2(40.0, 176.0)).shader(&self.palette);
            canvas.sprite(&self.hero, vec2(60.0, 176.0)).shader(&self.flash);
            canvas.sprite(&self.hero, vec2(80.0, 176.0)).shader(&self.outline).tint(Color::YELLOW);
        });
        for pass in self.effects.iter().filter(|effect| effect.1).flat_map(|effect| &effect.0) {
            canvas.effect(pass);
        }
        canvas.text("1 water   2 blur   3 television", vec2(16.0, 16.0)).scale(3.0).shadow(Color::BLACK);
    }
}

fn main() -> Result {
    Game::new("Shaders").size(1280, 720).run(|ctx| {
        let mut load = |name: &str| ctx.load::<Shader>(format!("shaders/{name}.wgsl"));
        let palette = load("palette")?.with("before", [0xe8743b, 0xf7a75c].map(Color::hex))?;
        let palette = palette.with("after", [0x3fae5a, 0x8fdc7a].map(Color::hex))?;
        let blur = vec![load("blur")?, load("blur")?.with("angle", std::f32::consts::FRAC_PI_2)?];
        let effects = [(vec![load("water")?], true), (blur, false), (vec![load("crt")?], true)];
        let (flash, outline) = (load("flash")?, load("outline")?);
        Ok(Gallery { map: ctx.load("level.tmx")?, hero: ctx.load("hero.png")?, palette, flash, outline, effects })
    })
}
