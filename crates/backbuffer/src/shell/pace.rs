//! When the next frame begins.

use std::time::Duration;

use web_time::Instant;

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

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use backbuffer_runtime::Clock;

    use super::*;

    /// Runs for 20 seconds on a display that says 60 Hz. With a `real_rate`, it takes frames from a queue of two.
    ///
    /// Gives the frames of the last 10 seconds, and how many of those ran other than one tick.
    fn play(frame_cap: Option<u32>, has_vsync: bool, real_rate: Option<f64>) -> (u32, u32) {
        let (start, limits) = (Instant::now(), Limits { refresh: Duration::from_secs(1) / 60, frame_cap, has_vsync });
        let (mut pace, mut clock, mut now, mut queue) = (Pace::new(start), Clock::new(60), start, VecDeque::new());
        let (mut frames, mut uneven) = (0, 0);
        while now - start < Duration::from_secs(20) {
            let ticks = clock.frame(pace.begin(now, limits), limits.period(), 1.0).ticks;
            if now - start >= Duration::from_secs(10) {
                (frames, uneven) = (frames + 1, uneven + u32::from(ticks != 1));
            }
            now += Duration::from_millis(2);
            if let Some(rate) = real_rate {
                let refresh = |number: f64| start + Duration::from_secs_f64(number / rate);
                if queue.len() == 2 {
                    now = now.max(refresh(queue.pop_front().unwrap()));
                }
                queue.push_back(
                    ((now - start).as_secs_f64() * rate).ceil().max(queue.back().map_or(0.0, |it| it + 1.0)),
                );
            }
            now = now.max(pace.due());
        }
        (frames, uneven)
    }

    #[test]
    fn with_vsync_every_refresh_gets_a_frame_though_the_system_rounds_the_rate() {
        for (rate, frames) in [(59.0, 590), (60.0, 600), (61.0, 610)] {
            for cap in [None, Some(240)] {
                let (drawn, uneven) = play(cap, true, Some(rate));
                assert!(drawn.abs_diff(frames) <= 1 && uneven <= frames.abs_diff(600) + 1, "{rate}: {drawn}, {uneven}");
            }
        }
    }

    #[test]
    fn frames_sleep_without_vsync_and_where_it_does_not_work() {
        for (cap, has_vsync, real_rate, frames) in [
            (None, false, None, 600),
            (Some(240), false, None, 2400),
            (None, true, None, 600),
            (Some(30), true, None, 300),
            (Some(30), true, Some(60.0), 300),
        ] {
            let (drawn, uneven) = play(cap, has_vsync, real_rate);
            assert!(drawn.abs_diff(frames) <= 1 && (cap.is_some() || uneven == 0), "{cap:?}: {drawn}, {uneven}");
        }
    }
}
