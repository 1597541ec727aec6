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

/// The memory for painting light passes.
#[derive(Default)]
pub struct Direct {
    /// The pass with its tile layers spelled out, if it has any.
    spelled: Option<Draws>,
    floor: Floor,
}

impl Direct {
    /// Whether `pass` is light, with only blits, rectangles and unscaled tiles. If so, its images are open.
    pub fn accepts(&mut self, list: &DrawList, pass: Pass, stamps: &mut StampCache) -> bool {
        let target_pixels = pass.target.width() as usize * pass.target.height() as usize;
        if pass.commands.len() > MOST_COMMANDS || 2 * target_pixels > MOST_PIXELS {
            return false;
        }
        let (mut pixels, mut image, mut has_tiles) = (0, u32::MAX, false);
        for command in pass.commands {
            pixels += command.bounds.width() * command.bounds.height();
            if command.kind == Kind::Blit && command.image == image {
                continue;
            }
            match command.kind {
                Kind::Blit => {
                    image = command.image;
                    stamps.open_listed(list, image);
                }
                Kind::Tiles if list.tile_run(command).only_moves() => {
                    has_tiles = true;
                    stamps.open_all(list.tile_run(command).layer.tiles().images());
                }
                Kind::Rect => {}
                _ => return false,
            }
        }
        if pixels > MOST_PIXELS.min(MOST_OVERDRAW * target_pixels) {
            return false;
        }
        self.spelled = has_tiles.then(|| {
            let mut draws = self.spelled.take().unwrap_or_default();
            draws.gather(list, stamps, pass.commands.iter(), 0..pass.target.height() as usize);
            draws
        });
        self.spelled.iter().flat_map(|draws| &draws.commands).all(|draw| matches!(draw.kind, Kind::Blit | Kind::Rect))
    }

    /// Paints the pass that was accepted.
    pub fn paint(&mut self, level: Level, pass: Pass, stamps: &StampCache, shelf: &mut Shelf, target: &mut Pixels) {
        let (pitch, gathered) = (target.pitch(), self.spelled.is_some());
        let mut painter = Painter { stamps, shelf, gathered, pixels: target.data_mut(), pitch };
        let mut commands = self.spelled.as_ref().map_or(pass.commands, |draws| &draws.commands);
        let background = commands.first().filter(|first| first.kind == Kind::Rect).copied();
        commands = &commands[usize::from(background.is_some())..];
        let rest = dispatch!(level, simd => self.floor.paint(simd, commands, &mut painter));
        if let Some(mut background) = background {
            self.floor.for_each_gap(background.bounds, |gap| {
                background.bounds = gap;
                painter.paint(level, &[background]);
            });
        }
        painter.paint(level, rest);
    }
}

struct Painter<'a> {
    stamps: &'a StampCache,
    shelf: &'a mut Shelf,
    /// Whether the commands' images are already numbers of sheets.
    gathered: bool,
    pixels: &'a mut [u32],
    pitch: usize,
}

impl Painter<'_> {
    #[inline(always)]
    fn sheet_of(stamps: &StampCache, gathered: bool, command: &Command) -> u32 {
        if gathered { command.image } else { stamps.listed_sheet(command.image) }
    }

    fn paint(&mut self, level: Level, commands: &[Command]) {
        dispatch!(level, simd => self.paint_with(simd, commands));
    }

    #[inline(always)]
    fn paint_with<S: Simd>(&mut self, simd: S, mut commands: &[Command]) {
        let (stamps, gathered, pitch, shelf, pixels) =
            (self.stamps, self.gathered, self.pitch, &mut *self.shelf, &mut *self.pixels);
        let (mut color, most, mut done) = ([0; 2 * Pixels::SLACK], 2 * S::u32s::LEN, 0);
        // One flat loop: with an inner one for a wide draw's strips, the compiler readies every kernel for every draw.
        while let [command, rest @ ..] = commands {
            let (op, tint, source) = if command.kind == Kind::Blit {
                let (look, (x, y)) =
                    (shelf.find(stamps, Self::sheet_of(stamps, gathered, command), command), command.first_texel());
                let look = shelf.get(look);
                (
                    Op::of(command, look.opacity),
                    command.color,
                    look.texels(stamps, look.index((x + done) as i32, y as i32)),
                )
            } else {
                color.fill(command.color);
                (Op::of(command, Opacity::Opaque), WHITE, Rows { values: &color, pitch: 0 })
            };
            let (bounds, left) = (command.bounds, command.bounds.width() - done);
            let pixels = &mut pixels[bounds.rows().start * pitch + bounds.columns().start + done..];
            compose(simd, op, tint, source, Target { pixels, pitch, columns: left.min(most), rows: bounds.height() });
            (commands, done) = if left > most { (commands, done + most) } else { (rest, 0) };
        }
    }
}
