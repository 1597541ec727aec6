//! A level that moves in a straight line.

/// The seconds that a sudden change takes, so that it does not click.
pub const QUICK: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    value: f64,
    target: f64,
    seconds_left: f64,
}

impl Ramp {
    pub const fn at(value: f64) -> Self {
        Self { value, target: value, seconds_left: 0.0 }
    }

    pub fn value(&self) -> f32 {
        self.value as f32
    }

    pub fn target(&self) -> f32 {
        self.target as f32
    }

    pub fn seconds_left(&self) -> f64 {
        self.seconds_left
    }

    /// Asking again for the same target never puts off its arrival, so a game may ask on every tick.
    pub fn go(&mut self, target: f32, seconds: f64) {
        let target = f64::from(target);
        if target != self.target || seconds < self.seconds_left {
            *self = if seconds > 0.0 {
                Self { value: self.value, target, seconds_left: seconds }
            } else {
                Self::at(target)
            };
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        // Sixty sixtieths fall just short of a second, and a game's times are `f32`.
        if seconds + 1e-6 >= self.seconds_left {
            *self = Self::at(self.target);
        } else {
            self.value += (self.target - self.value) * (seconds / self.seconds_left);
            self.seconds_left -= seconds;
        }
    }
}
