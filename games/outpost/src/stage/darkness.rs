//! The part of a stage where the power is out.

use backbuffer::geom::Lerp;
use backbuffer::prelude::*;

const GLOOM: Color = Color::hex(0x1e2140);
const LAMP: Color = Color::hex(0x5a9cc8);
/// The pixels over which the light fades at each end.
const DUSK: f32 = 110.0;

#[derive(Clone)]
pub struct Darkness {
    area: Rect,
    lamps: Vec<Vec2>,
    lamp: Region,
    lights: Lights,
}

impl Darkness {
    pub fn new(area: Rect, map: &Map, sprites: &Sheet, ctx: &Context) -> Result<Self> {
        let (lamps, lamp) = (map.spawns("lamp").unwrap_or_default(), sprites.frame("lamp")?.clone());
        Ok(Self { area, lamps, lamp, lights: Lights::new(ctx) })
    }

    /// Darkens what is drawn so far, but for the ceiling's lamps and what `shine` adds.
    pub fn draw(&self, canvas: &mut Canvas, shine: impl FnOnce(&mut Lamps)) {
        let view = canvas.visible_rect();
        let depth = (view.center().x - self.area.x).min(self.area.right() - view.center().x);
        if depth > 0.0 {
            canvas.lights(&self.lights, Color::WHITE.lerp(GLOOM, (depth / DUSK).min(1.0)), |lamps| {
                for &lamp in self.lamps.iter().filter(|&&lamp| view.grown(100.0).contains(lamp)) {
                    lamps.spot(lamp, Vec2::Y, 1.2, 190.0, LAMP);
                }
                shine(lamps);
            });
        }
        for &lamp in &self.lamps {
            canvas.sprite(&self.lamp, lamp).anchor(vec2(0.5, 0.2));
        }
    }
}
