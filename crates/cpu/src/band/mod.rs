//! Drawing one band of the target.

mod cull;
mod gather;
mod outline;
mod paint;
mod silhouette;

pub use gather::Draws;

use crate::kernel::{Op, Staged};
use crate::space::Tiler;
use crate::stamp::{Shelf, StampCache};
use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Command, Kind};
use fearless_simd::{Level, dispatch};

/// The rows in a band: one for each bit of a column's mask.
pub const BAND_ROWS: usize = u32::BITS as usize;

/// What to draw in a band.
#[derive(Clone, Copy)]
pub struct Band<'a> {
    /// Its first row in the target.
    pub top: usize,
    pub pitch: usize,
    /// The numbers of the commands that touch it.
    pub draws: &'a [u32],
    pub commands: &'a [Command],
    pub list: &'a DrawList,
    pub stamps: &'a StampCache,
}

/// A part of a draw that shows: one or two vectors of columns, in some rows of the band.
#[derive(Clone, Copy)]
pub struct Strip {
    x: u16,
    columns: u8,
    top: u8,
    rows: u8,
    op: Op,
    kind: Kind,
    tint: u32,
    /// For a picture, the number of its look on the thread's shelf.
    look: u32,
    /// For a blit, the texel that would land on the band's first pixel. For a stretch or a warp, its entry.
    index: u32,
}

/// What one thread needs to draw a band.
#[derive(Default)]
pub struct Scratch {
    pub shelf: Shelf,
    /// Made by the first mesh.
    pub tiler: Option<Tiler>,
    pub machine: backbuffer_draw::shader::Machine,
    draws: Draws,
    shown: cull::Shown,
    staged: Staged,
}

/// Draws `band` on `pixels`, which are its rows of the target.
pub fn draw(level: Level, band: &Band, pixels: &mut [u32], scratch: &mut Scratch) {
    let Scratch { shelf, draws, shown, staged, .. } = scratch;
    let listed = band.draws.iter().map(|&number| &band.commands[number as usize]);
    draws.gather(band.list, band.stamps, listed, band.top..band.top + BAND_ROWS);
    let (mut commands, mappings) = (&draws.commands[..], &draws.mappings);
    shown.restart(band);
    while let Some(next) = commands.last() {
        match next.kind {
            Kind::Blit => dispatch!(level, simd => shown.cull_blits(simd, band, shelf, &mut commands)),
            _ => dispatch!(level, simd => shown.cull_others(simd, band, mappings, shelf, &mut commands)),
        }
    }
    let mut painter =
        paint::Painter { band, mappings, shelf, shown, strips: &shown.strips, masks: &shown.masks, staged, pixels };
    while let Some(next) = painter.strips.last() {
        match next.kind {
            Kind::Blit => dispatch!(level, simd => painter.paint_blits(simd)),
            _ => dispatch!(level, simd => painter.paint_others(simd)),
        }
    }
}
