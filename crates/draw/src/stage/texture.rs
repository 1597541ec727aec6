//! Mipmaps, and where a pixel reads them.

use super::Lanes;
use crate::{Filter, Mipmaps, Pixels, Sampling, Wrap};

/// How many mipmaps a texture has, itself included. The last is one texel.
pub fn mipmap_count(width: usize, height: usize) -> usize {
    width.max(height).ilog2() as usize + 1
}

/// The next mipmap. Along an even side, each texel is the mean of two. Along an odd side, three count 1, 2 and 1.
pub fn halved(texels: &Pixels) -> Pixels {
    // Two channels at a time get 16 bits each, in loops that the compiler makes vectors of.
    const PAIR: u32 = 0x00ff_00ff;
    let (width, height) = (texels.width(), texels.height());
    let (mut half, mut sums) = (Pixels::new((width / 2).max(1), (height / 2).max(1)), vec![0; width + 3]);
    for y in 0..half.height() {
        let [a, b, c] = [0, 1, height % 2 * 2].map(|down| texels.row((2 * y + down).min(height - 1)));
        for shift in [0, 8] {
            for (sum, ((&a, &b), &c)) in sums.iter_mut().zip(a.iter().zip(b).zip(c)) {
                *sum = (a >> shift & PAIR) + 2 * (b >> shift & PAIR) + (c >> shift & PAIR);
            }
            if width == 1 {
                (sums[1], sums[2]) = (sums[0], sums[0]);
            }
            let (pairs, thirds) = (sums.as_chunks::<2>().0, sums[width % 2 * 2..].as_chunks::<2>().0);
            for (texel, (&[first, second], &[third, _])) in half.row_mut(y).iter_mut().zip(pairs.iter().zip(thirds)) {
                *texel |= ((first + 2 * second + third + 0x0008_0008) >> 4 & PAIR) << shift;
            }
        }
    }
    half
}

/// The square of the longer step, in texels of a texture of this size, for one pixel across and for one down.
///
/// `slopes` has those two steps for each of the first three varyings, divided by w.
#[inline(always)]
pub fn footprint<F: Lanes>(size: [f32; 2], [u, v]: [F; 2], w: F, slopes: [[F; 3]; 2]) -> F {
    let (mut squares, to_texels) = ([w; 2], [w * size[0], w * size[1]]);
    for (square, [per_w, of_u, of_v]) in squares.iter_mut().zip(slopes) {
        let (across, down) = ((of_u - u * per_w) * to_texels[0], (of_v - v * per_w) * to_texels[1]);
        *square = (across * across + down * down).at_least(w.splat(1.0));
    }
    squares[0].at_least(squares[1])
}

/// The least and the greatest that [`footprint`] can give while u, v and a positive w each stay between two numbers.
/// It rounds as that does, and rounding keeps order.
#[inline]
pub fn footprint_limits(size: [f32; 2], uv: [[f32; 2]; 2], w: [f32; 2], slopes: [[f32; 3]; 2]) -> [f32; 2] {
    let mut limits = [1.0; 2];
    for [per_w, steps @ ..] in slopes {
        let mut squares = [0.0; 2];
        for axis in 0..2 {
            let [a, b] = uv[axis].map(|coordinate| steps[axis] - coordinate * per_w);
            let lengths =
                [if (a < 0.0) == (b < 0.0) { a.abs().at_most(b.abs()) } else { 0.0 }, a.abs().at_least(b.abs())];
            for end in 0..2 {
                let texels = lengths[end] * (w[end] * size[axis]);
                squares[end] += texels * texels;
            }
        }
        limits = [0, 1].map(|end| squares[end].at_least(limits[end]));
    }
    limits
}

impl Sampling {
    /// The mipmap to read for a [`footprint`], and how many 256ths of the next to mix in.
    #[inline(always)]
    pub fn level<F: Lanes>(&self, footprint: F, last: f32) -> (F, F) {
        let (zero, (power, factor)) = (footprint.splat(0.0), footprint.split());
        match self.mipmaps {
            Mipmaps::None => (zero, zero),
            Mipmaps::Nearest => ((power * 0.5 + 0.5).floor().at_most(zero.splat(last)), zero),
            Mipmaps::Blended => {
                let x = factor - 1.0;
                let level = ((power + x * (x * -0.346_6 + 1.346_6)) * 0.5).at_most(zero.splat(last));
                (level.floor(), ((level - level.floor()) * 256.0).floor())
            }
        }
    }

    /// Where a coordinate lies along one axis of a mipmap, in 256ths of a texel once its fraction is dropped.
    /// It counts from the centre of the texel before the first, and stays short of the centre of the one after the last.
    #[inline(always)]
    pub fn place<F: Lanes>(&self, axis: usize, coordinate: F, texels: F) -> F {
        let share = match self.wrap[axis] {
            Wrap::Repeat => (coordinate - coordinate.floor()).at_least(texels.splat(0.0)),
            Wrap::Clamp => coordinate.within(0.0, 1.0),
            Wrap::Mirror => (coordinate - (coordinate * 0.5 + 0.5).floor() * 2.0).abs().within(0.0, 1.0),
        };
        match self.filter {
            Filter::Nearest => ((share * texels).floor() + 1.0).at_most(texels) * 256.0,
            Filter::Bilinear => share * (texels * 256.0) + 128.5,
        }
    }
}

impl Wrap {
    /// The texel with this number, where 0 is the one before the first and `texels + 1` the one after the last.
    #[inline]
    pub fn texel(self, number: usize, texels: usize) -> usize {
        if self == Self::Repeat { (number + texels - 1) % texels } else { number.clamp(1, texels) - 1 }
    }
}
