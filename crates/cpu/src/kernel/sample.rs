//! Reading texels from anywhere in a picture, and filtering them.

#![allow(unsafe_code, reason = "clamped coordinates need no bounds check for each texel")]

use super::Rows;
use super::arithmetic::{Channels, Factors};
use super::intrinsics::unzip_in_fours;
use fearless_simd::prelude::*;

/// Mixes two rows of two texels, by the low byte of each weight.
#[inline(always)]
pub fn filtered<S: Simd>([a, b, c, d]: [S::u32s; 4], across: S::u32s, down: S::u32s) -> Channels<S> {
    let (across, down) = (Factors::weights(across), Factors::weights(down));
    Channels::of(a).mix(Channels::of(c), down).mix(Channels::of(b).mix(Channels::of(d), down), across)
}

/// For each lane, the texel at its place.
///
/// # Safety
/// That must be inside `texels`.
#[inline(always)]
pub unsafe fn singles<S: Simd>(simd: S, texels: Rows, places: &[u32]) -> S::u32s {
    let mut vector = S::u32s::splat(simd, 0);
    for (lane, &place) in vector.as_mut_slice().iter_mut().zip(&places[..S::u32s::LEN]) {
        // SAFETY: the caller keeps it inside.
        *lane = unsafe { *texels.values.get_unchecked(place as usize) };
    }
    vector
}

/// For each lane, the texel at its place, the one after it, and the two below those.
///
/// # Safety
/// All must be inside `texels`.
#[inline(always)]
pub unsafe fn fours<S: Simd>(simd: S, texels: Rows, places: &[u32]) -> [S::u32s; 4] {
    let (places, mut taps) = (&places[..S::u32s::LEN], [S::u32s::splat(simd, 0); 4]);
    for row in 0..2 {
        let (first, mut halves) =
            (texels.values.as_ptr().wrapping_add(row * texels.pitch), [S::u64s::splat(simd, 0); 2]);
        for (half, pairs) in halves.iter_mut().enumerate() {
            for (number, pair) in pairs.as_mut_slice().iter_mut().enumerate() {
                let place = places[number / 2 * 4 + half * 2 + number % 2] as usize;
                // SAFETY: the caller keeps both texels inside.
                *pair = unsafe { first.add(place).cast::<u64>().read_unaligned() };
            }
        }
        let (left, right) = unzip_in_fours::<S>(halves[0].bitcast(), halves[1].bitcast());
        (taps[2 * row], taps[2 * row + 1]) = (left.bitcast(), right.bitcast());
    }
    taps
}
