//! Sweeps a beam from the ceiling, and opens fire on whoever it finds.

use std::f32::consts::FRAC_PI_2;

use backbuffer::prelude::*;

use super::{Field, Hull};
use crate::style::RED;

// Radians, pixels and seconds.
const SWEEP: f32 = 0.75;
const HALF_WIDTH: f32 = 0.15;
const REACH: f32 = 170.0;
const TURN: f32 = 1.1;
const ALARM: f32 = 1.5;
/// What is left of the alarm at each shot.
const SHOTS: [f32; 2] = [0.95, 0.65];
const BEAM: Color = Color::hex(0xfff0b0);

#[derive(Clone)]
pub struct Searchlight {
    alarm: Timer,
    /// Where each edge of the beam ends, from the lamp.
    edges: [Vec2; 2],
}

impl Searchlight {
    pub fn new(hull: &mut Hull, time: Time) -> Self {
        (hull.angle, hull.faces_left) = (swept(hull, time), false);
        Self { alarm: Timer::default(), edges: [Vec2::ZERO; 2] }
    }

    pub fn update(&mut self, hull: &mut Hull, field: &mut Field, ctx: &mut Context) {
        let (lamp, time) = (hull.center.get(), ctx.time);
        let is_seen = |offset: &Vec2| offset.y > 0.0 && offset.length() < REACH && field.view.contains(lamp);
        let scout = field.to_scout(lamp).filter(is_seen).map(Vec2::to_angle);
        let wanted = scout.filter(|_| self.alarm.is_running(time)).unwrap_or(swept(hull, time));
        hull.angle += (wanted - hull.angle).clamp(-TURN * time.dt, TURN * time.dt);
        if !self.alarm.is_running(time) && scout.is_some_and(|angle| (angle - hull.angle).abs() < HALF_WIDTH) {
            self.alarm = Timer::after(ALARM, time);
            field.play_at(&field.sounds.alarm, lamp, ctx);
        }
        if SHOTS.iter().any(|&left| time.ticks_in(left) == time.ticks_in(self.alarm.seconds_left(time))) {
            field.shots.bolt(lamp, hull.angle);
            field.play_at(&field.sounds.bolt, lamp, ctx);
        }
        self.edges = [-HALF_WIDTH, HALF_WIDTH].map(|side| {
            let ray = Ray::new(lamp, Vec2::from_angle(hull.angle + side), REACH);
            ray.at(field.solids.cast_ray(ray).map_or(REACH, |hit| hit.1.distance)) - lamp
        });
    }

    fn color(&self, time: Time) -> Color {
        if self.alarm.is_running(time) { RED } else { BEAM }
    }

    /// The beam itself, as it shows in dusty air.
    pub fn draw_beam(&self, hull: &Hull, canvas: &mut Canvas) {
        let (lamp, color) = (hull.center.get(), self.color(canvas.moment().time));
        canvas.polygon(&[lamp, lamp + self.edges[0], lamp + self.edges[1]], color.with_alpha(0.2)).blend(Blend::Add);
    }

    pub fn shine(&self, hull: &Hull, lamps: &mut Lamps) {
        let color = self.color(lamps.canvas().moment().time);
        lamps.spot(hull.center, Vec2::from_angle(hull.angle), 3.2 * HALF_WIDTH, 2.0 * REACH, color);
    }
}

/// Where it points when it has seen nobody. Each has a phase of its own.
fn swept(hull: &Hull, time: Time) -> f32 {
    FRAC_PI_2 + SWEEP * math::sin(1.2 * time.seconds() as f32 + hull.center.get().x)
}
