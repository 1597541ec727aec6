//! Morton keys, and the cells of the plane that their prefixes name.
//!
//! Keys only decide which objects are stored together. No answer depends on them.

use backbuffer_geom::{Vec2, vec2};

use super::bounds::Bounds;

/// Keys are even, at 512 to a pixel, this far from the origin. Further out they coarsen as floats do.
const EVEN_REACH: f64 = (1 << 18) as f64;
/// Of an `f64`. What stays is 27 bits of fraction and 4 of exponent, which reach 2³⁴.
const DROPPED_BITS: u32 = 25;
const ORIGIN: u32 = 1 << 31;
const X_BITS: u64 = 0x5555_5555_5555_5555;
const SPREAD: [(u32, u64); 5] = [
    (16, 0x0000_ffff_0000_ffff),
    (8, 0x00ff_00ff_00ff_00ff),
    (4, 0x0f0f_0f0f_0f0f_0f0f),
    (2, 0x3333_3333_3333_3333),
    (1, X_BITS),
];

/// The bits of both coordinates, taken in turn, so that near points mostly share a prefix.
#[inline(always)]
pub(super) fn key_of(point: Vec2) -> u64 {
    let spread = |value: u32| SPREAD.iter().fold(u64::from(value), |bits, &(by, keep)| (bits | bits << by) & keep);
    spread(step_of(point.x)) | spread(step_of(point.y)) << 1
}

#[inline(always)]
fn step_of(coordinate: f32) -> u32 {
    let steps = ((f64::from(coordinate.abs()) + EVEN_REACH).to_bits() - EVEN_REACH.to_bits()) >> DROPPED_BITS;
    let steps = steps.min(u64::from(ORIGIN - 1)) as u32;
    if coordinate < 0.0 { ORIGIN - 1 - steps } else { ORIGIN + steps }
}

fn start_of_step(step: u64) -> f32 {
    let steps = step.abs_diff(ORIGIN.into());
    let distance = (f64::from_bits((steps << DROPPED_BITS) + EVEN_REACH.to_bits()) - EVEN_REACH) as f32;
    if step < ORIGIN.into() { -distance } else { distance }
}

fn x_step(key: u64) -> u64 {
    let close = |bits: u64, index: usize| {
        let keep = index.checked_sub(1).map_or(u32::MAX.into(), |wider| SPREAD[wider].1);
        (bits | bits >> SPREAD[index].0) & keep
    };
    (0..SPREAD.len()).rev().fold(key & X_BITS, close)
}

/// All keys with some prefix: a square of the quadtree, or two side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub first: u64,
    /// The low bits in which its keys differ.
    pub free: u64,
}

impl Cell {
    pub const EVERYTHING: Self = Self { first: 0, free: u64::MAX };

    #[inline(always)]
    pub fn new(key: u64, free: u64) -> Self {
        Self { first: key & !free, free }
    }

    /// The smallest cell that holds `key` and the keys that differ from it in the bits of `difference`.
    #[inline(always)]
    pub fn spanning(key: u64, difference: u64) -> Self {
        Self::new(key, u64::MAX.checked_shr(difference.leading_zeros()).unwrap_or(0))
    }

    /// Zero for a key inside. Otherwise its top bit tells how large a cell would hold both.
    #[inline(always)]
    pub fn distance(self, key: u64) -> u64 {
        (key ^ self.first) & !self.free
    }

    #[inline(always)]
    pub fn contains(self, key: u64) -> bool {
        self.distance(key) == 0
    }

    /// The half that holds `key`. Both halves of a single key are that key.
    #[inline(always)]
    pub fn half_with(self, key: u64) -> Self {
        Self::new(key, self.free >> 1)
    }

    pub fn last(self) -> u64 {
        self.first | self.free
    }

    /// The key inside that is nearest to `key`.
    pub fn clamp(self, key: u64) -> u64 {
        let along = |bits: u64| (key & bits).clamp(self.first & bits, self.last() & bits);
        along(X_BITS) | along(!X_BITS)
    }

    /// The one or two squares that it is made of.
    pub fn squares(self) -> impl Iterator<Item = Self> {
        let is_square = self.free.count_ones().is_multiple_of(2);
        let halves = [self.half_with(self.first), self.half_with(self.last())];
        (if is_square { [self; 2] } else { halves }).into_iter().skip(is_square.into())
    }

    #[inline(always)]
    pub fn area(self) -> Bounds {
        let corner =
            |key: u64, past: u64| vec2(start_of_step(x_step(key) + past), start_of_step(x_step(key >> 1) + past));
        Bounds { min: corner(self.first, 0), max: corner(self.last(), 1) }
    }
}
