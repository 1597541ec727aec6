//! Vectors of floats for the contract's arithmetic, and moving records in and out of them.

use backbuffer_draw::stage::Lanes;
use fearless_simd::prelude::*;
use std::ops::{Add, Div, Mul, Sub};

/// The most lanes that any level has.
pub const MOST_LANES: usize = 16;

/// Four floats of one vertex or triangle.
pub type Quad = [f32; 4];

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

/// Swaps rows and columns within each four lanes. It compiles to eight shuffles.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: [S::f32s; 4]) -> [S::f32s; 4] {
    #[inline(always)]
    fn zipped<V: SimdBase<S>, S: Simd>(a: V, b: V) -> (V, V) {
        let (mut low, mut high, block) = (a, b, size_of::<Quad>() / size_of::<V::Element>());
        for lane in 0..V::LEN {
            let (from, first) = (if lane % 2 == 0 { a } else { b }, lane / block * block + lane % block / 2);
            (low[lane], high[lane]) = (from[first], from[first + block / 2]);
        }
        (low, high)
    }
    let ((ab_low, ab_high), (cd_low, cd_high)) = (zipped(a, b), zipped(c, d));
    let (first, second) = zipped::<S::f64s, S>(ab_low.bitcast(), cd_low.bitcast());
    let (third, fourth) = zipped::<S::f64s, S>(ab_high.bitcast(), cd_high.bitcast());
    [first.bitcast(), second.bitcast(), third.bitcast(), fourth.bitcast()]
}

/// The four parts of the quad that `quad` gives for each lane.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, quad: impl Fn(usize) -> Quad) -> [Floats<S>; 4] {
    let mut rows = [S::f32s::splat(simd, 0.0); 4];
    for (row, vector) in rows.iter_mut().enumerate() {
        for (block, part) in vector.as_mut_slice().as_chunks_mut().0.iter_mut().enumerate() {
            *part = quad(4 * block + row);
        }
    }
    let [a, b, c, d] = transposed::<S>(rows);
    [Floats(a), Floats(b), Floats(c), Floats(d)]
}

/// Puts each lane's quad in `quads`, `stride` apart.
#[inline(always)]
pub fn scatter<S: Simd>([a, b, c, d]: [Floats<S>; 4], quads: &mut [Quad], stride: usize) {
    for (row, vector) in transposed::<S>([a.0, b.0, c.0, d.0]).iter().enumerate() {
        for (block, part) in vector.as_slice().as_chunks().0.iter().enumerate() {
            quads[(4 * block + row) * stride] = *part;
        }
    }
}

/// The numbers of the set bits, from the lowest.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize % MOST_LANES);
            bits &= bits.wrapping_sub(1);
            lowest
        },
    )
}
