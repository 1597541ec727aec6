//! Drawing one band of the target.

mod cull;
mod outline;
mod paint;
mod silhouette;

use crate::bin::{Bins, Piece};
use crate::kernel::Staged;
use crate::stamp::StampCache;
use backbuffer_draw::DrawList;
use fearless_simd::{Level, dispatch};

/// The rows in a band: one for each bit of a column's mask.
pub const BAND_ROWS: usize = u32::BITS as usize;

/// What to draw in a band.
pub struct Band<'a> {
    /// Its first row in the target.
    pub top: usize,
    pub pitch: usize,
    pub pieces: &'a [Piece],
    pub list: &'a DrawList,
    pub bins: &'a Bins,
    pub stamps: &'a StampCache,
}

/// A part of a piece that shows: one vector of columns from `x`, in some rows of the band.
#[derive(Clone, Copy)]
struct Strip {
    piece: u32,
    x: u16,
    top: u8,
    bottom: u8,
}

/// What one thread needs to draw a band.
#[derive(Default)]
pub struct Scratch {
    shown: Shown,
    outline: outline::Outline,
    staged: Staged,
}

/// What the walk from front to back has found.
#[derive(Default)]
struct Shown {
    /// For each column, the rows that something opaque covers.
    covered: Vec<u32>,
    strips: Vec<Strip>,
    /// For each strip of a circle or polygon, the masks of the pixels to paint.
    masks: Vec<u32>,
}

/// Draws `band` on `pixels`, which are its rows of the target.
pub fn draw(level: Level, band: &Band, pixels: &mut [u32], scratch: &mut Scratch) {
    dispatch!(level, simd => cull::cull(simd, band, &mut scratch.shown, &mut scratch.outline));
    dispatch!(level, simd => paint::paint(simd, band, &scratch.shown, &mut scratch.staged, pixels));
}
