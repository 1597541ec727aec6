//! The inner loop: resamples one voice, four frames at a time, and adds it to the mix.
//!
//! It uses only additions and multiplications, in a fixed order, so every processor gives the same samples.

use glam::{Mat4, Vec4};

/// How many samples the curve needs before the one that it starts from, and after.
pub const BEFORE: usize = 1;
pub const AFTER: usize = 2;

/// The fractional bits of a place among the samples.
pub const FRACTION: u32 = 32;

/// The frames of a block, in fours, for the left and the right.
pub type Quads = [[Vec4; 2]];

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
        if self.start == 0 && self.step == 1 << FRACTION {
            return self.accumulate(mix, |quad| planes.map(|plane| Vec4::from_slice(&plane[BEFORE + 4 * quad..])));
        }
        // With one length, one check of an index serves both planes.
        let length = self.reach(mix.len());
        let planes = planes.map(|plane| &plane[..length]);
        self.accumulate(mix, |quad| {
            let places = [0, 1, 2, 3].map(|lane| self.start + self.step * (4 * quad as u64 + lane));
            let fractions =
                Vec4::from_array(places.map(|place| (place as u32 >> 8) as i32 as f32)) * (1.0 / 16_777_216.0);
            let indices = places.map(|place| (place >> FRACTION) as usize);
            let mut curves = [Vec4::ZERO; PLANES];
            for (curve, plane) in curves.iter_mut().zip(planes) {
                let taps = |lane: usize| Vec4::from_slice(&plane[indices[lane]..indices[lane] + 4]);
                *curve = catmull_rom(Mat4::from_cols(taps(0), taps(1), taps(2), taps(3)).transpose(), fractions);
            }
            curves
        });
    }

    #[inline(always)]
    fn accumulate<const PLANES: usize>(&self, mix: &mut Quads, samples: impl Fn(usize) -> [Vec4; PLANES]) {
        let mut gains = [0, 1].map(|side| self.gains[side] + Vec4::new(0.0, 1.0, 2.0, 3.0) * self.slopes[side]);
        let slopes = self.slopes.map(|slope| Vec4::splat(4.0 * slope));
        for (quad, [left, right]) in mix.iter_mut().enumerate() {
            let samples = samples(quad);
            *left += samples[0] * gains[0];
            *right += samples[PLANES - 1] * gains[1];
            gains = [gains[0] + slopes[0], gains[1] + slopes[1]];
        }
    }
}

/// The cubic through four samples in a row, at `t` of the way from the second to the third.
#[inline(always)]
fn catmull_rom(taps: Mat4, t: Vec4) -> Vec4 {
    let (before, from, to, after) = (taps.x_axis, taps.y_axis, taps.z_axis, taps.w_axis);
    let (slope, fall) = ((to - before) * 0.5, from - to);
    let bend = slope + fall;
    let cubic = bend + fall + (after - from) * 0.5;
    ((cubic * t - (bend + cubic)) * t + slope) * t + from
}
