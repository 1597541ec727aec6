//! The scouts together: keeping them on one screen, and what harms them.

use backbuffer::prelude::*;

use super::field::Field;
use super::scout::Scout;
use crate::flash::Flash;
use crate::mission::{Harm, Vitals};
use crate::style::RED;

/// The camera waits for no scout who is this far below the highest.
const LEFT_BEHIND: f32 = 100.0;

#[derive(Clone)]
pub struct Squad {
    pub scouts: Vec<Scout>,
}

impl Squad {
    pub fn new(field: &Field, feet: Vec2, players: usize, time: Time) -> Result<Self> {
        let scout = |player| Scout::new(field, player, feet - Vec2::X * 18.0 * player as f32, time);
        Ok(Self { scouts: (0..players).map(scout).collect::<Result<_>>()? })
    }

    /// The scouts who are up, with their players' numbers.
    pub fn up<'a>(&'a self, crew: &'a [Vitals]) -> impl Iterator<Item = (usize, &'a Scout)> {
        self.scouts.iter().enumerate().filter(|(player, _)| crew[*player].is_up())
    }

    /// What the camera follows.
    pub fn foci(&self, crew: &[Vitals]) -> Vec<Smooth<Vec2>> {
        let foci = || self.up(crew).map(|(_, scout)| scout.focus);
        let highest = foci().map(|focus| focus.get().y).fold(f32::MAX, f32::min);
        foci().filter(|focus| focus.get().y < highest + LEFT_BEHIND).collect()
    }

    pub fn update(&mut self, crew: &mut [Vitals], cheers: bool, field: &mut Field, ctx: &mut Context) -> Result {
        for player in 0..crew.len() {
            let (partner, scout) = (self.partner_of(player, crew, field), &mut self.scouts[player]);
            let haven = partner.filter(|_| !field.view.contains(scout.footing)).unwrap_or(scout.footing);
            let (vitals, area) = (&mut crew[player], scout.body.rect());
            if vitals.revive(ctx.time) {
                scout.beam_to(haven, field, ctx);
            } else if !vitals.is_up() {
                continue;
            } else if area.y > field.bounds.bottom() {
                harm(scout, vitals, player, field, ctx);
                scout.beam_to(haven, field, ctx);
            } else if let Some(feet) = partner.filter(|_| !area.overlaps(field.view.grown(4.0))) {
                scout.beam_to(feet, field, ctx);
            }
            if cheers { scout.cheer(field, ctx)? } else { scout.update(vitals, field, ctx)? }
        }
        field.scouts = self.up(crew).map(|(_, scout)| scout.body.rect().center()).collect();
        Ok(())
    }

    /// Brings in whoever is left of `arena` or under its floor, and has new lives start inside it.
    pub fn gather_in(&mut self, arena: Rect, crew: &[Vitals], field: &mut Field, ctx: &mut Context) {
        let is_outside = |feet: Vec2| feet.x < arena.x || feet.y > arena.bottom() + 1.0;
        for (scout, vitals) in self.scouts.iter_mut().zip(crew) {
            if is_outside(scout.footing) {
                scout.footing = vec2(arena.x + arena.w / 4.0, arena.bottom());
            }
            if vitals.is_up() && is_outside(scout.body.feet()) {
                scout.beam_to(scout.footing, field, ctx);
            }
        }
    }

    /// The feet of the other scout, if she is up and in view.
    fn partner_of(&self, player: usize, crew: &[Vitals], field: &Field) -> Option<Vec2> {
        let others = self.up(crew).filter(|(other, _)| *other != player);
        others.map(|(_, scout)| scout.body.feet()).find(|&feet| field.view.contains(feet))
    }

    pub fn take_harm(&mut self, crew: &mut [Vitals], field: &mut Field, ctx: &mut Context) {
        for (player, (scout, vitals)) in self.scouts.iter_mut().zip(crew).enumerate().filter(|it| it.1.1.is_up()) {
            let area = scout.body.rect();
            if field.shots.absorb(area) || field.hazards.iter().any(|hazard| hazard.0.overlaps(area)) {
                harm(scout, vitals, player, field, ctx);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, crew: &[Vitals]) {
        let time = canvas.moment().time;
        self.scouts.iter().zip(crew).rev().filter(|it| it.1.shows(time)).for_each(|(scout, _)| scout.draw(canvas));
        self.scouts.iter().for_each(|scout| canvas.particles(&scout.tumble));
    }

    pub fn shine(&self, lamps: &mut Lamps, crew: &[Vitals]) {
        self.up(crew).for_each(|(_, scout)| scout.shine(lamps));
    }
}

fn harm(scout: &mut Scout, vitals: &mut Vitals, player: usize, field: &mut Field, ctx: &mut Context) {
    let Some(harm) = vitals.hurt(player, &field.sounds, ctx) else { return };
    let place = scout.body.rect().center();
    if harm == Harm::Down {
        scout.tumble.burst(place, 1, ctx);
        field.blast(place, ctx);
    }
    field.effects.sparks.burst(place, 24, ctx);
    field.effects.flash = Flash::new(RED.with_alpha(0.3), 0.25, ctx.time);
    field.shake(4.0, 0.3, ctx);
}
