//! Everything in flight, from both sides.

use backbuffer::prelude::*;

use crate::Weapon;
use crate::style::PINK;

// Pixels, seconds and radians.
const BOLT_SPEED: f32 = 88.0;
const WAVE_SPEED: f32 = 115.0;
const BOMB_GRAVITY: f32 = 240.0;
const SEEKER_TURN: f32 = 7.0;
/// A laser that has hit harms nothing for this long, which carries it through.
const PIERCING: f32 = 0.14;
/// The scouts' shots are larger than they look, and the machines' smaller.
const FRIENDLY_SIZE: Vec2 = Vec2::splat(7.0);
const HOSTILE_SIZE: Vec2 = Vec2::splat(4.0);

#[derive(Clone, Copy, PartialEq)]
enum Hostile {
    Bolt,
    Bomb,
    Wave,
}

#[derive(Clone)]
struct Shot<Kind> {
    kind: Kind,
    place: Smooth<Vec2>,
    velocity: Vec2,
    spent: Timer,
}

impl<Kind> Shot<Kind> {
    fn new(kind: Kind, place: Vec2, velocity: Vec2) -> Self {
        Self { kind, place: Smooth::new(place), velocity, spent: Timer::default() }
    }

    fn rect(&self, size: Vec2) -> Rect {
        Rect::from_center(self.place.get(), size)
    }

    /// Moves it, and tells whether it met a solid. Only what `lands` is stopped by a walkway.
    fn fly(&mut self, solids: &Solids, lands: bool, time: Time) -> bool {
        let (from, to) = (self.place.get(), self.place.get() + self.velocity * time.dt);
        self.place.set(to, time);
        if lands { solids.cast_ray(Ray::between(from, to)).is_some() } else { solids.overlaps(self.rect(Vec2::ONE)) }
    }
}

#[derive(Clone)]
pub struct Shots {
    friendly: Vec<Shot<Weapon>>,
    hostile: Vec<Shot<Hostile>>,
    friendly_pictures: Vec<Region>,
    hostile_pictures: [Region; 3],
}

impl Shots {
    pub fn new(sprites: &Sheet) -> Result<Self> {
        let frame = |name| sprites.frame(name).cloned();
        Ok(Self {
            friendly: Vec::new(),
            hostile: Vec::new(),
            friendly_pictures: Weapon::sprites(sprites, "shot")?,
            hostile_pictures: [frame("shot-bolt")?, frame("shot-bomb")?, frame("shot-wave")?],
        })
    }

    pub fn fire(&mut self, weapon: Weapon, muzzle: Vec2, direction: Vec2) {
        let velocity = |&angle| Vec2::from_angle(angle).rotate(direction) * weapon.traits().speed;
        self.friendly.extend(weapon.traits().fan.iter().map(|angle| Shot::new(weapon, muzzle, velocity(angle))));
    }

    pub fn bolt(&mut self, muzzle: Vec2, angle: f32) {
        self.hostile.push(Shot::new(Hostile::Bolt, muzzle, Vec2::from_angle(angle) * BOLT_SPEED));
    }

    /// Throws a bomb so that it has gone by `offset` after `seconds`.
    pub fn lob(&mut self, muzzle: Vec2, offset: Vec2, seconds: f32) {
        let velocity = offset / seconds - Vec2::Y * BOMB_GRAVITY * seconds / 2.0;
        self.hostile.push(Shot::new(Hostile::Bomb, muzzle, velocity));
    }

    pub fn drop_bomb(&mut self, place: Vec2) {
        self.hostile.push(Shot::new(Hostile::Bomb, place, Vec2::ZERO));
    }

    /// Sends a wave along the floor from `foot`, to the left or the right by the sign of `way`.
    pub fn wave(&mut self, foot: Vec2, way: f32) {
        self.hostile.push(Shot::new(Hostile::Wave, foot - Vec2::Y * 5.0, Vec2::X * way * WAVE_SPEED));
    }

    /// Gives where shots have met the ground, and whether each explodes.
    pub fn update(&mut self, solids: &Solids, view: Rect, targets: &[Vec2], time: Time) -> Vec<(Vec2, bool)> {
        let mut impacts = Vec::new();
        self.friendly.retain_mut(|shot| {
            let offsets = targets.iter().map(|target| *target - shot.place.get());
            if shot.kind == Weapon::Seeker
                && let Some(offset) = offsets.min_by(|a, b| a.length().total_cmp(&b.length()))
                && offset != Vec2::ZERO
            {
                shot.velocity = shot.velocity.rotate_towards(offset, SEEKER_TURN * time.dt);
            }
            let has_hit = shot.fly(solids, false, time);
            impacts.extend(has_hit.then_some((shot.place.get(), false)));
            !has_hit && view.grown(4.0).contains(shot.place.get())
        });
        self.hostile.retain_mut(|shot| {
            let is_bomb = shot.kind == Hostile::Bomb;
            shot.velocity.y += if is_bomb { BOMB_GRAVITY * time.dt } else { 0.0 };
            let has_hit = shot.fly(solids, is_bomb, time);
            impacts.extend(has_hit.then_some((shot.place.get(), is_bomb)));
            !has_hit && view.grown(if is_bomb { 64.0 } else { 8.0 }).contains(shot.place.get())
        });
        impacts
    }

    /// Spends the scouts' shots that touch `hull`, and gives the place and the damage of each.
    pub fn strike(&mut self, hull: Rect, time: Time) -> Vec<(Vec2, i32)> {
        let mut strikes = Vec::new();
        self.friendly.retain_mut(|shot| {
            let hits = !shot.spent.is_running(time) && shot.rect(FRIENDLY_SIZE).overlaps(hull);
            if hits {
                shot.spent = Timer::after(PIERCING, time);
                strikes.push((shot.place.get(), shot.kind.traits().damage));
            }
            !hits || shot.kind == Weapon::Laser
        });
        strikes
    }

    /// Ends the scouts' shots that touch `armour`, and gives their places.
    pub fn stop(&mut self, armour: Rect) -> Vec<Vec2> {
        self.friendly.extract_if(.., |shot| shot.rect(Vec2::ONE).overlaps(armour)).map(|it| it.place.get()).collect()
    }

    /// Ends the machines' shots that touch `area`, and tells whether there were any.
    pub fn absorb(&mut self, area: Rect) -> bool {
        self.hostile.extract_if(.., |shot| shot.rect(HOSTILE_SIZE).overlaps(area)).count() > 0
    }

    pub fn threats(&self) -> impl Iterator<Item = (Rect, Vec2)> {
        self.hostile.iter().map(|shot| (shot.rect(HOSTILE_SIZE), shot.velocity))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let friendly =
            self.friendly.iter().map(|it| (&self.friendly_pictures[it.kind as usize], it.place, it.velocity));
        let hostile = self.hostile.iter().map(|it| (&self.hostile_pictures[it.kind as usize], it.place, it.velocity));
        for (picture, place, velocity) in friendly.chain(hostile) {
            // A round picture would only be roughened by turning.
            let is_round = picture.source.w == picture.source.h;
            canvas.sprite(picture, place).centered().rotation(if is_round { 0.0 } else { velocity.to_angle() });
        }
    }

    pub fn shine(&self, lamps: &mut Lamps) {
        self.friendly.iter().for_each(|shot| lamps.point(shot.place, 26.0, shot.kind.traits().color));
        self.hostile.iter().for_each(|shot| lamps.point(shot.place, 22.0, PINK));
    }
}
