//! The loops over pixels, each written once for every vector width.
//!
//! They work on strips: one vector of columns, and some rows of a band.

mod arithmetic;
mod compose;
mod intrinsics;
mod layer_modes;
mod side_by_side;
mod stretch;
mod warp;

pub use arithmetic::{Channels, Factors, add, multiply, over};
pub use compose::{Op, Rows, Target, compose};
pub use intrinsics::{prefetch, zip_in_fours};
pub use side_by_side::SideBySide;
pub use stretch::Stretch;
pub use warp::{Warped, filtered};

use crate::band::BAND_ROWS;
use backbuffer_draw::Pixels;
use fearless_simd::prelude::*;

/// A strip of sampled texels on their way to the target.
#[repr(align(64))]
pub struct Staged(pub [u32; BAND_ROWS * 2 * Pixels::SLACK]);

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

/// The byte shuffle that gives each lane the lane with that number.
#[inline(always)]
fn lane_shuffle<S: Simd>(lanes: S::u32s) -> S::u8s {
    (lanes * 0x0404_0404 + 0x0302_0100).bitcast()
}
