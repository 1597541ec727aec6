//! The opaque tiles that most frames start with. They hide the background, and are copied a whole row at a time.

use super::{Painter, Stroke};
use crate::kernel::{Op, SideBySide};
use backbuffer_draw::list::Area;
use backbuffer_draw::pixel::WHITE;
use fearless_simd::prelude::*;

/// Runs of tiles that stand side by side, with the same top and bottom.
#[derive(Default)]
pub struct Floor {
    /// The pixels of each run, and how many strokes it has.
    runs: Vec<(Area, usize)>,
    /// For each row, the columns from the first to the last that no run covers.
    gaps: Vec<[u16; 2]>,
}

impl Floor {
    /// Finds the runs that `strokes` start with.
    pub fn find(&mut self, strokes: &[Stroke]) {
        self.runs.clear();
        let is_copied = |stroke: &&Stroke| stroke.is_blit && stroke.color == WHITE && stroke.op == Op::Copy;
        let mut tiles = strokes.iter().take_while(is_copied).map(|stroke| stroke.bounds);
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

    /// Paints the runs, and returns the strokes after them.
    #[inline(always)]
    pub fn paint<'a, S: Simd>(&self, simd: S, mut strokes: &'a [Stroke], painter: &mut Painter) -> &'a [Stroke] {
        let Painter { stamps, shelf, pitch, .. } = *painter;
        for &(run, count) in &self.runs {
            let tiles = strokes.split_off(..count).unwrap_or_default();
            let mut row = SideBySide::new(&mut painter.pixels[run.rows().start * pitch..], pitch, run.height());
            for tile in tiles {
                row.add(simd, shelf.get(tile.look).texels(stamps, tile.first), tile.bounds.columns());
            }
            row.copy(simd);
        }
        strokes
    }
}
