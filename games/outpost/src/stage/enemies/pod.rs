//! A harmless carrier, which drops its gift when it is shot.

use backbuffer::prelude::*;

use super::{Gift, Hull};

/// How far it strays from where the map puts it. Its gift then always lands on the ground that was meant.
const ROAMING: Vec2 = vec2(18.0, 12.0);

#[derive(Clone)]
pub struct Pod {
    pub gift: Gift,
    home: Vec2,
    seconds: f32,
}

impl Pod {
    pub fn new(hull: &mut Hull, gift: Gift) -> Self {
        hull.is_harmless = true;
        Self { gift, home: hull.center.get(), seconds: 0.0 }
    }

    pub fn update(&mut self, hull: &mut Hull, time: Time) {
        self.seconds += time.dt;
        hull.center.set(self.home + ROAMING * vec2(math::sin(1.3 * self.seconds), math::sin(2.6 * self.seconds)), time);
    }
}
