//! Ambient, point and spot lights in 2D. The torch points at the mouse.

use backbuffer::prelude::*;

const TORCH: Vec2 = vec2(56.0, 184.0);

struct Night {
    map: Map,
    camera: Camera,
    lights: Lights,
    aim: Vec2,
}

impl Scene for Night {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.aim = ctx.input.mouse_in(&self.camera) - TORCH;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let sweep = math::sin(canvas.moment().seconds() as f32);
        canvas.camera(&self.camera);
        canvas.map(&self.map);
        canvas.lights(&self.lights, Color::hex(0x1c2040), |lamps| {
            lamps.point(TORCH, 40.0, Color::hex(0xffb060));
            lamps.spot(TORCH, self.aim, 0.7, 200.0, Color::hex(0xffe8b0));
            lamps.spot(vec2(240.0, 40.0), vec2(sweep, 1.5), 0.4, 240.0, Color::CYAN);
        });
        canvas.screen();
        canvas.text("What is drawn later is not lit", vec2(4.0, 4.0));
    }
}

fn main() -> Result {
    Game::new("Night").pixels(320, 180).run(|ctx| {
        let map: Map = ctx.load("level.tmx")?;
        let mut camera = Camera::new().within(map.bounds());
        camera.teleport(TORCH);
        Ok(Night { map, camera, lights: Lights::new(ctx), aim: Vec2::X })
    })
}
