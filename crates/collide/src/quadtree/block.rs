//! Sixteen boxes laid out for vector tests. Leaves and branches are both blocks.

use backbuffer_geom::vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};

use super::bounds::Bounds;

/// The same on every processor, so that results come in the same order. Narrow ones take several steps.
pub(super) const LANES: usize = 16;

/// What a block holds in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lane {
    pub bounds: Bounds,
    /// In a leaf, the number of an object. In a branch, that of a block.
    pub child: u32,
    /// In a branch, at least the layers of all objects below.
    pub layers: u32,
}

impl Lane {
    pub const EMPTY: Self = Self { bounds: Bounds::EMPTY, child: 0, layers: 0 };
}

/// The lanes in use come first, and the rest are [`Lane::EMPTY`].
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Block {
    /// The left and the top edges.
    pub min: [[f32; LANES]; 2],
    /// The right and the bottom edges.
    pub max: [[f32; LANES]; 2],
    pub children: [u32; LANES],
    pub layers: [u32; LANES],
}

impl Block {
    pub const EMPTY: Self = Self {
        min: [[f32::INFINITY; LANES]; 2],
        max: [[f32::NEG_INFINITY; LANES]; 2],
        children: [0; LANES],
        layers: [0; LANES],
    };

    #[inline(always)]
    pub fn bounds(&self, lane: usize) -> Bounds {
        Bounds { min: vec2(self.min[0][lane], self.min[1][lane]), max: vec2(self.max[0][lane], self.max[1][lane]) }
    }

    #[inline(always)]
    pub fn set_bounds(&mut self, lane: usize, Bounds { min, max }: Bounds) {
        (self.min[0][lane], self.min[1][lane], self.max[0][lane], self.max[1][lane]) = (min.x, min.y, max.x, max.y);
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Lane {
        Lane { bounds: self.bounds(lane), child: self.children[lane], layers: self.layers[lane] }
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, to: Lane) {
        self.set_bounds(lane, to.bounds);
        (self.children[lane], self.layers[lane]) = (to.child, to.layers);
    }

    /// The smallest box round all lanes, and all their layers. No edge is NaN, so all processors agree.
    #[inline(always)]
    pub fn summary<S: Simd>(&self, simd: S) -> (Bounds, u32) {
        let min = vec2(load(simd, &self.min[0]).reduce_min(), load(simd, &self.min[1]).reduce_min());
        let max = vec2(load(simd, &self.max[0]).reduce_max(), load(simd, &self.max[1]).reduce_max());
        (Bounds { min, max }, self.layers.iter().fold(0, |all, layers| all | layers))
    }

    /// Starts fetching all but the layers.
    #[inline(always)]
    pub fn prefetch(&self) {
        self.min.iter().chain(&self.max).for_each(prefetch);
        prefetch(&self.children);
    }

    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, Bounds { min, max }: Bounds) -> mask32x16<S> {
        let across = load(simd, &self.min[0]).simd_lt(max.x) & load(simd, &self.max[0]).simd_gt(min.x);
        across & load(simd, &self.min[1]).simd_lt(max.y) & load(simd, &self.max[1]).simd_gt(min.y)
    }

    #[inline(always)]
    pub fn on_layers<S: Simd>(&self, simd: S, layers: u32) -> mask32x16<S> {
        (u32x16::from_slice(simd, &self.layers) & layers).simd_ne(0)
    }
}

/// Starts fetching a line from memory. Large trees are slowed by little else than waiting for it.
#[inline(always)]
#[allow(unsafe_code, unused_variables, reason = "calling an intrinsic, where there is one")]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, edges: &[f32; LANES]) -> f32x16<S> {
    f32x16::from_slice(simd, edges)
}

#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> u32x16<S> {
    u32x16::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// Writes the `chosen` of `values` to the start of `room`, and says how many. The rest of `room` is spoilt.
///
/// This takes the place of a loop whose length no processor could predict.
#[inline(always)]
pub(super) fn pack<S: Simd>(values: u32x16<S>, chosen: mask32x16<S>, room: &mut [u32]) -> usize {
    let (simd, room, chosen) = (values.token(), &mut room[..LANES], chosen.to_vector());
    let (width, mut count) = (S::u32s::LEN, 0);
    // One register at a time, as packing several at once takes branches that cannot be predicted either.
    for (values, chosen) in values.as_slice().chunks_exact(width).zip(chosen.as_slice().chunks_exact(width)) {
        let chosen = S::i32s::from_slice(simd, chosen).simd_lt(0);
        S::u32s::from_slice(simd, values).compress(chosen).store_slice(&mut room[count..][..width]);
        count += chosen.to_bitmask().count_ones() as usize;
    }
    count
}
