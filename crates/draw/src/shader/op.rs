//! The arithmetic of shaders, on one value. Folding, hoisting and every SIMD level use this, so all give the same bits.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, LOG2_E, TAU};

/// What [`Op::Log2`] gives for zero and below. Cards need not know infinity.
pub const LOG2_OF_ZERO: f32 = -1000.0;

macro_rules! ops {
    (|$a:ident, $b:ident, $c:ident; $x:ident, $y:ident, $z:ident| $($(#[$doc:meta])* $name:ident / $arity:literal => $body:expr,)*) => {
        /// An operation on up to three words. As floats they are `x`, `y` and `z`, and as bits `a`, `b` and `c`.
        /// True is all ones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op {
            $($(#[$doc])* $name,)*
        }

        impl Op {
            /// How many of the words it reads.
            pub fn arity(self) -> usize {
                match self {
                    $(Self::$name => $arity,)*
                }
            }

            /// Its result, which is defined for any words.
            #[inline(always)]
            pub fn apply(self, $a: u32, $b: u32, $c: u32) -> u32 {
                let ($x, $y, $z) = (f32::from_bits($a), f32::from_bits($b), f32::from_bits($c));
                match self {
                    $(Self::$name => Word::word($body),)*
                }
            }

            /// Runs `work` with this as a constant, so that each operation gets a loop of its own.
            #[inline(always)]
            pub(super) fn specialise(self, work: impl ForOp) {
                match self {
                    $(Self::$name => work.run(Self::$name),)*
                }
            }
        }
    };
}

pub(super) trait ForOp {
    fn run(self, op: Op);
}

ops! { |a, b, c; x, y, z|
    /// `a`.
    Copy / 1 => a,
    /// `b` where `a` is true, and else `c`.
    Select / 3 => a & b | !a & c,
    /// `x + y`.
    Add / 2 => x + y,
    /// `x - y`.
    Subtract / 2 => x - y,
    /// `x * y`.
    Multiply / 2 => x * y,
    /// `x * y + z`, rounded twice.
    MultiplyAdd / 3 => x * y + z,
    /// `x / y`.
    Divide / 2 => x / y,
    /// The lesser, or `y` if either is NaN.
    Min / 2 => min(x, y),
    /// The greater, or `y` if either is NaN.
    Max / 2 => max(x, y),
    /// `x` rounded down.
    Floor / 1 => x.floor(),
    /// `x` rounded, with halves going to the even number.
    Round / 1 => x.round_ties_even(),
    /// The square root.
    Sqrt / 1 => x.sqrt(),
    /// The sine of `x` whole turns.
    SinTurns / 1 => sin_turns(x),
    /// Two to the power `x`.
    Exp2 / 1 => exp2(x),
    /// The logarithm to base two, or [`LOG2_OF_ZERO`].
    Log2 / 1 => if x > 0.0 { log2(x) } else { LOG2_OF_ZERO },
    /// The inverse tangent.
    Atan / 1 => atan(x),
    /// `x < y`.
    Less / 2 => x < y,
    /// `x <= y`.
    AtMost / 2 => x <= y,
    /// `x == y`.
    Equal / 2 => x == y,
    /// `a + b`, wrapping.
    IntAdd / 2 => a.wrapping_add(b),
    /// `a - b`, wrapping.
    IntSubtract / 2 => a.wrapping_sub(b),
    /// `a * b`, wrapping.
    IntMultiply / 2 => a.wrapping_mul(b),
    /// `a / b` with signs, or `a` if that has no answer.
    SignedDivide / 2 => (a as i32).checked_div(b as i32).unwrap_or(a as i32),
    /// `a / b`, or `a` if `b` is zero.
    UnsignedDivide / 2 => a / b.max(1),
    /// `a < b` with signs.
    SignedLess / 2 => (a as i32) < b as i32,
    /// `a < b`.
    UnsignedLess / 2 => a < b,
    /// `a == b`.
    Same / 2 => a == b,
    /// `a & b`.
    And / 2 => a & b,
    /// `a | b`.
    Or / 2 => a | b,
    /// `a ^ b`.
    Xor / 2 => a ^ b,
    /// `a << b % 32`.
    ShiftLeft / 2 => a.wrapping_shl(b),
    /// `a >> b % 32`.
    ShiftRight / 2 => a.wrapping_shr(b),
    /// `a >> b % 32`, keeping the sign.
    SignedShiftRight / 2 => (a as i32).wrapping_shr(b),
    /// `x` without its fraction, kept from -2³¹ to the last float below 2³¹. NaN gives the lower end.
    ToSigned / 1 => whole(x, -2_147_483_648.0, 2_147_483_520.0),
    /// `a`, with its sign, as a float.
    FromSigned / 1 => a as i32 as f32,
    /// `a` as a float.
    FromUnsigned / 1 => a as f32,
    /// The byte of `a` that starts at bit `b`, from 0 to 1.
    Channel / 2 => (a.wrapping_shr(b) & 255) as i32 as f32 * (1.0 / 255.0),
    /// `c << 8`, and below it the byte for `x`, which is first kept from 0 to `y`, and `y` is at most 1.
    AppendChannel / 3 => c << 8 | whole(min(max(x, 0.0), y) * 255.0 + 0.5, 0.0, 255.0) as u32,
}

trait Word {
    fn word(self) -> u32;
}

macro_rules! words {
    ($($kind:ty: |$value:ident| $word:expr),*) => {$(
        impl Word for $kind {
            #[inline(always)]
            fn word(self) -> u32 {
                let $value = self;
                $word
            }
        }
    )*};
}
words!(u32: |it| it, i32: |it| it as u32, f32: |it| it.to_bits(), bool: |it| u32::from(it).wrapping_neg());

#[inline(always)]
pub(super) fn min(x: f32, y: f32) -> f32 {
    if x < y { x } else { y }
}

#[inline(always)]
pub(super) fn max(x: f32, y: f32) -> f32 {
    if x > y { x } else { y }
}

/// `x` without its fraction, kept between a bound that is not above zero and one that is not below. NaN gives the lower.
#[inline(always)]
#[expect(unsafe_code, reason = "`as` checks the range again, one lane at a time")]
pub(super) fn whole(x: f32, low: f32, high: f32) -> i32 {
    let (low, high) = (min(max(low, -2_147_483_648.0), 0.0), min(max(high, 0.0), 2_147_483_520.0));
    // SAFETY: these `min` and `max` give their second argument for NaN, so the bounds fit and the number is within them.
    unsafe { min(max(x, low), high).to_int_unchecked() }
}

/// The sum of `factors[n] * xⁿ`.
#[inline(always)]
fn polynomial<const N: usize>(x: f32, factors: [f32; N]) -> f32 {
    let mut sum = factors[N - 1];
    for power in (0..N - 1).rev() {
        sum = sum * x + factors[power];
    }
    sum
}

#[inline(always)]
fn sin_turns(turns: f32) -> f32 {
    let turns = turns - turns.round_ties_even();
    let x = min(turns.abs(), 0.5 - turns.abs()) * TAU;
    // The last factor is a little small, so that the peak reaches 1.
    let series = polynomial(x * x, [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 41_000_000.0]);
    min(x * series, 1.0).copysign(turns)
}

#[inline(always)]
fn exp2(power: f32) -> f32 {
    /// Adding this leaves a whole number, and the exponent's bias, in the low bits.
    const SHIFT: f32 = 12_582_912.0 + 127.0;
    let power = min(max(power, -127.0), 128.0);
    let shifted = power + SHIFT;
    let x = (power - (shifted - SHIFT)) * LN_2;
    let series = polynomial(x, [1.0, 1.0, 0.5, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0]);
    series * f32::from_bits(shifted.to_bits() << 23)
}

#[inline(always)]
fn log2(x: f32) -> f32 {
    // With the factor from √½ to √2, the series is short.
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let factor = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32));
    let x = (factor - 1.0) / (factor + 1.0);
    exponent as f32 + x * (2.0 * LOG2_E) * polynomial(x * x, [1.0, 1.0 / 3.0, 0.2, 1.0 / 7.0, 1.0 / 9.0])
}

#[inline(always)]
fn atan(slope: f32) -> f32 {
    // Hastings's fit from 0 to 1.
    const FIT: [f32; 9] = [
        1.0,
        -0.333_331_45,
        0.199_935_51,
        -0.142_089,
        0.106_562_64,
        -0.075_289_64,
        0.042_909_615,
        -0.016_165_737,
        0.002_866_225_8,
    ];
    let x = min(slope.abs(), 1.0 / slope.abs());
    let angle = x * polynomial(x * x, FIT);
    (if slope.abs() > 1.0 { FRAC_PI_2 - angle } else { angle }).copysign(slope)
}
