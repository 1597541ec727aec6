//! When to stop and shoot, and where to stand against a boss.

use backbuffer::prelude::*;
use outpost::Stage;

use super::route::head_for;
use super::{Hands, way};

/// After so many ticks in one place, the bot pushes on for a while, whatever the risk.
const PATIENCE: u32 = 300;

#[derive(Clone, Default)]
pub struct Fighter {
    /// Where it has lingered, and for how many ticks.
    spot: Vec2,
    standing: u32,
    pickups: Vec<Vec2>,
    /// Where a gift is falling, and the ticks left to fetch it in.
    errand: (f32, u32),
}

impl Fighter {
    pub fn is_impatient(&self) -> bool {
        self.standing >= PATIENCE
    }

    /// What to do in place of walking on.
    pub fn fight(&mut self, stage: &Stage, scout: &Body, player: usize) -> Option<Hands> {
        let (feet, before) = (scout.feet(), std::mem::replace(&mut self.pickups, stage.pickups()));
        let is_falling = |it: &&Vec2| before.iter().any(|old| old.x == it.x) && before.iter().all(|old| old != *it);
        if let Some(gift) = self.pickups.iter().find(is_falling).filter(|it| it.distance(feet) < 110.0) {
            self.errand = (gift.x, 50);
        }
        self.standing = (self.standing + 1) % (PATIENCE + 40);
        if stage.is_at_boss() || feet.distance(self.spot) > 40.0 {
            (self.spot, self.standing) = (feet, 0);
        }
        self.errand.1 = self.errand.1.saturating_sub(1);
        let is_on_bridge = scout.hits().iter().all(|hit| hit.what.cell.is_none() && hit.what.label.name() != "lift");
        if !stage.is_at_boss() && (!scout.contacts().ground || is_on_bridge) {
            return None;
        }
        let gun = feet - Vec2::Y * 10.0;
        let mut offsets: Vec<_> = stage.targets().iter().map(|target| *target - gun).collect();
        offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let slack = if stage.is_at_boss() { 13.0 } else { 9.0 };
        let aim =
            offsets.iter().find_map(|&offset| aim_along(offset, slack).filter(|_| is_in_sight(stage, gun, offset)));
        match aim {
            Some(stick) if !self.is_impatient() => Some(Hands { stick, steady: true, fire: true, jump: false }),
            _ if stage.is_at_boss() => Some(take_post(stage, gun, offsets.first().copied(), player)),
            _ => (self.errand.1 > 0).then(|| head_for(vec2(self.errand.0, feet.y), true, stage, scout)),
        }
    }
}

/// The one of eight directions that passes within `slack` of `offset`.
fn aim_along(offset: Vec2, slack: f32) -> Option<Vec2> {
    let stick = vec2(way(offset.x, 0.41 * offset.y.abs()), way(offset.y, 0.41 * offset.x.abs()));
    (stick.try_normalize()?.perp_dot(offset).abs() < slack).then_some(stick)
}

fn is_in_sight(stage: &Stage, gun: Vec2, offset: Vec2) -> bool {
    (1..16).all(|step| !stage.solids().overlaps(Rect::from_center(gun + offset * step as f32 / 18.0, Vec2::ONE)))
}

/// Walks to the nearest place from which a target is in line.
fn take_post(stage: &Stage, gun: Vec2, target: Option<Vec2>, player: usize) -> Hands {
    let room = stage.view().grown(-20.0);
    let posts = target.into_iter().flat_map(|it| [it.x + it.y, it.x - it.y, it.x]);
    let is_free = |x: &f32| (room.x..room.right() - 70.0).contains(&(gun.x + x));
    let home = room.x + 90.0 + 20.0 * player as f32 - gun.x;
    let post = posts.filter(is_free).min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(home);
    Hands { stick: Vec2::X * way(post, 4.0), fire: target.is_some(), ..Hands::default() }
}
