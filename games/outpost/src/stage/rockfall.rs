//! Boulders that drop down one column while the view is beside it.

use backbuffer::prelude::*;

use super::field::Field;
use super::hull::{Build, Hull};
use crate::style::blink;

const BOULDER: Build = Build { clip: "boulder", size: Vec2::splat(15.0), health: 6, points: 50 };
// Pixels and seconds.
const PERIOD: f32 = 3.4;
const WARNING: f32 = 0.9;
const SPEED: f32 = 105.0;

#[derive(Clone)]
pub struct Rockfall {
    area: Rect,
    drops: Timer,
    boulder: Option<Hull>,
    warning: Region,
    is_near: bool,
}

impl Rockfall {
    pub fn new(area: Rect, field: &Field, time: Time) -> Result<Self> {
        let warning = field.sprites.frame("warning")?.clone();
        Ok(Self { area, drops: Timer::every(PERIOD, time), boulder: None, warning, is_near: false })
    }

    pub fn update(&mut self, field: &mut Field, ctx: &mut Context) -> Result {
        // Settled before the warning starts, so that no boulder comes without one.
        if self.drops.seconds_left(ctx.time) > WARNING && !self.drops.fired(ctx.time) {
            self.is_near = (self.area.y..self.area.bottom()).contains(&field.view.center().y);
        }
        if self.is_near && self.drops.fired(ctx.time) {
            self.boulder = Some(Hull::new(BOULDER, vec2(self.area.center().x, field.view.y - 10.0), field, ctx.time)?);
            ctx.audio.play(&field.sounds.thump);
        }
        if let Some(boulder) = &mut self.boulder {
            boulder.fly_by(Vec2::Y * SPEED, ctx.time);
            boulder.angle += 5.0 * ctx.time.dt;
            boulder.expose(field, ctx);
        }
        self.boulder.take_if(|boulder| !boulder.is_whole() || boulder.rect().y > field.view.bottom());
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let time = canvas.moment().time;
        self.boulder.iter().for_each(|boulder| boulder.draw(canvas));
        if self.is_near && self.drops.seconds_left(time) <= WARNING && blink(time, 5) {
            canvas
                .sprite(&self.warning, vec2(self.area.center().x, canvas.visible_rect().y + 28.0))
                .centered()
                .scale(2.0);
        }
    }
}
