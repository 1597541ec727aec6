//! All overlapping pairs: pairs of blocks give the pairs of their lanes, level by level, a batch at a time.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask32x16, u32x16};

use super::block::{LANES, pack};
use super::index::Index;

/// A level stops finding pairs once it holds this many. Memory stays small however many pairs there are.
const BATCH: usize = 240;
/// A batch, all that one more pair of blocks can add, and a vector's spoilt lanes.
const ROOM: usize = BATCH + LANES * LANES + LANES;

/// Pairs of blocks of one height, or of objects.
#[derive(Clone, Debug)]
struct Batch {
    firsts: [u32; ROOM],
    seconds: [u32; ROOM],
    /// The lanes of each first block that reach inside the fence of the second.
    near: [u16; ROOM],
    read: usize,
    len: usize,
}

/// A search for pairs that can go on.
#[derive(Clone, Debug)]
pub(super) struct Join {
    objects: Batch,
    /// From the leaves up to the root, which is paired with itself.
    blocks: Vec<Batch>,
    layers: Option<[u32; 2]>,
}

impl Join {
    pub fn new(index: &Index, layers: Option<[u32; 2]>) -> Box<Self> {
        let mut blocks: Vec<Batch> = (0..=index.height()).map(|_| Batch::EMPTY).collect();
        let (top, root) = (&mut blocks[index.height()], index.root as u32);
        (top.firsts[0], top.seconds[0], top.near[0], top.len) = (root, root, u16::MAX, 1);
        Box::new(Self { objects: Batch::EMPTY, blocks, layers })
    }

    /// One of the pairs of objects that the latest [`Self::advance`] found.
    #[inline(always)]
    pub fn pair(&self, at: usize) -> [usize; 2] {
        [self.objects.firsts[at % ROOM] as usize, self.objects.seconds[at % ROOM] as usize]
    }

    /// Finds some more pairs, and says how many: none only when all have been found.
    pub fn advance(&mut self, index: &Index) -> usize {
        self.objects.len = 0;
        dispatch!(index.simd, simd => self.refill(simd, index));
        let Batch { firsts, seconds, len, .. } = &mut self.objects;
        if let Some([first, second]) = self.layers {
            let is_on = |object: u32, layers: u32| index.lane_of(object as usize).layers & layers != 0;
            for (a, b) in firsts[..*len].iter_mut().zip(seconds) {
                if !(is_on(*a, first) && is_on(*b, second)) {
                    std::mem::swap(a, b);
                }
            }
        }
        *len
    }

    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S, index: &Index) {
        let mut height = 0;
        while self.objects.len == 0 {
            let (lower, [batch, ..]) = self.blocks.split_at_mut(height) else { return };
            if batch.read == batch.len {
                height += 1;
            } else if let Some(below) = lower.last_mut() {
                batch.open::<S, true>(simd, index, self.layers, below);
                below.find_near(simd, index);
                height -= 1;
            } else if self.layers.is_some() {
                batch.open::<S, false>(simd, index, self.layers, &mut self.objects);
            } else {
                batch.open::<S, false>(simd, index, None, &mut self.objects);
            }
        }
    }
}

impl Batch {
    const EMPTY: Self = Self { firsts: [0; _], seconds: [0; _], near: [0; _], read: 0, len: 0 };

    /// A loop of its own, with no branch to mispredict, so that many blocks are fetched from memory at once.
    #[inline(always)]
    fn find_near<S: Simd>(&mut self, simd: S, index: &Index) {
        for ((near, &a), &b) in self.near[..self.len].iter_mut().zip(&self.firsts).zip(&self.seconds) {
            *near = index.blocks[a as usize].overlapping(simd, index.fences[b as usize]).to_bitmask() as u16;
            index.blocks[b as usize].prefetch();
        }
    }

    /// Fills `below` with the overlapping children of the next pairs of blocks.
    #[inline(always)]
    fn open<S: Simd, const BRANCHES: bool>(
        &mut self,
        simd: S,
        index: &Index,
        layers: Option<[u32; 2]>,
        below: &mut Self,
    ) {
        let (mut read, mut len) = (self.read, 0);
        while read < self.len && len <= BATCH {
            let (a, b, mut near) =
                (self.firsts[read % ROOM], self.seconds[read % ROOM], u64::from(self.near[read % ROOM]));
            // The copy stays in registers.
            let (own, other) = (&index.blocks[a as usize], index.blocks[b as usize].clone());
            let (children, apart) = (u32x16::from_slice(simd, &other.children), if a == b { 0 } else { u64::MAX });
            while near != 0 {
                let (lane, later) = (near.trailing_zeros() as usize % LANES, near & (near - 1));
                // In one block, each pair comes once. A child block is also paired with itself, and an object is not.
                let allowed = mask32x16::from_bitmask(simd, apart | if BRANCHES { near } else { later });
                let mut found = allowed & other.overlapping(simd, own.bounds(lane));
                if let Some([first, second]) = layers {
                    let is_on = |layers: u32| if own.layers[lane] & layers != 0 { u32::MAX } else { 0 };
                    found &= other.on_layers(simd, is_on(first) & second | is_on(second) & first);
                }
                u32x16::splat(simd, own.children[lane]).store_slice(&mut below.firsts[len..][..LANES]);
                len += pack(children, found, &mut below.seconds[len..]);
                near = later;
            }
            read += 1;
        }
        (below.read, below.len, self.read) = (0, len, read);
    }
}
