//! Combining a strip of texels with the target.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::arithmetic::{self, Channels};
use super::first_lanes;
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;

/// A blend mode, or a cheaper operation that gives the same pixels for some art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Copy,
    /// Copies the texels that are not empty.
    Cutout,
    Over,
    Add,
    Multiply,
}

/// Texels to read: the first row starts at `values[0]`. A pitch of 0 repeats that row.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub values: &'a [u32],
    pub pitch: usize,
}

/// Pixels to change: the first row starts at `pixels[0]`.
pub struct Target<'a> {
    pub pixels: &'a mut [u32],
    pub pitch: usize,
    /// At most one vector. The rest of that vector is read, and written back unchanged.
    pub columns: usize,
    /// At least 1.
    pub rows: usize,
}

/// Tints `source` and combines it with `target`.
#[inline(always)]
pub fn compose<S: Simd>(simd: S, op: Op, tint: u32, source: Rows, target: Target) {
    if tint == WHITE {
        compose_as::<S, false>(simd, op, tint, source, target);
    } else {
        compose_as::<S, true>(simd, op, tint, source, target);
    }
}

#[inline(always)]
fn compose_as<S: Simd, const TINTED: bool>(simd: S, op: Op, tint: u32, source: Rows, target: Target) {
    let lanes = S::u32s::LEN;
    assert!((target.rows - 1) * source.pitch + lanes <= source.values.len());
    assert!((target.rows - 1) * target.pitch + lanes <= target.pixels.len());
    let tint = Channels::<S>::of(S::u32s::splat(simd, tint));
    let (inside, empty) = (first_lanes(simd, target.columns), S::u32s::splat(simd, 0));

    // A macro, because a closure would not be compiled for the caller's instruction set unless inlined.
    macro_rules! each_row {
        (|$texels:ident, $behind:ident| $result:expr) => {
            for row in 0..target.rows {
                // SAFETY: the assertions above show that the last row, and so every row, is in both slices.
                let (from, to) = unsafe {
                    let from = source.values.get_unchecked(row * source.pitch..row * source.pitch + lanes);
                    (from, target.pixels.get_unchecked_mut(row * target.pitch..row * target.pitch + lanes))
                };
                let ($texels, $behind) = (S::u32s::from_slice(simd, from), S::u32s::from_slice(simd, to));
                let $texels = if TINTED { Channels::of($texels).multiply(tint).pixels() } else { $texels };
                $result.store_slice(to);
            }
        };
    }
    match op {
        Op::Copy if target.columns >= lanes => each_row!(|texels, _behind| texels),
        Op::Copy => each_row!(|texels, behind| inside.select(texels, behind)),
        Op::Cutout => {
            each_row!(|texels, behind| (inside & texels.bitcast::<S::i32s>().simd_lt(0)).select(texels, behind))
        }
        Op::Over => each_row!(|texels, behind| arithmetic::over::<S>(inside.select(texels, empty), behind)),
        Op::Add => each_row!(|texels, behind| arithmetic::add::<S>(inside.select(texels, empty), behind)),
        Op::Multiply => each_row!(|texels, behind| arithmetic::multiply::<S>(inside.select(texels, empty), behind)),
    }
}
