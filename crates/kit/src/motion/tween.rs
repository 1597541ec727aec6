//! Values that move by a plan.

use backbuffer_geom::{Lerp, Moment, Place, Placement, Time, Vec2};

use crate::Ease;

/// A sequence of moves and waits. It needs no update: its value follows from the time.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// let start = Time::start(60); // in a game, `ctx.time`
/// let drop = Tween::new(0.0_f32, start).to(100.0, 0.5, Ease::Out(Curve::Bounce));
///
/// let later = (0..60).fold(start, |time, _| time.next());
/// assert_eq!((drop.get(start), drop.get(later)), (0.0, 100.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tween<T> {
    first: T,
    steps: Vec<Step<T>>,
    /// The tick on which it starts.
    start: u64,
    repeat: Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step<T> {
    to: T,
    /// Seconds from the start of the tween.
    end: f64,
    ease: Ease,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Repeat {
    Once,
    Looped,
    BackAndForth,
}

impl<T: Lerp> Tween<T> {
    /// A tween that is at `first` at `time`, and stays there until it is given moves.
    pub fn new(first: T, time: Time) -> Self {
        Self { first, steps: Vec::new(), start: time.tick, repeat: Repeat::Once }
    }

    /// Adds a move to `value`.
    #[must_use]
    pub fn to(mut self, value: T, seconds: f32, ease: Ease) -> Self {
        self.steps.push(Step { to: value, end: self.length() + f64::from(seconds.max(0.0)), ease });
        self
    }

    /// Adds a pause.
    #[must_use]
    pub fn wait(self, seconds: f32) -> Self {
        let last = self.last();
        self.to(last, seconds, Ease::Linear)
    }

    /// Starts again from the first value at each end.
    #[must_use]
    pub fn looped(self) -> Self {
        Self { repeat: Repeat::Looped, ..self }
    }

    /// Plays forwards and backwards in turn, without end.
    #[must_use]
    pub fn back_and_forth(self) -> Self {
        Self { repeat: Repeat::BackAndForth, ..self }
    }

    /// Plays it again from `time`.
    pub fn restart(&mut self, time: Time) {
        self.start = time.tick;
    }

    /// The value in this tick.
    pub fn get(&self, time: Time) -> T {
        self.at(time.moment())
    }

    /// The value to draw.
    pub fn at(&self, moment: Moment) -> T {
        let (elapsed, length) = (self.elapsed(moment), self.length());
        let elapsed = match self.repeat {
            Repeat::Looped if length > 0.0 => elapsed % length,
            Repeat::BackAndForth if length > 0.0 => length - (elapsed % (2.0 * length) - length).abs(),
            _ => elapsed,
        };
        let place = self.steps.partition_point(|step| has_reached(elapsed, step.end));
        let Some(step) = self.steps.get(place) else { return self.last() };
        let (from, began) = self.steps[..place].last().map_or((self.first, 0.0), |before| (before.to, before.end));
        from.lerp(step.to, step.ease.at(((elapsed - began) / (step.end - began)) as f32))
    }

    /// Whether a tween that does not repeat has reached its last value.
    pub fn finished(&self, time: Time) -> bool {
        self.repeat == Repeat::Once && has_reached(self.elapsed(time.moment()), self.length())
    }

    fn elapsed(&self, Moment { time, blend }: Moment) -> f64 {
        Moment { time: Time { tick: time.tick.saturating_sub(self.start), ..time }, blend }.seconds()
    }

    fn length(&self) -> f64 {
        self.steps.last().map_or(0.0, |step| step.end)
    }

    fn last(&self) -> T {
        self.steps.last().map_or(self.first, |step| step.to)
    }
}

/// Both times come from `f32`, whose rounding must not cost a tick.
fn has_reached(elapsed: f64, end: f64) -> bool {
    elapsed >= end * (1.0 - 1e-6)
}

impl Place for Tween<Vec2> {
    fn placement(&self, moment: Moment) -> Placement {
        self.at(moment).placement(moment)
    }
}
