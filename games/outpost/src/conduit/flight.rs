//! What all who are in the duct can see and act upon: shots, bolts and blasts.

use backbuffer::prelude::*;

use super::{HORIZON, SPEED};
use crate::Weapon;
use crate::sounds::Sounds;
use crate::style::ORANGE;

// Units and seconds.
const SHOT_SPEED: f32 = 60.0;
/// Depth is hard to judge, so shots bend to a target that they would miss by less than this. Seekers bend to any.
const FORGIVENESS: f32 = 1.7;
const BEND: f32 = 7.0;
const BOLT_SECONDS: f32 = 1.35;
const BOLT_SIZE: Vec2 = Vec2::splat(0.4);
const BLAST_SECONDS: f32 = 0.4;

#[derive(Clone)]
pub struct Flight {
    pub sounds: Sounds,
    /// Where each sled that is up is.
    pub sleds: Vec<Vec2>,
    /// What shots can harm. Each tick lists them afresh.
    pub targets: Vec<Vec3>,
    /// What passes the sleds in this tick, and hurts.
    pub hazards: Vec<Rect>,
    /// What has been scored in this tick.
    pub points: u32,
    shots: Vec<(Smooth<Vec3>, Vec3, Weapon)>,
    bolts: Vec<(Smooth<Vec3>, Vec3)>,
    blasts: Vec<(Smooth<Vec3>, Animator, Timer)>,
    glow: Region,
    bolt: Region,
    blast: Animator,
}

impl Flight {
    pub fn new(ctx: &mut Context, sprites: &Sheet) -> Result<Self> {
        let (sleds, targets, hazards, points, shots, bolts, blasts) = Default::default();
        let (glow, bolt) = (sprites.frame("glow")?.clone(), sprites.frame("shot-bolt")?.clone());
        let (sounds, blast) = (Sounds::load(ctx)?, Animator::playing(sprites, "blast", ctx.time)?);
        Ok(Self { sounds, sleds, targets, hazards, points, shots, bolts, blasts, glow, bolt, blast })
    }

    pub fn fire(&mut self, weapon: Weapon, muzzle: Vec3) {
        let shot = |angle: &f32| (Smooth::new(muzzle), vec3(angle * 0.4, 0.0, -1.0) * SHOT_SPEED, weapon);
        self.shots.extend(weapon.traits().fan.iter().map(shot));
    }

    /// Sends a bolt to where one of the sleds is now.
    pub fn bolt(&mut self, muzzle: Vec3, ctx: &mut Context) {
        if let Some(sled) = ctx.random.pick(&self.sleds) {
            self.bolts.push((Smooth::new(muzzle), (sled.extend(0.0) - muzzle) / BOLT_SECONDS));
            ctx.audio.play(&self.sounds.bolt);
        }
    }

    pub fn clear_bolts(&mut self) {
        self.bolts.clear();
    }

    pub fn blast(&mut self, place: Vec3, ctx: &mut Context) {
        let mut animator = self.blast.clone();
        animator.restart(ctx.time);
        self.blasts.push((Smooth::new(place), animator, Timer::after(BLAST_SECONDS, ctx.time)));
        ctx.audio.play(&self.sounds.blast).pan(place.x / 8.0);
    }

    /// Spends the shots within `radius` of `center`, and gives their damage.
    pub fn strike(&mut self, center: Vec3, radius: f32) -> i32 {
        let hits = self.shots.extract_if(.., |shot| shot.0.get().distance(center) < radius + 0.4);
        hits.map(|shot| shot.2.traits().damage).sum()
    }

    pub fn update(&mut self, time: Time) {
        self.hazards.clear();
        self.shots.retain_mut(|(place, velocity, weapon)| {
            let ahead = self.targets.iter().filter(|it| it.z < place.get().z).map(|it| (*it - place.get()).truncate());
            let miss = ahead.min_by(|a, b| a.length().total_cmp(&b.length()));
            let miss = miss.filter(|miss| miss.length() < FORGIVENESS || *weapon == Weapon::Seeker).unwrap_or_default();
            place.set(place.get() + (*velocity + miss.extend(0.0) * BEND) * time.dt, time);
            place.get().z > -0.7 * HORIZON
        });
        self.bolts.retain_mut(|(place, velocity)| {
            place.set(place.get() + *velocity * time.dt, time);
            self.hazards.extend((place.get().z >= 0.0).then(|| Rect::from_center(place.get().truncate(), BOLT_SIZE)));
            place.get().z < 0.0
        });
        self.blasts.retain_mut(|(place, animator, life)| {
            place.set(place.get() + Vec3::Z * 0.3 * SPEED * time.dt, time);
            animator.update(time);
            life.is_running(time)
        });
    }

    /// Where each bolt will pass the sleds, and the seconds until then.
    pub fn threats(&self) -> impl Iterator<Item = (Rect, f32)> {
        self.bolts.iter().map(|(place, velocity)| {
            let seconds = -place.get().z / velocity.z;
            (Rect::from_center((place.get() + *velocity * seconds).truncate(), BOLT_SIZE), seconds)
        })
    }

    pub fn draw(&self, space: &mut Space) {
        for (place, _, weapon) in &self.shots {
            space.billboard(&self.glow, place, 0.9).tint(weapon.traits().color).transparency(Transparency::Add);
        }
        for (place, _) in &self.bolts {
            space.billboard(&self.bolt, place, 0.75);
        }
        for (place, animator, _) in &self.blasts {
            space.billboard(animator, place, 4.2);
        }
        if let Some((place, _, life)) = self.blasts.last() {
            let color = ORANGE * 3.0 * (1.0 - life.progress(space.moment()));
            space.light(Light::point(place.at(space.moment()), color).range(16.0).attenuation(0.6, 0.0, 0.03));
        }
    }
}
