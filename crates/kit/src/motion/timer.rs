//! Waits, in whole ticks.

use backbuffer_geom::{Moment, Time};

/// A countdown that needs no update. The default one is not running, so a cooldown starts out ready.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    start: u64,
    /// In ticks, and 0 for a timer that was never started.
    length: u64,
    repeats: bool,
}

impl Timer {
    /// A timer that fires once. It waits to the nearest tick, and at least one.
    pub fn after(seconds: f32, time: Time) -> Self {
        Self { start: time.tick, length: time.ticks_in(seconds).max(1), repeats: false }
    }

    /// A timer that fires again and again.
    pub fn every(seconds: f32, time: Time) -> Self {
        Self { repeats: true, ..Self::after(seconds, time) }
    }

    /// Whether it fires in this very tick.
    pub fn fired(self, time: Time) -> bool {
        let passed = self.passed(time);
        passed > 0 && if self.repeats { passed.is_multiple_of(self.length) } else { passed == self.length }
    }

    /// Whether it is still to fire.
    pub fn is_running(self, time: Time) -> bool {
        self.repeats || self.passed(time) < self.length
    }

    /// The seconds until it fires next, or 0 once it is over.
    pub fn seconds_left(self, time: Time) -> f32 {
        let passed = if self.repeats { self.passed(time) % self.length } else { self.passed(time) };
        self.length.saturating_sub(passed) as f32 * time.dt
    }

    /// How far it has come, from 0 to 1, for drawing.
    pub fn progress(self, moment: Moment) -> f32 {
        let passed = (self.passed(moment.time) as f64 - f64::from(1.0 - moment.blend)).max(0.0);
        let rounds = if self.length == 0 { 1.0 } else { passed / self.length as f64 };
        (if self.repeats { rounds.fract() } else { rounds.min(1.0) }) as f32
    }

    fn passed(self, time: Time) -> u64 {
        time.tick.saturating_sub(self.start)
    }
}
