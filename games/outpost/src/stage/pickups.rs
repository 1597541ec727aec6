//! Crystals, repairs and weapons: those of the map, and those that pods drop.

use backbuffer::geom::Placement;
use backbuffer::prelude::*;

use super::field::Field;
use super::squad::Squad;
use crate::options::Options;
use crate::{Vitals, Weapon};

const POINTS: u32 = 50;
const REACH: f32 = 8.0;
const GRAVITY: f32 = 300.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Gift {
    Crystal,
    Repair,
    Weapon(Weapon),
}

impl Gift {
    /// The one that a map calls `name`.
    pub fn named(name: &str) -> Result<Self> {
        let mut all = [Self::Crystal, Self::Repair].into_iter().chain(Weapon::ALL.map(Self::Weapon));
        let unknown = || Error::new(format!("no pickup is named {name:?}\n  help: use crystal, repair or a weapon"));
        all.find(|gift| gift.name() == name).ok_or_else(unknown)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Crystal => "crystal",
            Self::Repair => "repair",
            Self::Weapon(weapon) => weapon.traits().name,
        }
    }
}

#[derive(Clone)]
struct Pickup {
    gift: Gift,
    body: Body,
    look: Animator,
}

impl Pickup {
    fn new(gift: Gift, feet: Vec2, sprites: &Sheet, time: Time) -> Result<Self> {
        Ok(Self { gift, body: Body::new(feet, vec2(8.0, 10.0)), look: Animator::playing(sprites, gift.name(), time)? })
    }

    /// Whether a scout has taken it.
    fn offer(&mut self, squad: &Squad, crew: &mut [Vitals], field: &mut Field, ctx: &mut Context) -> bool {
        self.look.update(ctx.time);
        let place = self.body.rect().center();
        let taker = squad.up(crew).find(|(_, scout)| scout.body.rect().grown(REACH).contains(place));
        let Some(vitals) = taker.map(|(player, _)| player).map(|player| &mut crew[player]) else { return false };
        let words = Options::of(ctx).words();
        match self.gift {
            Gift::Crystal => {}
            Gift::Repair => {
                vitals.hearts = vitals.most_hearts;
                field.effects.label(words.repaired, place, ctx.time);
            }
            Gift::Weapon(weapon) => {
                vitals.weapon = weapon;
                field.effects.label(words.weapons[weapon as usize], place, ctx.time);
            }
        }
        let is_crystal = self.gift == Gift::Crystal;
        field.points += POINTS;
        field.effects.glitter.burst(place, if is_crystal { 8 } else { 28 }, ctx);
        ctx.audio.play(if is_crystal { &field.sounds.crystal } else { &field.sounds.upgrade });
        true
    }
}

impl Place for Pickup {
    fn placement(&self, moment: Moment) -> Placement {
        self.body.placement(moment)
    }
}

#[derive(Clone)]
pub struct Pickups {
    placed: Spawner<Pickup>,
    dropped: Vec<Pickup>,
}

impl Pickups {
    pub fn new(map: &Map) -> Result<Self> {
        Ok(Self { placed: Spawner::new(map.objects("pickups")?)?, dropped: Vec::new() })
    }

    pub fn update(&mut self, squad: &Squad, crew: &mut [Vitals], field: &mut Field, ctx: &mut Context) -> Result {
        let (sprites, time) = (&field.sprites, ctx.time);
        self.placed
            .update(&field.camera, ctx, |it, _| Pickup::new(Gift::named(&it.class)?, it.feet(), sprites, time))?;
        for (gift, place) in field.gifts.drain(..) {
            let mut pickup = Pickup::new(gift, place, sprites, time)?;
            pickup.body.jump(110.0);
            self.dropped.push(pickup);
        }
        for Pickup { body, .. } in &mut self.dropped {
            body.velocity.y += GRAVITY * time.dt;
            body.slide(&field.solids, time);
        }
        self.placed.retain(|it| !it.offer(squad, crew, field, ctx));
        self.dropped.retain_mut(|it| !it.offer(squad, crew, field, ctx) && it.body.rect().y < field.bounds.bottom());
        Ok(())
    }

    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        self.placed.iter().chain(&self.dropped).map(|pickup| pickup.body.rect().center())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let phase = canvas.moment().seconds() as f32 * 4.0;
        for pickup in self.placed.iter().chain(&self.dropped) {
            let feet = pickup.placement(canvas.moment()).position;
            canvas.sprite(&pickup.look, feet + Vec2::Y * (1.4 * math::sin(phase + feet.x / 20.0) - 8.0)).centered();
        }
    }
}
