//! Vectors of floats for the contract's arithmetic.

use backbuffer_draw::stage::Lanes;
use fearless_simd::prelude::*;
use std::ops::{Add, Div, Mul, Sub};

/// One float for each of several vertices, triangles or pixels.
#[derive(Clone, Copy)]
pub struct Floats<S: Simd>(pub S::f32s);

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),*) => {$(
        impl<S: Simd> $operator for Floats<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $operator<f32> for Floats<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}
lane_by_lane!(Add::add, Sub::sub, Mul::mul, Div::div);

/// There, the plain instructions give their second operand for NaN.
const IS_X86: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));

impl<S: Simd> Lanes for Floats<S> {
    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn at_least(self, bound: Self) -> Self {
        if IS_X86 { Self(self.0.max(bound.0)) } else { self.if_above(bound, self, bound) }
    }

    #[inline(always)]
    fn at_most(self, bound: Self) -> Self {
        if IS_X86 { Self(self.0.min(bound.0)) } else { bound.if_above(self, self, bound) }
    }

    #[inline(always)]
    fn if_above(self, bound: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_gt(bound.0).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn any_above(self, bound: f32) -> bool {
        self.0.simd_gt(bound).any_true()
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn split(self) -> (Self, Self) {
        let bits: S::i32s = self.0.bitcast();
        (Self::of((bits >> 23) - 127), Self((bits & 0x007f_ffff | 0x3f80_0000).bitcast()))
    }

    #[inline(always)]
    fn two_to(self) -> Self {
        Self(((self.whole() + 127) << 23).bitcast())
    }
}

impl<S: Simd> Floats<S> {
    #[inline(always)]
    pub fn of(numbers: S::i32s) -> Self {
        Self(numbers.to_float())
    }

    /// Without its fraction. Levels differ on what does not fit.
    #[inline(always)]
    pub fn whole(self) -> S::i32s {
        self.0.to_int()
    }

    /// The red, green, blue and alpha of packed colours, from 0 to 255.
    #[inline(always)]
    pub fn channels(colors: S::u32s) -> [Self; 4] {
        let (red, green, blue, alpha) = (colors >> 16 & 255, colors >> 8 & 255, colors & 255, colors >> 24);
        [Self::of(red.bitcast()), Self::of(green.bitcast()), Self::of(blue.bitcast()), Self::of(alpha.bitcast())]
    }
}
