//! The ways down the tree: for all that pass a probe, for the nearest, and for each in order of distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, u32x16};

use super::block::{Block, LANES, Lane, lane_numbers, pack};
use super::bounds::Bounds;
use super::index::Index;
use super::probe::{Along, Around, OnLayers, Probe};

/// The numbers of the objects that a search found.
#[derive(Clone, Debug)]
pub(super) struct Answers {
    /// Enough for most searches, which then allocate nothing.
    short: [u32; 48],
    long: Vec<u32>,
}

impl Answers {
    pub const NONE: Self = Self { short: [0; _], long: Vec::new() };

    #[inline(always)]
    pub fn get(&self, at: usize) -> usize {
        (if self.long.is_empty() { &self.short[..] } else { &self.long })[at] as usize
    }
}

/// The nearest object, and how far it is by the probe's measure.
pub(super) type Nearest = Option<(Lane, f32)>;

/// Trees this high hold millions. The way down a higher one is kept on the heap.
const USUAL_HEIGHT: usize = 8;

/// A walk by distance that can go on. Of equally near things, blocks are opened first, and objects come by number.
#[derive(Clone, Debug)]
pub(super) struct Frontier(BinaryHeap<Reverse<(u32, Reverse<u8>, u32)>>);

impl Frontier {
    pub fn new(index: &Index) -> Self {
        Self([Reverse((0, Reverse(index.height() as u8 + 1), index.root as u32))].into())
    }
}

// Generic code is compiled in the game, perhaps with no optimisation. These entries are not.
impl Index {
    pub fn all_in_box(&self, probe: &OnLayers<Bounds>, answers: &mut Answers) -> usize {
        dispatch!(self.simd, simd => self.all(simd, *probe, answers))
    }

    pub fn all_around(&self, probe: &OnLayers<Around>, answers: &mut Answers) -> usize {
        dispatch!(self.simd, simd => self.all(simd, *probe, answers))
    }

    pub fn nearest_around(&self, probe: &OnLayers<Around>) -> Nearest {
        dispatch!(self.simd, simd => self.nearest(simd, *probe))
    }

    pub fn nearest_along(&self, probe: &OnLayers<Along>) -> Nearest {
        dispatch!(self.simd, simd => self.nearest(simd, *probe))
    }

    pub fn next_around(&self, probe: &OnLayers<Around>, frontier: &mut Frontier) -> Nearest {
        dispatch!(self.simd, simd => self.next(simd, probe, frontier))
    }

    pub fn next_along(&self, probe: &OnLayers<Along>, frontier: &mut Frontier) -> Nearest {
        dispatch!(self.simd, simd => self.next(simd, probe, frontier))
    }

    #[inline(always)]
    fn child(&self, block: &Block, lane: u32) -> &Block {
        &self.blocks[block.children[lane as usize % LANES] as usize]
    }

    /// Depth first. The leaves under one branch are tested in a loop of their own, and so fetched together.
    #[inline(always)]
    fn all<S: Simd>(&self, simd: S, probe: impl Probe, Answers { short, long }: &mut Answers) -> usize {
        let (mut block, mut height) = (&self.blocks[self.root], self.height());
        let (mut found, mut len) = (&mut short[..], 0);
        if height == 0 {
            return pack(u32x16::from_slice(simd, &block.children), probe.test(simd, block).0, found);
        }
        // Branches with lanes still to enter, and their heights.
        let (mut usual, mut unusual) = ([(block, 0, 0); USUAL_HEIGHT], Vec::new());
        let (forks, mut depth) = (with_room(&mut usual, &mut unusual, height), 0);
        loop {
            let mut lanes = probe.test(simd, block).0.to_bitmask() as u32;
            if height <= 2 && lanes != 0 {
                // The loops below end unpredictably, which would hold up the fetching of their last blocks.
                self.child(block, lanes.trailing_zeros()).prefetch();
                self.child(block, lanes.ilog2()).prefetch();
            }
            if height == 1 {
                while lanes != 0 {
                    if len + LANES > found.len() {
                        *long = doubled(found);
                        found = long;
                    }
                    let leaf = self.child(block, lanes.trailing_zeros());
                    len += pack(u32x16::from_slice(simd, &leaf.children), probe.test(simd, leaf).0, &mut found[len..]);
                    lanes &= lanes - 1;
                }
            }
            if lanes == 0 {
                if depth == 0 {
                    return len;
                }
                depth -= 1;
                (block, lanes, height) = (forks[depth].0, forks[depth].1, forks[depth].2 as usize);
            }
            let later = lanes & (lanes - 1);
            forks[depth] = (block, later, height as u32);
            depth += usize::from(later != 0);
            (block, height) = (self.child(block, lanes.trailing_zeros()), height - 1);
        }
    }

    /// Depth first, into the nearest lane first, and into no lane that is further than the best object so far.
    ///
    /// Distances order as their bits do. Each carries its lane in its low bits, so one minimum gives both.
    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, probe: impl Probe) -> Nearest {
        const LANE_BITS: u32 = LANES as u32 - 1;
        let never = u32x16::splat(simd, u32::MAX);
        let (mut block, mut height) = (&self.blocks[self.root], self.height());
        let (mut best, mut best_place) = ((u32::MAX, 0), (block, 0));
        // Branches with lanes still to enter, their heights, and the distances of those lanes.
        let (mut usual, mut unusual) = ([(block, 0, never); USUAL_HEIGHT], Vec::new());
        let (forks, mut depth) = (with_room(&mut usual, &mut unusual, height), 0);
        loop {
            let (passed, distances) = probe.test(simd, block);
            let (distances, mut lanes) = (bits_of(distances), 0);
            let mut open = passed.select(distances & !LANE_BITS | lane_numbers(simd), never);
            if height == 0 {
                let mut hits = (passed & distances.simd_le(best.0)).to_bitmask();
                while hits != 0 {
                    let lane = hits.trailing_zeros() as usize % LANES;
                    let hit = (distances[lane], block.children[lane]);
                    let order = |(distance, object): (u32, u32)| u64::from(distance) << 32 | u64::from(object);
                    let is_better = order(hit) < order(best);
                    best = select_unpredictable(is_better, hit, best);
                    best_place = select_unpredictable(is_better, (block, lane), best_place);
                    hits &= hits - 1;
                }
            } else {
                lanes = (passed & distances.simd_le(best.0)).to_bitmask();
            }
            while lanes == 0 {
                if depth == 0 {
                    return (best.0 != u32::MAX).then(|| (best_place.0.lane(best_place.1), f32::from_bits(best.0)));
                }
                depth -= 1;
                (block, height, open) = forks[depth];
                lanes = open.simd_le((best.0 | LANE_BITS).min(u32::MAX - 1)).to_bitmask();
            }
            let mut lane = lanes.trailing_zeros();
            if !lanes.is_power_of_two() {
                lane = open.reduce_min() & LANE_BITS;
                forks[depth] = (block, height, lane_numbers(simd).simd_eq(lane).select(never, open));
                depth += 1;
            }
            (block, height) = (self.child(block, lane), height - 1);
        }
    }

    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, probe: &impl Probe, Frontier(heap): &mut Frontier) -> Nearest {
        loop {
            let Reverse((distance, Reverse(level), number)) = heap.pop()?;
            if level == 0 {
                return Some((self.lane_of(number as usize), f32::from_bits(distance)));
            }
            let block = &self.blocks[number as usize];
            let (passed, distances) = probe.test(simd, block);
            let (passed, distances) = (passed.to_bitmask(), bits_of(distances).to_array());
            let lanes = (0..LANES).filter(|lane| passed >> lane & 1 != 0);
            heap.extend(lanes.map(|lane| Reverse((distances[lane], Reverse(level - 1), block.children[lane]))));
        }
    }
}

#[inline(always)]
fn bits_of<S: Simd>(distances: f32x16<S>) -> u32x16<S> {
    distances.bitcast()
}

/// `usual`, or `unusual` if that is too short.
#[inline(always)]
fn with_room<'a, T: Copy>(usual: &'a mut [T], unusual: &'a mut Vec<T>, len: usize) -> &'a mut [T] {
    if len <= usual.len() {
        return usual;
    }
    *unusual = vec![usual[0]; len];
    unusual
}

#[cold]
fn doubled(numbers: &[u32]) -> Vec<u32> {
    numbers.repeat(2)
}
