//! The stamps that one thread has at hand, so that it seldom takes a lock.

use super::{Stamp, StampCache};
use crate::kernel::Rows;
use backbuffer_draw::list::Command;
use rustc_hash::FxHashMap;

const RECENT_BITS: u32 = 10;

/// A source rectangle of a sheet, and where to read it.
pub struct Look {
    pub stamp: Stamp,
    /// The rectangle's top left corner in the stamp.
    pub corner: [u16; 2],
    /// Its size in the image.
    pub size: [u16; 2],
    sheet: u32,
}

impl Look {
    /// The index of the texel at `(x, y)` from the rectangle's corner. It wraps round outside the stamp.
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> u32 {
        let (x, y) = (x + i32::from(self.corner[0]), y + i32::from(self.corner[1]));
        (y as u32).wrapping_mul(self.stamp.pitch as u32).wrapping_add(x as u32)
    }

    /// The stamp's texels, from the one with index `first`.
    #[inline(always)]
    pub fn texels<'a>(&'a self, cache: &'a StampCache, first: u32) -> Rows<'a> {
        let all = self.stamp.copied().unwrap_or_else(|| cache.pixels(self.sheet).data());
        Rows { values: &all[first as usize..], pitch: self.stamp.pitch }
    }
}

/// Looks by number, valid until the cache's epoch changes.
pub struct Shelf {
    epoch: u64,
    looks: Vec<Look>,
    numbers: FxHashMap<(u64, u64), u32>,
    /// The latest key with each hash, and its number: half the cost of asking the map. No real key is zero.
    recent: Box<[((u64, u64), u32); 1 << RECENT_BITS]>,
}

impl Default for Shelf {
    fn default() -> Self {
        Self { epoch: 0, looks: Vec::new(), numbers: FxHashMap::default(), recent: Box::new([((0, 0), 0); _]) }
    }
}

impl Shelf {
    pub fn tidy(&mut self, cache: &StampCache) {
        if std::mem::replace(&mut self.epoch, cache.epoch) != cache.epoch {
            self.looks.clear();
            self.numbers.drain().for_each(|(key, _)| self.recent[slot_of(key)].0 = (0, 0));
        }
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &Look {
        &self.looks[number as usize]
    }

    /// The number of the look that a gathered command reads.
    #[inline(always)]
    pub fn find(&mut self, cache: &StampCache, command: &Command) -> u32 {
        let key = command.picture_key();
        let (known, number) = self.recent[slot_of(key)];
        if known == key { number } else { self.find_slowly(cache, command) }
    }

    #[cold]
    fn find_slowly(&mut self, cache: &StampCache, command: &Command) -> u32 {
        let (key, sheet) = (command.picture_key(), command.image);
        let number = *self.numbers.entry(key).or_insert_with(|| {
            let (stamp, corner) = cache.find(sheet, command.source, command.orientation());
            self.looks.push(Look {
                stamp,
                corner,
                size: [command.source.width() as u16, command.source.height() as u16],
                sheet,
            });
            self.looks.len() as u32 - 1
        });
        self.recent[slot_of(key)] = (key, number);
        number
    }
}

#[inline(always)]
fn slot_of((source, picture): (u64, u64)) -> usize {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    ((source ^ picture << 5 ^ source >> 29).wrapping_mul(MIXER) >> (u64::BITS - RECENT_BITS)) as usize
}
