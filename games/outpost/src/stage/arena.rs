//! The last screen of a stage, where the view stops and the boss is fought.

use backbuffer::prelude::*;

use super::bosses::Boss;
use super::field::Field;
use super::squad::Squad;
use crate::flash::Flash;
use crate::mission::Sortie;
use crate::style::WHITE;

/// How far in a scout must be.
const THRESHOLD: f32 = 40.0;
/// From the middle of the view down to the floor.
const FLOOR_ON_SCREEN: f32 = 62.0;
const WRECK_SECONDS: f32 = 2.4;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Waiting,
    Fight,
    Wreck,
    Over,
}

#[derive(Clone)]
pub struct Arena {
    /// Its bottom is the floor.
    area: Rect,
    boss: Boss,
    phase: StateMachine<Phase>,
}

impl Arena {
    pub fn new(map: &Map, field: &mut Field, time: Time) -> Result<Self> {
        let object = *map.objects("arena")?.first().ok_or_else(|| Error::new("the stage has no arena"))?;
        let (area, name) = (object.bounds(), object.properties.text("boss").unwrap_or_default());
        Ok(Self { area, boss: Boss::new(name, area, field, time)?, phase: StateMachine::new(Phase::Waiting, time) })
    }

    /// What the camera looks at, from when the boss is met.
    pub fn view(&self) -> Option<Vec2> {
        let center = vec2(self.area.center().x, self.area.bottom() - FLOOR_ON_SCREEN);
        (!self.phase.is(Phase::Waiting)).then(|| Field::focus_for(center))
    }

    pub fn update(&mut self, squad: &mut Squad, sortie: &mut Sortie, field: &mut Field, ctx: &mut Context) -> Result {
        if self.phase.is(Phase::Fight) {
            squad.gather_in(self.area, &sortie.mission.crew, field, ctx);
        }
        match self.phase.get() {
            Phase::Waiting if squad.up(&sortie.mission.crew).any(|(_, scout)| self.holds(&scout.body)) => {
                // A floor that was only a ledge now holds from both sides, so that nobody drops out of the fight.
                field.solids.add_rect(Rect { y: self.area.bottom(), h: 4.0, ..self.area });
                self.phase.set(Phase::Fight, ctx.time);
                sortie.warn(&field.sounds, ctx);
            }
            Phase::Fight if !sortie.is_fighting() => self.boss.enter(ctx.time),
            Phase::Fight => {
                self.boss.fight(field, ctx)?;
                sortie.boss_health = self.boss.core().health();
                if !self.boss.core().is_whole() {
                    self.phase.set(Phase::Wreck, ctx.time);
                    field.shots.absorb(field.bounds);
                    field.hazards.clear();
                    ctx.audio.music().fade_out(1.0);
                }
            }
            Phase::Wreck => self.wreck(sortie, field, ctx)?,
            Phase::Waiting | Phase::Over => {}
        }
        Ok(())
    }

    fn holds(&self, body: &Body) -> bool {
        let is_inside = self.area.x + THRESHOLD < body.feet().x || self.area.x <= 0.0;
        is_inside && body.contacts().ground && self.area.contains(body.rect().center())
    }

    fn wreck(&mut self, sortie: &mut Sortie, field: &mut Field, ctx: &mut Context) -> Result {
        let (bulk, random) = (self.boss.bulk(), &mut ctx.cosmetic_random);
        let place = vec2(random.float(bulk.x..bulk.right()), random.float(bulk.y..bulk.bottom()));
        if ctx.time.tick.is_multiple_of(6) {
            field.blast(place, ctx);
        }
        if self.phase.lasted(WRECK_SECONDS, ctx.time) {
            bulk.grown(-8.0).corners().into_iter().chain([bulk.center()]).for_each(|it| field.effects.blast(it, ctx));
            field.effects.flash = Flash::new(WHITE, 1.0, ctx.time);
            field.shake(7.0, 1.0, ctx);
            ctx.audio.play(&field.sounds.quake);
            ctx.input.rumble(1.0, 0.6);
            self.phase.set(Phase::Over, ctx.time);
            sortie.clear(ctx)?;
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.phase.is(Phase::Over) { self.boss.draw_remains(canvas) } else { self.boss.draw(canvas) }
    }
}
