//! The opaque tiles that most frames start with. They hide the background, and are copied a whole row at a time.

use super::Painter;
use crate::kernel::{Op, SideBySide};
use backbuffer_draw::list::{Area, Command, Kind};
use fearless_simd::prelude::*;

/// Keeps the search for gaps short where opaque sprites are scattered.
const MOST_RUNS: usize = 100;

/// Runs of tiles that stand side by side, with the same top and bottom.
#[derive(Default)]
pub struct Floor {
    runs: Vec<Area>,
}

impl Floor {
    /// Paints the runs that `commands` start with, and returns the commands after them.
    #[inline(always)]
    pub fn paint<'a, S: Simd>(&mut self, simd: S, mut commands: &'a [Command], painter: &mut Painter) -> &'a [Command] {
        let Painter { stamps, gathered, pitch, .. } = *painter;
        self.runs.clear();
        while let Some(first) = commands.first().filter(|first| first.kind == Kind::Blit && self.runs.len() < MOST_RUNS)
        {
            painter.shelf.find(stamps, Painter::sheet_of(stamps, gathered, first), first);
            let (shelf, mut run) = (&*painter.shelf, Area { right: first.bounds.left, ..first.bounds });
            let mut strips = [const { std::mem::MaybeUninit::uninit() }; _];
            let mut row =
                SideBySide::new(&mut strips, &mut painter.pixels[run.rows().start * pitch..], pitch, run.height());
            while let [tile, rest @ ..] = commands
                && tile.kind == Kind::Blit
                && (tile.bounds.left, tile.bounds.top, tile.bounds.bottom) == (run.right, run.top, run.bottom)
                && let Some(look) = shelf.peek(Painter::sheet_of(stamps, gathered, tile), tile)
                && Op::copies_untinted(tile, look.opacity)
            {
                let (x, y) = tile.first_texel();
                row.add(simd, look.texels(stamps, look.index(x as i32, y as i32)), tile.bounds.columns());
                (commands, run.right) = (rest, tile.bounds.right);
            }
            if run.left == run.right {
                break;
            }
            row.copy(simd);
            self.runs.push(run);
        }
        commands
    }

    /// Calls `paint` with rectangles that make up exactly the part of `area` that the runs left open.
    pub fn for_each_gap(&mut self, area: Area, mut paint: impl FnMut(Area)) {
        self.runs.sort_unstable_by_key(|run| (run.top, run.left));
        let (mut top, mut ended, mut started) = (area.top, 0, 0);
        while top < area.bottom {
            // The runs between the two counts are those that cross this row, in order from the left.
            started += self.runs[started..].iter().take_while(|run| run.top <= top).count();
            self.runs[ended..started].sort_unstable_by_key(|run| (run.bottom > top, run.left));
            ended += self.runs[ended..started].iter().take_while(|run| run.bottom <= top).count();
            let (crossing, next) = (&self.runs[ended..started], self.runs.get(started).map(|run| run.top));
            let bottom = crossing.iter().map(|run| run.bottom).chain(next).fold(area.bottom, u16::min);

            let mut left = area.left;
            for (from, to) in crossing.iter().map(|run| (run.left, run.right)).chain([(area.right, area.right)]) {
                if left < from.min(area.right) {
                    paint(Area { left, top, right: from.min(area.right), bottom });
                }
                left = left.max(to);
            }
            top = bottom;
        }
    }
}
