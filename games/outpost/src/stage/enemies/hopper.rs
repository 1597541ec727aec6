//! Squats, and then leaps at the nearest scout.

use backbuffer::prelude::*;

use super::{Field, GRAVITY, Hull};

// Pixels and seconds.
const REST: f32 = 0.7;
const SQUAT: f32 = 0.4;
const LEAP: f32 = 255.0;
const FASTEST: f32 = 80.0;
/// It ignores scouts on other floors.
const SIGHT: f32 = 56.0;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Rest,
    Squat,
    Leap,
}

impl Animated for Act {
    fn clip(&self) -> &str {
        ["hopper", "hopper-squat", "hopper-leap"][*self as usize]
    }
}

#[derive(Clone)]
pub struct Hopper {
    legs: Body,
    act: StateMachine<Act>,
}

impl Hopper {
    pub fn new(hull: &Hull, time: Time) -> Self {
        Self { legs: hull.legs(), act: StateMachine::new(Act::Rest, time) }
    }

    pub fn update(&mut self, hull: &mut Hull, field: &mut Field, ctx: &mut Context) -> Result {
        let (legs, time) = (&mut self.legs, ctx.time);
        let offset = field.to_scout(hull.center.get()).filter(|offset| offset.y.abs() < SIGHT);
        match (self.act.get(), offset) {
            (Act::Rest, Some(_)) if self.act.lasted(REST, time) => drop(self.act.set(Act::Squat, time)),
            (Act::Squat, _) if self.act.lasted(SQUAT, time) => {
                legs.velocity.x = offset.map_or(0.0, |it| (it.x * GRAVITY / (2.0 * LEAP)).clamp(-FASTEST, FASTEST));
                legs.jump(LEAP);
                hull.faces_left = legs.velocity.x < 0.0;
                self.act.set(Act::Leap, time);
            }
            (Act::Leap, _) if legs.contacts().ground => {
                legs.velocity.x = 0.0;
                field.effects.dust.burst(legs.feet(), 8, ctx);
                field.play_at(&field.sounds.land, legs.feet(), ctx);
                self.act.set(Act::Rest, time);
            }
            _ => {}
        }
        legs.velocity.y += GRAVITY * time.dt;
        legs.slide(&field.solids, time);
        hull.stand_on(legs, time);
        self.act.animate(&mut hull.look, time)
    }
}
