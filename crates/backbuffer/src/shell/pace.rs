//! When the next frame begins.

use std::time::{Duration, Instant};

/// With vsync, the timer runs at this share of the refresh period, so that the display sets the rate.
const HASTE: f64 = 0.9;
/// By now a hasty timer has gained more frames than a swap chain holds. If none was held up, vsync does not work.
const FRAMES_OF_TRIAL: u32 = 60;

/// What limits the frame rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Limits {
    /// The monitor's period, as the system reports it. That is often rounded.
    pub refresh: Duration,
    pub frame_cap: Option<u32>,
    /// Whether frames are being shown in a mode that should wait for the display.
    pub has_vsync: bool,
}

impl Limits {
    fn capped(self) -> Option<Duration> {
        self.frame_cap.filter(|&cap| cap > 0).map(|cap| Duration::from_secs(1) / cap)
    }

    /// How long a frame should take.
    pub fn period(self) -> Duration {
        self.capped().map_or(self.refresh, |capped| if self.has_vsync { capped.max(self.refresh) } else { capped })
    }
}

/// A timer that always sleeps, and gives way to vsync where that works: virtual displays and some drivers ignore it.
pub(super) struct Pace {
    last: Instant,
    due: Instant,
    limits: Limits,
    punctual_frames: u32,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self { last: now, due: now, limits: Limits::default(), punctual_frames: 0 }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    /// Starts a frame, and returns the time since the one before began.
    pub fn begin(&mut self, now: Instant, limits: Limits) -> Duration {
        let mut period = limits.period();
        if std::mem::replace(&mut self.limits, limits) != limits {
            self.punctual_frames = 0;
        }
        if limits.has_vsync && self.punctual_frames < FRAMES_OF_TRIAL {
            period = limits.refresh.mul_f64(HASTE).max(limits.capped().unwrap_or_default());
            self.punctual_frames = if now < self.due + period / 2 { self.punctual_frames + 1 } else { 0 };
        }
        // Counting from the last deadline keeps the rate exact. A late frame is not made up for.
        self.due = if now < self.due + period { self.due + period } else { now };
        now - std::mem::replace(&mut self.last, now)
    }
}
