//! Sparks, smoke and rain.
//!
//! A particle's place is a formula of its age. So a tick only adds particles, and a frame between ticks is exact.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use backbuffer_draw::{Argb, Blend, Canvas, Color, Filter, Image, Picture, Region};
use backbuffer_geom::math::sin_cos;
use backbuffer_geom::{Lerp, Moment, Place, Time, Vec2, vec2};
use backbuffer_runtime::{Context, Random};

/// The most particles that one emitter holds. Any more are not born.
pub const MOST_PARTICLES: usize = 4_000_000;
/// How many colours and pictures a life is cut into.
const STAGES: usize = 64;
/// Births are timed in this many parts of a tick, so that a stream has no bands.
const PARTS: u32 = 16;
/// In seconds. At any tick rate, ages in parts then fit in 32 bits.
const LONGEST_LIFE: f32 = 3600.0;

/// Particles of one look. Emit them in `update`, and draw them with [`DrawParticles::particles`].
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// # fn scene(ctx: &mut Context, canvas: &mut Canvas, hero: Body) -> Result {
/// let mut sparks = Emitter::squares(2).colors(&[Color::YELLOW, Color::TRANSPARENT]).gravity(vec2(0.0, 200.0));
///
/// sparks.burst(&hero, 30, ctx);
///
/// canvas.particles(&sparks);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Emitter {
    frames: Arc<[Region]>,
    tints: Arc<[Argb; STAGES]>,
    life: Range<f32>,
    speed: Range<f32>,
    angle: Range<f32>,
    spin: Range<f32>,
    area: Vec2,
    gravity: Vec2,
    drag: f32,
    scale: [f32; 2],
    blend: Blend,
    filter: Filter,
    particles: Vec<Particle>,
    /// The part of a particle that streams have not yet emitted.
    owed: f32,
    /// The tick of the latest removal of the dead, and one by which all are dead.
    swept: u64,
    ends: u64,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    origin: Vec2,
    velocity: Vec2,
    /// In parts of a tick. It wraps.
    born: u32,
    /// The share of its life that a second is.
    ageing: f32,
    angle: f32,
    spin: f32,
}

/// Gives the ages of particles at one moment.
#[derive(Clone, Copy)]
struct Clock {
    now: u32,
    behind: f32,
    part: f32,
}

impl Clock {
    fn at(Moment { time, blend }: Moment) -> Self {
        let now = (time.tick as u32).wrapping_mul(PARTS);
        Self { now, behind: (1.0 - blend) * time.dt, part: time.dt / PARTS as f32 }
    }

    /// The particle's age in seconds, and as a share of its life, if it is alive.
    #[inline(always)]
    fn age(self, particle: &Particle) -> Option<(f32, f32)> {
        let age = self.now.wrapping_sub(particle.born) as i32 as f32 * self.part - self.behind;
        Some((age, age * particle.ageing)).filter(|(_, share)| (0.0..1.0).contains(share))
    }
}

impl Emitter {
    /// An emitter of `picture`. Its particles live for a second, and fly at 30 to 60 pixels a second in any direction.
    pub fn new(picture: &impl Picture) -> Self {
        let art = picture.art();
        Self {
            frames: [art.image.region(art.source)].into(),
            tints: [Color::WHITE.into(); STAGES].into(),
            life: 1.0..1.0,
            speed: 30.0..60.0,
            angle: 0.0..TAU,
            spin: 0.0..0.0,
            area: Vec2::ZERO,
            gravity: Vec2::ZERO,
            drag: 0.0,
            scale: [1.0; 2],
            blend: Blend::Alpha,
            filter: Filter::Nearest,
            particles: Vec::new(),
            owed: 0.0,
            swept: 0,
            ends: 0,
        }
    }

    /// The same for white squares, 1 to 256 pixels a side.
    pub fn squares(side: u32) -> Self {
        let side = side.clamp(1, 256);
        Self::new(&Image::from_fn(side, side, |_, _| Color::WHITE).expect("the size is within the limits"))
    }

    /// Pictures to show in turn over each life, such as a sheet's frames.
    #[must_use]
    pub fn frames(self, frames: &[Region]) -> Self {
        if frames.is_empty() { self } else { Self { frames: frames.into(), ..self } }
    }

    /// Tints to blend through over each life, evenly spaced. End with a transparent one to fade out.
    #[must_use]
    pub fn colors(self, colors: &[Color]) -> Self {
        let Some(last) = colors.len().checked_sub(1) else { return self };
        let tint = |stage: usize| {
            let along = (stage * last) as f32 / (STAGES - 1) as f32;
            colors[along as usize].lerp(colors[last.min(along as usize + 1)], along.fract()).into()
        };
        Self { tints: Arc::new(std::array::from_fn(tint)), ..self }
    }

    /// How many seconds each lives, up to an hour.
    #[must_use]
    pub fn life(self, seconds: Range<f32>) -> Self {
        Self { life: seconds.start.min(LONGEST_LIFE)..seconds.end.min(LONGEST_LIFE), ..self }
    }

    /// How many pixels a second each starts with.
    #[must_use]
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// Sends them in a fan round `direction`, `spread` radians wide.
    #[must_use]
    pub fn direction(mut self, direction: Vec2, spread: f32) -> Self {
        self.aim(direction, spread);
        self
    }

    /// [`Emitter::direction`], for the particles from now on.
    pub fn aim(&mut self, direction: Vec2, spread: f32) {
        let angle = backbuffer_geom::math::atan2(direction.y, direction.x);
        self.angle = angle - spread / 2.0..angle + spread / 2.0;
    }

    /// Turns each at this many radians a second, from a random angle.
    #[must_use]
    pub fn spin(self, spin: Range<f32>) -> Self {
        Self { spin, ..self }
    }

    /// Starts them anywhere in a box of this size round the place of emission.
    #[must_use]
    pub fn area(self, size: Vec2) -> Self {
        Self { area: size, ..self }
    }

    /// Their acceleration, in pixels a second each second.
    #[must_use]
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// Slows them: one that starts at speed `v` gets no further than `v / drag`, gravity aside.
    #[must_use]
    pub fn drag(self, drag: f32) -> Self {
        Self { drag: drag.max(0.0), ..self }
    }

    /// Their scale at birth and at death.
    #[must_use]
    pub fn scale(self, first: f32, last: f32) -> Self {
        Self { scale: [first, last], ..self }
    }

    /// How they combine with what is behind them. [`Blend::Add`] makes fire.
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// How they are read when scaled, turned or between pixels.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Emits `count` particles at once. Emitters draw on `ctx.cosmetic_random`, and leave the game's rules alone.
    pub fn burst(&mut self, place: impl Place, count: usize, ctx: &mut Context) {
        let origin = place.placement(ctx.time.moment()).position;
        self.emit(count, ctx, |_| (origin, 0));
    }

    /// Emits this tick's share of `rate` particles a second, spread along the way that `place` has moved.
    pub fn stream(&mut self, place: impl Place, rate: f32, ctx: &mut Context) {
        let due = self.owed + (rate * ctx.time.dt).max(0.0).min(MOST_PARTICLES as f32);
        let [from, to] = [0.0, 1.0].map(|blend| place.placement(Moment { time: ctx.time, blend }).position);
        self.owed = due.fract();
        self.emit(due as usize, ctx, |index| {
            let early = 1.0 - (index + 1) as f32 / due.floor();
            (to.lerp(from, early), (early * PARTS as f32) as u32)
        });
    }

    /// How many particles are alive.
    pub fn count(&self, time: Time) -> usize {
        let clock = Clock::at(time.moment());
        self.unexpired(time).iter().filter(|particle| clock.age(particle).is_some()).count()
    }

    /// Removes all particles.
    pub fn clear(&mut self) {
        self.particles.clear();
    }

    fn unexpired(&self, time: Time) -> &[Particle] {
        if time.tick <= self.ends { &self.particles } else { &[] }
    }

    /// `birth` gives each particle's place, and by how many parts of the tick it comes early.
    fn emit(&mut self, count: usize, ctx: &mut Context, birth: impl Fn(usize) -> (Vec2, u32)) {
        /// Drawing passes over the dead, so sweeping on each tick would only cost time.
        const SWEEP_TICKS: u64 = 4;
        let (time, random) = (ctx.time, &mut ctx.cosmetic_random);
        if time.tick > self.ends {
            self.particles.clear();
        } else if time.tick.abs_diff(self.swept) >= SWEEP_TICKS {
            // This tick's frames still show what was alive at its start.
            let (start, end) = (Clock::at(Moment { time, blend: 0.0 }), Clock::at(time.moment()));
            self.particles.retain(|particle| start.age(particle).is_some() || end.age(particle).is_some());
            self.swept = time.tick;
        }
        self.ends = self.ends.max(time.tick + time.ticks_in(self.life.start.max(self.life.end)) + 2);
        let (now, turns) = (Clock::at(time.moment()).now, self.turns());
        for index in 0..count.min(MOST_PARTICLES - self.particles.len()) {
            let ((origin, early), (sin, cos)) = (birth(index), sin_cos(within(random, &self.angle)));
            self.particles.push(Particle {
                origin: origin + self.area * vec2(random.float(-0.5..0.5), random.float(-0.5..0.5)),
                velocity: vec2(cos, sin) * within(random, &self.speed),
                born: now.wrapping_sub(early),
                ageing: 1.0 / within(random, &self.life).max(0.0),
                angle: if turns { random.float(0.0..TAU) } else { 0.0 },
                spin: if turns { within(random, &self.spin) } else { 0.0 },
            });
        }
    }

    fn turns(&self) -> bool {
        self.spin != (0.0..0.0)
    }

    /// Calls `draw` with each live particle's picture, place, tint, angle and scale.
    #[inline(always)]
    fn each(&self, moment: Moment, mut draw: impl FnMut(&Region, Vec2, Argb, f32, f32)) {
        let (clock, pull, frames) = (Clock::at(moment), self.gravity / 2.0, &*self.frames);
        for particle in self.unexpired(moment.time) {
            let Some((age, share)) = clock.age(particle) else { continue };
            let position = particle.origin + (particle.velocity + pull * age) * (age / (1.0 + self.drag * age));
            let stage = (share * STAGES as f32) as i32 as usize % STAGES;
            let (angle, scale) = (particle.angle + particle.spin * age, self.scale[0].lerp(self.scale[1], share));
            draw(&frames[stage * frames.len() / STAGES], position, self.tints[stage], angle, scale);
        }
    }
}

/// A number between the ends of `range`, whichever is lower.
fn within(random: &mut Random, range: &Range<f32>) -> f32 {
    range.start.lerp(range.end, random.float(0.0..1.0))
}

/// Adds particles to the [`Canvas`].
pub trait DrawParticles {
    /// Draws an emitter's particles, oldest first, each centred on its place.
    fn particles(&mut self, emitter: &Emitter);
}

impl DrawParticles for Canvas {
    fn particles(&mut self, emitter: &Emitter) {
        let (moment, blend, filter) = (self.moment(), emitter.blend, emitter.filter);
        // Apart, so that the sprite's unused options compile to nothing.
        if emitter.scale == [1.0; 2] && !emitter.turns() && filter == Filter::Nearest {
            emitter.each(moment, |frame, position, tint, _, _| {
                self.sprite(frame, position).centered().tint(tint).blend(blend);
            });
        } else {
            emitter.each(moment, |frame, position, tint, angle, scale| {
                self.sprite(frame, position)
                    .centered()
                    .tint(tint)
                    .blend(blend)
                    .filter(filter)
                    .rotation(angle)
                    .scale(scale);
            });
        }
    }
}
