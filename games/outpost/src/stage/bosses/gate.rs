//! A wall with two cannons. Its core shuts to charge, and then sends a wave along the floor.

use backbuffer::prelude::*;

use super::{Build, Field, Gun, Hull};

const CORE: Build = Build { clip: "core", size: vec2(24.0, 30.0), health: 170, points: 3000 };
const CANNON: Build = Build { clip: "cannon", size: vec2(18.0, 18.0), health: 30, points: 500 };
const WALL: Vec2 = vec2(64.0, 144.0);
// Seconds.
const CYCLE: f32 = 3.2;
const CHARGE: f32 = 0.8;

#[derive(Clone)]
pub struct Gate {
    pub core: Hull,
    pub wall: Rect,
    pub ruin: Region,
    picture: Region,
    cannons: Vec<(Hull, Gun)>,
    cycle: Timer,
}

impl Gate {
    pub fn new(arena: Rect, field: &mut Field, time: Time) -> Result<Self> {
        let (picture, ruin) = (field.sprites.frame("gate")?.clone(), field.sprites.frame("gate-ruin")?.clone());
        let wall = Rect::new(arena.max() - WALL, WALL);
        field.solids.add_rect(wall.moved(Vec2::X * 12.0));
        let cannon = |(y, delay)| {
            Ok((Hull::new(CANNON, wall.min() + vec2(5.0, y), field, time)?, Gun::new(field, 2, 200, delay)?))
        };
        let cannons = [(40.0, 50), (82.0, 150)].into_iter().map(cannon).collect::<Result<_>>()?;
        let mut core = Hull::new(CORE, wall.min() + vec2(15.0, 125.0), field, time)?;
        core.look.play("shutter", time)?;
        Ok(Self { core, wall, ruin, picture, cannons, cycle: Timer::default() })
    }

    pub fn enter(&mut self, time: Time) {
        self.cycle = Timer::every(CYCLE, time);
    }

    pub fn fight(&mut self, field: &mut Field, ctx: &mut Context) -> Result {
        for (hull, gun) in &mut self.cannons {
            gun.update(hull.center.get(), field, ctx);
            hull.expose(field, ctx);
        }
        self.cannons.retain(|cannon| cannon.0.is_whole());
        if self.cycle.fired(ctx.time) {
            self.attack(field, ctx);
        }
        if self.cycle.seconds_left(ctx.time) < CHARGE {
            self.core.guard(field, ctx);
            field.effects.sparks.stream(self.core.center, 90.0, ctx);
            return self.core.look.play("shutter", ctx.time);
        }
        self.core.expose(field, ctx);
        self.core.look.play("core", ctx.time)
    }

    /// Once it is half beaten, bombs come over the top too.
    fn attack(&self, field: &mut Field, ctx: &mut Context) {
        field.shots.wave(vec2(self.wall.x, self.wall.bottom()), -1.0);
        field.shake(3.0, 0.3, ctx);
        ctx.audio.play(&field.sounds.thump);
        let muzzle = self.wall.min() + vec2(4.0, 24.0);
        if let Some(offset) = field.to_scout(muzzle).filter(|_| self.core.health() < 0.6) {
            [(-44.0, 1.7), (0.0, 1.5)]
                .into_iter()
                .for_each(|(x, seconds)| field.shots.lob(muzzle, offset + Vec2::X * x, seconds));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.picture, self.wall.min());
        self.core.draw(canvas);
        for (hull, gun) in &self.cannons {
            gun.draw(canvas, hull.center.get());
            hull.draw(canvas);
        }
    }
}
