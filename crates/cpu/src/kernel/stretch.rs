//! Upright scaling with the nearest filter.

use super::{Staged, load};
use backbuffer_draw::Pixels;
use backbuffer_geom::IRect;
use fearless_simd::prelude::*;
use std::ops::Range;

/// Enough that stepping equals the contract's division for any blit within `Blit::REACH`.
const FRACTION_BITS: u32 = 48;

/// The map from pixels to a stamp's texels.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    x: Axis,
    y: Axis,
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    /// The position of pixel 0's centre, which wraps round where that is outside the draw.
    start: u64,
    step: u64,
}

impl Axis {
    fn new(first_texel: u16, texels: usize, first_pixel: i32, pixels: i32) -> Self {
        // Rounded up, so that a centre exactly between two texels takes the later one.
        let step = ((texels as u64) << FRACTION_BITS).div_ceil(pixels as u64);
        let first = (u64::from(first_texel) << FRACTION_BITS) + step.div_ceil(2);
        Self { start: first.wrapping_sub(step.wrapping_mul(first_pixel as u64)), step }
    }

    #[inline(always)]
    fn texel(self, pixel: usize) -> usize {
        (self.start.wrapping_add(self.step.wrapping_mul(pixel as u64)) >> FRACTION_BITS) as usize
    }
}

impl Stretch {
    pub fn new(corner: [u16; 2], size: [usize; 2], dest: IRect) -> Self {
        Self { x: Axis::new(corner[0], size[0], dest.x, dest.w), y: Axis::new(corner[1], size[1], dest.y, dest.h) }
    }

    /// Stages the texels of a strip of the target.
    #[inline(always)]
    pub fn sample<S: Simd>(
        &self,
        simd: S,
        texels: &Pixels,
        columns: Range<usize>,
        rows: Range<usize>,
        out: &mut Staged,
    ) {
        let (first, last) = (self.x.texel(columns.start), self.x.texel(columns.end - 1));
        let mut offsets = S::u32s::splat(simd, 0);
        for (lane, offset) in offsets.as_mut_slice().iter_mut().enumerate() {
            *offset = self.x.texel(columns.start + lane).wrapping_sub(first) as u32;
        }
        let offsets = offsets.min((last - first) as u32);
        let (values, pitch) = (&texels.data()[first..], texels.pitch());
        let lines = out.0.chunks_exact_mut(S::u32s::LEN).zip(rows);

        if last - first < S::u32s::LEN {
            let bytes: S::u8s = (offsets * 0x0404_0404 + 0x0302_0100).bitcast();
            for (line, y) in lines {
                load(simd, values, self.y.texel(y) * pitch).swizzle_dyn(bytes).store_slice(line);
            }
        } else {
            for (line, y) in lines {
                let row = &values[self.y.texel(y) * pitch..];
                line.iter_mut().zip(offsets.as_slice()).for_each(|(texel, &offset)| *texel = row[offset as usize]);
            }
        }
    }
}
