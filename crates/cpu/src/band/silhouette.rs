//! A warped stamp's hull, as a mask for each column.

use super::BAND_ROWS;
use super::walk::Coverage;
use crate::kernel::lane_numbers;
use crate::stamp::Octagon;
use backbuffer_draw::list::Warp;
use fearless_simd::prelude::*;
use std::array;

/// Each pair of an octagon's sides bounds the rows of a column by two parallel lines.
pub struct Silhouette {
    origin_x: i32,
    /// How far each pair of lines falls for one column.
    slope: [f32; 4],
    outer: Lines,
    inner: Option<Lines>,
}

/// The row of each line at the warp's origin.
struct Lines {
    upper: [f32; 4],
    lower: [f32; 4],
}

impl Silhouette {
    /// It counts as opaque only if all of `hull` `is_solid`.
    #[inline(always)]
    pub fn new(warp: &Warp, hull: &Octagon, is_solid: bool, right: usize, top: usize) -> Self {
        /// Keeps sides that run straight down finite, at a cost far below the margin.
        const LEAST_STEP: f32 = 1e-6;

        let (columns, rows) = ((right as i32 - warp.origin.x) as f32, (top as i32 - warp.origin.y) as f32);
        let start = warp.start + warp.step_y * rows;
        let start = Octagon::measures(start.x, start.y);
        let across = Octagon::measures(warp.step_x.x, warp.step_x.y);
        let down = Octagon::measures(warp.step_y.x, warp.step_y.y);
        let per_step = down.map(|step| 1.0 / step.abs().max(LEAST_STEP).copysign(step));

        // In texels, well above the rounding errors here and in the sampler.
        let reach =
            warp.start.abs() + warp.step_x.abs() * columns + warp.step_y.abs() * (rows.abs() + BAND_ROWS as f32);
        let margin = 0.01 + (reach.element_sum() + hull.high[2]) * 2e-6;
        let lines = |octagon: &Octagon, margin: f32| {
            let low: [f32; 4] = array::from_fn(|k| (octagon.low[k] - margin - start[k]) * per_step[k]);
            let high: [f32; 4] = array::from_fn(|k| (octagon.high[k] + margin - start[k]) * per_step[k]);
            Lines {
                upper: array::from_fn(|k| if per_step[k] > 0.0 { low[k] } else { high[k] }),
                lower: array::from_fn(|k| if per_step[k] > 0.0 { high[k] } else { low[k] }),
            }
        };
        Self {
            origin_x: warp.origin.x,
            slope: array::from_fn(|k| -across[k] * per_step[k]),
            outer: lines(hull, margin),
            inner: is_solid.then(|| lines(hull, -margin)),
        }
    }

    #[inline(always)]
    fn between<S: Simd>(&self, simd: S, lines: &Lines, columns: S::f32s) -> S::u32s {
        let (mut upper, mut lower) = (S::f32s::splat(simd, -1.0), S::f32s::splat(simd, BAND_ROWS as f32));
        for k in 0..4 {
            let fall = columns * self.slope[k];
            (upper, lower) = (upper.max(fall + lines.upper[k]), lower.min(fall + lines.lower[k]));
        }
        rows_after(simd, upper) & !rows_after(simd, lower)
    }
}

impl<S: Simd> Coverage<S> for Silhouette {
    #[inline(always)]
    fn masks(&self, simd: S, x: usize) -> (S::u32s, S::u32s) {
        let columns: S::f32s = (lane_numbers(simd).bitcast::<S::i32s>() + (x as i32 - self.origin_x)).to_float();
        let solid = match &self.inner {
            Some(inner) => self.between(simd, inner, columns),
            None => S::u32s::splat(simd, 0),
        };
        (self.between(simd, &self.outer, columns), solid)
    }
}

/// The mask of the rows whose numbers are greater than `row`.
#[inline(always)]
fn rows_after<S: Simd>(simd: S, row: S::f32s) -> S::u32s {
    let first: S::u32s = (row + 1.0).max(0.0).min(BAND_ROWS as f32).to_int::<S::i32s>().bitcast();
    let none = S::u32s::splat(simd, 0);
    first.simd_eq(BAND_ROWS as u32).select(none, !none << (first & 31))
}
