//! The small moves that take no time: out of solids, up steps, round corners and down through one-way pieces.

use backbuffer_geom::{DVec2, dvec2};

use super::probe::{SKIN, Surface};
use super::slide::Slide;
use crate::solids::Kind;

/// Deep enough to count as inside.
const DEEP: f64 = 4.0 * SKIN;

impl Slide<'_, '_> {
    /// The shortest move along one axis that takes the body out of all solids. Zero if it is buried too deep.
    pub(super) fn way_out(&mut self) -> DVec2 {
        let mut best = (f64::INFINITY, DVec2::ZERO);
        for direction in [DVec2::NEG_Y, DVec2::NEG_X, DVec2::X, DVec2::Y] {
            match self.probe.escape(self.shape(), direction, best.0, 0.0) {
                Some((distance, _)) if distance < best.0 => best = (distance, direction * distance),
                _ => {}
            }
        }
        best.1
    }

    /// `push`, which frees the body's skin from one solid, unless it only presses it into another.
    pub(super) fn way_off(&mut self, push: DVec2) -> DVec2 {
        let mut deepest = 0.0;
        let is_inside = self.probe.touching(self.shape().moved(push), 0.0, |_, gap| deepest = gap.min(deepest));
        if is_inside || deepest < -push.length() / 2.0 { DVec2::ZERO } else { push }
    }

    /// Sinks the body into the one-way pieces that it stands on, which then hold it no more. Says whether it did.
    pub(super) fn drop_through(&mut self) -> bool {
        let (velocity, mut depth, mut lead) = (self.body.velocity, 0.0, 0.0);
        self.probe.touching(self.shape(), 0.0, |Surface { near, normal }, _| {
            if near.part.kind == Kind::OneWay {
                // Under a slope it needs a lead, or running downhill would bring it out on top again.
                let downhill = (f64::from(velocity.x) * normal.x).max(0.0);
                let steepness = 1.0 / normal.y.abs().max(0.1);
                (lead, depth) = ((downhill * steepness).max(lead), (2.0 * DEEP * steepness).max(depth));
            }
        });
        self.probe.is_dropping = true;
        let drops = velocity.y >= 0.0 && depth > 0.0 && self.shift(DVec2::Y * depth);
        self.probe.is_dropping = false;
        if drops {
            (self.body.velocity.y, self.body.grounded_on) = (velocity.y.max(lead as f32), None);
        }
        drops
    }

    /// Takes the body up a step or round a corner that has just stopped it, if that is small enough.
    pub(super) fn nudge_past(&mut self, Surface { near, normal }: Surface) -> bool {
        let gait = self.body.gait;
        if near.part.kind != Kind::Solid || gait.is_ground(normal) {
            return false;
        }
        if self.ground.is_some() {
            // The longer look finds the top of a step whose face leans back.
            return normal.y <= 0.0
                && [DEEP, gait.step_height].into_iter().any(|look| self.step_up(look * -normal.x.signum()));
        }
        let is_corrected = if gait.is_top_down { normal.x == 0.0 || normal.y == 0.0 } else { normal == DVec2::Y };
        if gait.corner_correction == 0.0 || !is_corrected || self.own.dot(normal) >= 0.0 {
            return false;
        }
        let (inside, own) = (self.shape().moved(normal * -DEEP), self.own);
        // It is never moved against its own steering.
        let sides = [normal.perp(), -normal.perp()].into_iter().filter(|side| side.dot(own) >= 0.0);
        let ways = sides
            .filter_map(|side| Some((self.probe.escape(inside, side, gait.corner_correction, self.time)?.0, side)));
        let shortest = ways.min_by(|a, b| a.0.total_cmp(&b.0));
        let is_round = shortest.is_some_and(|(distance, side)| distance > 0.0 && self.shift(side * distance));
        if is_round && own.perp_dot(normal) != 0.0 {
            // Or its steering would take it straight past a gap that is no wider than itself.
            self.shift(normal * -DEEP);
        }
        is_round
    }

    /// Puts the body on the ground that is `ahead` pixels to its right, if that is at most a step higher.
    fn step_up(&mut self, ahead: f64) -> bool {
        // Looking from a little lower finds a step of no height too, such as the far lip of a notch in the ground.
        let (gait, lowered) = (self.body.gait, self.shape().moved(dvec2(ahead, DEEP)));
        let step = self.probe.escape(lowered, DVec2::NEG_Y, gait.step_height + 2.0 * DEEP, self.time);
        let Some((height, top)) = step.map(|(distance, top)| (distance - DEEP, top)) else { return false };
        let is_up = gait.is_ground(top) && height > -SKIN && (height <= 0.0 || self.shift(DVec2::NEG_Y * height));
        if is_up {
            self.ground = Some(top);
        }
        is_up
    }

    /// Moves the body at once, if all of the way is free.
    fn shift(&mut self, motion: DVec2) -> bool {
        let is_free = self.probe.first_hit(self.shape(), motion, self.time, 0.0).is_none();
        if is_free {
            self.advance(motion, 0.0);
        }
        is_free
    }
}
