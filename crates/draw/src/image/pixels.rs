//! The memory of an image.

use super::alpha::{self, Channels};
use crate::with_huge_pages;
use std::fmt;

/// Premultiplied `0xAARRGGBB` pixels in rows, as devices and windows use them.
///
/// Each row starts on a cache line, and is followed by at least [`Pixels::SLACK`] values that mean
/// nothing. One spare row follows the last. So a kernel may work in whole vectors up to any edge.
pub struct Pixels {
    width: usize,
    height: usize,
    pitch: usize,
    pub(super) version: u64,
    memory: Vec<u32>,
    start: usize,
}

impl Pixels {
    /// The least number of spare values after each row: one cache line.
    pub const SLACK: usize = 16;

    /// The place of the first value in `memory` that starts a cache line.
    #[inline]
    pub fn aligned_start(memory: &[u32]) -> usize {
        memory.as_ptr().addr().wrapping_neg() / size_of::<u32>() % Self::SLACK
    }

    /// Transparent pixels.
    pub fn new(width: usize, height: usize) -> Self {
        // An odd number of lines spreads a column over all sets of the cache.
        let pitch = ((width.div_ceil(Self::SLACK) + 1) | 1) * Self::SLACK;
        let memory = with_huge_pages(vec![0u32; pitch * (height + 1) + Self::SLACK]);
        let start = Self::aligned_start(&memory);
        Self { width, height, pitch, version: 0, memory, start }
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Values from the start of one row to the start of the next.
    #[inline]
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// How many times the image has been changed. Devices cache by it.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// All rows with their slack, and the spare row.
    #[inline]
    pub fn data(&self) -> &[u32] {
        &self.memory[self.start..][..self.pitch * (self.height + 1)]
    }

    /// All rows with their slack, to change.
    #[inline]
    pub fn data_mut(&mut self) -> &mut [u32] {
        &mut self.memory[self.start..][..self.pitch * self.height]
    }

    /// The pixels of row `y`.
    #[inline]
    pub fn row(&self, y: usize) -> &[u32] {
        &self.data()[y * self.pitch..][..self.width]
    }

    /// The pixels of row `y`, to change.
    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        let (pitch, width) = (self.pitch, self.width);
        &mut self.data_mut()[y * pitch..][..width]
    }

    /// Makes pixels of row `y`, which has been filled with colours of straight alpha.
    #[doc(hidden)]
    pub fn premultiply_row(&mut self, y: usize, channels: Channels) {
        let (pitch, length) = (self.pitch, self.width.next_multiple_of(Self::SLACK));
        alpha::premultiply(&mut self.data_mut()[y * pitch..][..length], channels);
    }

    /// The pixels of each row, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.height).map(|y| self.row(y))
    }
}

impl Clone for Pixels {
    fn clone(&self) -> Self {
        let mut copy = Self { version: self.version, ..Self::new(self.width, self.height) };
        copy.data_mut().copy_from_slice(&self.data()[..self.pitch * self.height]);
        copy
    }
}

impl PartialEq for Pixels {
    fn eq(&self, other: &Self) -> bool {
        self.rows().eq(other.rows())
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Pixels({}x{})", self.width, self.height)
    }
}
