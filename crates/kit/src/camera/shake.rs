//! A camera's shake.

use backbuffer_geom::{DVec2, Moment, Time, dvec2};
use backbuffer_runtime::Random;

use crate::Timer;

/// Jolts a second, whatever the tick rate.
const RATE: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shake {
    pixels: f32,
    timer: Timer,
}

impl Shake {
    /// Starts again, unless what is left of this shake is stronger.
    pub fn start(&mut self, pixels: f32, seconds: f32, time: Time) {
        if pixels.is_finite() && pixels >= self.reach(time.moment()) {
            *self = Self { pixels, timer: Timer::after(seconds, time) };
        }
    }

    /// In whole screen pixels, so that everything in the picture moves alike.
    pub fn offset(self, moment: Moment) -> DVec2 {
        let reach = self.reach(moment);
        if reach == 0.0 {
            return DVec2::ZERO;
        }
        // A function of the time alone, so that a shake uses none of the game's random numbers.
        let jolt = (moment.seconds() * RATE) as u64;
        let mut random = Random::new(jolt);
        // Swinging from side to side, since chance alone often stands still.
        let across = random.float(0.5..1.0) * if jolt.is_multiple_of(2) { reach } else { -reach };
        dvec2(across.into(), (random.float(-1.0..1.0) * reach).into()).round()
    }

    fn reach(self, moment: Moment) -> f32 {
        self.pixels * (1.0 - self.timer.progress(moment))
    }
}
