//! Vectors of warped texels, kept from culling until they are painted.

#![allow(unsafe_code, reason = "spots are fetched by the picture that located them")]

use super::{BAND_ROWS, Band};
use crate::kernel::{Rises, SPOTS, Spots, Warped, load, over, room, set_bits};
use backbuffer_draw::pixel::ALPHA;
use fearless_simd::prelude::*;
use std::ops::Range;

/// Past about this many texels in a band, warps are sampled when they are painted and hide nothing.
const MOST_TEXELS: usize = 1 << 20;

/// The bit of each row. Loading one into all lanes is quicker than shifting.
const BITS: &[u32; BAND_ROWS] = &{
    let (mut bits, mut row) = ([0; _], 0);
    while row < BAND_ROWS {
        (bits[row], row) = (1 << row, row + 1);
    }
    bits
};

/// The samples of one band, from front to back.
#[derive(Default)]
pub struct Samples {
    /// Those past the count stay for their memory.
    texels: Vec<u32>,
    /// Where each vector goes, in the band's pixels.
    places: Vec<u32>,
    count: usize,
    is_full: bool,
    spots: Box<Spots>,
}

/// Takes the samples of one warp.
pub struct Sampler<'a, S: Simd> {
    simd: S,
    samples: &'a mut Samples,
    warped: Warped<'a, S>,
    rises: Rises,
    band: &'a Band<'a>,
    /// The column and row of each spot that has not been fetched.
    waiting: [(u32, u32); SPOTS],
    count: usize,
}

impl<'a, S: Simd> Sampler<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, samples: &'a mut Samples, warped: Warped<'a, S>, band: &'a Band<'a>) -> Self {
        Self { simd, samples, warped, rises: warped.rises(band.top), band, waiting: [(0, 0); _], count: 0 }
    }

    /// Whether it can take these rows before it is flushed.
    #[inline(always)]
    pub fn has_room(&self, rows: u32) -> bool {
        self.count + rows.count_ones() as usize <= SPOTS
    }

    /// Will sample the lanes `inside` the vector at column `x`, in each of `rows` of the band.
    #[inline(always)]
    pub fn add(&mut self, x: usize, rows: u32, inside: S::mask32s) {
        let (column, spots, mut count) = (self.warped.column(x), &mut *self.samples.spots, self.count);
        let none = S::u32s::splat(self.simd, 0);
        for row in set_bits::<BAND_ROWS>(rows.into()) {
            self.warped.locate(column, &self.rises, row, inside.select(none + BITS[row], none), spots, count);
            self.waiting[count % SPOTS] = (x as u32, row as u32);
            count += 1;
        }
        self.count = count;
    }

    /// Takes the samples that wait, and adds the opaque ones to the columns' masks in `covered`.
    #[inline(always)]
    pub fn flush(&mut self, covered: &mut [u32]) {
        let (simd, lanes, count) = (self.simd, S::u32s::LEN, std::mem::take(&mut self.count));
        let Samples { texels, places, count: known, is_full, spots } = &mut *self.samples;
        let (lines, places) = (room(texels, *known * lanes, count * lanes), room(places, *known, count));
        let (lines, pitch) = (lines.chunks_exact_mut(lanes).zip(places), self.band.pitch as u32);
        for (number, ((line, place), &(x, row))) in lines.zip(&self.waiting).enumerate() {
            // SAFETY: `add` has located that many.
            let (texels, bits) = unsafe { self.warped.fetch(spots, number) };
            let (masks, none) = (&mut covered[x as usize..][..lanes], S::u32s::splat(simd, 0));
            bits.simd_eq(0).select(none, texels).store_slice(line);
            (load(simd, masks, 0) | texels.simd_ge(ALPHA).select(bits, none)).store_slice(masks);
            *place = row * pitch + x;
        }
        *known += count;
        *is_full = *known * lanes > MOST_TEXELS;
    }
}

impl Samples {
    pub fn clear(&mut self) {
        (self.count, self.is_full) = (0, false);
    }

    /// How many vectors there are.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        !self.is_full
    }

    /// Paints some vectors, from the last to the first.
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, vectors: Range<usize>, pixels: &mut [u32]) {
        let lanes = S::u32s::LEN;
        let lines = self.texels[vectors.start * lanes..vectors.end * lanes].chunks_exact(lanes);
        for (line, &place) in lines.zip(&self.places[vectors]).rev() {
            let to = &mut pixels[place as usize..][..lanes];
            over::<S>(load(simd, line, 0), load(simd, to, 0)).store_slice(to);
        }
    }
}
