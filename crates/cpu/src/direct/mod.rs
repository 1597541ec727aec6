//! Painting a light frame of plain sprites in order, on one thread.
//!
//! When the whole target stays in the cache and little is hidden, bands and culling cost more than they save.

mod floor;

use crate::band::Draws;
use crate::kernel::{Op, Rows, Target, compose};
use crate::stamp::{Opacity, Shelf, StampCache};
use backbuffer_draw::list::{Area, Command, Kind, Pass};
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
    strokes: Vec<Stroke>,
    tiles: Draws,
    floor: Floor,
}

/// A blit or a rectangle, ready to paint.
#[derive(Clone, Copy)]
struct Stroke {
    bounds: Area,
    color: u32,
    /// The number of its look on the shelf, and the index of its first texel.
    look: u32,
    first: u32,
    op: Op,
    is_blit: bool,
}

impl Stroke {
    #[inline(always)]
    fn blit(command: &Command, sheet: u32, stamps: &StampCache, shelf: &mut Shelf) -> Self {
        let (number, (x, y)) = (shelf.find(stamps, sheet, command), command.first_texel());
        let look = shelf.get(number);
        let (first, op) = (look.index(x as i32, y as i32), Op::of(command, look.opacity));
        Self { bounds: command.bounds, color: command.color, look: number, first, op, is_blit: true }
    }
}

/// Whether `pass` is light, with only blits, rectangles and unscaled tile layers. If so, it opens the images.
pub fn is_light(list: &DrawList, pass: Pass, stamps: &mut StampCache) -> bool {
    let target_pixels = pass.target.width() as usize * pass.target.height() as usize;
    if pass.commands.len() > MOST_COMMANDS || 2 * target_pixels > MOST_PIXELS {
        return false;
    }
    let (mut pixels, mut image) = (0, u32::MAX);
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
                stamps.open_all(list.tile_run(command).layer.tiles().images())
            }
            Kind::Rect => {}
            _ => return false,
        }
    }
    pixels <= MOST_PIXELS.min(MOST_OVERDRAW * target_pixels)
}

impl Direct {
    /// Takes in a light pass, unless one of its tiles turns out to be scaled.
    pub fn prepare(&mut self, list: &DrawList, pass: Pass, stamps: &StampCache, shelf: &mut Shelf) -> bool {
        self.strokes.clear();
        for command in pass.commands {
            if command.kind == Kind::Blit {
                self.strokes.push(Stroke::blit(command, stamps.listed_sheet(command.image), stamps, shelf));
            } else if command.kind == Kind::Rect {
                let (Command { bounds, color, .. }, op) = (*command, Op::of(command, Opacity::Opaque));
                self.strokes.push(Stroke { bounds, color, look: 0, first: 0, op, is_blit: false });
            } else if !self.prepare_tiles(list, command, stamps, shelf) {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn prepare_tiles(&mut self, list: &DrawList, layer: &Command, stamps: &StampCache, shelf: &mut Shelf) -> bool {
        self.tiles.clear();
        self.tiles.spell_out(list, stamps, layer);
        let tiles = self.tiles.commands.iter();
        let plain = tiles.clone().all(|tile| tile.kind == Kind::Blit);
        if plain {
            self.strokes.extend(tiles.map(|tile| Stroke::blit(tile, tile.image, stamps, shelf)));
        }
        plain
    }

    /// Paints what was prepared.
    pub fn paint(&mut self, level: Level, stamps: &StampCache, shelf: &Shelf, target: &mut Pixels) {
        let mut painter = Painter { stamps, shelf, pitch: target.pitch(), pixels: target.data_mut() };
        let background = self.strokes.first().filter(|first| !first.is_blit);
        let strokes = &self.strokes[usize::from(background.is_some())..];
        self.floor.find(strokes);
        if let Some(&background) = background {
            for bounds in self.floor.gaps(background.bounds) {
                painter.paint(level, &[Stroke { bounds, ..background }]);
            }
        }
        let rest = dispatch!(level, simd => self.floor.paint(simd, strokes, &mut painter));
        painter.paint(level, rest);
    }
}

struct Painter<'a> {
    stamps: &'a StampCache,
    shelf: &'a Shelf,
    pixels: &'a mut [u32],
    pitch: usize,
}

impl Painter<'_> {
    fn paint(&mut self, level: Level, strokes: &[Stroke]) {
        dispatch!(level, simd => self.paint_with(simd, strokes));
    }

    #[inline(always)]
    fn paint_with<S: Simd>(&mut self, simd: S, strokes: &[Stroke]) {
        let (stamps, shelf, pitch, pixels) = (self.stamps, self.shelf, self.pitch, &mut *self.pixels);
        let mut color = [0; 2 * Pixels::SLACK];
        for stroke in strokes {
            let (tint, mut source, step) = if stroke.is_blit {
                (stroke.color, shelf.get(stroke.look).texels(stamps, stroke.first), 2 * S::u32s::LEN)
            } else {
                color.fill(stroke.color);
                (WHITE, Rows { values: &color, pitch: 0 }, 0)
            };
            let (mut columns, rows) = (stroke.bounds.width(), stroke.bounds.height());
            let mut at = stroke.bounds.rows().start * pitch + stroke.bounds.columns().start;
            loop {
                let width = columns.min(2 * S::u32s::LEN);
                compose(
                    simd,
                    stroke.op,
                    tint,
                    source,
                    Target { pixels: &mut pixels[at..], pitch, columns: width, rows },
                );
                if width == columns {
                    break;
                }
                (at, columns, source.values) = (at + width, columns - width, &source.values[step..]);
            }
        }
    }
}
