//! A scout on her sled.

use backbuffer::prelude::*;

use super::flight::Flight;
use super::foe::RANGE;
use super::models::Models;
use crate::Vitals;
use crate::controls::{FIRE, JUMP};
use crate::style::{ICE, INK, STEEL, SUITS, WHITE};

// Units and seconds.
const ROOM: Vec2 = vec2(3.5, 2.1);
const SIZE: Vec2 = vec2(1.0, 0.5);
const SPEED: f32 = 7.5;
const AGILITY: f32 = 11.0;

#[derive(Clone)]
pub struct Sled {
    pub place: Smooth<Vec3>,
    velocity: Vec2,
    player: usize,
}

impl Sled {
    pub fn new(player: usize, players: usize) -> Self {
        let x = 1.5 * (2 * player + 1) as f32 - 1.5 * players as f32;
        Self { place: Smooth::new(vec3(x, -0.8, 0.0)), velocity: Vec2::ZERO, player }
    }

    pub fn rect(&self) -> Rect {
        Rect::from_center(self.place.get().truncate(), SIZE)
    }

    pub fn update(&mut self, vitals: &mut Vitals, flight: &mut Flight, ctx: &mut Context) {
        vitals.revive(ctx.time);
        if !vitals.is_up() {
            return;
        }
        let (player, dt) = (ctx.input.player(self.player), ctx.time.dt);
        let fires = [FIRE, JUMP].into_iter().any(|action| player.held(action) || player.pressed(action));
        self.velocity += (player.stick() * vec2(SPEED, -SPEED) - self.velocity) * AGILITY * dt;
        let place = (self.place.get().truncate() + self.velocity * dt).clamp(-ROOM, ROOM).extend(0.0);
        self.place.set(place, ctx.time);
        if fires && vitals.fire(&flight.sounds, ctx) {
            flight.fire(vitals.weapon, place - Vec3::Z * 1.5);
        }
    }

    /// Her headlamp, which shows on a barrier where she is heading.
    pub fn shine(&self, space: &mut Space) {
        let place = self.place.at(space.moment());
        space.light(Light::spot(place - Vec3::Z, -Vec3::Z, WHITE * 0.55).cone(0.04, 0.3).range(45.0));
    }

    pub fn draw(&self, space: &mut Space, models: &Models) {
        let (moment, lean, suit) = (space.moment(), self.velocity / SPEED, SUITS[self.player]);
        let flicker = 0.12 + 0.03 * math::sin(40.0 * moment.seconds() as f32);
        let place = Transform::at(self.place.at(moment))
            .scaled(0.85)
            .turned(Vec3::Z, -0.6 * lean.x)
            .turned(Vec3::X, 0.25 * lean.y);
        space.within(place, |space| {
            let mut part = |mesh, place, size, color: Color| {
                // Its own glow keeps a player's colour under lamps of any other.
                let paint = Material { emissive: color * 0.62, ..models.paint.clone() };
                space.mesh(mesh, Transform::at(place).stretched(size)).material(&paint).tint(color);
            };
            part(&models.hull, Vec3::ZERO, Vec3::ONE, suit);
            part(&models.ball, vec3(0.0, 0.28, 0.0), vec3(0.24, 0.26, 0.2), suit);
            part(&models.cube, vec3(0.0, 0.3, 0.22), vec3(0.24, 0.24, 0.14), STEEL);
            part(&models.ball, vec3(0.0, 0.64, -0.05), Vec3::splat(0.23), WHITE);
            for x in [-0.55, 0.55] {
                part(&models.cube, vec3(x, 0.02, 0.2), vec3(0.34, 0.34, 0.9), suit);
            }
            for x in [-0.55, 0.55] {
                space
                    .mesh(&models.ball, Transform::at(vec3(x, 0.02, 0.7)).scaled(flicker))
                    .material(&models.glow)
                    .tint(ICE);
            }
        });
    }

    /// Marks where her shots reach the distance at which foes hover.
    pub fn draw_sights(&self, canvas: &mut Canvas, camera: Camera3d) {
        let Some(center) = camera.to_screen(self.place.at(canvas.moment()) - Vec3::Z * RANGE, canvas.size()) else {
            return;
        };
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let tick = Rect::from_center(center.round() + way * 7.0 + 0.5, way.abs() * 2.0 + 1.0);
            canvas.rect(tick.grown(1.0), INK);
            canvas.rect(tick, SUITS[self.player]);
        }
    }
}
