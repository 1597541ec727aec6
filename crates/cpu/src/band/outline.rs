//! Circles and polygons, as a mask for each column.

use super::Band;
use backbuffer_draw::Pixels;
use backbuffer_draw::list::{Command, Kind};
use std::ops::Range;

/// Scratch memory for tracing shapes.
#[derive(Default)]
pub struct Outline {
    masks: Vec<u32>,
    /// Row, column and winding.
    crossings: Vec<(i32, i32, i32)>,
}

impl Outline {
    /// The masks of a shape's pixels in `rows` of the band, from the left of its bounds.
    #[inline(always)]
    pub fn trace(&mut self, band: &Band, command: &Command, rows: Range<usize>) -> &[u32] {
        let [left, _, right, _] = command.bounds.edges();
        let top = band.top as i32;
        let rows = top + rows.start as i32..top + rows.end as i32;
        self.masks.clear();
        self.masks.resize(command.bounds.width() + Pixels::SLACK, 0);
        // Marks where a row enters or leaves the shape.
        let mut toggle = |x: i32, y: i32| self.masks[(x.clamp(left, right) - left) as usize] ^= 1 << (y - top);

        match command.kind {
            Kind::Circle => {
                for y in rows {
                    for span in band.list.circle(command).spans(y).into_iter().filter(|span| !span.is_empty()) {
                        toggle(span.start, y);
                        toggle(span.end, y);
                    }
                }
            }
            Kind::Polygon => {
                self.crossings.clear();
                for edge in band.list.edges(command) {
                    let crossed = edge.rows.start.max(rows.start)..edge.rows.end.min(rows.end);
                    self.crossings.extend(crossed.map(|y| (y, edge.crossing(y), edge.winding)));
                }
                self.crossings.sort_unstable();
                // Contours are closed, so the count is back at zero at the end of each row.
                let mut turns = 0;
                for &(y, x, winding) in &self.crossings {
                    if turns == 0 || turns + winding == 0 {
                        toggle(x, y);
                    }
                    turns += winding;
                }
            }
            _ => unreachable!("only shapes are traced"),
        }

        let mut inside = 0;
        for mask in &mut self.masks[..command.bounds.width()] {
            inside ^= *mask;
            *mask = inside;
        }
        &self.masks
    }
}
