//! The opaque tiles that most frames start with. They hide the background, and are copied a whole row at a time.

use crate::kernel::{Op, SideBySide};
use crate::stamp::{Shelf, StampCache};
use backbuffer_draw::list::{Area, Command, Kind};
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;

/// Runs of tiles that stand side by side, with the same top and bottom.
#[derive(Default)]
pub struct Floor {
    /// The pixels of each run, and how many commands it has.
    runs: Vec<(Area, usize)>,
    /// For each row, the columns from the first to the last that no run covers.
    gaps: Vec<[u16; 2]>,
}

impl Floor {
    /// Finds the runs that `commands` start with.
    pub fn find(&mut self, commands: &[Command], shelf: &Shelf) {
        self.runs.clear();
        let is_copied = |command: &&Command| {
            command.kind == Kind::Blit
                && command.color == WHITE
                && Op::of(command, shelf.get(command.image).stamp.masks.opacity) == Op::Copy
        };
        let mut tiles = commands.iter().take_while(is_copied).map(|command| command.bounds);
        let Some(mut run) = tiles.next().map(|first| (first, 1)) else { return };
        for tile in tiles {
            if (tile.left, tile.top, tile.bottom) == (run.0.right, run.0.top, run.0.bottom) {
                (run.0.right, run.1) = (tile.right, run.1 + 1);
            } else {
                self.runs.push(std::mem::replace(&mut run, (tile, 1)));
            }
        }
        self.runs.push(run);
    }

    /// Rectangles that hold every pixel of `area` that the runs leave open.
    pub fn gaps(&mut self, area: Area) -> impl Iterator<Item = Area> {
        self.gaps.clear();
        self.gaps.resize(area.height(), [area.left, area.right]);
        let row_of = |y: u16| usize::from(y.clamp(area.top, area.bottom) - area.top);
        for (run, _) in &self.runs {
            for [left, right] in &mut self.gaps[row_of(run.top)..row_of(run.bottom)] {
                *left = if run.left <= *left { run.right.max(*left) } else { *left };
                *right = if run.right >= *right { run.left.min(*right) } else { *right };
            }
        }
        let open = self.gaps.iter().any(|[left, right]| left < right);
        let mut top = area.top;
        self.gaps[..if open { self.gaps.len() } else { 0 }].chunk_by(PartialEq::eq).filter_map(move |rows| {
            let ([left, right], bottom) = (rows[0], top + rows.len() as u16);
            let top = std::mem::replace(&mut top, bottom);
            (left < right).then_some(Area { left, top, right, bottom })
        })
    }

    /// Paints the runs, and returns the commands after them.
    #[inline(always)]
    pub fn paint<'a, S: Simd>(
        &self,
        simd: S,
        mut commands: &'a [Command],
        stamps: &StampCache,
        shelf: &Shelf,
        pixels: &mut [u32],
        pitch: usize,
    ) -> &'a [Command] {
        let mut row = SideBySide::default();
        for &(run, count) in &self.runs {
            let (tiles, pixels) =
                (commands.split_off(..count).unwrap_or_default(), &mut pixels[run.rows().start * pitch..]);
            for tile in tiles {
                let (look, (x, y)) = (shelf.get(tile.image), tile.first_texel());
                row.add(simd, look.texels(stamps, look.index(x as i32, y as i32)), tile.bounds, pixels, pitch);
            }
            row.copy(simd, pixels, pitch);
        }
        commands
    }
}
