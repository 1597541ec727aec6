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
/// That is the nearest whole number, with halves going down whatever the sign. The result
/// stays within ±2³⁰, and NaN gives the lower end.
#[inline]
pub fn snap(x: f64) -> i32 {
    const LIMIT: f64 = (1 << 30) as f64;
    // `ceil` is a library call on baseline x86-64. Adding this leaves the nearest integer in the low bits.
    const SHIFT: f64 = (3u64 << 51) as f64;
    let x = if x > -LIMIT { x } else { -LIMIT };
    let x = if x < LIMIT { x } else { LIMIT };
    let shifted = x + SHIFT;
    shifted.to_bits() as i32 - i32::from(shifted - SHIFT - x == 0.5)
}
