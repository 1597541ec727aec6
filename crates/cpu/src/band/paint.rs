//! Painting the strips that show, from back to front.

use super::cull::Shown;
use super::{Band, Strip};
use crate::kernel::{Op, Rows, Staged, Target, Warped, compose, load};
use crate::stamp::Shelf;
use backbuffer_draw::Pixels;
use backbuffer_draw::list::{Kind, Mappings};
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;

const EMPTY: Rows = Rows { values: &[0; Pixels::SLACK], pitch: 0 };

/// A band part of the way through being painted.
pub struct Painter<'a> {
    pub band: &'a Band<'a>,
    pub mappings: &'a Mappings,
    pub shelf: &'a Shelf,
    pub shown: &'a Shown,
    /// The strips and the masks that are left. The next is the last.
    pub strips: &'a [Strip],
    pub masks: &'a [u32],
    pub staged: &'a mut Staged,
    pub pixels: &'a mut [u32],
}

#[inline(always)]
fn target_of<'a>(strip: &Strip, pixels: &'a mut [u32], pitch: usize) -> Target<'a> {
    let pixels = &mut pixels[usize::from(strip.top) * pitch + usize::from(strip.x)..];
    Target { pixels, pitch, columns: strip.columns.into(), rows: strip.rows.into() }
}

impl Painter<'_> {
    /// Paints the blits that come next. They have a loop of their own, which fits in registers.
    #[inline(always)]
    pub fn paint_blits<S: Simd>(&mut self, simd: S) {
        let (mut left, pixels, shelf, Band { pitch, stamps, .. }) =
            (self.strips, &mut *self.pixels, self.shelf, *self.band);
        while let [rest @ .., strip] = left
            && strip.kind == Kind::Blit
        {
            left = rest;
            let look = shelf.get(strip.look);
            let first = strip.index.wrapping_add(u32::from(strip.top) * look.pitch + u32::from(strip.x));
            compose(simd, strip.op, strip.tint, look.texels(stamps, first), target_of(strip, pixels, pitch));
        }
        self.strips = left;
    }

    /// Paints up to the next blit.
    #[inline(always)]
    pub fn paint_others<S: Simd>(&mut self, simd: S) {
        let (lanes, Band { top, pitch, stamps, .. }) = (S::u32s::LEN, *self.band);
        while let [rest @ .., strip] = self.strips
            && strip.kind != Kind::Blit
        {
            self.strips = rest;
            let (target, staged) = (target_of(strip, self.pixels, pitch), &mut *self.staged);
            let (x, y) = (usize::from(strip.x), top + usize::from(strip.top));
            // What changes nothing, for the pixels of the strip that the draw does not cover.
            let outside = if strip.op == Op::Copy { Rows { values: target.pixels, pitch } } else { EMPTY };
            let (tint, staged_pitch) = match strip.kind {
                Kind::Stretch => {
                    let (look, stretch) = (self.shelf.get(strip.look), &self.shown.stretches[strip.index as usize]);
                    let texels = look.texels(stamps, look.index(0, 0));
                    if let Some(magnified) = stretch.magnified(simd, texels, x..x + target.columns, y) {
                        compose(simd, strip.op, strip.tint, magnified, target);
                        continue;
                    }
                    stretch.stage::<S>(texels, x..x + target.columns, y..y + target.rows, staged);
                    (strip.tint, 2 * lanes)
                }
                Kind::Warp => {
                    let (look, warp) = (self.shelf.get(strip.look), &self.mappings.warps[strip.index as usize]);
                    let warped = Warped {
                        warp,
                        texels: look.texels(stamps, look.index(0, 0)),
                        size: look.size,
                        tint: strip.tint,
                    };
                    warped.stage(simd, x, y..y + target.rows, outside, staged);
                    (WHITE, lanes)
                }
                Kind::Circle | Kind::Polygon => {
                    let own;
                    (self.masks, own) = self.masks.split_at(self.masks.len() - lanes);
                    let (mut mask, color) =
                        (load(simd, own, 0) >> u32::from(strip.top), S::u32s::splat(simd, strip.tint));
                    for (row, line) in staged.0.chunks_exact_mut(lanes).take(target.rows).enumerate() {
                        (mask & 1)
                            .simd_eq(0)
                            .select(load(simd, outside.values, row * outside.pitch), color)
                            .store_slice(line);
                        mask >>= 1;
                    }
                    (WHITE, lanes)
                }
                Kind::Rect => {
                    staged.0[..2 * lanes].fill(strip.tint);
                    (WHITE, 0)
                }
                Kind::Blit | Kind::Tiles | Kind::Turned | Kind::Space | Kind::Shaded => {
                    unreachable!("blits end the loop, and the others never reach a band")
                }
            };
            compose(simd, strip.op, tint, Rows { values: &staged.0, pitch: staged_pitch }, target);
        }
    }
}
