//! The loops over pixels, each written once for every vector width.
//!
//! They work on strips: a few vectors of columns, and some rows of a band.

mod arithmetic;
mod compose;
mod floats;
mod intrinsics;
mod layer_modes;
mod packed;
mod queue;
mod sample;
mod stretch;
mod warp;

pub use arithmetic::{Channels, Factors, mixed, over};
pub use compose::{Op, Rows, Target, blended, compose};
pub use floats::Floats;
pub use intrinsics::{permute, prefetch, zip_in_fours};
pub use packed::Packed;
pub use queue::Queue;
pub use sample::{filtered, fours, singles};
pub use stretch::Stretch;
pub use warp::{Rises, SPOTS, Spots, Warped, is_enlarged};

use crate::band::BAND_ROWS;
use backbuffer_draw::Pixels;
use fearless_simd::prelude::*;

/// Runs an expression compiled for `level`, with that level's token.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {
        fearless_simd::dispatch!($level, $simd => {
            $crate::kernel::align_stack();
            $work
        })
    };
}
pub(crate) use dispatch;

/// Makes the caller align its stack, and with it the vectors that it spills. One that straddles two pages takes
/// dozens of cycles to store, and where the stack starts is a matter of chance.
#[inline(always)]
pub fn align_stack() {
    #[repr(align(64))]
    struct Line {
        _unused: std::mem::MaybeUninit<u8>,
    }
    let line = Line { _unused: std::mem::MaybeUninit::uninit() };
    std::hint::black_box(&line);
}

/// The most vectors in a row of a strip.
pub const STRIP_VECTORS: usize = 4;

/// A strip of sampled texels on their way to the target.
#[repr(align(64))]
pub struct Staged(pub [u32; BAND_ROWS * STRIP_VECTORS * Pixels::SLACK]);

impl Default for Staged {
    fn default() -> Self {
        Self([0; _])
    }
}

/// The vector that starts at `values[at]`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &values[at..at + S::u32s::LEN])
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> S::u32s {
    load(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0)
}

/// True in the first `count` lanes.
#[inline(always)]
pub fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask32s {
    lane_numbers(simd).bitcast::<S::i32s>().simd_lt(count as i32)
}

/// The numbers of the set bits, from the lowest. All are less than `WIDTH`.
#[inline(always)]
pub fn set_bits<const WIDTH: usize>(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize % WIDTH);
            bits &= bits.wrapping_sub(1);
            lowest
        },
    )
}

/// Adds `item` if it `is_wanted`, where that cannot be predicted: it is always added, and perhaps taken back.
#[inline(always)]
pub fn push_if<T>(list: &mut Vec<T>, item: T, is_wanted: bool) {
    let kept = list.len() + usize::from(is_wanted);
    list.push(item);
    list.truncate(kept);
}

/// A part of `values`, which grow if they are too few.
#[inline(always)]
pub fn room<T: Copy + Default>(values: &mut Vec<T>, start: usize, length: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Copy + Default>(values: &mut Vec<T>, length: usize) {
        values.resize(length + length / 4, T::default());
    }
    if values.len() < start + length {
        grow(values, start + length);
    }
    &mut values[start..][..length]
}
