//! The stamps that one thread has at hand, so that it seldom takes a lock.

use super::{Opacity, Shrunk, Stamp, StampCache};
use crate::kernel::{Packed, Rows};
use backbuffer_draw::list::Command;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const RECENT_BITS: u32 = 10;

/// A source rectangle of a sheet, and where to read it. What a blit needs is in the first cache line.
#[repr(C, align(64))]
pub struct Look {
    /// The stamp's copy. It is empty where the sheet's own pixels serve.
    copied: Arc<[u32]>,
    /// The index of the rectangle's first texel.
    first: u32,
    pub pitch: u32,
    sheet: u32,
    pub opacity: Opacity,
    /// The rectangle's top left corner in the stamp.
    pub corner: [u16; 2],
    /// Its size in the image.
    pub size: [u16; 2],
    /// The width of the stamp, if it may be packed and the rectangle is all of it. Otherwise 0.
    packed_width: u16,
    pub stamp: Arc<Stamp>,
}

impl Look {
    fn new(cache: &StampCache, sheet: u32, command: &Command, shrunk: Shrunk) -> Self {
        let (stamp, corner) = cache.find(sheet, command.source, command.orientation(), shrunk);
        let (pitch, size) = (stamp.pitch as u32, [command.source.width() as u16, command.source.height() as u16]);
        let first = stamp.start as u32 + u32::from(corner[1]) * pitch + u32::from(corner[0]);
        let is_whole =
            shrunk.is_some() || usize::from(size[0]) * usize::from(size[1]) == stamp.masks.width * stamp.masks.height;
        let packed_width = if is_whole && stamp.may_be_packed() { stamp.masks.width as u16 } else { 0 };
        let (copied, opacity) = (stamp.copied.clone(), stamp.masks.opacity);
        Self { copied, first, pitch, sheet, opacity, corner, size, packed_width, stamp }
    }

    /// Its packed form for vectors of so many lanes, if it has one and `columns` is its whole width.
    #[inline(always)]
    pub fn packed(&self, cache: &StampCache, columns: usize, lanes: usize) -> Option<&Packed> {
        let pack = || Packed::new(self.texels(cache, self.first), columns, self.stamp.masks.height, lanes);
        (columns == self.packed_width.into()).then(|| self.stamp.packed.get_or_init(pack))
    }

    /// The index of the texel at `(x, y)` from the rectangle's corner. It wraps round outside the stamp.
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> u32 {
        (y as u32).wrapping_mul(self.pitch).wrapping_add(x as u32).wrapping_add(self.first)
    }

    /// The stamp's texels, from the one with this index.
    #[inline(always)]
    pub fn texels<'a>(&'a self, cache: &'a StampCache, index: u32) -> Rows<'a> {
        let all = if self.copied.is_empty() { cache.pixels(self.sheet).data() } else { &self.copied };
        Rows { values: &all[index as usize..], pitch: self.pitch as usize }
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

    /// The number of the look that a command reads from `sheet`.
    #[inline(always)]
    pub fn find(&mut self, cache: &StampCache, sheet: u32, command: &Command, shrunk: Shrunk) -> u32 {
        let key = key_of(sheet, command, shrunk);
        let (known, number) = self.recent[slot_of(key)];
        if known == key { number } else { self.find_slowly(cache, sheet, command, shrunk) }
    }

    #[cold]
    fn find_slowly(&mut self, cache: &StampCache, sheet: u32, command: &Command, shrunk: Shrunk) -> u32 {
        let key = key_of(sheet, command, shrunk);
        let number = *self.numbers.entry(key).or_insert_with(|| {
            self.looks.push(Look::new(cache, sheet, command, shrunk));
            self.looks.len() as u32 - 1
        });
        self.recent[slot_of(key)] = (key, number);
        number
    }
}

#[inline(always)]
fn key_of(sheet: u32, command: &Command, shrunk: Shrunk) -> (u64, u64) {
    let mut command = *command;
    command.image = sheet;
    let (source, picture) = command.picture_key();
    (source, picture | u64::from(u16::from_le_bytes(shrunk.unwrap_or_default())) << 40)
}

#[inline(always)]
fn slot_of((source, picture): (u64, u64)) -> usize {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    ((source ^ picture << 5 ^ source >> 29).wrapping_mul(MIXER) >> (u64::BITS - RECENT_BITS)) as usize
}
