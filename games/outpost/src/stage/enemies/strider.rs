//! Runs straight ahead, and turns at walls and drops.

use backbuffer::prelude::*;

use super::{Field, GRAVITY, Hull};

const SPEED: f32 = 58.0;

#[derive(Clone)]
pub struct Strider {
    legs: Body,
}

impl Strider {
    pub fn new(hull: &Hull) -> Self {
        Self { legs: hull.legs() }
    }

    pub fn update(&mut self, hull: &mut Hull, field: &Field, time: Time) {
        let (legs, way) = (&mut self.legs, if hull.faces_left { -1.0 } else { 1.0 });
        legs.velocity = vec2(way * SPEED, legs.velocity.y + GRAVITY * time.dt);
        legs.slide(&field.solids, time);
        let ahead = Ray::new(legs.feet() + vec2(way * 8.0, -12.0), Vec2::Y, 36.0);
        let is_at_drop = legs.contacts().ground && field.solids.cast_ray(ahead).is_none();
        hull.faces_left ^= is_at_drop || legs.velocity.x == 0.0;
        hull.stand_on(legs, time);
    }
}
