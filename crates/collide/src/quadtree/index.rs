//! The tree itself, and how it changes. It knows objects only by number, so it is compiled once.
//!
//! Each block owns a cell, and an object is filed under the cell of its centre. A full block splits its cell
//! in half, and the tree grows at the root as a B-tree does, so all leaves are equally deep however uneven
//! the world. Empty cells have no block. Searches go by each block's fence, a box round all that it holds,
//! which is how an object can be larger than its cell.

use std::hint::select_unpredictable;

use backbuffer_geom::Vec2;
use fearless_simd::{Level, dispatch};

use super::block::{Block, LANES, Lane};
use super::bounds::Bounds;
use super::cell::{Cell, key_of};

/// A block with this few lanes in use looks for a neighbour to merge with.
const SPARSE: usize = 6;
/// Merging leaves this many at most, so that the block is not soon split again.
const MERGED: usize = 13;

/// The slot of the root, and of an object that is not in the tree.
pub(super) const NOWHERE: u32 = u32::MAX;

/// Where an object is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Home {
    /// As it was given. Subtracting its edges would round.
    pub size: Vec2,
    /// Its leaf times [`LANES`], plus its lane.
    pub slot: u32,
    pub generation: u32,
}

/// What only changes to the tree need to know of a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// Its cell, in pixels.
    area: Bounds,
    /// Its place in its parent.
    pub slot: u32,
    pub len: u8,
    /// 0 for a leaf.
    pub height: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Index {
    pub blocks: Vec<Block>,
    /// Each block's box, as in its parent's lane. Moves read nothing else of the tree.
    pub fences: Vec<Bounds>,
    pub cells: Vec<Cell>,
    pub nodes: Vec<Node>,
    spare_blocks: Vec<usize>,
    pub root: usize,
    pub homes: Vec<Home>,
    pub simd: Level,
}

#[inline(always)]
pub(super) fn block_and_lane(slot: u32) -> (usize, usize) {
    (slot as usize / LANES, slot as usize % LANES)
}

impl Index {
    /// It needs a root before any use.
    pub fn without_root(blocks: usize) -> Self {
        Self {
            blocks: Vec::with_capacity(blocks),
            fences: Vec::with_capacity(blocks),
            cells: Vec::with_capacity(blocks),
            nodes: Vec::with_capacity(blocks),
            spare_blocks: Vec::new(),
            root: 0,
            homes: Vec::new(),
            simd: Level::new(),
        }
    }

    pub fn height(&self) -> usize {
        self.nodes[self.root].height.into()
    }

    pub fn children(&self, block: usize) -> impl Iterator<Item = usize> + Clone {
        self.blocks[block].children[..self.nodes[block].len.into()].iter().map(|&child| child as usize)
    }

    #[inline]
    pub fn lane_of(&self, object: usize) -> Lane {
        let (leaf, lane) = block_and_lane(self.homes[object].slot);
        self.blocks[leaf].lane(lane)
    }

    pub fn insert(&mut self, object: Lane) {
        let leaf = self.leaf_for(key_of(object.bounds.center()), self.root);
        self.add(leaf, object);
    }

    pub fn remove(&mut self, object: usize) {
        let slot = std::mem::replace(&mut self.homes[object].slot, NOWHERE);
        self.take(slot);
    }

    /// Moves an object if it stays inside its leaf's fence, as nearly all do. False for NaN.
    #[inline(always)]
    pub fn nudge(&mut self, slot: u32, bounds: Bounds) -> bool {
        let (leaf, lane) = block_and_lane(slot);
        let stays = self.fences.get(leaf).is_some_and(|fence| fence.holds(bounds) & bounds.has_area());
        if stays {
            self.blocks[leaf].set_bounds(lane, bounds);
        }
        stays
    }

    /// Moves an object anywhere, and leaves it room to move about its cell.
    pub fn relocate(&mut self, object: usize, bounds: Bounds) {
        let slot = self.homes[object].slot;
        if self.nudge(slot, bounds) {
            return;
        }
        let ((leaf, lane), key) = (block_and_lane(slot), key_of(bounds.center()));
        if self.cells[leaf].contains(key) {
            self.blocks[leaf].set_bounds(lane, bounds);
        } else {
            let (target, moved) = (self.leaf_for(key, leaf), Lane { bounds, ..self.blocks[leaf].lane(lane) });
            self.add(target, moved);
            self.take(slot);
        }
        let leaf = block_and_lane(self.homes[object].slot).0;
        self.widen(leaf, self.nodes[leaf].area.grown(bounds.half_size()).union(bounds), 0);
    }

    pub fn set_layers(&mut self, slot: u32, layers: u32) {
        let (leaf, lane) = block_and_lane(slot);
        self.blocks[leaf].layers[lane] = layers;
        self.widen(leaf, Bounds::EMPTY, layers);
    }

    /// The leaf whose cell holds `key`, made if need be. The search starts from the block `near`.
    fn leaf_for(&mut self, key: u64, near: usize) -> usize {
        let mut block = near;
        loop {
            let (cell, Node { slot, height, .. }) = (self.cells[block], self.nodes[block]);
            if !cell.contains(key) {
                block = block_and_lane(slot).0;
            } else if height == 0 {
                return block;
            } else {
                block = match self.nearest_child(block, key, None) {
                    Some((0, child)) => child,
                    nearest => {
                        let gap = nearest.map_or(cell, |(distance, _)| Cell::spanning(key, distance).half_with(key));
                        self.new_child(block, gap)
                    }
                };
            }
        }
    }

    /// The child whose cell is nearest to `key`, and its [`Cell::distance`].
    #[inline(always)]
    fn nearest_child(&self, block: usize, key: u64, except: Option<usize>) -> Option<(u64, usize)> {
        let mut nearest = (u64::MAX, usize::MAX);
        for child in self.children(block) {
            let distance = self.cells[child].distance(key);
            nearest = select_unpredictable(distance <= nearest.0 && Some(child) != except, (distance, child), nearest);
        }
        (nearest.1 != usize::MAX).then_some(nearest)
    }

    fn new_child(&mut self, parent: usize, cell: Cell) -> usize {
        let child = self.new_block(cell, self.nodes[parent].height - 1);
        self.add(parent, Lane { child: child as u32, ..Lane::EMPTY });
        child
    }

    #[inline(always)]
    pub fn new_block(&mut self, cell: Cell, height: u8) -> usize {
        let node = Node { area: cell.area(), slot: NOWHERE, len: 0, height };
        let Some(block) = self.spare_blocks.pop() else {
            self.blocks.push(Block::EMPTY);
            self.fences.push(Bounds::EMPTY);
            self.cells.push(cell);
            self.nodes.push(node);
            return self.nodes.len() - 1;
        };
        (self.blocks[block], self.fences[block]) = (Block::EMPTY, Bounds::EMPTY);
        (self.cells[block], self.nodes[block]) = (cell, node);
        block
    }

    fn set_cell(&mut self, block: usize, cell: Cell) {
        (self.cells[block], self.nodes[block].area) = (cell, cell.area());
    }

    pub fn make_root(&mut self, block: usize) {
        (self.root, self.nodes[block].slot) = (block, NOWHERE);
        self.set_cell(block, Cell::EVERYTHING);
    }

    #[inline(always)]
    fn put(&mut self, block: usize, lane: usize, what: Lane) {
        self.blocks[block].set_lane(lane, what);
        let slot = (block * LANES + lane) as u32;
        match self.nodes[block].height {
            0 => self.homes[what.child as usize].slot = slot,
            _ => self.nodes[what.child as usize].slot = slot,
        }
    }

    /// Adds to a block that has room, and leaves its fence as it is.
    #[inline(always)]
    fn push(&mut self, block: usize, what: Lane) {
        let lane = self.nodes[block].len;
        self.nodes[block].len += 1;
        self.put(block, lane.into(), what);
    }

    fn add(&mut self, block: usize, what: Lane) {
        if usize::from(self.nodes[block].len) == LANES {
            return self.split(block, what);
        }
        self.push(block, what);
        self.widen(block, what.bounds, what.layers);
    }

    #[cold]
    fn split(&mut self, block: usize, extra: Lane) {
        let (cell, height) = (self.cells[block], self.nodes[block].height);
        if block == self.root {
            let root = self.new_block(Cell::EVERYTHING, height + 1);
            self.push(root, Lane { child: block as u32, ..Lane::EMPTY });
            self.root = root;
        }
        let full = std::mem::replace(&mut self.blocks[block], Block::EMPTY);
        let lanes: [Lane; LANES + 1] = std::array::from_fn(|lane| if lane < LANES { full.lane(lane) } else { extra });
        let keys = lanes.map(|lane| match height {
            // An object may have strayed from the cell, inside the fence.
            0 => cell.clamp(key_of(lane.bounds.center())),
            _ => self.cells[lane.child as usize].first,
        });
        let used = Cell::spanning(keys[0], keys.iter().fold(0, |bits, key| bits | key ^ keys[0]));
        let (low, high) = (used.half_with(used.first), used.half_with(used.last()));
        self.nodes[block].len = 0;
        self.set_cell(block, low);
        let twin = self.new_block(high, height);
        for (number, (lane, key)) in lanes.into_iter().zip(keys).enumerate() {
            // A pile on one spot is shared between blocks with the same cell.
            let is_low = if low == high { number >= LANES / 2 } else { low.contains(key) };
            self.push(if is_low { block } else { twin }, lane);
        }
        self.refit(block);
        let twin = self.fitted(twin);
        self.add(block_and_lane(self.nodes[block].slot).0, twin);
    }

    /// Empties a slot, and does away with blocks that are then hardly used.
    fn take(&mut self, slot: u32) {
        let (block, lane) = block_and_lane(slot);
        self.nodes[block].len -= 1;
        let Node { len, height, area, slot: own_slot, .. } = self.nodes[block];
        let len = usize::from(len);
        if lane < len {
            self.put(block, lane, self.blocks[block].lane(len));
        }
        self.blocks[block].set_lane(len, Lane::EMPTY);
        if block == self.root {
            while self.height() > 0 && self.nodes[self.root].len == 1 {
                self.spare_blocks.push(self.root);
                self.make_root(self.blocks[self.root].children[0] as usize);
            }
            self.refit(self.root);
        } else if len == 0 || len <= SPARSE && self.merge_away(block) {
            self.spare_blocks.push(block);
            self.take(own_slot);
        } else if height > 0 || !area.grown(area.half_size()).holds(self.fences[block]) {
            // What made the fence so wide may be gone.
            self.refit(block);
        }
    }

    /// Hands all lanes of `block` to its nearest sibling, if that has room and the two make up a cell.
    fn merge_away(&mut self, block: usize) -> bool {
        let (cell, Node { slot, len, .. }) = (self.cells[block], self.nodes[block]);
        let parent = block_and_lane(slot).0;
        let Some((distance, sibling)) = self.nearest_child(parent, cell.first, Some(block)) else { return false };
        let joint = Cell::spanning(cell.first, distance);
        let is_alone = || self.children(parent).filter(|&child| joint.contains(self.cells[child].first)).count() == 2;
        if usize::from(len + self.nodes[sibling].len) > MERGED || !(distance == 0 || is_alone()) {
            return false;
        }
        for lane in 0..len.into() {
            self.push(sibling, self.blocks[block].lane(lane));
        }
        self.set_cell(sibling, joint);
        self.refit(sibling);
        true
    }

    /// Draws the fence of `block` tight, and returns what its parent should hold of it.
    pub fn fitted(&mut self, block: usize) -> Lane {
        let (bounds, layers) = dispatch!(self.simd, simd => self.blocks[block].summary(simd));
        self.fences[block] = bounds;
        Lane { bounds, child: block as u32, layers }
    }

    /// Draws the fences of `block` and of those above it tight.
    fn refit(&mut self, mut block: usize) {
        loop {
            let (summary, (parent, lane)) = (self.fitted(block), block_and_lane(self.nodes[block].slot));
            if block == self.root || self.blocks[parent].lane(lane) == summary {
                return;
            }
            self.blocks[parent].set_lane(lane, summary);
            block = parent;
        }
    }

    /// Makes `block` and those above it answer for `bounds` and `layers` too.
    fn widen(&mut self, mut block: usize, bounds: Bounds, layers: u32) {
        // Fences stay finite, so that no infinite box is inside one.
        let bounds = Bounds { min: bounds.min.max(Vec2::MIN), max: bounds.max.min(Vec2::MAX) };
        loop {
            let (was_inside, (parent, lane)) =
                (self.fences[block].holds(bounds), block_and_lane(self.nodes[block].slot));
            self.fences[block] = self.fences[block].union(bounds);
            if block == self.root || was_inside && layers & !self.blocks[parent].layers[lane] == 0 {
                return;
            }
            self.blocks[parent].set_bounds(lane, self.fences[block]);
            self.blocks[parent].layers[lane] |= layers;
            block = parent;
        }
    }
}
