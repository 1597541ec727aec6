//! The machines in the duct: drones, and the lock with its four guards.

use std::f32::consts::{FRAC_PI_2, TAU};

use backbuffer::prelude::*;

use super::HORIZON;
use super::flight::Flight;
use super::models::Models;
use crate::style::{GOLD, RED, STEEL, WHITE};

/// How far ahead of the sleds foes hover.
pub const RANGE: f32 = 13.0;
const GUARDS: usize = 4;
// Seconds.
const ARRIVAL: f32 = 1.5;
const DRONE_STAYS: f32 = 4.6;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Circles this point for a while, and then falls back.
    Drone(Vec2),
    /// Circles the lock, from this angle.
    Guard(f32),
    /// Nothing harms it while it has a guard.
    Lock,
}

struct Build {
    radius: f32,
    health: i32,
    points: u32,
    /// Seconds between bolts.
    reload: f32,
}

impl Role {
    fn build(self) -> Build {
        match self {
            Self::Drone(_) => Build { radius: 0.72, health: 6, points: 300, reload: 1.9 },
            Self::Guard(_) => Build { radius: 0.62, health: 22, points: 500, reload: 3.6 },
            Self::Lock => Build { radius: 1.25, health: 110, points: 3000, reload: 0.6 },
        }
    }
}

#[derive(Clone)]
pub struct Foe {
    role: Role,
    place: Smooth<Vec3>,
    seconds: f32,
    health: i32,
    reload: Timer,
    flash: Timer,
    is_shut: bool,
}

impl Foe {
    fn new(role: Role, first_shot: f32, time: Time) -> Self {
        let (place, health) = (Smooth::new(Vec3::Z * -(HORIZON + 20.0)), role.build().health);
        let (reload, flash) = (Timer::after(first_shot, time), Timer::default());
        Self { role, place, seconds: 0.0, health, reload, flash, is_shut: role == Role::Lock }
    }

    pub fn drone(home: Vec2, time: Time) -> Self {
        Self::new(Role::Drone(home), ARRIVAL, time)
    }

    /// The lock and its guards, who take turns to fire.
    pub fn lock(time: Time) -> impl Iterator<Item = Self> {
        let guard =
            move |index| Self::new(Role::Guard(TAU * index as f32 / GUARDS as f32), 2.5 + 0.9 * index as f32, time);
        (0..GUARDS).map(guard).chain([Self::new(Role::Lock, 0.0, time)])
    }

    /// The share that is left of the health of the lock and its guards.
    pub fn lock_health(foes: &[Self]) -> f32 {
        let whole = Role::Lock.build().health + GUARDS as i32 * Role::Guard(0.0).build().health;
        foes.iter().filter(|foe| !matches!(foe.role, Role::Drone(_))).map(|foe| foe.health).sum::<i32>() as f32
            / whole as f32
    }

    pub fn is_guard(&self) -> bool {
        matches!(self.role, Role::Guard(_))
    }

    /// Tells whether it is still there. The lock and its guards neither fire nor take harm until `is_armed`.
    pub fn update(&mut self, guards: usize, is_armed: bool, flight: &mut Flight, ctx: &mut Context) -> bool {
        let (build, time) = (self.role.build(), ctx.time);
        self.seconds += time.dt;
        let place = self.path(guards);
        self.place.set(place, time);
        self.is_shut = match self.role {
            Role::Drone(_) => false,
            Role::Guard(_) => !is_armed,
            Role::Lock => guards > 0,
        };
        let damage = flight.strike(place, build.radius * 1.4);
        if damage > 0 {
            ctx.audio.play(if self.is_shut { &flight.sounds.clink } else { &flight.sounds.hit });
        }
        if self.is_shut {
            return true;
        }
        flight.targets.push(place);
        if !self.reload.is_running(time) && place.z > -1.8 * RANGE {
            self.reload = Timer::after(build.reload, time);
            flight.bolt(place, ctx);
        }
        if damage > 0 {
            (self.health, self.flash) = (self.health - damage, Timer::after(0.07, time));
        }
        if self.health <= 0 {
            flight.points += build.points;
            flight.blast(place, ctx);
        }
        self.health > 0 && (self.seconds < ARRIVAL || place.z > -HORIZON)
    }

    fn path(&self, guards: usize) -> Vec3 {
        let seconds = self.seconds;
        let mut away = 1.0 - Ease::Out(Curve::Cubic).at((seconds / ARRIVAL).min(1.0));
        let across = match self.role {
            Role::Drone(home) => {
                away += (seconds - DRONE_STAYS).max(0.0);
                home + 0.8 * Vec2::from_angle(2.0 * seconds + home.x)
            }
            Role::Guard(angle) => vec2(3.1, 2.0) * Vec2::from_angle(angle + 0.75 * seconds),
            Role::Lock if guards > 0 => Vec2::ZERO,
            Role::Lock => {
                let roaming = vec2(2.6 * math::sin(1.1 * seconds), 1.2 * math::sin(1.7 * seconds));
                self.place.get().truncate().lerp(roaming, 0.06)
            }
        };
        across.extend(-RANGE - away * (HORIZON - RANGE))
    }

    pub fn draw(&self, space: &mut Space, models: &Models) {
        let (moment, radius) = (space.moment(), self.role.build().radius);
        let emissive = if self.flash.is_running(moment.time) { WHITE } else { Color::hex(0x701828) };
        let (paint, spin) = (Material { emissive, ..models.paint.clone() }, 2.5 * moment.seconds() as f32);
        space.within(Transform::at(self.place.at(moment)).scaled(radius), |space| {
            space.mesh(&models.ball, Vec3::ZERO).material(&paint).tint(RED);
            let hoop = Transform::IDENTITY.turned(Vec3::X, FRAC_PI_2 - 0.5).turned(Vec3::Z, spin);
            space.mesh(&models.ring, hoop).material(&paint).tint(STEEL);
            let eye = space.mesh(&models.ball, Transform::at(Vec3::Z * 0.7).scaled(0.5));
            if self.is_shut {
                eye.material(&paint).tint(STEEL)
            } else {
                eye.material(&models.glow).tint(GOLD)
            };
        });
    }
}
