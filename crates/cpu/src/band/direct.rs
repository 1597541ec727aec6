//! Painting upright sprites and rectangles in order. Where little is hidden, culling costs more than it saves.

use super::floor::Floor;
use super::gather::Draws;
use super::{Band, Scratch};
use crate::kernel::{Op, Packed, Queue, Rows, STRIP_VECTORS, Staged, Stretch, Target};
use backbuffer_draw::Pixels;
use backbuffer_draw::list::{Area, Command, Kind};
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;

/// Tinting this gives any colour.
pub const BLANK: Rows = Rows { values: &[WHITE; STRIP_VECTORS * Pixels::SLACK], pitch: 0 };

/// Paints blits, stretches and rectangles. A first rectangle is left out where the tiles after it replace it.
#[inline(always)]
pub fn paint<S: Simd>(simd: S, band: &Band, scratch: &mut Scratch, pixels: &mut [u32]) {
    let Scratch { shelf, draws: Draws { commands, mappings }, floor, staged, .. } = scratch;
    let mut queue = Queue::new(simd, pixels, band.pitch);
    let mut background = commands.first().filter(|first| first.kind == Kind::Rect);
    floor.restart();
    for command in &commands[usize::from(background.is_some())..] {
        let (bounds, look) =
            (band.clip(command.bounds), (command.kind != Kind::Rect).then(|| shelf.get(command.image)));
        let style @ (op, tint) =
            (look.map_or_else(|| Op::of_rect(command), |look| Op::of(command, look.opacity)), command.color);
        if let Some(background) = background.take_if(|_| !matches!(op, Op::Copy | Op::Fill) || !floor.add(bounds)) {
            fill_gaps(&mut queue, band, background, floor);
        }
        let texels = match look {
            None => BLANK,
            Some(look) if command.kind == Kind::Stretch => {
                let (stretch, texels) = (Stretch::of(command, mappings), look.texels(band.stamps, look.index(0, 0)));
                stretch_over(simd, &stretch, style, texels, (band, bounds), queue.flush(), staged);
                continue;
            }
            Some(look) => {
                let (x, y) = command.first_texel();
                let y = y + usize::from(bounds.top - command.bounds.top);
                if Packed::takes(op)
                    && let Some(packed) = look.packed(band.stamps, bounds.width(), S::u32s::LEN)
                {
                    queue.push_packed(op, tint, packed, y..y + bounds.height(), band.place_of(bounds));
                    continue;
                }
                look.texels(band.stamps, look.index(x as i32, y as i32))
            }
        };
        push(&mut queue, band, bounds, style, texels);
    }
    if let Some(background) = background {
        fill_gaps(&mut queue, band, background, floor);
    }
    queue.flush();
}

/// Kept out of line, so that the loop above fits in registers.
#[inline(never)]
fn stretch_over<S: Simd>(
    simd: S,
    stretch: &Stretch,
    style: (Op, u32),
    texels: Rows,
    (band, bounds): (&Band, Area),
    pixels: &mut [u32],
    staged: &mut Staged,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let (most, [x, y]) = (STRIP_VECTORS * S::u32s::LEN, [bounds.left, bounds.top].map(usize::from));
            for done in (0..bounds.width()).step_by(most) {
                let (pixels, columns) = (&mut pixels[band.place_of(bounds) + done..], most.min(bounds.width() - done));
                let target = Target { pixels, pitch: band.pitch, columns, rows: bounds.height() };
                stretch.paint(simd, style, texels, [x + done, y], target, staged);
            }
        },
    );
}

#[inline(never)]
fn fill_gaps<S: Simd>(queue: &mut Queue<S>, band: &Band, background: &Command, floor: &mut Floor) {
    let style = (Op::of_rect(background), background.color);
    floor.for_each_gap(band.clip(background.bounds), |gap| push(queue, band, gap, style, BLANK));
}

/// Texels with no pitch are one strip, which serves for all.
#[inline(always)]
fn push<'a, S: Simd>(queue: &mut Queue<'a, S>, band: &Band, bounds: Area, (op, tint): (Op, u32), mut texels: Rows<'a>) {
    let most = STRIP_VECTORS * S::u32s::LEN;
    let (mut at, mut left) = (band.place_of(bounds), bounds.width());
    loop {
        queue.push(op, tint, texels, at, [left.min(most), bounds.height()]);
        if left <= most {
            return;
        }
        (at, left, texels.values) =
            (at + most, left - most, &texels.values[if texels.pitch == 0 { 0 } else { most }..]);
    }
}
