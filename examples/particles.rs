//! A fire, snow, and sparks wherever you click.

use backbuffer::prelude::*;

#[derive(Clone)]
struct Camp {
    fire: Emitter,
    snow: Emitter,
    sparks: Emitter,
}

impl Scene for Camp {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.fire.stream(vec2(160.0, 160.0), 300.0, ctx);
        self.snow.stream(vec2(140.0, -4.0), 40.0, ctx);
        if ctx.input.pressed(MouseButton::Left) {
            self.sparks.burst(ctx.input.mouse(), 200, ctx);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        for emitter in [&self.snow, &self.fire, &self.sparks] {
            canvas.particles(emitter);
        }
    }

    fn background(&self) -> Color {
        Color::hex(0x101828)
    }
}

fn main() -> Result {
    let flame = [Color::hex(0x806020), Color::hex(0xa02808), Color::TRANSPARENT];
    let fire = Emitter::squares(6).colors(&flame).blend(Blend::Add).life(0.6..1.4).area(vec2(24.0, 4.0));
    let fire = fire.direction(Vec2::NEG_Y, 0.6).scale(1.0, 0.3).spin(-3.0..3.0);
    let snow = Emitter::squares(1).area(vec2(400.0, 0.0)).direction(vec2(0.2, 1.0), 0.4).life(7.0..7.0);
    let sparks = Emitter::squares(2).colors(&[Color::WHITE, Color::CYAN, Color::BLUE.with_alpha(0.0)]);
    let sparks = sparks.speed(20.0..240.0).drag(3.0).gravity(vec2(0.0, 150.0)).life(0.5..1.5);
    let camp = Camp { fire, snow, sparks };
    Game::new("Particles").pixels(320, 180).run(|_| Ok(camp.clone()))
}
