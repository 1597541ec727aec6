//! Arithmetic that gives the same bits on one float and on a vector of them.

use std::ops::{Add, Div, Mul, Sub};

/// One `f32`, or several side by side.
///
/// Code on it must be `#[inline(always)]` and use no closure, or it is not compiled for the caller's instruction set.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// `value` in as many lanes as this has.
    fn splat(self, value: f32) -> Self;
    /// The greater, or `bound` in place of NaN. `bound` is a number.
    fn at_least(self, bound: Self) -> Self;
    /// The lesser, or `bound` in place of NaN. `bound` is a number.
    fn at_most(self, bound: Self) -> Self;
    /// `then` where this is greater than `bound`, and else `otherwise`.
    fn if_above(self, bound: Self, then: Self, otherwise: Self) -> Self;
    /// Whether any lane is greater than `bound`.
    fn any_above(self, bound: f32) -> bool;
    /// Without its sign.
    fn abs(self) -> Self;
    /// Rounded down.
    fn floor(self) -> Self;
    /// The square root, correctly rounded.
    fn sqrt(self) -> Self;
    /// For a positive number, its power of two and a factor from 1 up to 2.
    fn split(self) -> (Self, Self);
    /// Two to the power of a whole number from -126 to 127.
    fn two_to(self) -> Self;

    /// Kept between two numbers. NaN gives the lower.
    #[inline(always)]
    fn within(self, low: f32, high: f32) -> Self {
        self.at_least(self.splat(low)).at_most(self.splat(high))
    }

    /// Two to this power, within 4 parts in a million. Powers stop at -60 and 60.
    #[inline(always)]
    fn exp2(self) -> Self {
        let power = self.within(-60.0, 60.0);
        let (whole, x) = (power.floor(), power - power.floor());
        ((((x * 0.013_426_684 + 0.052_242_474) * x + 0.241_280_2) * x + 0.693_044_84) * x + 1.0) * whole.two_to()
    }

    /// A number from 0 to 1 to a power that is not negative.
    #[inline(always)]
    fn power(self, exponent: f32) -> Self {
        // With the factor from √½ to √2, the series is short, and most precise where large exponents need it.
        let base = self.within(1e-30, 1.0);
        let (whole, _) = (base * std::f32::consts::SQRT_2).split();
        let factor = base * (whole * -1.0).two_to();
        let x = (factor - 1.0) / (factor + 1.0);
        let log2 = whole + x * ((x * x * 0.598_973_9 + 0.961_470_6) * (x * x) + 2.885_391_3);
        (log2 * exponent).exp2()
    }
}

impl Lanes for f32 {
    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn at_least(self, bound: Self) -> Self {
        if self > bound { self } else { bound }
    }

    #[inline(always)]
    fn at_most(self, bound: Self) -> Self {
        if self < bound { self } else { bound }
    }

    #[inline(always)]
    fn if_above(self, bound: Self, then: Self, otherwise: Self) -> Self {
        if self > bound { then } else { otherwise }
    }

    #[inline(always)]
    fn any_above(self, bound: f32) -> bool {
        self > bound
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn floor(self) -> Self {
        self.floor()
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn split(self) -> (Self, Self) {
        (((self.to_bits() >> 23) as i32 - 127) as f32, f32::from_bits(self.to_bits() & 0x007f_ffff | 0x3f80_0000))
    }

    #[inline(always)]
    fn two_to(self) -> Self {
        f32::from_bits(((self as i32 + 127) as u32) << 23)
    }
}

/// A vector or a colour whose parts are lanes.
#[derive(Clone, Copy)]
pub(super) struct Triple<F>(pub F, pub F, pub F);

impl<F: Lanes> Triple<F> {
    #[inline(always)]
    pub fn of([x, y, z, _]: [F; 4]) -> Self {
        Self(x, y, z)
    }

    #[inline(always)]
    pub fn splat(like: F, value: backbuffer_geom::Vec3) -> Self {
        Self(like.splat(value.x), like.splat(value.y), like.splat(value.z))
    }

    #[inline(always)]
    pub fn extend(self, last: F) -> [F; 4] {
        [self.0, self.1, self.2, last]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    #[inline(always)]
    pub fn scaled(self, factor: F) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }

    /// Its length, which is never quite zero.
    #[inline(always)]
    pub fn length(self) -> F {
        self.dot(self).at_least(self.0.splat(1e-30)).sqrt()
    }

    #[inline(always)]
    pub fn unit(self) -> Self {
        self.scaled(self.0.splat(1.0) / self.length())
    }

    #[inline(always)]
    pub fn within(self, low: f32, high: f32) -> Self {
        Self(self.0.within(low, high), self.1.within(low, high), self.2.within(low, high))
    }
}

macro_rules! part_by_part {
    ($($operator:ident::$method:ident),*) => {$(
        impl<F: Lanes> $operator for Triple<F> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1), self.2.$method(other.2))
            }
        }
    )*};
}
part_by_part!(Add::add, Sub::sub, Mul::mul);
