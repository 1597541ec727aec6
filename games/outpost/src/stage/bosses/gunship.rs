//! Strafes from above, lays a carpet of bombs, and dives so low that a scout must duck or jump.

use backbuffer::prelude::*;

use super::{Build, Field, Gun, Hull};
use crate::style::blink;

const HULL: Build = Build { clip: "gunship", size: vec2(76.0, 26.0), health: 220, points: 4000 };
// Pixels and seconds. Heights are above the floor.
const CRUISING_HEIGHT: f32 = 106.0;
const DIVING_HEIGHT: f32 = 27.0;
const BOMBING_SPEED: f32 = 105.0;
const DIVING_SPEED: f32 = 190.0;
const STRAFE: f32 = 4.5;
const LINING_UP: f32 = 1.4;
const BETWEEN_BOMBS: f32 = 0.42;
const GUN: Vec2 = vec2(0.0, 12.0);

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Strafe,
    /// Flies to one side, from where it starts a pass.
    LineUp,
    Pass,
}

#[derive(Clone)]
pub struct Gunship {
    pub hull: Hull,
    gun: Gun,
    warning: Region,
    /// The middle of the floor, and half its width.
    floor: Vec2,
    half_width: f32,
    act: StateMachine<Act>,
    /// Passes take turns: one bombs, and the next dives.
    dives: bool,
    /// The way that the pass goes.
    way: f32,
    bombs: Timer,
}

impl Gunship {
    pub fn new(arena: Rect, field: &Field, time: Time) -> Result<Self> {
        let floor = vec2(arena.center().x, arena.bottom());
        Ok(Self {
            hull: Hull::new(HULL, floor - Vec2::Y * 260.0, field, time)?,
            gun: Gun::new(field, 3, 105, 40)?,
            warning: field.sprites.frame("warning")?.clone(),
            floor,
            half_width: arena.w / 2.0,
            act: StateMachine::new(Act::Strafe, time),
            dives: false,
            way: 1.0,
            bombs: Timer::every(BETWEEN_BOMBS, time),
        })
    }

    pub fn enter(&mut self, time: Time) {
        self.hull.ease_to(self.floor - Vec2::Y * CRUISING_HEIGHT, 0.6, time);
        self.hull.look.update(time);
        self.act.restart(Act::Strafe, time);
    }

    pub fn fight(&mut self, field: &mut Field, ctx: &mut Context) -> Result {
        let (time, center) = (ctx.time, self.hull.center.get());
        let (seconds, beyond) = (self.act.seconds(time), self.half_width + 44.0);
        match self.act.get() {
            Act::Strafe => {
                let weave = vec2(100.0 * math::sin(1.3 * seconds) * self.way, 8.0 * math::sin(3.0 * seconds));
                self.hull.ease_to(self.floor - Vec2::Y * CRUISING_HEIGHT + weave, 0.45, time);
                self.gun.update(center + GUN, field, ctx);
                if seconds > STRAFE {
                    self.way = (self.floor.x - center.x).signum();
                    self.gun.hold_fire();
                    self.act.set(Act::LineUp, time);
                }
            }
            Act::LineUp => {
                // It sinks only once it is out of the way.
                let height = if self.dives && seconds > LINING_UP / 2.0 { DIVING_HEIGHT } else { CRUISING_HEIGHT };
                self.hull.ease_to(self.floor - vec2(self.way * beyond, height), 0.14 + (0.4 - seconds).max(0.0), time);
                if seconds > LINING_UP {
                    self.act.set(Act::Pass, time);
                    ctx.audio.play(if self.dives { &field.sounds.alarm } else { &field.sounds.thump });
                }
            }
            Act::Pass => {
                self.hull.fly_by(Vec2::X * self.way * if self.dives { DIVING_SPEED } else { BOMBING_SPEED }, time);
                if !self.dives && self.bombs.fired(time) && field.view.contains(center) {
                    field.shots.drop_bomb(center + GUN);
                    field.play_at(&field.sounds.bolt, center, ctx);
                }
                if (center.x - self.floor.x) * self.way > beyond {
                    self.hull.center.teleport(vec2(center.x, self.floor.y - CRUISING_HEIGHT));
                    self.dives = !self.dives;
                    self.act.set(Act::Strafe, time);
                }
            }
        }
        if self.hull.health() < 0.5 {
            field.effects.sparks.stream(self.hull.center, 40.0, ctx);
        }
        self.hull.expose(field, ctx);
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.gun.draw(canvas, self.hull.center.at(canvas.moment()) + GUN);
        self.hull.draw(canvas);
        if self.dives && self.act.is(Act::LineUp) && blink(canvas.moment().time, 5) {
            let place = self.floor - vec2(self.way * (self.half_width - 14.0), DIVING_HEIGHT);
            canvas.sprite(&self.warning, place).centered().scale(2.0);
        }
    }
}
