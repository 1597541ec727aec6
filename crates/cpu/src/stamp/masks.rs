//! Which texels of a stamp show, and which are opaque.
//!
//! A mask holds one column of 32 rows, with the top row in bit 0. A vector of masks then lines up
//! with a vector of pixels, and one instruction tests a whole strip of a band.

use crate::band::BAND_ROWS;
use crate::kernel::{Rows, dispatch, load};
use backbuffer_draw::{Pixels, pixel};
use fearless_simd::{Level, prelude::*};

/// What kinds of texel a stamp has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opacity {
    /// Only opaque ones.
    Opaque,
    /// Opaque and empty ones.
    Cutout,
    /// Any.
    Translucent,
}

/// Masks for each column and each group of 32 rows, with an empty group above and below.
pub struct ColumnMasks {
    pub opacity: Opacity,
    /// Whether any texel is opaque.
    pub has_solid: bool,
    pub width: usize,
    pub height: usize,
    pitch: usize,
    /// Texels that are not empty.
    shown: Vec<u32>,
    /// Texels with full alpha.
    solid: Vec<u32>,
}

impl ColumnMasks {
    pub fn new(level: Level, texels: Rows, width: usize, height: usize) -> Self {
        let pitch = width + Pixels::SLACK;
        let mut shown = vec![0; pitch * (height.div_ceil(BAND_ROWS) + 2)];
        let mut solid = shown.clone();
        let (mut all_solid, mut hard_edged) = (true, true);
        for (top, at) in (0..height).step_by(BAND_ROWS).zip((pitch..).step_by(pitch)) {
            let rows = BAND_ROWS.min(height - top);
            let (shown, solid) = (&mut shown[at..][..pitch], &mut solid[at..][..pitch]);
            dispatch!(level, simd => scan(simd, texels, width, top..top + rows, shown, solid));
            all_solid &= solid[..width].iter().all(|mask| mask.count_ones() as usize == rows);
            hard_edged &= solid[..width] == shown[..width];
        }
        let opacity = match (all_solid, hard_edged) {
            (true, _) => Opacity::Opaque,
            (_, true) => Opacity::Cutout,
            _ => Opacity::Translucent,
        };
        Self { opacity, has_solid: solid.iter().any(|&mask| mask != 0), width, height, pitch, shown, solid }
    }

    /// The 32 rows from `y`, which may be up to 31 above the top, with column `x` as its first.
    #[inline(always)]
    pub fn window(&self, x: i32, y: i32) -> Window<'_> {
        let y = (y + BAND_ROWS as i32) as usize;
        Window {
            masks: self,
            start: (y / BAND_ROWS * self.pitch).wrapping_add(x as usize),
            shift: (y % BAND_ROWS) as u32,
        }
    }

    /// The texels that are not empty, in column `x` of a group of rows.
    pub fn shown(&self, x: usize, group: usize) -> u32 {
        self.shown[(group + 1) * self.pitch + x]
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.shown[..])
    }
}

/// Any 32 rows of some [`ColumnMasks`].
pub struct Window<'a> {
    masks: &'a ColumnMasks,
    start: usize,
    shift: u32,
}

impl Window<'_> {
    /// The texels that are not empty, in a vector of columns from `x`.
    #[inline(always)]
    pub fn shown<S: Simd>(&self, simd: S, x: usize) -> S::u32s {
        self.read(simd, &self.masks.shown, x)
    }

    /// The opaque texels, in a vector of columns from `x`.
    #[inline(always)]
    pub fn solid<S: Simd>(&self, simd: S, x: usize) -> S::u32s {
        self.read(simd, &self.masks.solid, x)
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, masks: &[u32], x: usize) -> S::u32s {
        let at = self.start.wrapping_add(x);
        let (above, below) = (load(simd, masks, at), load(simd, masks, at + self.masks.pitch));
        // Two shifts, as one by 32 is not the same on every processor.
        above >> self.shift | below << 1 << (31 - self.shift)
    }
}

#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    texels: Rows,
    width: usize,
    rows: std::ops::Range<usize>,
    shown: &mut [u32],
    solid: &mut [u32],
) {
    let none = S::u32s::splat(simd, 0);
    for (y, bit) in rows.zip(0..) {
        let (row, bit) = (&texels.values[y * texels.pitch..], S::u32s::splat(simd, 1 << bit));
        for x in (0..width).step_by(S::u32s::LEN) {
            let (texel, lanes) = (load(simd, row, x), x..x + S::u32s::LEN);
            (load(simd, shown, x) | texel.simd_eq(0).select(none, bit)).store_slice(&mut shown[lanes.clone()]);
            (load(simd, solid, x) | texel.simd_ge(pixel::ALPHA).select(bit, none)).store_slice(&mut solid[lanes]);
        }
    }
}
