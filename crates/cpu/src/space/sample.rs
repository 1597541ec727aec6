//! From a run's texture coordinates and footprints to its texels.

#![allow(unsafe_code, reason = "the places of texels are known to be in range")]

use super::staged::{Line, RUN, Staged};
use super::texture::Reader;
use crate::kernel::{Channels, Factors, Floats};
use backbuffer_draw::stage::Lanes;
use backbuffer_draw::{Filter, Mipmaps, Sampling};
use fearless_simd::prelude::*;

/// Stages the texels of so many blocks.
#[inline(always)]
pub fn sample<S: Simd>(simd: S, texture: Reader, sampling: Sampling, count: usize, staged: &mut Staged) {
    let Staged { varyings: [[_, u, v, _], ..], level, of_next_level, places, weights, texels, .. } = staged;
    let lanes = S::u32s::LEN;
    // Nearly always, all the pixels of a run read one mipmap. Positive floats are in the order of their bits.
    let (mut least, mut most) = (S::i32s::splat(simd, i32::MAX), S::i32s::splat(simd, 0));
    for footprints in level.0[..count * lanes].chunks_exact(lanes) {
        let bits: S::i32s = S::f32s::from_slice(simd, footprints).bitcast();
        (least, most) = (least.min(bits), most.max(bits));
    }
    let lowest = sampling.level(Floats::<S>(least.bitcast()), texture.last).0.0.reduce_min();
    let is_blended = sampling.mipmaps == Mipmaps::Blended;
    let is_even =
        !is_blended && sampling.level(Floats::<S>(most.bitcast()), texture.last).0.0.simd_eq(lowest).all_true();
    for number in 0..if is_even { 0 } else { count } {
        let (nearest, of_next) = sampling.level(Floats::<S>(level.get(simd, number)), texture.last);
        level.set(number, nearest.0);
        of_next_level.set(number, of_next.0);
    }
    for next in 0..1 + u8::from(is_blended) {
        macro_rules! locate {
            ($sampling:expr, |$number:ident| $level:expr) => {
                for $number in 0..count {
                    let uv = [Floats(u.get(simd, $number)), Floats(v.get(simd, $number))];
                    let [at, across, down] = texture.locate($sampling, uv, $level);
                    places.set($number, at);
                    weights[0].set($number, across);
                    weights[1].set($number, down);
                    texture.prefetch(&places.0[$number * lanes % RUN..][..lanes]);
                }
            };
        }
        let even = Floats::<S>(S::f32s::splat(simd, lowest));
        if is_even && (sampling.wrap, sampling.filter) == (Sampling::SMOOTH.wrap, Sampling::SMOOTH.filter) {
            locate!(&Sampling::SMOOTH, |number| even);
        } else {
            locate!(&sampling, |number| match (is_even, next) {
                (true, _) => even,
                (_, 0) => Floats(level.get(simd, number)),
                _ => (Floats(level.get(simd, number)) + 1.0).at_most(even.splat(texture.last)),
            });
        }
        let (places, weights) = (&*places, &*weights);
        // SAFETY: this texture has just located those places.
        unsafe {
            match (sampling.filter, next) {
                (Filter::Bilinear, 0) => {
                    fetch::<S, true, false>(simd, texture, count, places, weights, of_next_level, texels)
                }
                (Filter::Bilinear, _) => {
                    fetch::<S, true, true>(simd, texture, count, places, weights, of_next_level, texels)
                }
                (Filter::Nearest, 0) => {
                    fetch::<S, false, false>(simd, texture, count, places, weights, of_next_level, texels)
                }
                (Filter::Nearest, _) => {
                    fetch::<S, false, true>(simd, texture, count, places, weights, of_next_level, texels)
                }
            }
        }
    }
}

/// Reads the texels of so many blocks. If they are `MIXED`, it moves those in `texels` towards them by `shares`.
///
/// # Safety
/// The texture must have located the places.
#[inline(always)]
unsafe fn fetch<S: Simd, const BILINEAR: bool, const MIXED: bool>(
    simd: S,
    texture: Reader,
    count: usize,
    places: &Line<u32>,
    [across, down]: &[Line<u32>; 2],
    shares: &Line<f32>,
    texels: &mut Line<u32>,
) {
    let (lanes, filter) = (S::u32s::LEN, if BILINEAR { Filter::Bilinear } else { Filter::Nearest });
    for number in 0..count.min(RUN / lanes) {
        let weights = [across.get(simd, number), down.get(simd, number)];
        // SAFETY: the caller has located them.
        let mut sample = unsafe { texture.fetch::<S>(filter, &places.0[number * lanes..], weights) };
        if MIXED {
            let share = Floats::<S>(shares.get(simd, number)).whole();
            sample = Channels::<S>::of(texels.get(simd, number)).mix(sample, Factors::weights(share.bitcast()));
        }
        texels.set(number, sample.pixels());
    }
}
