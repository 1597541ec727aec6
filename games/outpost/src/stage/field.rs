//! What all who are in a stage can see and act upon.

use backbuffer::prelude::*;

use super::effects::Effects;
use super::pickups::Gift;
use super::shots::Shots;
use crate::options::Options;
use crate::sounds::Sounds;

/// The view is centred this far from the scouts' feet, so that more shows ahead and above.
const LOOK: Vec2 = vec2(28.0, -42.0);

#[derive(Clone)]
pub struct Field {
    pub sprites: Sheet,
    pub sounds: Sounds,
    pub solids: Solids,
    pub bounds: Rect,
    pub camera: Camera,
    pub view: Rect,
    pub shots: Shots,
    pub effects: Effects,
    /// The middle of each scout who is up.
    pub scouts: Vec<Vec2>,
    /// The middle of each thing in view that shots can harm. Each tick lists them afresh.
    pub targets: Vec<Vec2>,
    /// What hurts to touch, and its velocity. Each tick lists them afresh.
    pub hazards: Vec<(Rect, Vec2)>,
    /// What has been dropped in this tick.
    pub gifts: Vec<(Gift, Vec2)>,
    /// What has been scored in this tick.
    pub points: u32,
}

impl Field {
    pub fn new(ctx: &mut Context, map: &Map) -> Result<Self> {
        let (sprites, bounds): (Sheet, _) = (ctx.load("sprites.json")?, map.bounds());
        let mut camera = Camera::new().within(bounds).smoothed(0.18);
        camera.offset = LOOK;
        let (scouts, targets, hazards, gifts, points) = Default::default();
        Ok(Self {
            sounds: Sounds::load(ctx)?,
            solids: map.collision().solid("ground").sensor("water").build()?,
            shots: Shots::new(&sprites)?,
            effects: Effects::new(&sprites, ctx.time)?,
            view: bounds,
            sprites,
            bounds,
            camera,
            scouts,
            targets,
            hazards,
            gifts,
            points,
        })
    }

    /// What to give [`Field::look_at`] for the view to be centred on `center`.
    pub fn focus_for(center: Vec2) -> Vec2 {
        center - LOOK
    }

    pub fn look_at(&mut self, foci: &[Smooth<Vec2>], ctx: &Context) {
        self.camera.follow_all(foci, ctx.time);
        self.view = self.camera.visible_rect(ctx);
    }

    pub fn move_shots(&mut self, ctx: &mut Context) {
        self.effects.update(ctx.time);
        for (place, explodes) in self.shots.update(&self.solids, self.view, &self.targets, ctx.time) {
            if explodes { self.blast(place, ctx) } else { self.effects.sparks.burst(place, 3, ctx) }
        }
    }

    /// From `place` to the nearest scout.
    pub fn to_scout(&self, place: Vec2) -> Option<Vec2> {
        self.scouts.iter().map(|scout| *scout - place).min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// Plays a sound from the side of the screen that `place` is on.
    pub fn play_at(&self, sound: &Sound, place: Vec2, ctx: &mut Context) {
        ctx.audio.play(sound).pan((place.x - self.view.center().x) / self.view.w);
    }

    pub fn shake(&mut self, pixels: f32, seconds: f32, ctx: &mut Context) {
        if Options::of(ctx).shakes {
            self.camera.shake(pixels, seconds, ctx.time);
        }
    }

    /// An explosion, which is only for show.
    pub fn blast(&mut self, place: Vec2, ctx: &mut Context) {
        self.effects.blast(place, ctx);
        self.play_at(&self.sounds.blast, place, ctx);
        self.shake(2.0, 0.2, ctx);
    }

    /// Stops the scouts' shots that touch `armour`.
    pub fn deflect(&mut self, armour: Rect, ctx: &mut Context) {
        for place in self.shots.stop(armour) {
            self.effects.sparks.burst(place, 3, ctx);
            self.play_at(&self.sounds.clink, place, ctx);
        }
    }
}
