//! One tick of a body's motion, from hit to hit, while the solids move too.

use backbuffer_geom::DVec2;
use smallvec::SmallVec;

use super::deflect::rise;
use super::probe::{OVERHANG, Probe, SKIN, Surface};
use super::sensors::Sensing;
use super::{Body, BodyHit, Contacts};
use crate::aabb::Aabb;
use crate::solids::{Kind, Nearby};

/// A walking body feels for the ground again after this many pixels, unless a tick would take more than `MOST_STRIDES`.
const STRIDE: f64 = 4.0;
const MOST_STRIDES: f64 = 512.0;
/// Bounds on the work of one slide. A body that reaches one goes no further by itself.
const MOST_TURNS: usize = 8192;
const MOST_SURFACES: usize = 8;
const MOST_NUDGES: usize = 8;
/// The sine of the angle within which two faces differ only by rounding.
const PARALLEL: f64 = 1e-4;

pub(super) struct Slide<'a, 'b> {
    pub(super) body: &'b mut Body,
    pub(super) probe: Probe<'a, 'b>,
    sensing: Sensing,
    dt: f64,
    /// From 0 to 1.
    pub(super) time: f64,
    /// The motion that the body itself still tries for, in pixels a tick.
    pub(super) own: DVec2,
    /// The normal of what it walks on.
    pub(super) ground: Option<DVec2>,
    /// The motion of that.
    carry: DVec2,
    /// Whether it has come to rest between slopes too steep to stand on.
    is_wedged: bool,
}

impl<'a, 'b> Slide<'a, 'b> {
    /// Returns the floor on which it ends.
    pub fn run(body: &'b mut Body, nearby: &'b mut Nearby<'a>, dt: f64) -> Option<Surface<'a>> {
        let probe = Probe { nearby, passed: SmallVec::new(), is_dropping: false };
        let (sensing, own) = (Sensing::new(&mut body.sensed), DVec2::ZERO);
        let mut slide = Self { body, probe, sensing, dt, time: 0.0, own, ground: None, carry: own, is_wedged: false };
        slide.body.hits.clear();
        slide.begin();
        slide.travel();
        slide.end()
    }

    #[inline]
    pub(super) fn shape(&self) -> Aabb {
        self.body.shape()
    }

    /// Frees the body, and finds what it stands on.
    fn begin(&mut self) {
        let (gait, motion) = (self.body.gait, self.body.velocity.as_dvec2() * self.dt);
        if motion.abs().max_element() < 4.0 * STRIDE {
            // All that a usual slide will ask about.
            let (mut area, slope) = (self.shape().swept(motion), motion.x.abs() * gait.steepest);
            (area.min.y, area.max.y) = (area.min.y - slope, area.max.y + 2.0 * slope + gait.step_height);
            self.probe.nearby.cover(area.grown(2.0 * OVERHANG));
        }
        let (mut floor, is_inside, sunk) = self.footing();
        self.body.is_crushed &= is_inside;
        if !self.body.is_crushed && (is_inside || sunk != DVec2::ZERO) {
            let push = if is_inside { self.way_out() } else { self.way_off(sunk) };
            self.body.feet += push;
            floor = self.footing().0;
        }
        let lift = floor.map_or(0.0, |floor| floor.near.motion.y / self.dt) as f32;
        if std::mem::take(&mut self.body.wants_to_drop) && self.drop_through() {
            self.body.velocity.y += lift.max(0.0);
            floor = self.footing().0;
        }
        self.own = self.body.velocity.as_dvec2() * self.dt;
        match floor.filter(|_| !gait.is_top_down) {
            Some(floor) if self.own.y > 0.0 => self.meet(floor),
            Some(floor) if self.own.y == 0.0 => self.stand_on(floor),
            Some(_) if self.body.is_standing && lift < 0.0 => {
                self.body.velocity.y += lift;
                self.own.y = f64::from(self.body.velocity.y) * self.dt;
            }
            _ => {}
        }
    }

    /// The floor that carries the body, whether it is inside a solid, and the move out of the deepest of its skin.
    fn footing(&mut self) -> (Option<Surface<'a>>, bool, DVec2) {
        let (gait, feet) = (self.body.gait, self.body.feet);
        // What rises fastest lifts it off the rest. Otherwise it goes with what is under its middle.
        let rank = |it: &Surface| (it.near.motion.y, it.overhang(feet.x, 0.0));
        let (mut floor, mut deepest, mut sunk) = (None::<Surface>, -SKIN / 8.0, DVec2::ZERO);
        let is_inside = self.probe.touching(self.body.shape(), 0.0, |surface, gap| {
            if gait.is_level(surface.normal) && floor.as_ref().is_none_or(|floor| rank(&surface) < rank(floor)) {
                floor = Some(surface);
            }
            if gap < deepest && surface.near.part.kind == Kind::Solid {
                let way = if gait.is_ground(surface.normal) { DVec2::Y / surface.normal.y } else { surface.normal };
                (deepest, sunk) = (gap, way * -gap);
            }
        });
        (floor, is_inside, sunk)
    }

    fn travel(&mut self) {
        let gait = self.body.gait;
        let mut against = SmallVec::<[Surface<'a>; MOST_SURFACES + 1]>::new();
        // How far it has gone over the ground since it last felt for it.
        let (mut walked, mut nudges) = (DVec2::ZERO, 0);
        for _ in 0..MOST_TURNS {
            let own = self.ground.map_or(self.own, |normal| DVec2::new(self.own.x, rise(self.own.x, normal)));
            let deflected = gait.deflect(own + self.carry, &against).filter(|_| against.len() <= MOST_SURFACES);
            let Some((motion, is_cornered)) = deflected else {
                if self.give_way(&against) {
                    against.clear();
                    continue;
                }
                break;
            };
            if is_cornered {
                self.stop_in_corner(&against);
            }
            let mut span = 1.0 - self.time;
            let across = (motion.x - self.carry.x).abs();
            if across > STRIDE && (self.ground.is_some() || against.iter().any(|it| gait.is_ground(it.normal))) {
                span = span.min((STRIDE / across).max(1.0 / MOST_STRIDES));
            }
            let hit = self.probe.first_hit(self.shape(), motion * span, self.time, span);
            let is_last = hit.is_none() && span == 1.0 - self.time;
            span *= hit.map_or(1.0, |(part, _)| part);
            self.advance(motion * span, span);
            walked += (motion - self.carry) * span;
            // Once it or they have moved on, it may be clear of them.
            let is_far = |motion: DVec2| motion.abs().max_element() * span > SKIN;
            if is_far(motion) || against.iter().any(|it| is_far(it.near.motion)) {
                against.clear();
            }
            match hit {
                Some((_, surface)) if nudges < MOST_NUDGES && self.nudge_past(surface) => {
                    nudges += 1;
                    against.clear();
                }
                Some((_, surface)) => {
                    self.meet(surface);
                    against.push(surface);
                }
                None => {
                    self.keep_to_ground(walked);
                    if is_last {
                        return;
                    }
                    (walked, nudges) = (DVec2::ZERO, 0);
                    against.clear();
                }
            }
        }
        self.advance(DVec2::ZERO, 1.0 - self.time);
    }

    /// Moves the body along a line that is known to be free.
    #[inline]
    pub(super) fn advance(&mut self, motion: DVec2, span: f64) {
        self.sensing.follow(self.probe.nearby, self.body.shape().grown(-SKIN), motion, self.time, span);
        self.body.feet += motion;
        self.time += span;
    }

    fn stand_on(&mut self, floor: Surface) {
        (self.ground, self.carry) = (Some(floor.normal), floor.near.motion);
    }

    /// Takes the blocked part from the body's velocity, and reports the hit.
    fn meet(&mut self, surface: Surface) {
        let (gait, Surface { near, normal }) = (self.body.gait, surface);
        // A jump goes on up a slope, unless the ground itself overtakes it.
        if gait.is_ground(normal) && self.own.y >= near.motion.y.min(0.0) {
            (self.own.y, self.body.velocity.y) = (0.0, 0.0);
            self.stand_on(surface);
        } else {
            self.body.velocity = gait.blocked(self.body.velocity.as_dvec2(), normal).as_vec2();
            // Behind something that retreats, it keeps up until the tick ends.
            if near.motion.dot(normal) >= 0.0 {
                self.own = gait.blocked(self.own, normal);
            }
        }
        let is_same =
            |hit: &BodyHit| (hit.what.id, hit.what.cell, hit.normal) == (near.id, near.cell, normal.as_vec2());
        if !self.body.hits.iter().rev().take(MOST_SURFACES).any(is_same) {
            let point = near.touch_point(self.shape(), self.time, normal).as_vec2();
            self.body.hits.push(BodyHit::new(self.time, normal, point, near.touched()));
        }
    }

    fn stop_in_corner(&mut self, against: &[Surface]) {
        let (gait, velocity) = (self.body.gait, &mut self.body.velocity);
        let is_fixed = against.iter().all(|it| it.near.motion == DVec2::ZERO);
        self.is_wedged |= is_fixed && !gait.is_top_down && velocity.y > 0.0;
        for axis in 0..2 {
            if against.iter().any(|it| it.normal[axis] * f64::from(velocity[axis]) < 0.0) {
                velocity[axis] = 0.0;
            }
        }
    }

    /// Ends a squeeze: a one-way piece lets the body through, or else a moving solid crushes it. False if none moves.
    fn give_way(&mut self, against: &[Surface]) -> bool {
        let is_moving = |it: &Surface| it.near.motion.dot(it.normal) > 0.0;
        let firmness = |it: &Surface| (it.near.part.kind == Kind::Solid, !is_moving(it));
        let Some(weakest) = against.iter().map(firmness).min().filter(|_| against.iter().any(is_moving)) else {
            return false;
        };
        let passed = against.iter().filter(|it| firmness(it) == weakest);
        self.probe.passed.extend(passed.map(|it| (it.near.id, it.near.cell)));
        self.body.is_crushed |= weakest.0;
        (self.ground, self.carry) = (None, DVec2::ZERO);
        true
    }

    /// Brings a walking body down on the ground, if that is no further than a slope or a step could have taken it.
    fn keep_to_ground(&mut self, walked: DVec2) {
        if self.ground.take().is_some() {
            let gait = self.body.gait;
            let reach = (-walked.y).max(0.0) + walked.x.abs() * gait.steepest + gait.step_height + 4.0 * SKIN;
            let hit = self.probe.first_hit(self.shape(), DVec2::Y * reach, self.time, 0.0);
            if let Some((part, floor)) = hit.filter(|(_, floor)| gait.is_ground(floor.normal)) {
                if part > 0.0 {
                    self.advance(DVec2::Y * reach * part, 0.0);
                }
                self.stand_on(floor);
            }
        }
    }

    fn end(&mut self) -> Option<Surface<'a>> {
        let mut ceilings = SmallVec::<[DVec2; 4]>::new();
        let (mut floor, middle) = (None::<Surface>, self.body.feet.x);
        let (gait, is_rising) = (self.body.gait, self.body.velocity.y < 0.0);
        let mut contacts = Contacts { ground: self.is_wedged, ..Contacts::default() };
        self.body.is_crushed |= self.probe.touching(self.body.shape(), 1.0, |surface, _| {
            let Surface { near, normal } = surface;
            if is_rising && near.part.kind == Kind::OneWay {
                return;
            }
            if gait.is_level(normal) {
                contacts.ground = true;
                if floor.is_none_or(|floor| surface.overhang(middle, 1.0) < floor.overhang(middle, 1.0)) {
                    floor = Some(surface);
                }
            } else if gait.is_level(-normal) {
                contacts.ceiling = true;
                ceilings.push(normal);
            } else if normal.x > 0.0 {
                contacts.left = true;
            } else {
                contacts.right = true;
            }
        });
        // A floor and a ceiling that close in on each other are a wall to whatever walks there.
        if let Some(floor) = floor.filter(|_| !gait.is_top_down) {
            for opening in ceilings.into_iter().map(|ceiling| floor.normal.perp_dot(ceiling)) {
                contacts.right |= opening < -PARALLEL;
                contacts.left |= opening > PARALLEL;
            }
        }
        self.body.contacts = contacts;
        self.sensing.report(&mut self.body.sensed);
        floor
    }
}
