//! A box that runs and jumps.

use backbuffer_geom::{DVec2, Moment, Place, Placement, Rect, Smooth, Time, Vec2, dvec2, vec2};

use crate::Solids;
use crate::aabb::Aabb;
use crate::sweep::{self, SKIN};

/// The sides of a [`Body`] that have something solid against them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contacts {
    /// It stands on something.
    pub ground: bool,
    /// Its head touches something.
    pub ceiling: bool,
    /// A wall is at its left.
    pub left: bool,
    /// A wall is at its right.
    pub right: bool,
}

/// An upright box that slides among [`Solids`]. Its position is its feet, the middle of its bottom edge.
///
/// As a [`Place`], it stands a sprite on its feet, and moves smoothly between ticks.
#[derive(Clone, Debug)]
pub struct Body {
    /// Pixels a second. [`Body::slide`] zeroes the part that a solid blocks.
    pub velocity: Vec2,
    feet: DVec2,
    size: Vec2,
    /// Blended as 32-bit floats, as a following camera blends, so that both round to the same pixel.
    shown: Smooth<Vec2>,
    contacts: Contacts,
    facing_left: bool,
    /// The latest tick that ended on the ground, unless a jump has spent it.
    grounded_on: Option<u64>,
    slid: Time,
}

impl Body {
    /// A body of `size` at rest, with its feet at `feet`.
    pub fn new(feet: Vec2, size: Vec2) -> Self {
        Self {
            velocity: Vec2::ZERO,
            feet: feet.as_dvec2(),
            // Anything thinner would fit inside its own skin.
            size: size.max(Vec2::splat(8.0 * SKIN as f32)),
            shown: Smooth::new(feet),
            contacts: Contacts::default(),
            facing_left: false,
            grounded_on: None,
            slid: Moment::default().time,
        }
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
        self.feet += sweep::way_out(solids, self.shape());
        let mut motion = self.velocity.as_dvec2() * f64::from(time.dt);
        // Each hit blocks an axis, so there are at most two.
        while let Some(hit) = sweep::first_hit(solids, self.shape(), motion) {
            self.feet += motion * hit.time;
            motion *= 1.0 - hit.time;
            (motion[hit.axis], self.velocity[hit.axis]) = (0.0, 0.0);
        }
        self.feet += motion;
        self.contacts = sweep::contacts(solids, self.shape());
        if self.contacts.ground && self.velocity.y >= 0.0 {
            self.grounded_on = Some(time.tick);
        }
        self.slid = time;
        self.shown.set(self.feet(), time);
    }

    /// Whether it stands on the ground, or left it without jumping at most `seconds` ago.
    ///
    /// A grace of about 0.1 seconds lets a player jump just after running off a ledge.
    pub fn grounded_within(&self, seconds: f32) -> bool {
        self.grounded_on.is_some_and(|tick| self.slid.tick.saturating_sub(tick) <= self.slid.ticks_in(seconds))
    }

    /// Leaps upwards at `speed` pixels a second, and spends the grace of [`Body::grounded_within`].
    pub fn jump(&mut self, speed: f32) {
        self.velocity.y = -speed;
        self.grounded_on = None;
    }

    /// Puts its feet at `feet`, at rest. No frame shows it on the way there.
    pub fn teleport(&mut self, feet: Vec2) {
        *self = Self { facing_left: self.facing_left, ..Self::new(feet, self.size) };
    }

    /// What it touched at the end of the latest [`Body::slide`].
    pub fn contacts(&self) -> Contacts {
        self.contacts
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

    /// The box that it fills.
    pub fn rect(&self) -> Rect {
        Rect::new(self.shape().min.as_vec2(), self.size)
    }

    fn shape(&self) -> Aabb {
        let size = self.size.as_dvec2();
        Aabb { min: self.feet - dvec2(size.x / 2.0, size.y), max: self.feet + dvec2(size.x / 2.0, 0.0) }
    }
}

impl Place for Body {
    fn placement(&self, moment: Moment) -> Placement {
        Placement { position: self.shown.at(moment), anchor: vec2(0.5, 1.0), size: None }
    }
}
