//! What the steps of shading hand on to each other.

use super::lanes::MOST_LANES;
use crate::kernel::Floats;
use backbuffer_draw::shader::Machine;
use backbuffer_draw::stage::Varyings;
use fearless_simd::prelude::*;

/// The pixels that go through each step together.
pub const RUN: usize = 256;

/// One value for each pixel of a run. The line after it keeps values of one pixel in different sets of the cache.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Line<T>(pub [T; RUN + MOST_LANES]);

impl<T: Copy + Default> Default for Line<T> {
    fn default() -> Self {
        Self([T::default(); _])
    }
}

impl<T> Line<T> {
    #[inline(always)]
    pub fn get<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, block: usize) -> V {
        V::from_slice(simd, &self.0[block * V::LEN % RUN..][..V::LEN])
    }

    #[inline(always)]
    pub fn set<S: Simd, V: SimdBase<S, Element = T>>(&mut self, block: usize, vector: V) {
        vector.store_slice(&mut self.0[block * V::LEN % RUN..][..V::LEN]);
    }
}

/// What the steps hand on.
#[derive(Default)]
pub struct Staged {
    pub varyings: Varyings<Line<f32>>,
    /// First the footprint, and then the level that it comes to.
    pub level: Line<f32>,
    pub of_next_level: Line<f32>,
    pub places: Line<u32>,
    pub weights: [Line<u32>; 2],
    pub texels: Line<u32>,
    pub discards: Line<u32>,
    pub machine: Machine,
}

impl Staged {
    /// Those that are never used are never loaded.
    #[inline(always)]
    pub fn varyings<S: Simd>(&self, simd: S, block: usize) -> Varyings<Floats<S>> {
        let mut all = [[Floats(S::f32s::splat(simd, 0.0)); 4]; 5];
        for (value, line) in all.as_flattened_mut().iter_mut().zip(self.varyings.as_flattened()) {
            *value = Floats(line.get(simd, block));
        }
        all
    }
}
