//! Scrolls any Tiled map. The arrows move, and the wheel zooms.

use backbuffer::prelude::*;

/// Screen pixels a second.
const SPEED: f32 = 480.0;

struct Viewer {
    map: Map,
    camera: Camera,
}

impl Scene for Viewer {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let zoom = self.camera.zoom() * math::pow(2.0, -ctx.input.wheel().y);
        self.camera.set_zoom(zoom.clamp(0.25, 8.0));
        // Counted from what is on screen, so that pushing against an edge stores up no distance.
        let center = self.camera.visible_rect(ctx).center();
        self.camera.teleport(center);
        self.camera.move_to(center + ctx.input.stick() * SPEED * ctx.time.dt / self.camera.zoom(), ctx.time);
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        canvas.map(&self.map);
    }
}

fn main() -> Result {
    Game::new("Map").pixels(640, 360).arg("[MAP]", "A Tiled map, in TMX or JSON").run(|ctx| {
        let path = if ctx.args.has("MAP") { ctx.args.path("MAP")? } else { "level.tmx".into() };
        let map: Map = ctx.load(path)?;
        Ok(Viewer { camera: Camera::new().within(map.bounds()), map })
    })
}
