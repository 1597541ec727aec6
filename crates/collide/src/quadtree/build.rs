//! Making a whole tree at once, from the leaves up.

use backbuffer_geom::Rect;
use fearless_simd::{Level, dispatch};

use super::DEFAULT_LAYERS;
use super::block::{LANES, Lane, prefetch};
use super::bounds::Bounds;
use super::cell::{Cell, key_of};
use super::index::{Home, Index};

/// The most key bits that one pass sorts by. Their counts then stay in the second cache.
const MOST_DIGIT_BITS: u32 = 16;

/// How many objects early each is fetched from memory.
const AHEAD: usize = 32;

impl Index {
    /// A tree of objects with finite `rects`.
    pub fn build(rects: Vec<Rect>) -> Self {
        dispatch!(Level::new(), _simd => Self::build_in_vectors(rects))
    }

    /// Plain loops, which the compiler widens.
    #[inline(always)]
    fn build_in_vectors(rects: Vec<Rect>) -> Self {
        let mut keys = vec![0; rects.len()];
        for (key, &rect) in keys.iter_mut().zip(&rects) {
            *key = key_of(Bounds::raw(rect).center());
        }
        let mut index = Self::without_root(rects.len() / 7 + 1);
        let (mut level, slots) = index.add_level(
            0,
            &keys,
            &rects,
            #[inline(always)]
            |rect, child| Lane { bounds: Bounds::of(rect), child, layers: DEFAULT_LAYERS },
        );
        let home = |(rect, slot): (Rect, u32)| Home { size: rect.size(), slot, generation: 0 };
        index.homes = rects.into_iter().zip(slots).map(home).collect();
        let mut height = 0;
        while level.len() > 1 {
            height += 1;
            keys = level.iter().map(|lane| index.cells[lane.child as usize].first).collect();
            let (above, slots) = index.add_level(height, &keys, &level, |lane, _| lane);
            level.iter().zip(slots).for_each(|(lane, slot)| index.nodes[lane.child as usize].slot = slot);
            level = above;
        }
        index.make_root(level[0].child as usize);
        index
    }

    /// Puts the lane for each of `sources` in a new block, by its key. Returns the lanes for those blocks, and each source's slot.
    #[inline(always)]
    fn add_level<T: Copy>(
        &mut self,
        height: u8,
        keys: &[u64],
        sources: &[T],
        lane_for: impl Fn(T, u32) -> Lane,
    ) -> (Vec<Lane>, Vec<u32>) {
        let (mut order, mut slots) = (Vec::with_capacity(keys.len()), vec![0; keys.len()]);
        let mut groups = Vec::new();
        group(keys, &mut Vec::from_iter(0..keys.len() as u32), &mut slots, Cell::EVERYTHING, &mut |cell, members| {
            order.extend_from_slice(members);
            groups.push((cell, members.len()));
        });
        let (mut level, mut start) = (Vec::with_capacity(groups.len()), 0);
        for (cell, len) in groups {
            let number = self.new_block(cell, height);
            self.nodes[number].len = len as u8;
            let block = &mut self.blocks[number];
            for (lane, &member) in order[start..start + len].iter().enumerate() {
                if let Some(&soon) = order.get(start + lane + AHEAD) {
                    prefetch(&sources[soon as usize]);
                    prefetch(&slots[soon as usize]);
                }
                block.set_lane(lane % LANES, lane_for(sources[member as usize], member));
                slots[member as usize] = (number * LANES + lane) as u32;
            }
            start += len;
            // One block behind, as a vector cannot be read quickly just after its lanes were written.
            level.extend((start > len).then(|| self.fitted(number - 1)));
        }
        level.push(self.fitted(self.blocks.len() - 1));
        (level, slots)
    }
}

/// Halves `cell` until no part holds more of `members` than a block does, and emits the parts in order.
fn group(keys: &[u64], members: &mut [u32], spare: &mut [u32], cell: Cell, emit: &mut impl FnMut(Cell, &[u32])) {
    if members.len() <= LANES {
        return emit(cell, members);
    }
    let first = keys[members[0] as usize];
    let used = Cell::spanning(first, members.iter().fold(0, |bits, &member| bits | keys[member as usize] ^ first));
    if used.free == 0 {
        return members.chunks(LANES).for_each(|pile| emit(used, pile));
    }
    let digit_bits = members.len().ilog2().min(MOST_DIGIT_BITS).min(used.free.count_ones());
    let shift = used.free.count_ones() - digit_bits;
    let digit = |member: u32| ((keys[member as usize] & used.free) >> shift) as usize;
    let mut starts = vec![0u32; (1 << digit_bits) + 1];
    members.iter().for_each(|&member| starts[digit(member)] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    for &member in members.iter().rev() {
        let start = &mut starts[digit(member)];
        *start -= 1;
        spare[*start as usize] = member;
    }
    halve(keys, &starts, spare, members, used, emit);
}

/// Goes on with [`group`] where `starts` has the place in `sorted` of each of some equal parts of `cell`, and the end.
fn halve(
    keys: &[u64],
    starts: &[u32],
    sorted: &mut [u32],
    spare: &mut [u32],
    cell: Cell,
    emit: &mut impl FnMut(Cell, &[u32]),
) {
    let parts = starts.len() - 1;
    let range = starts[0] as usize..starts[parts] as usize;
    if range.len() > LANES && parts > 1 {
        halve(keys, &starts[..=parts / 2], sorted, spare, cell.half_with(cell.first), emit);
        halve(keys, &starts[parts / 2..], sorted, spare, cell.half_with(cell.last()), emit);
    } else if !range.is_empty() {
        group(keys, &mut sorted[range.clone()], &mut spare[range], cell, emit);
    }
}
