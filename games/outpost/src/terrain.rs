//! A Tiled map as the game draws it.

use backbuffer::prelude::*;

#[derive(Clone)]
pub struct Terrain {
    pub map: Map,
    /// The sky, and the clouds that drift over it.
    weather: Option<(LayerId, LayerId)>,
    ground: LayerId,
}

impl Terrain {
    pub fn load(ctx: &mut Context, file: &str) -> Result<Self> {
        let mut map: Map = ctx.load(file)?;
        // The lifts are drawn where they have moved to.
        map.set_visible(map.layer("lifts")?, false);
        let weather = map.layer("sky").ok().zip(map.layer("clouds").ok());
        Ok(Self { weather, ground: map.layer("ground")?, map })
    }

    /// Draws the map, with `actors` in front of the ground and behind the water.
    pub fn draw(&self, canvas: &mut Canvas, actors: impl FnOnce(&mut Canvas)) {
        if let Some((sky, clouds)) = self.weather {
            canvas.map(&self.map).only(sky);
            canvas.scoped(|canvas| {
                // The layer's parallax slows this wind to a tenth.
                canvas.translate(Vec2::NEG_X * 20.0 * canvas.moment().seconds() as f32);
                canvas.map(&self.map).only(clouds);
            });
            canvas.map(&self.map).above(clouds).up_to(self.ground);
        } else {
            canvas.map(&self.map).up_to(self.ground);
        }
        actors(canvas);
        canvas.map(&self.map).above(self.ground);
    }
}
