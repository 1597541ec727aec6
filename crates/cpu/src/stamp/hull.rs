//! The octagon round a stamp's art. Unlike a mask, it can be turned and scaled.

use super::ColumnMasks;
use crate::band::BAND_ROWS;
use backbuffer_draw::list::Area;
use std::array;

/// The points `(u, v)` of a stamp at which `u`, `v`, `u + v` and `u - v` each lie between two limits.
#[derive(Clone, Copy, Debug)]
pub struct Octagon {
    pub low: [f32; 4],
    pub high: [f32; 4],
}

impl Octagon {
    /// The four measures of a point or a step.
    #[inline(always)]
    pub fn measures(u: f32, v: f32) -> [f32; 4] {
        [u, v, u + v, u - v]
    }

    /// All of a source rectangle, from its own corner.
    #[inline(always)]
    pub fn of_rect(source: Area) -> Self {
        Self::of_box(0.0, 0.0, source.width() as f32, source.height() as f32)
    }

    /// Where sampling a stamp, with either filter, can give something.
    pub fn round(masks: &ColumnMasks) -> Self {
        let whole = Self::of_box(0.0, 0.0, masks.width as f32, masks.height as f32);
        let columns = (0..masks.height.div_ceil(BAND_ROWS)).flat_map(|group| (0..masks.width).map(move |x| (x, group)));
        let ends = columns.filter_map(|(x, group)| {
            let mask = masks.shown(x, group);
            let rows = [mask.trailing_zeros(), mask.checked_ilog2()?];
            Some(rows.map(|row| Self::reach_of(x, group * BAND_ROWS + row as usize)))
        });
        let reach = ends.flatten().reduce(|a, b| a.combined(b, f32::min, f32::max));
        reach.map_or(whole, |reach| reach.combined(whole, f32::max, f32::min))
    }

    #[inline(always)]
    fn of_box(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { low: [left, top, left + top, left - bottom], high: [right, bottom, right + bottom, right - top] }
    }

    /// The points whose samples texel `(x, y)` takes part in.
    fn reach_of(x: usize, y: usize) -> Self {
        Self::of_box(x as f32 - 0.5, y as f32 - 0.5, x as f32 + 1.5, y as f32 + 1.5)
    }

    fn combined(self, other: Self, low: fn(f32, f32) -> f32, high: fn(f32, f32) -> f32) -> Self {
        Self {
            low: array::from_fn(|k| low(self.low[k], other.low[k])),
            high: array::from_fn(|k| high(self.high[k], other.high[k])),
        }
    }
}
