//! Values that are set once a tick and drawn between ticks.

use crate::{DVec2, Moment, Time, Vec2, Vec3};

/// A value that can be blended with another of its type.
pub trait Lerp: Copy {
    /// `self` at 0 and `to` at 1.
    #[must_use]
    fn lerp(self, to: Self, t: f32) -> Self;
}

macro_rules! lerp_by_arithmetic {
    ($($value:ty: $scalar:ty),*) => {$(
        impl Lerp for $value {
            fn lerp(self, to: Self, t: f32) -> Self {
                self + (to - self) * <$scalar>::from(t)
            }
        }
    )*};
}
lerp_by_arithmetic!(f32: f32, f64: f64, Vec2: f32, Vec3: f32, DVec2: f64);

/// A value that remembers what it was before its latest tick, so that frames can show it in between.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Smooth<T> {
    previous: T,
    current: T,
    changed: u64,
}

impl<T: Lerp> Smooth<T> {
    /// A value at rest.
    pub fn new(value: T) -> Self {
        Self { previous: value, current: value, changed: 0 }
    }

    /// The latest value, which is the one that game logic uses.
    pub fn get(&self) -> T {
        self.current
    }

    /// Moves to `value` over the tick `time`. Several calls in one tick make one move.
    pub fn set(&mut self, value: T, time: Time) {
        if self.changed != time.tick {
            self.previous = self.current;
        }
        (self.current, self.changed) = (value, time.tick);
    }

    /// Jumps to `value`: no frame shows anything on the way there.
    pub fn teleport(&mut self, value: T) {
        (self.previous, self.current) = (value, value);
    }

    /// The value to draw at `moment`. One that the latest tick left alone is at rest.
    pub fn at(&self, moment: Moment) -> T {
        if self.changed == moment.time.tick && moment.blend < 1.0 {
            self.previous.lerp(self.current, moment.blend)
        } else {
            self.current
        }
    }
}
