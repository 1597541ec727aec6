//! Vectors of floats for the contract's arithmetic, and moving records in and out of them.

use crate::kernel::zip_in_fours;
use backbuffer_draw::stage::Lanes;
use fearless_simd::{f32x4, prelude::*};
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

/// The cross product, rounded only once.
#[inline(always)]
pub fn exact_cross<S: Simd>([ax, ay]: [Floats<S>; 2], [bx, by]: [Floats<S>; 2]) -> Floats<S> {
    let (ax, ay, bx, by) = (ax.0.widen(), ay.0.widen(), bx.0.widen(), by.0.widen());
    Floats((ax.0 * by.0 - bx.0 * ay.0).narrow(ax.1 * by.1 - bx.1 * ay.1))
}

/// Swaps rows and columns within each four lanes.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: [S::f32s; 4]) -> [S::f32s; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_in_fours::<S>(a, c), zip_in_fours::<S>(b, d));
    let ((first, second), (third, fourth)) = (zip_in_fours::<S>(ac_low, bd_low), zip_in_fours::<S>(ac_high, bd_high));
    [first, second, third, fourth]
}

/// The four parts of the quad that `quad` gives for each lane.
#[inline(always)]
pub fn gather<'a, S: Simd>(simd: S, quad: impl Fn(usize) -> &'a Quad) -> [Floats<S>; 4] {
    let mut rows = [S::f32s::splat(simd, 0.0); 4];
    for (row, vector) in rows.iter_mut().enumerate() {
        // Only whole vectors are moved. Given single floats, the compiler loads and shuffles them one at a time.
        macro_rules! two {
            ($block:literal) => {
                f32x4::from_slice(simd, quad(4 * $block + row))
                    .combine(f32x4::from_slice(simd, quad(4 * $block + 4 + row)))
            };
        }
        *vector = match S::f32s::LEN {
            4 => S::f32s::from_slice(simd, quad(row)),
            8 => S::f32s::from_slice(simd, two!(0).as_slice()),
            _ => S::f32s::from_slice(simd, two!(0).combine(two!(2)).as_slice()),
        };
    }
    let [a, b, c, d] = transposed::<S>(rows);
    [Floats(a), Floats(b), Floats(c), Floats(d)]
}

/// Puts each lane's quad in `quads`, `stride` apart.
#[inline(always)]
pub fn scatter<S: Simd>([a, b, c, d]: [Floats<S>; 4], quads: &mut [Quad], stride: usize) {
    let quads = &mut quads[..(S::f32s::LEN - 1) * stride + 1];
    for (row, vector) in transposed::<S>([a.0, b.0, c.0, d.0]).iter().enumerate() {
        for (block, part) in vector.as_slice().chunks_exact(4).enumerate() {
            f32x4::from_slice(a.0.token(), part).store_slice(&mut quads[(4 * block + row) * stride]);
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
