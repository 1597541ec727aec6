//! Weaves above the scouts, and drops bombs on them.

use backbuffer::prelude::*;

use super::{Field, Hull};

// Pixels and seconds.
const HEIGHT: f32 = 62.0;
const FASTEST: Vec2 = vec2(66.0, 30.0);
const ACCELERATION: f32 = 110.0;
const RELOAD: f32 = 1.8;

#[derive(Clone)]
pub struct Drone {
    speed: f32,
    /// Sets it apart from its neighbours.
    phase: f32,
    reload: Timer,
}

impl Drone {
    pub fn new(hull: &Hull, time: Time) -> Self {
        Self { speed: 0.0, phase: hull.center.get().x, reload: Timer::after(RELOAD / 2.0, time) }
    }

    pub fn update(&mut self, hull: &mut Hull, field: &mut Field, ctx: &mut Context) {
        let (center, time) = (hull.center.get(), ctx.time);
        let offset = field.to_scout(center).unwrap_or(Vec2::Y * HEIGHT);
        self.speed = (self.speed + offset.x.signum() * ACCELERATION * time.dt).clamp(-FASTEST.x, FASTEST.x);
        let bob = 22.0 * math::cos(4.0 * time.seconds() as f32 + self.phase);
        hull.fly_by(vec2(self.speed, (offset.y - HEIGHT).clamp(-FASTEST.y, FASTEST.y) + bob), time);
        hull.faces_left = offset.x < 0.0;
        if offset.x.abs() < 14.0 && offset.y > 30.0 && !self.reload.is_running(time) {
            self.reload = Timer::after(RELOAD, time);
            field.shots.drop_bomb(center);
            field.play_at(&field.sounds.bolt, center, ctx);
        }
    }
}
