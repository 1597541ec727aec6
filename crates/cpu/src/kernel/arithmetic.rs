//! The contract's pixel arithmetic, a vector at a time. `backbuffer_draw::pixel` is its plain form.

use super::intrinsics::{multiply_q15, repeated};
use fearless_simd::prelude::*;

/// Pixels with each channel in 16 bits: blue and red in one vector, green and alpha in the other.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd>(S::i16s, S::i16s);

/// For each channel of each pixel, a share from 0 to almost 1, in 32,768ths.
#[derive(Clone, Copy)]
pub struct Factors<S: Simd>(S::i16s, S::i16s);

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self((pairs & 0xff).bitcast(), (pairs >> 8).bitcast())
    }

    /// Pixels whose green and alpha are the same as these blues and reds.
    #[inline(always)]
    pub fn alike(channels: S::i16s) -> Self {
        Self(channels, channels)
    }

    #[inline(always)]
    pub fn pixels(self) -> S::u32s {
        (self.0 | self.1 << 8).bitcast()
    }

    #[inline(always)]
    pub fn times(self, factors: Factors<S>) -> Self {
        Self(multiply_q15::<S>(self.0, factors.0), multiply_q15::<S>(self.1, factors.1))
    }

    /// Moves towards `other` by `weights`.
    #[inline(always)]
    pub fn mix(self, other: Self, weights: Factors<S>) -> Self {
        let step = Self(other.0 - self.0, other.1 - self.1).times(weights);
        Self(self.0 + step.0, self.1 + step.1)
    }
}

impl<S: Simd> Factors<S> {
    /// Each channel as a share of 255.
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let Channels::<S>(even, odd) = Channels::of(pixels);
        Self(even << 7 | even >> 1, odd << 7 | odd >> 1)
    }

    /// Each lane's low byte as a share of 256, in all channels.
    #[inline(always)]
    pub fn weights(lanes: S::u32s) -> Self {
        let pairs = (repeated::<S, 0>(lanes).bitcast::<S::u16s>() >> 1 & 0x7f80).bitcast();
        Self(pairs, pairs)
    }

    /// One minus each pixel's alpha, in all channels.
    #[inline(always)]
    fn clearness(pixels: S::u32s) -> Self {
        let pairs = (!alphas::<S>(pixels).bitcast::<S::u16s>() >> 1).bitcast();
        Self(pairs, pairs)
    }
}

/// Each pixel's alpha in all four of its bytes.
#[inline(always)]
fn alphas<S: Simd>(pixels: S::u32s) -> S::u32s {
    repeated::<S, 3>(pixels)
}

/// Each pixel of `a`, moved towards that of `b` by as many 256ths as the low byte of its weight.
#[inline(always)]
pub fn mixed<S: Simd>(a: S::u32s, b: S::u32s, weights: S::u32s) -> S::u32s {
    Channels::<S>::of(a).mix(Channels::of(b), Factors::weights(weights)).pixels()
}

#[inline(always)]
pub fn add<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast()
}

#[inline(always)]
pub fn over<S: Simd>(source: S::u32s, target: S::u32s) -> S::u32s {
    add::<S>(source, Channels::<S>::of(target).times(Factors::clearness(source)).pixels())
}

#[inline(always)]
pub fn multiply<S: Simd>(source: S::u32s, target: S::u32s) -> S::u32s {
    Channels::<S>::of(target).times(Factors::of(add::<S>(source, !alphas::<S>(source)))).pixels()
}
