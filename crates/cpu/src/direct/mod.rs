//! Painting a light frame of plain sprites in order, on one thread.
//!
//! When the whole target stays in the cache and little is hidden, bands and culling cost more than they save.

mod floor;

use crate::band::Draws;
use crate::kernel::{Op, Rows, Target, compose};
use crate::stamp::{Opacity, Shelf, StampCache};
use backbuffer_draw::list::{Command, Kind, Pass};
use backbuffer_draw::pixel::WHITE;
use backbuffer_draw::{DrawList, Pixels};
use fearless_simd::{Level, dispatch, prelude::*};
use floor::Floor;

const MOST_COMMANDS: usize = 2000;
const MOST_PIXELS: usize = 600_000;
const MOST_OVERDRAW: usize = 5;

/// The draws of a light pass.
#[derive(Default)]
pub struct Direct {
    draws: Draws,
    floor: Floor,
}

impl Direct {
    /// Takes in `pass` and opens its images, unless it turns out to be heavy or to hold more than blits and rectangles.
    pub fn gather(&mut self, list: &DrawList, pass: Pass, stamps: &mut StampCache) -> bool {
        let target_pixels = pass.target.width() as usize * pass.target.height() as usize;
        if pass.commands.len() > MOST_COMMANDS || 2 * target_pixels > MOST_PIXELS {
            return false;
        }
        self.draws.clear();
        let (mut pixels_left, mut image, mut sheet) = (MOST_PIXELS.min(MOST_OVERDRAW * target_pixels), u32::MAX, 0);
        for command in pass.commands {
            let Some(left) = pixels_left.checked_sub(command.bounds.width() * command.bounds.height()) else {
                return false;
            };
            pixels_left = left;
            if command.kind == Kind::Blit {
                if command.image != image {
                    (image, sheet) = (command.image, stamps.open_listed(list, command.image));
                }
                self.draws.commands.push_mut(*command).image = sheet;
            } else if command.kind == Kind::Rect {
                self.draws.commands.push(*command);
            } else if command.kind == Kind::Tiles && list.tile_run(command).only_moves() {
                let first = self.draws.commands.len();
                stamps.open_all(list.tile_run(command).layer.tiles().images());
                self.draws.spell_out(list, stamps, command);
                if self.draws.commands[first..].iter().any(|tile| tile.kind != Kind::Blit) {
                    return false;
                }
            } else {
                return false;
            }
        }
        true
    }

    /// Paints what was gathered.
    pub fn paint(&mut self, level: Level, stamps: &StampCache, shelf: &mut Shelf, target: &mut Pixels) {
        // From here on, an image is the number of its look. Finding them all first keeps the tables in the cache.
        for blit in self.draws.commands.iter_mut().filter(|command| command.kind == Kind::Blit) {
            blit.image = shelf.find(stamps, blit);
        }
        let (pitch, pixels) = (target.pitch(), target.data_mut());
        let mut commands = &self.draws.commands[..];
        let background = commands.first().filter(|first| first.kind == Kind::Rect).copied();
        commands = &commands[usize::from(background.is_some())..];
        self.floor.find(commands, shelf);
        if let Some(mut background) = background {
            for gap in self.floor.gaps(background.bounds) {
                background.bounds = gap;
                paint_all(level, &[background], stamps, shelf, pixels, pitch);
            }
        }
        let rest = dispatch!(level, simd => self.floor.paint(simd, commands, stamps, shelf, pixels, pitch));
        paint_all(level, rest, stamps, shelf, pixels, pitch);
    }
}

fn paint_all(level: Level, commands: &[Command], stamps: &StampCache, shelf: &Shelf, pixels: &mut [u32], pitch: usize) {
    dispatch!(level, simd => paint_with(simd, commands, stamps, shelf, pixels, pitch));
}

#[inline(always)]
fn paint_with<S: Simd>(
    simd: S,
    commands: &[Command],
    stamps: &StampCache,
    shelf: &Shelf,
    pixels: &mut [u32],
    pitch: usize,
) {
    let mut color = [0; 2 * Pixels::SLACK];
    for command in commands {
        let (op, tint, mut source, step) = if command.kind == Kind::Blit {
            let (look, (x, y)) = (shelf.get(command.image), command.first_texel());
            let texels = look.texels(stamps, look.index(x as i32, y as i32));
            (Op::of(command, look.stamp.masks.opacity), command.color, texels, 2 * S::u32s::LEN)
        } else {
            color.fill(command.color);
            (Op::of(command, Opacity::Opaque), WHITE, Rows { values: &color, pitch: 0 }, 0)
        };
        let (mut columns, rows) = (command.bounds.width(), command.bounds.height());
        let mut at = command.bounds.rows().start * pitch + command.bounds.columns().start;
        loop {
            let width = columns.min(2 * S::u32s::LEN);
            compose(simd, op, tint, source, Target { pixels: &mut pixels[at..], pitch, columns: width, rows });
            if width == columns {
                break;
            }
            (at, columns, source.values) = (at + width, columns - width, &source.values[step..]);
        }
    }
}
