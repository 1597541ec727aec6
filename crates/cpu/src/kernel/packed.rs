//! A small picture as only those vectors that have something in them, which one flat loop composes.

#![allow(unsafe_code, reason = "a picture is checked once, not once a vector")]

use super::arithmetic::{Channels, Factors};
use super::compose::{ADD, CUTOUT, MULTIPLY, OVER, blend};
use super::{Op, Rows, load};
use backbuffer_draw::Pixels;
use backbuffer_draw::pixel::{ALPHA, WHITE};
use fearless_simd::prelude::*;
use std::ops::Range;

/// How texels get their tint.
const UNTINTED: usize = 0;
const TINTED: usize = 1;
/// White art with any alpha, as particles and glyphs are, has the same in all channels. It is kept in 16 bits.
const TINTED_WHITE: usize = 2;

/// The vectors of a picture, row by row. Each starts at the next texel that is not empty.
pub struct Packed {
    /// They start at `start`, which is aligned.
    texels: Vec<u32>,
    start: usize,
    /// The column and row of each. They are less than the width and height.
    places: Vec<[u16; 2]>,
    /// The number of the first in each row, and then how many there are.
    rows: Vec<u32>,
    width: usize,
    lanes: usize,
    is_white: bool,
}

impl Packed {
    pub fn new(texels: Rows, width: usize, height: usize, lanes: usize) -> Self {
        let row = |y: usize| &texels.values[y * texels.pitch..][..width];
        let is_white = (0..height).all(|y| row(y).iter().fold(true, |all, &it| all & (it == it.rotate_left(8))));
        let (mut places, mut rows) = (Vec::new(), vec![0]);
        for y in 0..height {
            let mut x = 0;
            while let Some(skipped) = row(y).get(x..).and_then(|rest| rest.iter().position(|&texel| texel != 0)) {
                places.push([(x + skipped) as u16, y as u16]);
                x += skipped + lanes;
            }
            rows.push(places.len() as u32);
        }
        let mut packed = vec![0; places.len() * lanes + Pixels::SLACK];
        let start = Pixels::aligned_start(&packed);
        let kept = if is_white { 0x00ff_00ff } else { WHITE };
        for (vector, &[x, y]) in packed[start..].chunks_exact_mut(lanes).zip(&places) {
            vector.iter_mut().zip(&row(y.into())[x.into()..]).for_each(|(to, from)| *to = from & kept);
        }
        Self { texels: packed, start, places, rows, width, lanes, is_white }
    }

    /// Whether `op` leaves a pixel as it is under an empty texel.
    #[inline(always)]
    pub fn takes(op: Op) -> bool {
        !matches!(op, Op::Copy | Op::Fill | Op::Layer(_))
    }

    #[inline(always)]
    pub(super) fn job<S: Simd>(
        &self,
        op: Op,
        tint: u32,
        rows: Range<usize>,
        pixels: *mut [u32],
        pitch: usize,
    ) -> PackedJob<'_, S> {
        const fn loops<S: Simd, const LOOP: usize>() -> [unsafe fn(S, &PackedJob<S>); 3] {
            [run::<S, LOOP, UNTINTED>, run::<S, LOOP, TINTED>, run::<S, LOOP, TINTED_WHITE>]
        }
        let table = &const { [loops::<S, CUTOUT>(), loops::<S, OVER>(), loops::<S, ADD>(), loops::<S, MULTIPLY>()] };
        let (lanes, vectors) = (S::u32s::LEN, self.rows[rows.start] as usize..self.rows[rows.end] as usize);
        assert!((lanes == self.lanes) & (rows.start < rows.end));
        assert!((rows.len() - 1) * pitch + self.width + lanes <= pixels.len());
        let tinting = if self.is_white { TINTED_WHITE } else { usize::from(tint != WHITE) };
        PackedJob {
            run: table[op.number::<S>(1) - CUTOUT][tinting],
            texels: self.texels[self.start + vectors.start * lanes..].as_ptr(),
            places: &self.places[vectors],
            corner: pixels.cast::<u32>().wrapping_sub(rows.start * pitch),
            pitch: pitch as u32,
            tint,
        }
    }
}

/// Some rows of a picture whose bounds have been checked, and the loop for them.
pub(super) struct PackedJob<'a, S> {
    run: unsafe fn(S, &PackedJob<S>),
    texels: *const u32,
    places: &'a [[u16; 2]],
    /// The pixel under the picture's own corner, which may be outside the target.
    corner: *mut u32,
    pitch: u32,
    tint: u32,
}

impl<S: Simd> PackedJob<'_, S> {
    /// # Safety
    /// Its pixels must still be there to change.
    #[inline(always)]
    pub unsafe fn run(&self, simd: S) {
        // SAFETY: the caller keeps the pixels.
        unsafe { (self.run)(simd, self) }
    }
}

/// # Safety
/// The job's pixels must still be there to change.
unsafe fn run<S: Simd, const LOOP: usize, const TINTING: usize>(simd: S, job: &PackedJob<S>) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let (&PackedJob { texels, places, corner, pitch, tint, .. }, lanes) = (job, S::u32s::LEN);
            let kept = S::u32s::splat(simd, if LOOP == ADD { !ALPHA } else { WHITE });
            let tint = Factors::<S>::of(kept & tint);
            for (number, &[x, y]) in places.iter().enumerate() {
                // SAFETY: each place has a vector of texels, and `job` checked the pixels under the rows that it took.
                let (texels, to) = unsafe {
                    let to = corner.wrapping_add(usize::from(y) * pitch as usize + usize::from(x));
                    (
                        std::slice::from_raw_parts(texels.add(number * lanes), lanes),
                        std::slice::from_raw_parts_mut(to, lanes),
                    )
                };
                let texels = match TINTING {
                    UNTINTED => load(simd, texels, 0) & kept,
                    TINTED => Channels::<S>::of(load(simd, texels, 0)).times(tint).pixels(),
                    _ => Channels::<S>::alike(load(simd, texels, 0).bitcast()).times(tint).pixels(),
                };
                blend::<S, LOOP>(texels, load(simd, to, 0)).store_slice(to);
            }
        },
    );
}
