//! How a shader reads a texture.

use super::machine::{Chunk, LANES};
use super::op::{max, min, whole};
use crate::list::Area;
use crate::{Filter, Pixels, Wrap, pixel};

/// A rectangle of an image, as a [`Machine`](super::Machine) reads it.
#[derive(Clone, Copy, Debug)]
pub struct Texels<'a> {
    /// From its first texel to its last.
    values: &'a [u32],
    pitch: u32,
    size: [i32; 2],
    filter: Filter,
    wrap: [Wrap; 2],
}

impl<'a> Texels<'a> {
    /// What a mesh with no texture shows, and a texture that was never set.
    pub const WHITE: Self =
        Self { values: &[pixel::WHITE], pitch: 0, size: [1; 2], filter: Filter::Nearest, wrap: [Wrap::Clamp; 2] };

    /// The rectangle `area` of `pixels`, or all of them.
    pub fn new(pixels: &'a Pixels, area: Option<Area>, filter: Filter, wrap: [Wrap; 2]) -> Self {
        let (columns, rows) = area.map_or((0..pixels.width(), 0..pixels.height()), |it| (it.columns(), it.rows()));
        let (pitch, size) = (pixels.pitch(), [columns.len() as i32, rows.len() as i32]);
        let values = &pixels.data()[rows.start * pitch + columns.start..(rows.end - 1) * pitch + columns.end];
        Self { values, pitch: pitch as u32, size, filter, wrap }
    }

    /// The colours at coordinates that run from 0 to 1 across it.
    ///
    /// A coordinate is first wrapped into 0 to 1. The nearest filter then takes texel `u * size`, rounded down. The
    /// bilinear one takes `u * size * 256 + 128.5`, rounded down, as 256ths of a texel from the centre of texel -1, and
    /// mixes as for sprites. Past an edge it finds the edge's own texel, or for `Repeat` that of the other edge.
    #[inline(always)]
    pub(super) fn sample(&self, u: &Chunk, v: &Chunk) -> Chunk {
        let (u, v) = (self.wrapped(0, u), self.wrapped(1, v));
        if self.filter == Filter::Nearest {
            return self.fetch(&self.nearest(0, &u), &self.nearest(1, &v));
        }
        let ([left, right, across], [top, bottom, down]) = (self.neighbours(0, &u), self.neighbours(1, &v));
        let (a, b) = (self.fetch(&left, &top), self.fetch(&left, &bottom));
        let (c, d) = (self.fetch(&right, &top), self.fetch(&right, &bottom));
        let mut mixed = Chunk::default();
        for lane in 0..LANES {
            let (left, right) = (mix(a.0[lane], b.0[lane], down.0[lane]), mix(c.0[lane], d.0[lane], down.0[lane]));
            mixed.0[lane] = mix(left, right, across.0[lane]);
        }
        mixed
    }

    /// The texels at signed places, which are kept inside.
    #[inline(always)]
    pub(super) fn texel(&self, x: &Chunk, y: &Chunk) -> Chunk {
        let (mut x, mut y) = (*x, *y);
        for lane in 0..LANES {
            x.0[lane] = (x.0[lane] as i32).min(self.size[0] - 1).max(0) as u32;
            y.0[lane] = (y.0[lane] as i32).min(self.size[1] - 1).max(0) as u32;
        }
        self.fetch(&x, &y)
    }

    #[inline(always)]
    fn wrapped(&self, axis: usize, coordinates: &Chunk) -> [f32; LANES] {
        let mut all: [f32; LANES] = bytemuck::cast(coordinates.0);
        if self.wrap[axis] == Wrap::Repeat {
            for u in &mut all {
                *u -= u.floor();
            }
        } else if self.wrap[axis] == Wrap::Mirror {
            for u in &mut all {
                *u = (*u - 2.0 * (*u * 0.5).round_ties_even()).abs();
            }
        }
        all
    }

    #[inline(always)]
    fn nearest(&self, axis: usize, coordinates: &[f32; LANES]) -> Chunk {
        let (size, mut places) = (self.size[axis] as f32, Chunk::default());
        for (place, u) in places.0.iter_mut().zip(coordinates) {
            *place = whole(u * size, 0.0, size - 1.0) as u32;
        }
        places
    }

    /// The two texels on each side, and the weight of the second.
    #[inline(always)]
    fn neighbours(&self, axis: usize, coordinates: &[f32; LANES]) -> [Chunk; 3] {
        let (last, steps) = (self.size[axis] as u32 - 1, self.size[axis] as f32 * 256.0);
        let (before, after) = if self.wrap[axis] == Wrap::Repeat { (last, 0) } else { (0, last) };
        let [mut first, mut second, mut weight] = [Chunk::default(); 3];
        for (lane, &u) in coordinates.iter().enumerate() {
            let fixed = whole(min(max(u, 0.0), 1.0) * steps + 128.5, 0.0, steps + 255.0) as u32;
            first.0[lane] = if fixed >> 8 == 0 { before } else { (fixed >> 8) - 1 };
            second.0[lane] = if fixed >> 8 > last { after } else { fixed >> 8 };
            weight.0[lane] = fixed & 255;
        }
        [first, second, weight]
    }

    #[inline(always)]
    fn fetch(&self, x: &Chunk, y: &Chunk) -> Chunk {
        let mut places = Chunk::default();
        for lane in 0..LANES {
            places.0[lane] = y.0[lane].wrapping_mul(self.pitch).wrapping_add(x.0[lane]);
        }
        gather(self.values, &places)
    }
}

/// `values` at `places`, or the last for a place past the end.
#[inline(always)]
#[expect(unsafe_code, reason = "a check for each lane would cost as much as the load")]
pub(super) fn gather(values: &[u32], places: &Chunk) -> Chunk {
    // Hidden, so that the compiler treats lane 0 like the rest and compares whole vectors.
    let (first, mut strays) = (std::hint::black_box(places.0[0]), 0);
    for lane in 0..LANES {
        strays |= places.0[lane].wrapping_sub(lane as u32) ^ first;
    }
    // Most effects read neighbouring texels for neighbouring pixels.
    if let (0, Some(run)) = (strays, values.get(first as usize..).and_then(<[u32]>::first_chunk)) {
        return Chunk(*run);
    }
    let Some(last) = values.len().checked_sub(1) else { return Chunk::default() };
    let mut found = *places;
    for place in &mut found.0 {
        *place = (*place).min(last as u32);
    }
    // Loading each place from memory is quicker than moving it out of a vector.
    let mut found = std::hint::black_box(found);
    for place in &mut found.0 {
        // SAFETY: every place has just been kept to `last`.
        *place = unsafe { *values.get_unchecked(*place as usize) };
    }
    found
}

/// [`pixel::mix`], two channels at a time.
#[inline(always)]
fn mix(a: u32, b: u32, weight: u32) -> u32 {
    const PAIR: u32 = 0x00ff_00ff;
    #[inline(always)]
    fn pair(a: u32, b: u32, weight: u32) -> u32 {
        (a << 8).wrapping_add(b.wrapping_sub(a).wrapping_mul(weight)).wrapping_add(0x0080_0080) & !PAIR
    }
    pair(a & PAIR, b & PAIR, weight) >> 8 | pair(a >> 8 & PAIR, b >> 8 & PAIR, weight)
}
