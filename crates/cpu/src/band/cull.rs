//! Finding what shows, from front to back.
//!
//! This only saves work: painting a hidden pixel would not change the picture.

use super::outline::Outline;
use super::silhouette::Silhouette;
use super::{BAND_ROWS, Band, Strip};
use crate::kernel::{Op, Stretch, first_lanes, load};
use crate::stamp::{Hulls, Opacity, Shelf, Window};
use backbuffer_draw::Blend;
use backbuffer_draw::list::{Command, Kind, Mappings};
use backbuffer_draw::pixel::ALPHA;
use fearless_simd::prelude::*;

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
    outline: Outline,
}

impl Shown {
    pub fn restart(&mut self, band: &Band) {
        self.covered.clear();
        self.covered.resize(band.pitch, 0);
        self.strips.clear();
        self.masks.clear();
        self.stretches.clear();
    }

    /// Takes blits off the end of `commands`. They have a loop of their own, which fits in registers.
    #[inline(always)]
    pub fn cull_blits<S: Simd>(&mut self, simd: S, band: &Band, shelf: &mut Shelf, commands: &mut &[Command]) {
        let (mut left, top, stamps) = (*commands, band.top, band.stamps);
        let mut walk = Walk { covered: &mut self.covered, strips: &mut self.strips, masks: &mut self.masks, top };
        let mut all_open = walk.strips.is_empty();
        while let [rest @ .., command] = left
            && command.kind == Kind::Blit
        {
            left = rest;
            let number = shelf.find(stamps, command.image, command);
            let look = shelf.get(number);
            let (first_x, first_y) = command.first_texel();
            let (dx, dy) = (
                first_x as i32 - i32::from(command.bounds.left),
                (first_y + top) as i32 - i32::from(command.bounds.top),
            );
            let op = Op::of(command, look.opacity);
            let strip = Strip { kind: Kind::Blit, op, look: number, index: look.index(dx, dy), ..walk.whole(command) };

            all_open &= !hides(command);
            if all_open && command.bounds.width() <= 2 * S::u32s::LEN {
                // Nothing hides it, and trimming one strip saves less than it costs.
                walk.strips.push(strip);
            } else if op == Op::Copy {
                walk.add::<S, 2>(simd, command, strip, &Filled { opaque: true });
            } else {
                let [x, y] = look.corner.map(i32::from);
                let window = look.stamp.masks.window(x + dx, y + dy);
                walk.add::<S, 2>(simd, command, strip, &Stamped { window, translucent: op == Op::Over });
            }
        }
        *commands = left;
    }

    /// Takes all but blits off the end of `commands`.
    #[inline(always)]
    pub fn cull_others<S: Simd>(
        &mut self,
        simd: S,
        band: &Band,
        mappings: &Mappings,
        shelf: &mut Shelf,
        commands: &mut &[Command],
    ) {
        let mut walk =
            Walk { covered: &mut self.covered, strips: &mut self.strips, masks: &mut self.masks, top: band.top };
        while let [rest @ .., command] = *commands
            && command.kind != Kind::Blit
        {
            *commands = rest;
            let (mut strip, source) = (walk.whole(command), command.source);
            match command.kind {
                Kind::Stretch => {
                    (strip.look, strip.index) =
                        (shelf.find(band.stamps, command.image, command), self.stretches.len() as u32);
                    let (look, size) =
                        (shelf.get(strip.look), command.orientation().size(source.width(), source.height()));
                    strip.op = Op::of(command, look.opacity);
                    self.stretches.push(Stretch::new(size.into(), mappings.stretches[command.detail as usize]));
                    walk.add::<S, 2>(simd, command, strip, &Filled { opaque: strip.op == Op::Copy });
                }
                Kind::Warp => {
                    (strip.look, strip.index) = (shelf.find(band.stamps, command.image, command), command.detail);
                    let (warp, stamp) = (&mappings.warps[command.detail as usize], &shelf.get(strip.look).stamp);
                    if warp.upright && Op::of(command, stamp.masks.opacity) == Op::Copy {
                        strip.op = Op::Copy;
                        walk.add::<S, 1>(simd, command, strip, &Filled { opaque: true });
                        continue;
                    }
                    // Filtering softens the edges of cut-outs, and a turned box leaves corners open.
                    strip.op = Op::of(command, Opacity::Translucent);
                    let hulls = match strip.op {
                        Op::Copy => Hulls::of_rect(source.width(), source.height(), true),
                        _ => stamp.hulls_of(source),
                    };
                    walk.add::<S, 1>(
                        simd,
                        command,
                        strip,
                        &Silhouette::new(warp, &hulls, command.bounds.right.into(), band.top),
                    );
                }
                Kind::Circle | Kind::Polygon => {
                    let rows = usize::from(strip.top)..usize::from(strip.top + strip.rows);
                    let masks = self.outline.trace(band, command, rows);
                    walk.add::<S, 1>(simd, command, strip, &Traced { masks, left: command.bounds.left.into() });
                }
                Kind::Rect => walk.add::<S, 2>(simd, command, strip, &Filled { opaque: true }),
                Kind::Blit | Kind::Tiles | Kind::Turned | Kind::Space | Kind::Shaded => {
                    unreachable!("blits end the loop, and the others never reach a band")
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
}

impl Walk<'_> {
    /// All of a command's rows in the band, as if it were one colour.
    #[inline(always)]
    fn whole(&self, command: &Command) -> Strip {
        let Command { bounds, color: tint, kind, .. } = *command;
        let (top, bottom) =
            (bounds.rows().start.saturating_sub(self.top), (bounds.rows().end - self.top).min(BAND_ROWS));
        let (columns, op) = (bounds.width() as u8, Op::of(command, Opacity::Opaque));
        Strip { x: bounds.left, columns, top: top as u8, rows: (bottom - top) as u8, op, kind, tint, look: 0, index: 0 }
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
        let (lanes, none) = (S::u32s::LEN, S::u32s::splat(simd, 0));
        let in_rows = S::u32s::splat(simd, (((1u64 << whole.rows) - 1) << whole.top) as u32);
        let (mut left, right, hides) = (usize::from(whole.x), usize::from(command.bounds.right), hides(command));
        while left < right {
            let (mut visible, width) = (none, (right - left).min(VECTORS * lanes));
            for vector in 0..VECTORS {
                if vector == 0 || width > lanes {
                    let x = left + vector * lanes;
                    let covered = &mut self.covered[x..x + lanes];
                    let before = S::u32s::from_slice(simd, covered);
                    let open = first_lanes(simd, right - x).select(in_rows & !before, none);
                    let (shown, solid) = coverage.masks(simd, x);
                    visible |= shown & open;
                    if hides {
                        (before | solid & open).store_slice(covered);
                    }
                }
            }
            if visible.simd_ne(0).any_true() {
                let rows = rows_of::<S>(visible);
                let (top, bottom) = (rows.trailing_zeros() as u8, (u32::BITS - rows.leading_zeros()) as u8);
                self.strips.push(Strip { x: left as u16, columns: width as u8, top, rows: bottom - top, ..whole });
                if matches!(whole.kind, Kind::Circle | Kind::Polygon) {
                    self.masks.extend_from_slice(visible.as_slice());
                }
            }
            left += width;
        }
    }
}

/// Whether a draw's opaque texels hide what is behind them.
#[inline(always)]
fn hides(command: &Command) -> bool {
    (command.blend == Blend::Opaque) | (command.blend == Blend::Alpha) & (command.color >= ALPHA)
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
