//! Finding what shows, from front to back.
//!
//! This only saves work: painting a hidden pixel would not change the picture.

use super::outline::Outline;
use super::silhouette::Silhouette;
use super::{BAND_ROWS, Band, Shown, Strip};
use crate::bin::Source;
use crate::kernel::{Op, first_lanes, load};
use crate::stamp::Hulls;
use fearless_simd::prelude::*;

#[inline(always)]
pub fn cull<S: Simd>(simd: S, band: &Band, found: &mut Shown, outline: &mut Outline) {
    found.covered.clear();
    found.covered.resize(band.pitch, 0);
    found.strips.clear();
    found.masks.clear();
    let (none, all) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, u32::MAX));

    for (number, piece) in band.pieces.iter().enumerate().rev() {
        let (columns, rows) = (piece.bounds.columns(), piece.bounds.rows());
        let rows = rows.start.max(band.top) - band.top..(rows.end - band.top).min(BAND_ROWS);
        let in_rows = S::u32s::splat(simd, ((1u64 << rows.end) - (1u64 << rows.start)) as u32);

        // `$masks` gives the pixels that the piece may change at `$x`, and those where it is opaque.
        macro_rules! each_strip {
            (|$x:ident| $masks:expr, keep_masks: $keep:expr) => {
                let mut $x = columns.start;
                while $x < columns.end {
                    let covered = &mut found.covered[$x..$x + S::u32s::LEN];
                    let before = S::u32s::from_slice(simd, covered);
                    let open = first_lanes(simd, columns.end - $x).select(in_rows & !before, none);
                    let (shown, solid): (S::u32s, S::u32s) = $masks;
                    let visible = shown & open;
                    if visible.simd_ne(0).any_true() {
                        if piece.hides {
                            (before | solid & open).store_slice(covered);
                        }
                        let rows = visible.as_slice().iter().fold(0, |rows, mask| rows | mask);
                        let (top, bottom) = (rows.trailing_zeros() as u8, (u32::BITS - rows.leading_zeros()) as u8);
                        found.strips.push(Strip { piece: number as u32, x: $x as u16, top, bottom });
                        if $keep {
                            found.masks.extend_from_slice(visible.as_slice());
                        }
                    }
                    $x += S::u32s::LEN;
                }
            };
        }
        match piece.source {
            Source::Plain { stamp, dx, dy } if piece.op != Op::Copy => {
                let window = band.stamps.get(stamp).masks.window(band.top as i32 + dy);
                let cutout = piece.op == Op::Cutout;
                each_strip!(|x| {
                    let column = (x as i32 + dx) as usize;
                    let shown = window.shown(simd, column);
                    (shown, if cutout || !piece.hides { shown } else { window.solid(simd, column) })
                }, keep_masks: false);
            }
            Source::Solid | Source::Plain { .. } | Source::Stretch { .. } => {
                let solid = if piece.op == Op::Copy { all } else { none };
                each_strip!(|x| (all, solid), keep_masks: false);
            }
            Source::Warp { stamp, warp, .. } => {
                let (warp, stamp) = (&band.bins.warps[warp as usize], band.stamps.get(stamp));
                let hulls = match stamp.hulls_of(warp.source) {
                    hulls if piece.op != Op::Copy => hulls,
                    _ => Hulls::of_rect(warp.source.width(), warp.source.height(), true),
                };
                let silhouette = Silhouette::new(warp, &hulls, columns.end, band.top);
                each_strip!(|x| silhouette.masks(simd, x), keep_masks: false);
            }
            Source::Circle(_) | Source::Polygon { .. } => {
                let masks = outline.trace(band, piece, rows);
                each_strip!(|x| {
                    let inside = load(simd, masks, x - columns.start);
                    (inside, inside)
                }, keep_masks: true);
            }
        }
    }
}
