//! Lobs a bomb at the place where a scout stands.

use backbuffer::prelude::*;

use super::{Field, Hull};

// Seconds.
const RELOAD: f32 = 2.3;
const SQUAT: f32 = 0.4;
const FLIGHT: f32 = 1.5;

#[derive(Clone)]
pub struct Mortar {
    reload: Timer,
}

impl Mortar {
    pub fn new(time: Time) -> Self {
        Self { reload: Timer::after(RELOAD / 3.0, time) }
    }

    pub fn update(&mut self, hull: &mut Hull, field: &mut Field, ctx: &mut Context) -> Result {
        let muzzle = hull.center.get() - Vec2::Y * 10.0;
        if !self.reload.is_running(ctx.time) {
            self.reload = Timer::after(RELOAD, ctx.time);
            if let Some(offset) = field.to_scout(muzzle).filter(|_| field.view.contains(muzzle)) {
                field.shots.lob(muzzle, offset, FLIGHT);
                field.effects.dust.burst(muzzle, 10, ctx);
                field.play_at(&field.sounds.thump, muzzle, ctx);
            }
        }
        hull.look.play(if self.reload.seconds_left(ctx.time) < SQUAT { "mortar-squat" } else { "mortar" }, ctx.time)
    }
}
