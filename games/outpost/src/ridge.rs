//! The level's map, and the light of its beacon.

use backbuffer::prelude::*;

use crate::style::{GOLD, WHITE};

#[derive(Clone)]
pub struct Ridge {
    pub map: Map,
    pub beacon_lit: bool,
    beacon: Vec2,
    sky: LayerId,
    clouds: LayerId,
    scenery: LayerId,
}

impl Ridge {
    pub fn load(ctx: &mut Context) -> Result<Self> {
        let map: Map = ctx.load("ridge.tmx")?;
        let (sky, clouds, scenery) = (map.layer("sky")?, map.layer("clouds")?, map.layer("scenery")?);
        Ok(Self { beacon: map.spawn("beacon")?, map, beacon_lit: false, sky, clouds, scenery })
    }

    /// Draws the map, with `actors` in front of the scenery and behind the water and the grass.
    pub fn draw(&self, canvas: &mut Canvas, actors: impl FnOnce(&mut Canvas)) {
        let seconds = canvas.moment().seconds() as f32;
        canvas.map(&self.map).only(self.sky);
        canvas.scoped(|canvas| {
            // The layer's parallax slows this wind to a tenth.
            canvas.translate(Vec2::NEG_X * 20.0 * seconds);
            canvas.map(&self.map).only(self.clouds);
        });
        canvas.map(&self.map).above(self.clouds).up_to(self.scenery);
        if self.beacon_lit {
            self.draw_beacon(canvas, seconds);
        }
        actors(canvas);
        canvas.map(&self.map).above(self.scenery);
    }

    fn draw_beacon(&self, canvas: &mut Canvas, seconds: f32) {
        for wave in [0.0, 0.5] {
            let age = (seconds * 0.5 + wave).fract();
            canvas.circle(self.beacon, 6.0 + 26.0 * age, GOLD.with_alpha(1.0 - age)).outline(1.0);
        }
        for radius in [9.0, 5.0] {
            canvas.circle(self.beacon, radius, GOLD.with_alpha(0.3)).blend(Blend::Add);
        }
        canvas.rect(Rect::from_center(self.beacon, vec2(4.0, 4.0)), WHITE);
    }
}
