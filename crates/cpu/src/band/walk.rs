//! Cutting one draw into the strips that show, and noting what it covers.

use super::samples::Sampler;
use super::silhouette::Silhouette;
use super::{Band, Source, Strip};
use crate::kernel::{Op, first_lanes, load};
use crate::stamp::{Opacity, Window};
use backbuffer_draw::list::Command;
use fearless_simd::prelude::*;
use std::ops::Range;

/// The pixels that a draw may change, and some at which it is opaque, for a vector of columns from `x`.
pub trait Coverage<S: Simd> {
    fn masks(&self, simd: S, x: usize) -> (S::u32s, S::u32s);
}

/// The walk over one band.
pub struct Walk<'a> {
    covered: &'a mut [u32],
    pub strips: &'a mut Vec<Strip>,
    masks: &'a mut Vec<u32>,
    top: usize,
    bottom: usize,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub fn new(band: &Band, covered: &'a mut [u32], strips: &'a mut Vec<Strip>, masks: &'a mut Vec<u32>) -> Self {
        Self { covered, strips, masks, top: band.top, bottom: band.bottom }
    }

    /// All of a command's rows in the band, as if it were one colour.
    #[inline(always)]
    pub fn whole(&self, command: &Command, kind: Source) -> Strip {
        let Command { bounds, color: tint, .. } = *command;
        let (top, bottom) =
            (bounds.rows().start.saturating_sub(self.top), bounds.rows().end.min(self.bottom) - self.top);
        let (columns, op) = (bounds.width() as u8, Op::of(command, Opacity::Opaque));
        Strip { x: bounds.left, columns, top: top as u8, rows: (bottom - top) as u8, op, kind, tint, look: 0, index: 0 }
    }

    /// Whether all of a command's bounds are covered. It is worth asking before costlier work.
    #[inline(always)]
    pub fn is_hidden<S: Simd>(&self, simd: S, command: &Command, whole: Strip) -> bool {
        let (columns, mut all) = (command.bounds.columns(), S::u32s::splat(simd, u32::MAX));
        for x in columns.clone().step_by(S::u32s::LEN) {
            all = first_lanes(simd, columns.end - x).select(all & load(simd, self.covered, x), all);
        }
        (!all & rows_in(whole)).simd_eq(0).all_true()
    }

    /// Adds the parts of `whole` that show, in strips of some vectors, and notes what it covers.
    #[inline(always)]
    pub fn add<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        command: &Command,
        whole: Strip,
        coverage: &impl Coverage<S>,
    ) {
        let (lanes, none, in_rows) = (S::u32s::LEN, S::u32s::splat(simd, 0), S::u32s::splat(simd, rows_in(whole)));
        let (mut left, right, hides) = (usize::from(whole.x), usize::from(command.bounds.right), command.may_hide());
        while left < right {
            let (mut visible, mut vectors) = (none, 0u32);
            for vector in 0..VECTORS {
                let x = left + vector * lanes;
                if vector > 0 && x >= right {
                    break;
                }
                let covered = &mut self.covered[x..x + lanes];
                let before = S::u32s::from_slice(simd, covered);
                let open = first_lanes(simd, right - x).select(in_rows & !before, none);
                let (shown, solid) = coverage.masks(simd, x);
                visible |= shown & open;
                vectors |= u32::from(!(shown & open).simd_eq(0).all_true()) << vector;
                if hides {
                    (before | solid & open).store_slice(covered);
                }
            }
            if vectors != 0 {
                let (rows, columns) = (span_of(rows_of::<S>(visible)), span_of(vectors).map(|end| left + end * lanes));
                let ([top, bottom], width) = (rows.map(|row| row as u8), columns[1].min(right) - columns[0]);
                self.strips.push(Strip {
                    x: columns[0] as u16,
                    columns: width as u8,
                    top,
                    rows: bottom - top,
                    ..whole
                });
                if whole.kind == Source::Shape {
                    self.masks.extend_from_slice(visible.as_slice());
                }
            }
            left += VECTORS * lanes;
        }
    }

    /// Samples the vectors of a warp that may show. Only that tells exactly what it covers.
    #[inline(always)]
    pub fn sample<S: Simd>(
        &mut self,
        simd: S,
        command: &Command,
        whole: Strip,
        silhouette: &Silhouette,
        mut sampler: Sampler<S>,
    ) {
        let (lanes, none, in_rows) = (S::u32s::LEN, S::u32s::splat(simd, 0), S::u32s::splat(simd, rows_in(whole)));
        let columns = command.bounds.columns();
        let mut x = columns.start / lanes * lanes;
        while x < columns.end {
            // Finding the rows of several vectors first lets those chains of work overlap.
            let (first, mut rows, mut count) = (x, [0; 8], 0);
            while x < columns.end && count < rows.len() {
                let open = in_rows & !load(simd, self.covered, x) & silhouette.masks(simd, x).0;
                rows[count] = rows_of::<S>(lanes_in(simd, &columns, x).select(open, none));
                (x, count) = (x + lanes, count + 1);
            }
            let mut left = rows[..count].iter().zip((first..).step_by(lanes)).peekable();
            while left.peek().is_some() {
                while let Some((&rows, x)) = left.next_if(|&(rows, _)| sampler.has_room(*rows)) {
                    sampler.add(x, rows, lanes_in(simd, &columns, x));
                }
                sampler.flush(self.covered);
            }
        }
    }
}

/// The lanes of the vector at `x` that are among `columns`.
#[inline(always)]
fn lanes_in<S: Simd>(simd: S, columns: &Range<usize>, x: usize) -> S::mask32s {
    first_lanes(simd, columns.end - x) & !first_lanes(simd, columns.start.saturating_sub(x))
}

/// The mask of a strip's rows.
#[inline(always)]
fn rows_in(strip: Strip) -> u32 {
    (((1u64 << strip.rows) - 1) << strip.top) as u32
}

/// The lowest set bit, and the one after the highest.
#[inline(always)]
fn span_of(bits: u32) -> [usize; 2] {
    [bits.trailing_zeros() as usize, (u32::BITS - bits.leading_zeros()) as usize]
}

/// The rows that any column has.
#[inline(always)]
fn rows_of<S: Simd>(masks: S::u32s) -> u32 {
    let masks = masks | masks.rotate_elements_left::<8>();
    let masks = masks | masks.rotate_elements_left::<4>();
    let masks = masks | masks.rotate_elements_left::<2>();
    masks[0] | masks[1]
}

/// All of a command's bounds.
pub struct Filled {
    pub opaque: bool,
}

impl<S: Simd> Coverage<S> for Filled {
    #[inline(always)]
    fn masks(&self, simd: S, _: usize) -> (S::u32s, S::u32s) {
        (S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, if self.opaque { u32::MAX } else { 0 }))
    }
}

/// The texels of a stamp.
pub struct Stamped<'a> {
    pub window: Window<'a>,
    pub translucent: bool,
}

impl<S: Simd> Coverage<S> for Stamped<'_> {
    #[inline(always)]
    fn masks(&self, simd: S, x: usize) -> (S::u32s, S::u32s) {
        let shown = self.window.shown(simd, x);
        (shown, if self.translucent { self.window.solid(simd, x) } else { shown })
    }
}

/// The pixels of a shape.
pub struct Traced<'a> {
    pub masks: &'a [u32],
    pub left: usize,
}

impl<S: Simd> Coverage<S> for Traced<'_> {
    #[inline(always)]
    fn masks(&self, simd: S, x: usize) -> (S::u32s, S::u32s) {
        let inside = load(simd, self.masks, x - self.left);
        (inside, inside)
    }
}
