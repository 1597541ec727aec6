//! Functions that give the same bits on every platform, which those of `f32` do not.

/// The sine and cosine of an angle in radians.
#[inline]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

/// The sine of an angle in radians.
#[inline]
pub fn sin(angle: f32) -> f32 {
    libm::sinf(angle)
}

/// The cosine of an angle in radians.
#[inline]
pub fn cos(angle: f32) -> f32 {
    libm::cosf(angle)
}

/// The angle of the vector `(x, y)`, from -π to π.
#[inline]
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// e to the power `x`.
#[inline]
pub fn exp(x: f32) -> f32 {
    libm::expf(x)
}

/// `base` to the power `exponent`.
#[inline]
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::powf(base, exponent)
}

/// The one rounding rule of drawing: the first pixel whose centre is at or after `x`.
///
/// That is the nearest whole number, with halves going down whatever the sign. `x` is taken to the
/// nearest 2⁻²⁰ first. The result stays within ±2³⁰, and NaN gives the lower end.
#[inline]
pub fn snap(x: f64) -> i32 {
    const LIMIT: f64 = (1 << 30) as f64;
    const FRACTION_BITS: u32 = 20;
    // `ceil` is a library call on baseline x86-64. Adding this leaves a fixed-point number in the low bits.
    const SHIFT: f64 = (1u64 << 32) as f64 + (1u64 << 31) as f64 + 0.5 - 1.0 / (1 << FRACTION_BITS) as f64;
    let x = if x > -LIMIT { x } else { -LIMIT };
    let x = if x < LIMIT { x } else { LIMIT };
    ((x + SHIFT).to_bits() >> FRACTION_BITS) as i32 ^ i32::MIN
}
