//! The part of a machine that is seen, shot at and run into.

use backbuffer::prelude::*;

use super::field::Field;

const FLASH_SECONDS: f32 = 0.07;

/// What machines of one kind have in common.
#[derive(Clone, Copy)]
pub struct Build {
    pub clip: &'static str,
    pub size: Vec2,
    pub health: i32,
    pub points: u32,
}

#[derive(Clone)]
pub struct Hull {
    pub center: Smooth<Vec2>,
    pub look: Animator,
    pub faces_left: bool,
    pub hangs: bool,
    pub angle: f32,
    pub is_harmless: bool,
    build: Build,
    health: i32,
    flash: Timer,
}

impl Hull {
    pub fn new(build: Build, center: Vec2, field: &Field, time: Time) -> Result<Self> {
        let (center, look) = (Smooth::new(center), Animator::playing(&field.sprites, build.clip, time)?);
        let (faces_left, hangs, angle, is_harmless, flash) = Default::default();
        Ok(Self { center, look, faces_left, hangs, angle, is_harmless, build, health: build.health, flash })
    }

    pub fn rect(&self) -> Rect {
        Rect::from_center(self.center.get(), self.build.size)
    }

    pub fn is_whole(&self) -> bool {
        self.health > 0
    }

    /// The share of its health that is left.
    pub fn health(&self) -> f32 {
        self.health.max(0) as f32 / self.build.health as f32
    }

    /// A body to walk with, a little narrower so that it stands well on slopes.
    pub fn legs(&self) -> Body {
        Body::new(self.center.get() + Vec2::Y * self.build.size.y / 2.0, self.build.size * vec2(0.6, 1.0))
    }

    pub fn stand_on(&mut self, legs: &Body, time: Time) {
        self.center.set(legs.placement(time.moment()).position - Vec2::Y * self.build.size.y / 2.0, time);
    }

    pub fn fly_by(&mut self, velocity: Vec2, time: Time) {
        self.center.set(self.center.get() + velocity * time.dt, time);
    }

    /// Closes about two thirds of the way to `goal` in each `seconds`.
    pub fn ease_to(&mut self, goal: Vec2, seconds: f32, time: Time) {
        self.fly_by((goal - self.center.get()) / seconds, time);
    }

    /// Lets it hurt scouts in this tick, while their shots glance off.
    pub fn guard(&mut self, field: &mut Field, ctx: &mut Context) {
        self.threaten(field, ctx.time);
        field.deflect(self.rect(), ctx);
    }

    /// Lets it hurt scouts in this tick, and be hurt by their shots.
    pub fn expose(&mut self, field: &mut Field, ctx: &mut Context) {
        let center = self.center.get();
        self.threaten(field, ctx.time);
        field.targets.extend(field.view.contains(center).then_some(center));
        for (place, damage) in field.shots.strike(self.rect(), ctx.time) {
            self.health -= damage;
            self.flash = Timer::after(FLASH_SECONDS, ctx.time);
            field.effects.sparks.burst(place, 5, ctx);
            field.play_at(&field.sounds.hit, place, ctx);
        }
        if !self.is_whole() {
            field.points += self.build.points;
            field.effects.label(self.build.points, center, ctx.time);
            self.destroy(field, ctx);
        }
    }

    /// Blows it up, for no points.
    pub fn destroy(&mut self, field: &mut Field, ctx: &mut Context) {
        self.health = 0;
        field.blast(self.center.get(), ctx);
    }

    fn threaten(&mut self, field: &mut Field, time: Time) {
        self.look.update(time);
        if !self.is_harmless {
            let velocity = (self.center.get() - self.center.at(Moment { time, blend: 0.0 })) / time.dt;
            // A graze is forgiven.
            field.hazards.push((self.rect().grown(-2.0), velocity));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let flashes = self.flash.is_running(canvas.moment().time);
        for blend in [Blend::Alpha, Blend::Add, Blend::Add].into_iter().take(if flashes { 3 } else { 1 }) {
            let sprite = canvas.sprite(&self.look, self.center).centered().rotation(self.angle);
            sprite.flip_x(self.faces_left).flip_y(self.hangs).blend(blend);
        }
    }
}
