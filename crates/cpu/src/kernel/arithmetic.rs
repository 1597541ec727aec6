//! The contract's pixel arithmetic, a vector at a time. `backbuffer_draw::pixel` is its plain form.

use backbuffer_draw::pixel::ALPHA;
use fearless_simd::{Level, dispatch, prelude::*};

/// Pixels with each channel in 16 bits: blue and red in one vector, green and alpha in the other.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd>(S::u16s, S::u16s);

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self(pairs & 0xff, pairs >> 8)
    }

    /// Each pixel's number, which is below 65,536, in all of its channels.
    #[inline(always)]
    pub fn repeating(numbers: S::u32s) -> Self {
        let pairs = (numbers | numbers << 16).bitcast();
        Self(pairs, pairs)
    }

    #[inline(always)]
    pub fn pixels(self) -> S::u32s {
        (self.0 | self.1 << 8).bitcast()
    }

    #[inline(always)]
    pub fn multiply(self, other: Self) -> Self {
        Self(divide_by_255::<S>(self.0 * other.0), divide_by_255::<S>(self.1 * other.1))
    }

    /// `self` at weight 0, and `other` at weight 256.
    #[inline(always)]
    pub fn mix(self, other: Self, weight: Self) -> Self {
        // The parts wrap round, but their sum is below 65,536.
        Self(
            ((self.0 << 8) + 128 + (other.0 - self.0) * weight.0) >> 8,
            ((self.1 << 8) + 128 + (other.1 - self.1) * weight.1) >> 8,
        )
    }
}

/// Rounds to the nearest, and is exact for any product of two bytes.
#[inline(always)]
fn divide_by_255<S: Simd>(products: S::u16s) -> S::u16s {
    let mut lanes = products + 128;
    // Compiles to one multiply-high instruction, which the library has no name for.
    for lane in lanes.as_mut_slice() {
        *lane = ((u32::from(*lane) * 257) >> 16) as u16;
    }
    lanes
}

#[inline(always)]
fn saturating_add<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast()
}

#[inline(always)]
pub fn over<S: Simd>(source: S::u32s, target: S::u32s) -> S::u32s {
    let clearness = Channels::<S>::repeating(!source >> 24);
    saturating_add::<S>(source, Channels::of(target).multiply(clearness).pixels())
}

#[inline(always)]
pub fn add<S: Simd>(source: S::u32s, target: S::u32s) -> S::u32s {
    saturating_add::<S>(source & !ALPHA, target)
}

#[inline(always)]
pub fn multiply<S: Simd>(source: S::u32s, target: S::u32s) -> S::u32s {
    let factor = saturating_add::<S>(source, Channels::<S>::repeating(!source >> 24).pixels());
    Channels::<S>::of(target).multiply(Channels::of(factor)).pixels()
}

/// Tints `texels`, which are a whole number of cache lines.
pub fn tint_all(level: Level, texels: &mut [u32], tint: u32) {
    #[inline(always)]
    fn tint_with<S: Simd>(simd: S, texels: &mut [u32], tint: u32) {
        let tint = Channels::<S>::of(S::u32s::splat(simd, tint));
        for vector in texels.chunks_exact_mut(S::u32s::LEN) {
            Channels::of(S::u32s::from_slice(simd, vector)).multiply(tint).pixels().store_slice(vector);
        }
    }
    dispatch!(level, simd => tint_with(simd, texels, tint));
}
