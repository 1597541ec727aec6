//! Painting the strips that show, from back to front.

use super::{Band, Shown};
use crate::bin::Source;
use crate::kernel::{Op, Rows, Staged, Target, compose, load, sample_warp};
use backbuffer_draw::Pixels;
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;

const EMPTY: Rows = Rows { values: &[0; Pixels::SLACK], pitch: 0 };

#[inline(always)]
pub fn paint<S: Simd>(simd: S, band: &Band, found: &Shown, staged: &mut Staged, pixels: &mut [u32]) {
    let lanes = S::u32s::LEN;
    let mut masks = found.masks.chunks_exact(lanes).rev();
    for strip in found.strips.iter().rev() {
        let piece = &band.pieces[strip.piece as usize];
        let (x, top, count) = (usize::from(strip.x), usize::from(strip.top), usize::from(strip.bottom - strip.top));
        let (columns, rows) = (lanes.min(usize::from(piece.bounds.right) - x), band.top + top..band.top + top + count);
        let pixels = &mut pixels[top * band.pitch + x..];
        // What changes nothing, for the pixels of the strip that the piece does not cover.
        let outside = if piece.op == Op::Copy { Rows { values: pixels, pitch: band.pitch } } else { EMPTY };

        let (tint, source) = match piece.source {
            Source::Plain { stamp, dx, dy } => {
                let texels = band.stamps.get(stamp).texels();
                let at = (rows.start as i32 + dy) as usize * texels.pitch() + (x as i32 + dx) as usize;
                (piece.tint, Rows { values: &texels.data()[at..], pitch: texels.pitch() })
            }
            Source::Solid => {
                S::u32s::splat(simd, piece.tint).store_slice(&mut staged.0[..lanes]);
                (WHITE, Rows { values: &staged.0, pitch: 0 })
            }
            Source::Stretch { stamp, stretch } => {
                let texels = band.stamps.get(stamp).texels();
                band.bins.stretches[stretch as usize].sample(simd, texels, x..x + columns, rows, staged);
                (piece.tint, Rows { values: &staged.0, pitch: lanes })
            }
            Source::Warp { stamp, warp, corner: [left, top] } => {
                let texels = band.stamps.get(stamp).texels();
                let values = &texels.data()[usize::from(top) * texels.pitch() + usize::from(left)..];
                let (warp, texels) = (&band.bins.warps[warp as usize], Rows { values, pitch: texels.pitch() });
                sample_warp(simd, warp, texels, piece.tint, x, rows, outside, staged);
                (WHITE, Rows { values: &staged.0, pitch: lanes })
            }
            Source::Circle(_) | Source::Polygon { .. } => {
                let mut mask = S::u32s::from_slice(simd, masks.next().expect("culling kept a mask")) >> top as u32;
                let color = S::u32s::splat(simd, piece.tint);
                for (row, line) in staged.0.chunks_exact_mut(lanes).take(count).enumerate() {
                    (mask & 1)
                        .simd_eq(0)
                        .select(load(simd, outside.values, row * outside.pitch), color)
                        .store_slice(line);
                    mask >>= 1;
                }
                (WHITE, Rows { values: &staged.0, pitch: lanes })
            }
        };
        compose(simd, piece.op, tint, source, Target { pixels, pitch: band.pitch, columns, rows: count });
    }
}
