//! The inner loop: resamples one voice, four frames at a time, and adds it to the mix.
//!
//! It uses only additions and multiplications, unfused and in a fixed order, so every processor gives the same samples.

use fearless_simd::{Level, dispatch, f32x4, i32x4, prelude::*};

/// How many samples the curve needs before the one that it starts from, and after.
pub const BEFORE: usize = 1;
pub const AFTER: usize = 2;

/// The fractional bits of a place among the samples.
pub const FRACTION: u32 = 32;

/// The frames of a block, in fours, for the left and the right.
pub type Quads = [[[f32; 4]; 2]];

/// Where a block's frames fall among a voice's samples, and how loud they are.
pub struct Walk {
    /// The first frame's place, counted from the sample after the [`BEFORE`] ones.
    pub start: u64,
    pub step: u64,
    pub gains: [f32; 2],
    /// What each frame adds to the gains.
    pub slopes: [f32; 2],
}

impl Walk {
    /// How many samples `quads` fours of frames read.
    pub fn reach(&self, quads: usize) -> usize {
        ((self.start + self.step * (4 * quads as u64 - 1)) >> FRACTION) as usize + BEFORE + 1 + AFTER
    }

    /// Adds a voice of one or two planes to `mix`.
    pub fn add<const PLANES: usize>(&self, planes: [&[f32]; PLANES], mix: &mut Quads) {
        dispatch!(Level::baseline(), simd => self.add_with(simd, planes, mix));
    }

    #[inline(always)]
    fn add_with<S: Simd, const PLANES: usize>(&self, simd: S, planes: [&[f32]; PLANES], mix: &mut Quads) {
        let four_from = |plane: &[f32], first: usize| f32x4::from_slice(simd, &plane[first..first + 4]);
        if self.start == 0 && self.step == 1 << FRACTION {
            return self.accumulate(simd, mix, |quad| planes.map(|plane| four_from(plane, BEFORE + 4 * quad)));
        }
        // With one length, one check of an index serves both planes.
        let length = self.reach(mix.len());
        let planes = planes.map(|plane| &plane[..length]);
        // The low halves of the places, which wrap as the fractions do.
        let mut lows = i32x4::from_fn(simd, |lane| (self.start + self.step * lane as u64) as i32);
        self.accumulate(simd, mix, |quad| {
            let fractions = ((lows >> 8) & 0xff_ffff).to_float::<f32x4<S>>() * (1.0 / 16_777_216.0);
            lows += (4 * self.step) as i32;
            let indices =
                [0, 1, 2, 3].map(|lane| ((self.start + self.step * (4 * quad as u64 + lane)) >> FRACTION) as usize);
            let mut curves = [f32x4::splat(simd, 0.0); PLANES];
            for (curve, plane) in curves.iter_mut().zip(planes) {
                let taps = |lane: usize| four_from(plane, indices[lane]);
                *curve = catmull_rom(transposed([taps(0), taps(1), taps(2), taps(3)]), fractions);
            }
            curves
        });
    }

    #[inline(always)]
    fn accumulate<S: Simd, const PLANES: usize>(
        &self,
        simd: S,
        mix: &mut Quads,
        mut samples: impl FnMut(usize) -> [f32x4<S>; PLANES],
    ) {
        let lanes = f32x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]);
        let mut gains = [0, 1].map(|side| self.gains[side] + lanes * self.slopes[side]);
        let slopes = self.slopes.map(|slope| f32x4::splat(simd, 4.0 * slope));
        for (quad, [left, right]) in mix.iter_mut().enumerate() {
            let samples = samples(quad);
            (f32x4::load_array_ref(simd, left) + samples[0] * gains[0]).store_array(left);
            (f32x4::load_array_ref(simd, right) + samples[PLANES - 1] * gains[1]).store_array(right);
            gains = [gains[0] + slopes[0], gains[1] + slopes[1]];
        }
    }
}

#[inline(always)]
fn transposed<S: Simd>(rows: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (even, odd) = (rows[0].interleave(rows[2]), rows[1].interleave(rows[3]));
    let (low, high) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
    [low.0, low.1, high.0, high.1]
}

/// The cubic through four samples in a row, at `t` of the way from the second to the third.
#[inline(always)]
fn catmull_rom<S: Simd>([before, from, to, after]: [f32x4<S>; 4], t: f32x4<S>) -> f32x4<S> {
    let (slope, fall) = ((to - before) * 0.5, from - to);
    let bend = slope + fall;
    let cubic = bend + fall + (after - from) * 0.5;
    ((cubic * t - (bend + cubic)) * t + slope) * t + from
}
