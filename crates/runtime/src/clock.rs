//! Turns the time between frames into fixed ticks.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The slowest and fastest that game time can run. It never stops, because a game without ticks could not resume.
pub const TIME_SCALES: RangeInclusive<f32> = 0.01..=32.0;

/// The most real time that one frame makes up for, in seconds. The rest of a stall is forgotten.
const MOST_CATCH_UP: f64 = 0.125;

/// How near to a whole number of periods a frame must be to count as exactly that, in periods.
const SNAP: f64 = 0.15;

/// What one frame has to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steps {
    /// How many ticks to run.
    pub ticks: u32,
    /// How far through the latest tick to draw: above 0, and at most 1.
    pub blend: f32,
}

/// The fixed-tick clock. It reads no real clock: it is told how long each frame took.
#[derive(Clone, Debug)]
pub struct Clock {
    tick_rate: f64,
    /// How far the simulation is ahead of the picture, in ticks.
    ahead: f64,
    /// Real time that snapping has left out, in seconds.
    drift: f64,
    counted: (u32, Duration),
    fps: f32,
}

impl Clock {
    /// A clock of `tick_rate` ticks a second.
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate: tick_rate.into(), ahead: 0.0, drift: 0.0, counted: (0, Duration::ZERO), fps: 0.0 }
    }

    /// Accounts for a frame that took `elapsed`, where frames are meant to take `period` (zero if there is no aim).
    pub fn frame(&mut self, elapsed: Duration, period: Duration, time_scale: f32) -> Steps {
        self.count_frame(elapsed);
        let period = period.as_secs_f64();
        let seconds = self.snap(elapsed.as_secs_f64().min(MOST_CATCH_UP.max(2.0 * period)), period);
        let due = seconds * self.tick_rate * f64::from(usable_time_scale(time_scale));
        // A period in whole nanoseconds misses 1/60 s by a hair, which must not add up to a stray tick.
        let due = if (due - due.round()).abs() < 1e-6 { due.round() } else { due };
        let ticks = (due - self.ahead - 1e-9).ceil().max(0.0);
        self.ahead += ticks - due;
        Steps { ticks: ticks as u32, blend: self.blend() }
    }

    /// Takes the next tick now, in place of when it is due, unless one is owed already.
    pub(crate) fn borrow_tick(&mut self) -> Option<Steps> {
        (self.ahead < 1.0 - 1e-6).then(|| {
            self.ahead += 1.0;
            Steps { ticks: 1, blend: self.blend() }
        })
    }

    /// Frames a second, averaged over the last half second.
    pub fn fps(&self) -> f32 {
        self.fps
    }

    fn blend(&self) -> f32 {
        ((1.0 - self.ahead) as f32).clamp(f32::MIN_POSITIVE, 1.0)
    }

    fn snap(&mut self, seconds: f64, period: f64) -> f64 {
        let periods = (seconds / period).round();
        if !(periods >= 1.0 && (seconds / period - periods).abs() < SNAP) {
            return seconds;
        }
        self.drift += seconds - periods * period;
        // Whole periods are paid back, so that game time keeps up with real time when the period is a little off.
        let repaid = (self.drift / period).trunc();
        self.drift -= repaid * period;
        (periods + repaid) * period
    }

    fn count_frame(&mut self, elapsed: Duration) {
        let (frames, span) = (self.counted.0.saturating_add(1), self.counted.1.saturating_add(elapsed));
        let complete = span >= Duration::from_millis(500);
        if complete {
            self.fps = frames as f32 / span.as_secs_f32();
        }
        self.counted = if complete { (0, Duration::ZERO) } else { (frames, span) };
    }
}

pub(crate) fn usable_time_scale(scale: f32) -> f32 {
    if scale.is_nan() { 1.0 } else { scale.clamp(*TIME_SCALES.start(), *TIME_SCALES.end()) }
}
