//! The flight down the air duct, in three dimensions.
//!
//! The sleds stay at z = 0, and all else comes towards them from negative z. The duct's middle is at x = y = 0.

mod course;
mod flight;
mod foe;
mod models;
mod sled;
mod tunnel;

use backbuffer::prelude::*;

use crate::flash::Flash;
use crate::mission::{Mission, Sortie};
use crate::options::Options;
use crate::sounds::play_tune;
use crate::style::{RED, WHITE};
use course::Course;
use flight::Flight;
use foe::Foe;
use models::Models;
use sled::Sled;
use tunnel::Tunnel;

/// Units a second.
const SPEED: f32 = 21.0;
/// How far ahead things appear, out of the fog.
const HORIZON: f32 = 62.0;
const WRECK_SECONDS: f32 = 1.6;

/// The scene in which the scouts fly.
#[derive(Clone)]
pub struct Conduit {
    sortie: Sortie,
    models: Models,
    tunnel: Tunnel,
    course: Course,
    flight: Flight,
    sleds: Vec<Sled>,
    foes: Vec<Foe>,
    camera: Smooth<Camera3d>,
    /// It shakes the view too.
    flash: Flash,
    /// From when the lock is beaten.
    wreck: Option<Timer>,
}

impl Conduit {
    pub(crate) const TEXTURES: [&str; 2] = ["lining.png", "hazard.png"];

    /// The flight from its start.
    pub fn new(ctx: &mut Context, mission: Mission) -> Result<Self> {
        let (sprites, [lining, hazard]) = (ctx.load("sprites.json")?, Self::TEXTURES.map(|file| ctx.load(file)));
        Ok(Self {
            models: Models::new(&hazard?)?,
            tunnel: Tunnel::new(&lining?)?,
            course: Course::default(),
            flight: Flight::new(ctx, &sprites)?,
            sleds: (0..mission.crew.len()).map(|player| Sled::new(player, mission.crew.len())).collect(),
            foes: Vec::new(),
            camera: Smooth::new(view_from(Vec2::ZERO, Vec2::ZERO)),
            flash: Flash::default(),
            wreck: None,
            sortie: Sortie::new(ctx, mission, &sprites)?,
        })
    }

    /// The score, the hearts and the lives.
    pub fn mission(&self) -> &Mission {
        &self.sortie.mission
    }

    /// Where in the duct's cross-section a player is, with y up.
    pub fn sled(&self, player: usize) -> Vec2 {
        self.sleds[player].place.get().truncate()
    }

    /// What shots can harm.
    pub fn targets(&self) -> Vec<Vec3> {
        self.flight.targets.clone()
    }

    /// The parts of the cross-section that will hurt, each with the seconds until then.
    pub fn threats(&self) -> Vec<(Rect, f32)> {
        self.course.threats().chain(self.flight.threats()).collect()
    }

    fn update_foes(&mut self, ctx: &mut Context) -> Result {
        let flight = &mut self.flight;
        if self.course.update(&mut self.foes, flight, ctx) {
            self.foes.extend(Foe::lock(ctx.time));
            self.sortie.warn(&flight.sounds, ctx);
        }
        let (guards, is_armed) = (self.foes.iter().filter(|foe| foe.is_guard()).count(), self.sortie.is_fighting());
        flight.targets.clear();
        self.foes.retain_mut(|foe| foe.update(guards, is_armed, flight, ctx));
        if is_armed {
            self.sortie.boss_health = Foe::lock_health(&self.foes);
            if self.sortie.boss_health <= 0.0 {
                self.blow_up(ctx)?;
            }
        }
        Ok(())
    }

    fn blow_up(&mut self, ctx: &mut Context) -> Result {
        let wreck = *self.wreck.get_or_insert(Timer::after(WRECK_SECONDS, ctx.time));
        self.flight.clear_bolts();
        if ctx.time.tick.is_multiple_of(5) {
            let random = &mut ctx.cosmetic_random;
            let place = vec3(random.float(-3.0..3.0), random.float(-2.0..2.0), random.float(-17.0..-9.0));
            self.flight.blast(place, ctx);
        }
        if wreck.fired(ctx.time) {
            ctx.audio.play(&self.flight.sounds.quake);
            self.flash = Flash::new(WHITE, 1.0, ctx.time);
            self.sortie.clear(ctx)?;
        }
        Ok(())
    }

    fn follow_sleds(&mut self, ctx: &mut Context) {
        let middle = self.flight.sleds.iter().sum::<Vec2>() / self.flight.sleds.len().max(1) as f32;
        let shake = if Options::of(ctx).shakes { 0.25 * self.flash.strength(ctx.time.moment()) } else { 0.0 };
        let jitter = shake * Vec2::from_angle(ctx.cosmetic_random.float(0.0..6.3));
        let eased = self.camera.get().target.truncate().lerp(middle * 0.35, 0.12);
        self.camera.set(view_from(eased, jitter), ctx.time);
    }
}

/// From behind and a little above, towards a point of the cross-section.
fn view_from(target: Vec2, jitter: Vec2) -> Camera3d {
    Camera3d::new((target * 1.2 + Vec2::Y * 1.5 + jitter).extend(6.5), target.extend(-20.0)).range(0.5, HORIZON + 12.0)
}

impl Scene for Conduit {
    fn load(&mut self, ctx: &mut Context) -> Result {
        play_tune(ctx, self.sortie.mission.chapter.name())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let crew = &mut self.sortie.mission.crew;
        self.sleds.iter_mut().zip(&mut *crew).for_each(|(sled, vitals)| sled.update(vitals, &mut self.flight, ctx));
        let up = self.sleds.iter().zip(&*crew).filter(|it| it.1.is_up());
        self.flight.sleds = up.map(|(sled, _)| sled.place.get().truncate()).collect();
        self.flight.update(ctx.time);
        self.update_foes(ctx)?;

        let (flight, mission) = (&mut self.flight, &mut self.sortie.mission);
        for (player, (sled, vitals)) in self.sleds.iter().zip(&mut mission.crew).enumerate() {
            let is_hit = flight.hazards.iter().any(|hazard| hazard.overlaps(sled.rect()));
            if is_hit && vitals.hurt(player, &flight.sounds, ctx).is_some() {
                flight.blast(sled.place.get(), ctx);
                self.flash = Flash::new(RED.with_alpha(0.35), 0.35, ctx.time);
            }
        }
        mission.score += std::mem::take(&mut flight.points);
        self.follow_sleds(ctx);
        self.sortie.update(ctx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let moment = canvas.moment();
        let sleds = || self.sleds.iter().zip(&self.sortie.mission.crew);
        canvas.in_3d(&self.camera, |space| {
            self.tunnel.draw(space, self.course.travelled(moment), self.sortie.is_fighting());
            self.course.draw(space, &self.models);
            self.foes.iter().for_each(|foe| foe.draw(space, &self.models));
            sleds().filter(|it| it.1.is_up()).for_each(|(sled, _)| sled.shine(space));
            sleds().filter(|it| it.1.shows(moment.time)).for_each(|(sled, _)| sled.draw(space, &self.models));
            self.flight.draw(space);
        });
        sleds().filter(|it| it.1.is_up()).for_each(|(sled, _)| sled.draw_sights(canvas, self.camera.at(moment)));
        self.flash.draw(canvas);
        self.sortie.draw(canvas);
    }

    fn background(&self) -> Color {
        tunnel::FOG
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}
