//! Octagons round and inside a stamp's art. Unlike masks, they can be turned and scaled.

use super::{ColumnMasks, Opacity};
use crate::band::BAND_ROWS;
use std::array;

/// The points `(u, v)` of a stamp at which `u`, `v`, `u + v` and `u - v` each lie between two limits.
#[derive(Clone, Copy, Debug)]
pub struct Octagon {
    pub low: [f32; 4],
    pub high: [f32; 4],
}

/// Where sampling a stamp, with either filter, can give something, and where it is sure to be opaque.
#[derive(Clone, Copy, Debug)]
pub struct Hulls {
    pub outer: Octagon,
    pub inner: Option<Octagon>,
}

impl Octagon {
    /// The four measures of a point or a step.
    #[inline(always)]
    pub fn measures(u: f32, v: f32) -> [f32; 4] {
        [u, v, u + v, u - v]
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

    /// How far out each of the eight sides is: the high ones, then the low ones negated.
    fn sides(self) -> [f32; 8] {
        array::from_fn(|k| if k < 4 { self.high[k] } else { -self.low[k - 4] })
    }

    /// For each side, the furthest out that it can be and still leave this octagon outside.
    fn clearances(self) -> [f32; 8] {
        Self { low: self.high, high: self.low }.sides()
    }
}

impl Hulls {
    /// The hulls of a rectangle whose texels may all show.
    #[inline(always)]
    pub fn of_rect(width: usize, height: usize, opaque: bool) -> Self {
        let outer = Octagon::of_box(0.0, 0.0, width as f32, height as f32);
        Self { outer, inner: opaque.then_some(outer) }
    }

    pub fn new(masks: &ColumnMasks) -> Self {
        let whole = Self::of_rect(masks.width, masks.height, masks.opacity == Opacity::Opaque);
        if masks.opacity == Opacity::Opaque {
            return whole;
        }
        let Some(outer) = round(masks, |(shown, _)| shown) else { return whole };
        let within = |octagon: Octagon| octagon.combined(whole.outer, f32::max, f32::min);
        Self {
            outer: within(outer),
            inner: round(masks, |(_, solid)| solid).and_then(|solid| inside(masks, within(solid))),
        }
    }
}

fn columns(masks: &ColumnMasks) -> impl Iterator<Item = (usize, usize)> {
    (0..masks.height.div_ceil(BAND_ROWS)).flat_map(|group| (0..masks.width).map(move |x| (x, group)))
}

/// The smallest octagon round the reach of the chosen texels.
fn round(masks: &ColumnMasks, choose: impl Fn((u32, u32)) -> u32) -> Option<Octagon> {
    let ends = columns(masks).filter_map(|(x, group)| {
        let mask = choose(masks.column(x, group));
        let rows = [mask.trailing_zeros(), mask.checked_ilog2()?];
        Some(rows.map(|row| Octagon::reach_of(x, group * BAND_ROWS + row as usize)))
    });
    ends.flatten().reduce(|a, b| a.combined(b, f32::min, f32::max))
}

/// A large octagon inside `limit` that no translucent texel reaches, if the middle of `limit` is opaque.
fn inside(masks: &ColumnMasks, limit: Octagon) -> Option<Octagon> {
    let (u, v) = ((limit.low[0] + limit.high[0]) / 2.0, (limit.low[1] + limit.high[1]) / 2.0);
    let (middle, limit) = (Octagon::of_box(u, v, u, v).sides(), limit.sides());
    let (_, solid) = masks.column(u as usize, v as usize / BAND_ROWS);
    if solid >> (v as usize % BAND_ROWS) & 1 == 0 || (0..8).any(|k| limit[k] <= middle[k]) {
        return None;
    }

    // A convex shape that grows from an opaque point first meets texels that touch opaque ones.
    let mut obstacles = Vec::new();
    for (x, group) in columns(masks) {
        let solid = |x: usize| masks.column(x.min(masks.width - 1), group).1;
        let touching = solid(x.saturating_sub(1)) | solid(x + 1) | solid(x) << 1 | solid(x) >> 1 | 1 | 1 << 31;
        let rows =
            (0..BAND_ROWS.min(masks.height - group * BAND_ROWS)).filter(|row| (touching & !solid(x)) >> row & 1 != 0);
        obstacles.extend(rows.map(|row| Octagon::reach_of(x, group * BAND_ROWS + row).clearances()));
    }

    // Grow all sides together until one is stopped, and then each alone.
    let share =
        |obstacle: &[f32; 8]| (0..8).map(|k| (obstacle[k] - middle[k]) / (limit[k] - middle[k])).fold(0.0, f32::max);
    let share = obstacles.iter().map(share).fold(1.0, f32::min) * 0.999;
    if share <= 0.0 {
        return None;
    }
    let mut sides: [f32; 8] = array::from_fn(|k| middle[k] + (limit[k] - middle[k]) * share);
    for side in 0..8 {
        let in_the_way = obstacles.iter().filter(|obstacle| (0..8).all(|k| k == side || obstacle[k] < sides[k]));
        sides[side] = in_the_way.map(|obstacle| obstacle[side]).fold(limit[side], f32::min);
    }
    Some(Octagon { high: array::from_fn(|k| sides[k]), low: array::from_fn(|k| -sides[k + 4]) })
}
