//! A box that runs and jumps.

mod deflect;
mod nudge;
mod probe;
mod sensors;
mod shown;
mod slide;

pub use sensors::{SensorEvent, SensorPhase};

use backbuffer_geom::{DVec2, Moment, Place, Placement, Rect, Time, Vec2, dvec2, vec2};
use smallvec::SmallVec;

use crate::aabb::Aabb;
use crate::solids::Stamp;
use crate::{Side, Solids, Touched};
use deflect::Gait;
use probe::SKIN;
use shown::{Pose, Shown};
use slide::Slide;

/// The sides of a [`Body`] that have something solid against them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contacts {
    /// It stands on something.
    pub ground: bool,
    /// Its head touches something.
    pub ceiling: bool,
    /// A wall, a slope too steep to walk, or a wedge of floor and ceiling is at its left.
    pub left: bool,
    /// A wall, a slope too steep to walk, or a wedge of floor and ceiling is at its right.
    pub right: bool,
}

/// Something that a [`Body`] ran into, stood its weight on, or was pushed by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BodyHit {
    /// When, from 0 to 1 over the tick.
    pub time: f32,
    /// The way that the surface faces, one pixel long.
    pub normal: Vec2,
    /// Where they touched.
    pub point: Vec2,
    /// The side of the piece that was hit.
    pub side: Side,
    /// The piece.
    pub what: Touched,
}

impl BodyHit {
    fn new(time: f64, normal: DVec2, point: Vec2, what: Touched) -> Self {
        Self { time: time as f32, normal: normal.as_vec2(), point, side: Side::facing(normal.as_vec2()), what }
    }
}

/// An upright box that slides among [`Solids`]. Its position is its feet, the middle of its bottom edge.
///
/// As a [`Place`], it stands a sprite on its feet, and moves smoothly between ticks. On a slope, the sprite's feet
/// are on the ground, below the box.
///
/// ```
/// # use backbuffer_collide::*; use backbuffer_geom::*;
/// let mut solids = Solids::new();
/// solids.add_rect(rect(0.0, 100.0, 320.0, 16.0));
/// let mut hero = Body::new(vec2(40.0, 20.0), vec2(10.0, 14.0));
///
/// let mut time = Time::start(60); // in a game, `ctx.time`
/// while !hero.contacts().ground {
///     time = time.next();
///     hero.velocity.y += 900.0 * time.dt;
///     hero.slide(&solids, time);
/// }
/// assert_eq!(hero.feet(), vec2(40.0, 100.0));
/// ```
#[derive(Clone, Debug)]
pub struct Body {
    /// Pixels a second, not counting what carries or pushes it. [`Body::slide`] zeroes the part that a solid blocks.
    pub velocity: Vec2,
    feet: DVec2,
    size: Vec2,
    gait: Gait,
    shown: Shown,
    contacts: Contacts,
    facing_left: bool,
    is_standing: bool,
    is_jumping: bool,
    is_crushed: bool,
    wants_to_drop: bool,
    /// The latest tick that ended on the ground, unless a jump has spent it.
    grounded_on: Option<u64>,
    slid: Time,
    /// The moves of the solids that it has felt.
    seen: Option<Stamp>,
    hits: SmallVec<[BodyHit; 2]>,
    sensed: Vec<SensorEvent>,
}

/// Anything thinner would fit inside its own skin.
fn usable(size: Vec2) -> Vec2 {
    size.max(Vec2::splat(8.0 * SKIN as f32))
}

/// A setting in pixels, of which a NaN is none.
fn pixels(length: f32) -> f64 {
    if length > 0.0 { length.min(1024.0).into() } else { 0.0 }
}

#[inline]
fn box_on(feet: DVec2, size: Vec2) -> Aabb {
    let size = size.as_dvec2();
    Aabb { min: feet - dvec2(size.x / 2.0, size.y), max: feet + dvec2(size.x / 2.0, 0.0) }
}

impl Body {
    /// A body of `size` at rest, with its feet at `feet`.
    pub fn new(feet: Vec2, size: Vec2) -> Self {
        Self {
            velocity: Vec2::ZERO,
            feet: feet.as_dvec2(),
            size: usable(size),
            gait: Gait::DEFAULT,
            shown: Shown::new(feet),
            contacts: Contacts::default(),
            facing_left: false,
            is_standing: false,
            is_jumping: false,
            is_crushed: false,
            wants_to_drop: false,
            grounded_on: None,
            slid: Moment::default().time,
            seen: None,
            hits: SmallVec::new(),
            sensed: Vec::new(),
        }
    }

    /// Sets the steepest slope that it walks on, from 0 to 85 degrees. It is 46 unless set.
    #[must_use]
    pub fn max_slope_degrees(mut self, degrees: f32) -> Self {
        self.gait.set_max_slope(pixels(degrees) as f32);
        self
    }

    /// Sets the highest step that it walks up and down. It is 1 pixel unless set.
    #[must_use]
    pub fn step_height(mut self, height: f32) -> Self {
        self.gait.step_height = pixels(height);
        self
    }

    /// Lets it be moved aside by up to `reach` pixels, round a corner that would stop a jump or a top-down walk.
    #[must_use]
    pub fn corner_correction(mut self, reach: f32) -> Self {
        self.gait.corner_correction = pixels(reach);
        self
    }

    /// Makes it a body seen from above: it slides along every surface alike, and nothing carries it.
    #[must_use]
    pub fn top_down(mut self) -> Self {
        self.set_top_down(true);
        self
    }

    /// Turns [`Body::top_down`] on or off, as for swimming.
    pub fn set_top_down(&mut self, top_down: bool) {
        self.gait.is_top_down = top_down;
    }

    /// Moves by [`Body::velocity`] for one tick, sliding along whatever is in the way.
    ///
    /// No speed takes it through a solid. A body that starts inside one is first pushed out by the shortest way.
    /// A part of the velocity that is not finite becomes zero.
    pub fn slide(&mut self, solids: &Solids, time: Time) {
        self.velocity = Vec2::select(self.velocity.is_finite_mask(), self.velocity, Vec2::ZERO);
        if self.velocity.x != 0.0 {
            self.facing_left = self.velocity.x < 0.0;
        }
        // A body that is new, or has sat out some ticks, feels only the moves of this one.
        let seen = self.seen.filter(|seen| seen.tick == time.tick || seen.tick + 1 == time.tick);
        let reading = solids.read(seen.unwrap_or(Stamp { tick: time.tick, moves: 0 }));
        let (mut nearby, start) = (reading.nearby(), self.feet);
        let floor = Slide::run(self, &mut nearby, time.dt.into());
        self.is_jumping &= self.velocity.y < 0.0;
        self.is_standing = self.contacts.ground && self.velocity.y >= 0.0;
        if self.is_standing {
            self.grounded_on = Some(time.tick);
        }
        (self.slid, self.seen) = (time, Some(solids.stamp(time)));
        let (feet, gait) = (self.feet, self.gait);
        let floor = floor.filter(|_| !gait.is_top_down);
        self.shown.follow(
            Pose { feet, moved: feet - start, width: self.size.x, gait, floor },
            solids,
            &mut nearby,
            time,
        );
    }

    /// Whether it stands on the ground, or left it without jumping at most `seconds` ago.
    ///
    /// A grace of about 0.1 seconds lets a player jump just after running off a ledge.
    pub fn grounded_within(&self, seconds: f32) -> bool {
        self.grounded_on.is_some_and(|tick| self.slid.tick.saturating_sub(tick) <= self.slid.ticks_in(seconds))
    }

    /// Leaps upwards at `speed` pixels a second, and spends the grace of [`Body::grounded_within`].
    pub fn jump(&mut self, speed: f32) {
        (self.velocity.y, self.grounded_on, self.is_jumping) = (-speed, None, true);
    }

    /// Keeps only the share `keep` of a jump's upward speed. Call it while the button is up: it acts once a jump.
    pub fn cut_jump(&mut self, keep: f32) {
        if std::mem::take(&mut self.is_jumping) && self.velocity.y < 0.0 {
            self.velocity.y *= keep;
        }
    }

    /// Lets the next slide take it down through the one-way pieces that it stands on, and no others.
    pub fn drop_through(&mut self) {
        self.wants_to_drop = true;
    }

    /// Changes its size round its feet, as for a crouch, if there is room. Says whether there was.
    pub fn resize(&mut self, size: Vec2, solids: &Solids) -> bool {
        let shrinks = usable(size).cmple(self.size).all();
        let fits = size.is_finite() && (shrinks || !solids.holds_solid(box_on(self.feet, usable(size)).grown(-SKIN)));
        if fits {
            self.size = usable(size);
        }
        fits
    }

    /// Puts its feet at `feet`, at rest. No frame shows it on the way there, and no sensor on the way is met.
    pub fn teleport(&mut self, feet: Vec2) {
        let sensed = std::mem::take(&mut self.sensed);
        *self = Self { facing_left: self.facing_left, gait: self.gait, sensed, ..Self::new(feet, self.size) };
    }

    /// What it touched at the end of the latest [`Body::slide`].
    pub fn contacts(&self) -> Contacts {
        self.contacts
    }

    /// What it hit in the latest [`Body::slide`], in time order.
    pub fn hits(&self) -> &[BodyHit] {
        &self.hits
    }

    /// Whether a moving solid left it no room in the latest [`Body::slide`], or it is still inside one.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// The sensors that it entered, stayed in and left in the latest [`Body::slide`], in time order.
    pub fn sensed(&self) -> &[SensorEvent] {
        &self.sensed
    }

    /// Whether the latest [`Body::slide`] ended in a sensor whose label has this name.
    pub fn is_in(&self, name: &str) -> bool {
        self.sensed.iter().any(|event| event.lasts && event.what.label.name() == name)
    }

    /// Whether the latest [`Body::slide`] took it into a sensor whose label has this name.
    pub fn entered(&self, name: &str) -> bool {
        self.sensed.iter().any(|event| event.phase == SensorPhase::Enter && event.what.label.name() == name)
    }

    /// Whether the latest [`Body::slide`] took it out of a sensor whose label has this name.
    pub fn exited(&self, name: &str) -> bool {
        self.sensed.iter().any(|event| event.phase == SensorPhase::Exit && event.what.label.name() == name)
    }

    /// Whether it last tried to move left rather than right.
    pub fn facing_left(&self) -> bool {
        self.facing_left
    }

    /// Turns it without moving it.
    pub fn set_facing_left(&mut self, left: bool) {
        self.facing_left = left;
    }

    /// The middle of its bottom edge.
    pub fn feet(&self) -> Vec2 {
        self.feet.as_vec2()
    }

    /// [`Body::feet`] as it is stored. A million pixels out, 32-bit floats are 1/16 of a pixel apart.
    pub fn exact_feet(&self) -> DVec2 {
        self.feet
    }

    /// The box that it fills.
    pub fn rect(&self) -> Rect {
        Rect::new(self.shape().min.as_vec2(), self.size)
    }

    #[inline]
    fn shape(&self) -> Aabb {
        box_on(self.feet, self.size)
    }
}

impl Place for Body {
    fn placement(&self, moment: Moment) -> Placement {
        Placement { position: self.shown.at(moment), anchor: vec2(0.5, 1.0), size: None }
    }
}
