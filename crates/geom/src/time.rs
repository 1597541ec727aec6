//! The game's clock, as updates and drawing see it.

/// The tick being run. Every tick of a game has the same length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    /// The number of this tick. The first update is tick 1; loading before it is tick 0.
    pub tick: u64,
    /// The length of a tick, in seconds.
    pub dt: f32,
}

impl Time {
    /// Tick 0 of a game that runs `rate` ticks a second.
    pub fn start(rate: u32) -> Self {
        Self { tick: 0, dt: 1.0 / rate as f32 }
    }

    /// The tick after this one.
    #[must_use]
    pub fn next(self) -> Self {
        Self { tick: self.tick + 1, ..self }
    }

    /// Game time at the end of this tick, in seconds.
    pub fn seconds(self) -> f64 {
        self.tick as f64 * f64::from(self.dt)
    }

    /// The whole number of ticks nearest to a span in seconds.
    pub fn ticks_in(self, seconds: f32) -> u64 {
        (seconds / self.dt).round() as u64
    }

    /// The end of this tick.
    pub fn moment(self) -> Moment {
        Moment { time: self, blend: 1.0 }
    }
}

/// The instant that a frame shows: part of the way through the latest tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The latest tick that has run.
    pub time: Time,
    /// 0 shows the state before that tick, and 1 the state after it.
    pub blend: f32,
}

impl Moment {
    /// Game time at this instant, in seconds.
    pub fn seconds(self) -> f64 {
        (self.time.seconds() - f64::from((1.0 - self.blend) * self.time.dt)).max(0.0)
    }
}

impl Default for Moment {
    fn default() -> Self {
        Time::start(60).moment()
    }
}
