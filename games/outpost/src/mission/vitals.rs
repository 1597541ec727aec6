//! One player's hearts, lives and weapon.

use backbuffer::prelude::*;

use super::Weapon;
use crate::sounds::Sounds;
use crate::style::blink;

const LIVES: u32 = 3;
// Seconds.
const SHIELD_AFTER_HURT: f32 = 1.5;
const SHIELD_AFTER_RETURN: f32 = 2.5;
const ABSENCE: f32 = 1.3;

/// One player's hearts, lives and weapon.
#[derive(Clone, Copy, Debug)]
pub struct Vitals {
    /// What is left of this life.
    pub hearts: u32,
    /// The hearts of a whole life.
    pub most_hearts: u32,
    /// How many are left, with this one.
    pub lives: u32,
    /// It is lost with a life.
    pub weapon: Weapon,
    shield: Timer,
    absence: Timer,
    reload: Timer,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Harm {
    Hurt,
    Down,
}

impl Vitals {
    pub(super) fn new(hearts: u32) -> Self {
        let (shield, absence, reload) = Default::default();
        Self { hearts, most_hearts: hearts, lives: LIVES, weapon: Weapon::Blaster, shield, absence, reload }
    }

    /// After a stage is won: with all hearts, and one more life.
    pub(super) fn rested(&self) -> Self {
        Self { lives: self.lives + 1, weapon: self.weapon, ..Self::new(self.most_hearts) }
    }

    /// Whether the player is in play, rather than between lives or out of them.
    pub fn is_up(&self) -> bool {
        self.hearts > 0
    }

    /// Whether to draw the player, who flickers while nothing can hurt them.
    pub(crate) fn shows(&self, time: Time) -> bool {
        self.is_up() && (!self.shield.is_running(time) || blink(time, 3))
    }

    /// Takes a heart from `player`, unless they have just lost one.
    pub(crate) fn hurt(&mut self, player: usize, sounds: &Sounds, ctx: &mut Context) -> Option<Harm> {
        if !self.is_up() || self.shield.is_running(ctx.time) {
            return None;
        }
        (self.hearts, self.shield) = (self.hearts - 1, Timer::after(SHIELD_AFTER_HURT, ctx.time));
        ctx.input.player(player).rumble(0.8, 0.25);
        if self.is_up() {
            ctx.audio.play(&sounds.hurt);
            return Some(Harm::Hurt);
        }
        (self.lives, self.weapon, self.absence) = (self.lives - 1, Weapon::Blaster, Timer::after(ABSENCE, ctx.time));
        ctx.audio.play(&sounds.down);
        Some(Harm::Down)
    }

    /// Starts the next life when it is due, and tells whether that was now.
    pub(crate) fn revive(&mut self, time: Time) -> bool {
        let is_due = !self.is_up() && self.lives > 0 && !self.absence.is_running(time);
        if is_due {
            (self.hearts, self.shield) = (self.most_hearts, Timer::after(SHIELD_AFTER_RETURN, time));
        }
        is_due
    }

    pub(super) fn is_out(&self, time: Time) -> bool {
        self.lives == 0 && !self.absence.is_running(time)
    }

    /// Sounds the weapon if it is ready, and tells whether it was.
    pub(crate) fn fire(&mut self, sounds: &Sounds, ctx: &mut Context) -> bool {
        let is_ready = !self.reload.is_running(ctx.time);
        if is_ready {
            self.reload = Timer::after(self.weapon.traits().reload, ctx.time);
            ctx.audio.play(self.weapon.sound(sounds)).pitch(ctx.cosmetic_random.float(0.95..1.05));
        }
        is_ready
    }
}
