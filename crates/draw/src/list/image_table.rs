//! The images that a list's commands refer to by number.

use crate::Image;
use rustc_hash::FxHashMap;

/// Enough that a game's sprites rarely share one.
const RECENT: usize = 128;

#[derive(Debug)]
pub(super) struct ImageTable {
    pub all: Vec<Image>,
    numbers: FxHashMap<usize, u32>,
    /// For each hash of an id, the number of the image that last had it. It may be stale, or of an earlier list.
    recent: [u32; RECENT],
}

impl Default for ImageTable {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: FxHashMap::default(), recent: [0; _] }
    }
}

#[inline(always)]
fn hash(image: &Image) -> usize {
    ((image.id() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2())) as usize
}

impl ImageTable {
    pub fn clear(&mut self) {
        self.all.clear();
        self.numbers.clear();
    }

    #[inline(always)]
    pub fn number(&mut self, image: &Image) -> u32 {
        let guess = self.recent[hash(image)];
        if self.all.get(guess as usize) == Some(image) { guess } else { self.look_up(image) }
    }

    #[cold]
    fn look_up(&mut self, image: &Image) -> u32 {
        let number = *self.numbers.entry(image.id()).or_insert_with(|| {
            self.all.push(image.clone());
            self.all.len() as u32 - 1
        });
        self.recent[hash(image)] = number;
        number
    }
}
