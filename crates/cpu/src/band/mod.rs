//! Drawing one band of the target.

mod cull;
mod direct;
mod floor;
mod gather;
mod outline;
mod paint;
mod samples;
mod silhouette;
mod walk;

use crate::bin::Run;
use crate::kernel::{Op, Spots, Staged, dispatch};
use crate::space::Tiler;
use crate::stamp::{Shelf, StampCache};
use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Area, Command, Kind};
use fearless_simd::Level;

/// The rows in a band that is culled: one for each bit of a column's mask.
pub const BAND_ROWS: usize = u32::BITS as usize;

/// What to draw in a band.
#[derive(Clone, Copy)]
pub struct Band<'a> {
    /// Its first row in the target.
    pub top: usize,
    /// The first row past it.
    pub bottom: usize,
    pub pitch: usize,
    /// Whether to paint it in order if it can be, with no culling.
    pub is_light: bool,
    /// Its number in the pass's bins, if those have been filled.
    pub bin: Option<(&'a [Run], usize)>,
    pub commands: &'a [Command],
    pub list: &'a DrawList,
    pub stamps: &'a StampCache,
}

impl Band<'_> {
    /// The part of an area that touches it.
    #[inline(always)]
    fn clip(&self, area: Area) -> Area {
        Area { top: area.top.max(self.top as u16), bottom: area.bottom.min(self.bottom as u16), ..area }
    }

    /// The number of an area's first pixel among the band's.
    #[inline(always)]
    fn place_of(&self, area: Area) -> usize {
        (area.rows().start - self.top) * self.pitch + area.columns().start
    }
}

/// A part of a draw that shows: a few vectors of columns, in some rows of the band.
#[derive(Clone, Copy)]
pub struct Strip {
    x: u16,
    columns: u8,
    top: u8,
    rows: u8,
    op: Op,
    kind: Source,
    tint: u32,
    /// For a picture, the number of its look on the thread's shelf.
    look: u32,
    /// For a blit, the texel that would land on the band's first pixel. For a stretch or a warp, its entry.
    /// For warps that are already sampled, how many vectors they have.
    index: u32,
}

/// Where a strip's colours come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Blit,
    Stretch,
    Warp,
    /// Vectors that culling has sampled, each with a place of its own.
    Samples,
    /// A circle or a polygon.
    Shape,
    Rect,
}

/// What one thread needs to draw a band.
#[derive(Default)]
pub struct Scratch {
    pub shelf: Shelf,
    /// Made by the first mesh.
    pub tiler: Option<Tiler>,
    pub machine: backbuffer_draw::shader::Machine,
    draws: gather::Draws,
    floor: floor::Floor,
    shown: cull::Shown,
    staged: Staged,
    spots: Box<Spots>,
}

/// Draws `band` on `pixels`, which are its rows of the target.
pub fn draw(level: Level, band: &Band, pixels: &mut [u32], scratch: &mut Scratch) {
    if band.is_light {
        scratch.draws.gather(band, &mut scratch.shelf);
        // Even in an upright layer, a tile may be turned.
        if scratch.draws.mappings.warps.is_empty() {
            return dispatch!(level, simd => direct::paint(simd, band, scratch, pixels));
        }
    }
    for (pixels, top) in pixels.chunks_mut(band.pitch * BAND_ROWS).zip((band.top..).step_by(BAND_ROWS)) {
        cull_and_paint(level, &Band { top, bottom: band.bottom.min(top + BAND_ROWS), ..*band }, pixels, scratch);
    }
}

fn cull_and_paint(level: Level, band: &Band, pixels: &mut [u32], scratch: &mut Scratch) {
    let Scratch { shelf, draws, shown, staged, spots, .. } = scratch;
    draws.gather(band, shelf);
    let (mut commands, mappings) = (&draws.commands[..], &draws.mappings);
    shown.restart(band);
    while let Some(next) = commands.last() {
        match next.kind {
            Kind::Blit => dispatch!(level, simd => shown.cull_blits(simd, band, shelf, &mut commands)),
            Kind::Warp => dispatch!(level, simd => shown.cull_warps(simd, band, mappings, shelf, &mut commands)),
            _ => dispatch!(level, simd => shown.cull_others(simd, band, mappings, shelf, &mut commands)),
        }
    }
    let mut painter = paint::Painter::new(band, mappings, shelf, shown, (staged, spots), pixels);
    while let Some(next) = painter.strips.last() {
        match next.kind {
            Source::Blit | Source::Rect => dispatch!(level, simd => painter.paint_blits(simd)),
            _ => dispatch!(level, simd => painter.paint_others(simd)),
        }
    }
}
