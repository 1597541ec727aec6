//! Finding what shows, from front to back.
//!
//! This only saves work: painting a hidden pixel would not change the picture.

use super::outline::Outline;
use super::samples::{Sampler, Samples};
use super::silhouette::Silhouette;
use super::{BAND_ROWS, Band, Source, Strip};
use crate::kernel::{Op, STRIP_VECTORS, Stretch, Warped, first_lanes, load};
use crate::stamp::{Octagon, Opacity, Shelf, Window};
use backbuffer_draw::list::{Command, Kind, Mappings};
use fearless_simd::prelude::*;
use std::ops::Range;

/// Once sprites have covered a band this many times, most of those behind them are wholly hidden.
const CROWDED: usize = 6;

/// The pixels that a draw may change, and some at which it is opaque, for a vector of columns from `x`.
pub trait Coverage<S: Simd> {
    fn masks(&self, simd: S, x: usize) -> (S::u32s, S::u32s);
}

/// What the walk from front to back has found.
#[derive(Default)]
pub struct Shown {
    /// For each column, the rows that something opaque covers.
    covered: Vec<u32>,
    pub strips: Vec<Strip>,
    /// For each strip of a circle or polygon, the masks of the pixels to paint.
    pub masks: Vec<u32>,
    pub stretches: Vec<Stretch>,
    pub samples: Samples,
    outline: Outline,
}

impl Shown {
    pub fn restart(&mut self, band: &Band) {
        self.covered.clear();
        self.covered.resize(band.pitch, 0);
        self.strips.clear();
        self.masks.clear();
        self.stretches.clear();
        self.samples.clear();
    }

    /// Takes blits off the end of `commands`. They have a loop of their own, which fits in registers.
    #[inline(always)]
    pub fn cull_blits<S: Simd>(&mut self, simd: S, band: &Band, shelf: &Shelf, commands: &mut &[Command]) {
        let (mut left, top) = (*commands, band.top);
        let mut walk = Walk {
            covered: &mut self.covered,
            strips: &mut self.strips,
            masks: &mut self.masks,
            top,
            bottom: band.bottom,
        };
        let mut pixels = 0;
        while let [rest @ .., command] = left
            && command.kind == Kind::Blit
        {
            left = rest;
            let (number, strip) = (command.image, walk.whole(command, Source::Blit));
            pixels += command.bounds.width() * usize::from(strip.rows);
            if pixels > CROWDED * BAND_ROWS * band.pitch && walk.is_hidden(simd, command, strip) {
                continue;
            }
            let look = shelf.get(number);
            let (first_x, first_y) = command.first_texel();
            let (dx, dy) = (
                first_x as i32 - i32::from(command.bounds.left),
                (first_y + top) as i32 - i32::from(command.bounds.top),
            );
            let op = Op::of(command, look.opacity);
            let strip = Strip { op, look: number, index: look.index(dx, dy), ..strip };

            if op == Op::Copy {
                walk.add::<S, STRIP_VECTORS>(simd, command, strip, &Filled { opaque: true });
            } else {
                let [x, y] = look.corner.map(i32::from);
                let window = look.stamp.masks.window(x + dx, y + dy);
                walk.add::<S, 2>(simd, command, strip, &Stamped { window, translucent: op == Op::Over });
            }
        }
        *commands = left;
    }

    /// Takes warps off the end of `commands`.
    #[inline(always)]
    pub fn cull_warps<S: Simd>(
        &mut self,
        simd: S,
        band: &Band,
        mappings: &Mappings,
        shelf: &Shelf,
        commands: &mut &[Command],
    ) {
        let mut walk = Walk {
            covered: &mut self.covered,
            strips: &mut self.strips,
            masks: &mut self.masks,
            top: band.top,
            bottom: band.bottom,
        };
        while let [rest @ .., command] = *commands
            && command.kind == Kind::Warp
        {
            *commands = rest;
            let mut strip = walk.whole(command, Source::Warp);
            if walk.is_hidden(simd, command, strip) {
                continue;
            }
            (strip.look, strip.index) = (command.image, command.detail);
            let (warp, look) = (&mappings.warps[command.detail as usize], shelf.get(strip.look));
            if warp.upright && Op::of(command, look.opacity) == Op::Copy {
                strip.op = Op::Copy;
                walk.add::<S, 1>(simd, command, strip, &Filled { opaque: true });
                continue;
            }
            // Filtering softens the edges of cut-outs, and a turned box leaves corners open.
            strip.op = Op::of(command, Opacity::Translucent);
            let is_solid = strip.op == Op::Copy || look.opacity == Opacity::Opaque;
            let hull = if is_solid { Octagon::of_rect(command.source) } else { look.stamp.hull_of(command.source) };
            let silhouette = Silhouette::new(warp, &hull, is_solid, command.bounds.right.into(), band.top);
            if !is_solid && command.may_hide() && look.stamp.masks.has_solid && self.samples.has_room() {
                let warped =
                    Warped::new(simd, warp, look.texels(band.stamps, look.index(0, 0)), look.size, command.color);
                let known = self.samples.len();
                walk.sample(simd, command, strip, &silhouette, Sampler::new(simd, &mut self.samples, warped, band));
                let added = (self.samples.len() - known) as u32;
                match walk.strips.last_mut() {
                    Some(last) if last.kind == Source::Samples => last.index += added,
                    _ => walk.strips.push(Strip { kind: Source::Samples, index: added, ..strip }),
                }
            } else {
                walk.add::<S, 1>(simd, command, strip, &silhouette);
            }
        }
    }

    /// Takes all but blits and warps off the end of `commands`.
    #[inline(always)]
    pub fn cull_others<S: Simd>(
        &mut self,
        simd: S,
        band: &Band,
        mappings: &Mappings,
        shelf: &Shelf,
        commands: &mut &[Command],
    ) {
        let mut walk = Walk {
            covered: &mut self.covered,
            strips: &mut self.strips,
            masks: &mut self.masks,
            top: band.top,
            bottom: band.bottom,
        };
        while let [rest @ .., command] = *commands
            && !matches!(command.kind, Kind::Blit | Kind::Warp)
        {
            *commands = rest;
            match command.kind {
                Kind::Stretch => {
                    let (op, index) = (Op::of(command, shelf.get(command.image).opacity), self.stretches.len() as u32);
                    let strip = Strip { op, look: command.image, index, ..walk.whole(command, Source::Stretch) };
                    self.stretches.push(Stretch::of(command, mappings));
                    walk.add::<S, STRIP_VECTORS>(simd, command, strip, &Filled { opaque: strip.op == Op::Copy });
                }
                Kind::Circle | Kind::Polygon => {
                    let strip = walk.whole(command, Source::Shape);
                    if !walk.is_hidden(simd, command, strip) {
                        let masks = self.outline.trace(simd, band, command);
                        walk.add::<S, 1>(simd, command, strip, &Traced { masks, left: command.bounds.left.into() });
                    }
                }
                Kind::Rect => {
                    let strip = Strip { op: Op::of_rect(command), ..walk.whole(command, Source::Rect) };
                    walk.add::<S, STRIP_VECTORS>(simd, command, strip, &Filled { opaque: true });
                }
                Kind::Blit | Kind::Warp | Kind::Tiles | Kind::Turned | Kind::Space | Kind::Shaded => {
                    unreachable!("blits and warps end the loop, and the others never reach a band")
                }
            }
        }
    }
}

struct Walk<'a> {
    covered: &'a mut [u32],
    strips: &'a mut Vec<Strip>,
    masks: &'a mut Vec<u32>,
    top: usize,
    bottom: usize,
}

impl Walk<'_> {
    /// All of a command's rows in the band, as if it were one colour.
    #[inline(always)]
    fn whole(&self, command: &Command, kind: Source) -> Strip {
        let Command { bounds, color: tint, .. } = *command;
        let (top, bottom) =
            (bounds.rows().start.saturating_sub(self.top), bounds.rows().end.min(self.bottom) - self.top);
        let (columns, op) = (bounds.width() as u8, Op::of(command, Opacity::Opaque));
        Strip { x: bounds.left, columns, top: top as u8, rows: (bottom - top) as u8, op, kind, tint, look: 0, index: 0 }
    }

    /// Whether all of a command's bounds are covered. It is worth asking before costlier work.
    #[inline(always)]
    fn is_hidden<S: Simd>(&self, simd: S, command: &Command, whole: Strip) -> bool {
        let (columns, mut all) = (command.bounds.columns(), S::u32s::splat(simd, u32::MAX));
        for x in columns.clone().step_by(S::u32s::LEN) {
            all = first_lanes(simd, columns.end - x).select(all & load(simd, self.covered, x), all);
        }
        (!all & rows_in(whole)).simd_eq(0).all_true()
    }

    /// Adds the parts of `whole` that show, in strips of some vectors, and notes what it covers.
    #[inline(always)]
    fn add<S: Simd, const VECTORS: usize>(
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
    fn sample<S: Simd>(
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
struct Filled {
    opaque: bool,
}

impl<S: Simd> Coverage<S> for Filled {
    #[inline(always)]
    fn masks(&self, simd: S, _: usize) -> (S::u32s, S::u32s) {
        (S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, if self.opaque { u32::MAX } else { 0 }))
    }
}

/// The texels of a stamp.
struct Stamped<'a> {
    window: Window<'a>,
    translucent: bool,
}

impl<S: Simd> Coverage<S> for Stamped<'_> {
    #[inline(always)]
    fn masks(&self, simd: S, x: usize) -> (S::u32s, S::u32s) {
        let shown = self.window.shown(simd, x);
        (shown, if self.translucent { self.window.solid(simd, x) } else { shown })
    }
}

/// The pixels of a shape.
struct Traced<'a> {
    masks: &'a [u32],
    left: usize,
}

impl<S: Simd> Coverage<S> for Traced<'_> {
    #[inline(always)]
    fn masks(&self, simd: S, x: usize) -> (S::u32s, S::u32s) {
        let inside = load(simd, self.masks, x - self.left);
        (inside, inside)
    }
}
