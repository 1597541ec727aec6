//! A machine's barrel, which turns to the nearest scout and glows before it fires.

use std::f32::consts::PI;

use backbuffer::prelude::*;

use super::field::Field;
use crate::style::{PINK, blink};

const LENGTH: f32 = 14.0;
/// Radians a second.
const TURN: f32 = 3.0;
// Ticks.
const GLOW: u32 = 32;
const BETWEEN_SHOTS: u32 = 13;

#[derive(Clone)]
pub struct Gun {
    barrel: Region,
    glow: Region,
    direction: Vec2,
    burst: u32,
    /// The ticks from one burst to the next, and how many of them have passed with a scout in view.
    period: u32,
    ticks: u32,
}

impl Gun {
    /// A gun that fires `burst` bolts in each `period` ticks, for the first time after `delay`.
    pub fn new(field: &Field, burst: u32, period: u32, delay: u32) -> Result<Self> {
        let (barrel, glow) = (field.sprites.frame("barrel")?.clone(), field.sprites.frame("glow")?.clone());
        Ok(Self { barrel, glow, direction: Vec2::from_angle(PI), burst, period, ticks: period - delay })
    }

    pub fn points_left(&self) -> bool {
        self.direction.x < 0.0
    }

    /// Puts out its glow, so that the next burst comes after a whole warning.
    pub fn hold_fire(&mut self) {
        self.ticks = self.period - GLOW - 1;
    }

    pub fn update(&mut self, pivot: Vec2, field: &mut Field, ctx: &mut Context) {
        let Some(offset) = field.to_scout(pivot).filter(|it| *it != Vec2::ZERO && field.view.contains(pivot)) else {
            return;
        };
        self.direction = self.direction.rotate_towards(offset, TURN * ctx.time.dt).normalize();
        self.ticks = (self.ticks + 1) % self.period;
        if self.ticks.is_multiple_of(BETWEEN_SHOTS) && self.ticks / BETWEEN_SHOTS < self.burst {
            field.shots.bolt(pivot + self.direction * LENGTH, self.direction.to_angle());
            field.play_at(&field.sounds.bolt, pivot, ctx);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, pivot: Vec2) {
        let barrel = canvas.sprite(&self.barrel, pivot).anchor(vec2(0.0, 0.5));
        barrel.flip_y(self.points_left()).rotation(self.direction.to_angle());
        if self.ticks + GLOW >= self.period && blink(canvas.moment().time, 3) {
            canvas.sprite(&self.glow, pivot + self.direction * LENGTH).centered().tint(PINK);
        }
    }
}
