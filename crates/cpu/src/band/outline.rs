//! Circles and polygons, as a mask for each column.

use super::{BAND_ROWS, Band};
use crate::kernel::load;
use backbuffer_draw::Pixels;
use backbuffer_draw::list::{Command, Edge, Kind};
use fearless_simd::prelude::*;
use std::ops::Range;

/// Scratch memory for tracing shapes.
#[derive(Default)]
pub struct Outline {
    masks: Vec<u32>,
    /// Row, column and winding.
    crossings: Vec<(i32, i32, i32)>,
}

/// Marks where rows enter or leave a shape.
struct Toggles<'a> {
    masks: &'a mut [u32],
    columns: Range<i32>,
    top: i32,
}

impl Toggles<'_> {
    /// The number of the mask for column `x`.
    #[inline(always)]
    fn place(&self, x: i32) -> u32 {
        (x.max(self.columns.start).min(self.columns.end) - self.columns.start) as u32
    }

    #[inline(always)]
    fn at(&mut self, place: u32, y: i32) {
        self.masks[place as usize] ^= 1 << (y - self.top);
    }

    /// Toggles at the columns that `crossings` gives for each of `rows`. It asks for a whole vector of rows at a time.
    #[inline(always)]
    fn along<const COUNT: usize>(&mut self, rows: Range<i32>, crossings: impl Fn(i32) -> [i32; COUNT]) {
        const STEP: usize = 8;
        let mut found = [[0; BAND_ROWS]; COUNT];
        for first in (0..rows.len().min(BAND_ROWS)).step_by(STEP) {
            for row in first..first + STEP {
                for (found, x) in found.iter_mut().zip(crossings(rows.start + row as i32)) {
                    found[row % BAND_ROWS] = self.place(x);
                }
            }
        }
        for (row, y) in rows.enumerate() {
            for found in &found {
                self.at(found[row % BAND_ROWS], y);
            }
        }
    }
}

impl Outline {
    /// The masks of a shape's pixels in the band, from the left of its bounds.
    #[inline(always)]
    pub fn trace<S: Simd>(&mut self, simd: S, band: &Band, command: &Command) -> &[u32] {
        let [left, top, right, bottom] = band.clip(command.bounds).edges();
        self.masks.clear();
        self.masks.resize(command.bounds.width() + Pixels::SLACK, 0);
        let mut toggles = Toggles { masks: &mut self.masks, columns: left..right, top: band.top as i32 };
        if command.kind == Kind::Circle {
            let circle = band.list.circle(command);
            for radius in [circle.radius, circle.hole].into_iter().filter(|&radius| radius != 0.0) {
                toggles.along(
                    top..bottom,
                    #[inline(always)]
                    |y| circle.crossings(radius, y),
                );
            }
        } else {
            trace_polygon(band.list.edges(command), top..bottom, &mut toggles, &mut self.crossings);
        }

        let (lanes, mut inside) = (S::u32s::LEN, 0);
        for x in (0..command.bounds.width()).step_by(lanes) {
            let mut masks = load(simd, &self.masks, x);
            masks ^= masks.shift_elements_right::<1>(0);
            masks ^= masks.shift_elements_right::<2>(0);
            masks ^= masks.shift_elements_right::<4>(0);
            masks ^= masks.shift_elements_right::<8>(0);
            (masks ^ inside).store_slice(&mut self.masks[x..x + lanes]);
            inside ^= masks[lanes - 1];
        }
        &self.masks
    }
}

#[inline(always)]
fn trace_polygon(edges: &[Edge], rows: Range<i32>, toggles: &mut Toggles, crossings: &mut Vec<(i32, i32, i32)>) {
    let crossed = |edge: &Edge| edge.rows.start.max(rows.start)..edge.rows.end.min(rows.end);
    let (mut descended, mut twice) = (0u64, 0);
    for crossed in edges.iter().filter(|edge| edge.winding > 0).map(crossed).filter(|rows| !rows.is_empty()) {
        let mask = ((1 << crossed.len()) - 1) << (crossed.start - rows.start);
        (descended, twice) = (descended | mask, twice | descended & mask);
    }
    if twice == 0 {
        // No row has more than two crossings, so their order does not matter.
        for edge in edges {
            toggles.along(
                crossed(edge),
                #[inline(always)]
                |y| [edge.crossing(y)],
            );
        }
        return;
    }
    crossings.clear();
    for edge in edges {
        crossings.extend(crossed(edge).map(|y| (y, edge.crossing(y), edge.winding)));
    }
    crossings.sort_unstable();
    // Contours are closed, so the count is back at zero at the end of each row.
    let mut turns = 0;
    for &(y, x, winding) in crossings.iter() {
        if turns == 0 || turns + winding == 0 {
            toggles.at(toggles.place(x), y);
        }
        turns += winding;
    }
}
