//! Finding what shows, from front to back.
//!
//! This only saves work: painting a hidden pixel would not change the picture.

use super::outline::Outline;
use super::samples::{Sampler, Samples};
use super::silhouette::Silhouette;
use super::walk::{Filled, Stamped, Traced, Walk};
use super::{BAND_ROWS, Band, Source, Strip};
use crate::kernel::{Op, STRIP_VECTORS, Stretch, Warped, is_enlarged};
use crate::stamp::{Octagon, Opacity, Shelf};
use backbuffer_draw::list::{Command, Kind, Mappings};
use fearless_simd::prelude::*;

/// Once sprites have covered a band this many times, most of those behind them are wholly hidden.
const CROWDED: usize = 6;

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
        let mut walk = Walk::new(band, &mut self.covered, &mut self.strips, &mut self.masks);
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
        let mut walk = Walk::new(band, &mut self.covered, &mut self.strips, &mut self.masks);
        let run = commands.iter().rev().take_while(|command| command.kind == Kind::Warp).map(|it| band.clip(it.bounds));
        let is_crowded = run.map(|area| area.width() * area.height()).sum::<usize>() > CROWDED * BAND_ROWS * band.pitch;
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
            let hides = !is_solid && command.may_hide() && look.stamp.masks.has_solid;
            // Whole strips of an enlarged picture are so much cheaper that only a crowd pays for sampling it here.
            if hides && (is_crowded || !is_enlarged(warp)) && self.samples.has_room() {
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
        let mut walk = Walk::new(band, &mut self.covered, &mut self.strips, &mut self.masks);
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
