//! Painting the strips that show, from back to front.

use super::cull::Shown;
use super::direct::BLANK;
use super::{Band, Source, Strip};
use crate::kernel::{Op, Queue, Rows, Spots, Staged, Target, Warped, blended, compose, load};
use crate::stamp::Shelf;
use backbuffer_draw::Pixels;
use backbuffer_draw::list::Mappings;
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;

const EMPTY: Rows = Rows { values: &[0; Pixels::SLACK], pitch: 0 };

/// A band part of the way through being painted.
pub struct Painter<'a> {
    band: &'a Band<'a>,
    mappings: &'a Mappings,
    shelf: &'a Shelf,
    shown: &'a Shown,
    /// The strips, the masks and the number of samples that are left. The next is the last.
    pub strips: &'a [Strip],
    masks: &'a [u32],
    samples: usize,
    staged: &'a mut Staged,
    spots: &'a mut Spots,
    pixels: &'a mut [u32],
}

#[inline(always)]
fn target_of<'a>(strip: &Strip, pixels: &'a mut [u32], pitch: usize) -> Target<'a> {
    let pixels = &mut pixels[usize::from(strip.top) * pitch + usize::from(strip.x)..];
    Target { pixels, pitch, columns: strip.columns.into(), rows: strip.rows.into() }
}

impl<'a> Painter<'a> {
    pub fn new(
        band: &'a Band<'a>,
        mappings: &'a Mappings,
        shelf: &'a Shelf,
        shown: &'a Shown,
        (staged, spots): (&'a mut Staged, &'a mut Spots),
        pixels: &'a mut [u32],
    ) -> Self {
        let (strips, masks, samples) = (&shown.strips, &shown.masks, shown.samples.len());
        Self { band, mappings, shelf, shown, strips, masks, samples, staged, spots, pixels }
    }

    /// Paints the blits and rectangles that come next. They have a loop of their own, which fits in registers.
    #[inline(always)]
    pub fn paint_blits<S: Simd>(&mut self, simd: S) {
        let (mut left, shelf, Band { pitch, stamps, .. }) = (self.strips, self.shelf, *self.band);
        let mut queue = Queue::new(simd, self.pixels, pitch);
        while let [rest @ .., strip] = left
            && matches!(strip.kind, Source::Blit | Source::Rect)
        {
            left = rest;
            let (x, top) = (u32::from(strip.x), u32::from(strip.top));
            let texels = if strip.kind == Source::Rect {
                BLANK
            } else {
                let look = shelf.get(strip.look);
                look.texels(stamps, strip.index.wrapping_add(top * look.pitch + x))
            };
            let size = [strip.columns, strip.rows].map(usize::from);
            queue.push(strip.op, strip.tint, texels, top as usize * pitch + x as usize, size);
        }
        queue.flush();
        self.strips = left;
    }

    /// Paints up to the next blit or rectangle.
    #[inline(always)]
    pub fn paint_others<S: Simd>(&mut self, simd: S) {
        let (lanes, Band { top, pitch, stamps, .. }) = (S::u32s::LEN, *self.band);
        while let [rest @ .., strip] = self.strips
            && !matches!(strip.kind, Source::Blit | Source::Rect)
        {
            self.strips = rest;
            let (target, staged) = (target_of(strip, self.pixels, pitch), &mut *self.staged);
            let (x, y) = (usize::from(strip.x), top + usize::from(strip.top));
            match strip.kind {
                Source::Stretch => {
                    let (look, stretch) = (self.shelf.get(strip.look), &self.shown.stretches[strip.index as usize]);
                    stretch.paint(
                        simd,
                        (strip.op, strip.tint),
                        look.texels(stamps, look.index(0, 0)),
                        [x, y],
                        target,
                        staged,
                    );
                }
                Source::Warp => {
                    let (look, warp) = (self.shelf.get(strip.look), &self.mappings.warps[strip.index as usize]);
                    let warped = Warped::new(simd, warp, look.texels(stamps, look.index(0, 0)), look.size, strip.tint);
                    // What changes nothing, for the pixels of the strip that the draw does not cover.
                    let outside = if strip.op == Op::Copy { Rows { values: target.pixels, pitch } } else { EMPTY };
                    warped.stage(x, y..y + target.rows, outside, self.spots, staged);
                    compose(simd, strip.op, WHITE, Rows { values: &staged.0, pitch: lanes }, target);
                }
                Source::Shape => {
                    let own;
                    (self.masks, own) = self.masks.split_at(self.masks.len() - lanes);
                    let (mut mask, color) =
                        (load(simd, own, 0) >> u32::from(strip.top), S::u32s::splat(simd, strip.tint));
                    for row in 0..target.rows {
                        let pixels = &mut target.pixels[row * pitch..][..lanes];
                        let behind = load(simd, pixels, 0);
                        (mask & 1)
                            .simd_eq(0)
                            .select(behind, blended(simd, strip.op.blend(), color, behind))
                            .store_slice(pixels);
                        mask >>= 1;
                    }
                }
                Source::Samples => {
                    let left = self.samples - strip.index as usize;
                    self.shown.samples.paint(simd, left..std::mem::replace(&mut self.samples, left), self.pixels);
                }
                Source::Blit | Source::Rect => unreachable!("they end the loop"),
            }
        }
    }
}
