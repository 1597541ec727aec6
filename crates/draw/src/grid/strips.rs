//! The cells of a grid that stand in a box, in drawing order, without looking at any others.

use std::ops::Range;

use backbuffer_geom::{DVec2, IVec2, dvec2, ivec2};

use super::{Grid, Layout, Zigzag};
use crate::TileOrder;

/// Cells that are drawn one after another, evenly spaced.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    /// The column and row of the first.
    pub first: IVec2,
    /// From one to the next. Neither part is below -1 or above 2.
    pub step: IVec2,
    /// How many there are: at least one.
    pub count: i32,
}

impl Grid {
    /// Visits those of the first `size` columns and rows whose feet lie between `low` and `high`.
    ///
    /// As in Tiled, `order` counts only in orthogonal and oblique grids. Others go from the top of the screen down.
    #[inline]
    pub(crate) fn for_each_strip(
        &self,
        size: IVec2,
        order: TileOrder,
        (low, high): (DVec2, DVec2),
        visit: &mut dyn FnMut(Strip),
    ) {
        let mut visit = |first, step, count| {
            if count > 0 {
                visit(Strip { first, step, count });
            }
        };
        let from = |place| (low - self.foot(place), high - self.foot(place));
        match (self.zigzag(), self.layout) {
            (Some(Zigzag { stagger, step, .. }), _) if stagger.columns => {
                // Each row is two lines on the screen: the columns that are not shifted, then those that are.
                let unshifted = i32::from(stagger.even);
                let (low, high) = from(ivec2(unshifted, 0));
                let shift = f64::from(unshifted) * step.x;
                let columns = between(low.x + shift, high.x + shift, step.x, 0..size.x);
                for line in between(low.y, high.y, step.y, 0..size.y.saturating_mul(2)) {
                    let first = columns.start + ((columns.start ^ line ^ unshifted) & 1);
                    visit(ivec2(first, line / 2), ivec2(2, 0), (columns.end - first + 1) / 2);
                }
            }
            (Some(Zigzag { step, .. }), _) => {
                let (top, bottom) = from(IVec2::ZERO);
                for row in between(top.y, bottom.y, step.y, 0..size.y) {
                    let (low, high) = from(ivec2(0, row));
                    let columns = between(low.x, high.x, 2.0 * step.x, 0..size.x);
                    visit(ivec2(columns.start, row), IVec2::X, columns.end - columns.start);
                }
            }
            (None, Layout::Isometric) => {
                let ((top, bottom), cell) = (from(IVec2::ZERO), self.cell_size.as_dvec2());
                // On a line of the screen, the sum of column and row is the same.
                for sum in between(top.y, bottom.y, cell.y / 2.0, 0..size.x.saturating_add(size.y)) {
                    let (low, high) = from(ivec2(0, sum));
                    let columns = between(low.x, high.x, cell.x, (sum - size.y + 1).max(0)..size.x.min(sum + 1));
                    visit(ivec2(columns.start, sum - columns.start), ivec2(1, -1), columns.end - columns.start);
                }
            }
            (None, _) => {
                let ((across, down), (low, high)) = (self.axes(), from(IVec2::ZERO));
                let heights = [low, high, dvec2(low.x, high.y), dvec2(high.x, low.y)].map(|at| across.perp_dot(at));
                let extreme = |pick: fn(f64, f64) -> f64| heights.into_iter().fold(heights[0], pick);
                let rows = between(extreme(f64::min), extreme(f64::max), across.perp_dot(down), 0..size.y);
                for n in rows.clone() {
                    let row = if order.upwards { rows.end - 1 - (n - rows.start) } else { n };
                    let (low, high) = (low - down * f64::from(row), high - down * f64::from(row));
                    let columns = between(low.y, high.y, across.y, between(low.x, high.x, across.x, 0..size.x));
                    let (first, step) = if order.leftwards { (columns.end - 1, -1) } else { (columns.start, 1) };
                    visit(ivec2(first, row), ivec2(step, 0), columns.end - columns.start);
                }
            }
        }
    }
}

/// Those numbers of `all` that, times `step`, lie between `low` and `high`.
#[inline]
fn between(low: f64, high: f64, step: f64, all: Range<i32>) -> Range<i32> {
    if step == 0.0 {
        return if low < 0.0 && 0.0 < high { all } else { 0..0 };
    }
    let (from, to) = if step > 0.0 { (low / step, high / step) } else { (high / step, low / step) };
    let start = ((from.floor() + 1.0) as i32).max(all.start).min(all.end);
    start..(to.ceil() as i32).min(all.end).max(start)
}
