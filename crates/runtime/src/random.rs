//! Random numbers that a seed fixes on every platform.

use std::ops::Range;

/// A seeded generator: SplitMix64. Its sequence is part of the API, so that a seed keeps its meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// A second generator, seeded from this one. Drawing from either leaves the other alone.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A fractional number in `range`. An empty range gives its start.
    pub fn float(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.bits() >> 40) as f64 / f64::from(1 << 24);
        let value = (f64::from(range.start) + (f64::from(range.end) - f64::from(range.start)) * unit) as f32;
        // Rounding can reach the end, which the range leaves out.
        if range.contains(&value) { value } else { range.start }
    }

    /// A whole number in `range`. An empty range gives its start.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        let count = if range.is_empty() { 0 } else { range.end.abs_diff(range.start) };
        range.start.wrapping_add(self.below(count.into()) as i32)
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.float(0.0..1.0) < probability
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }
}
