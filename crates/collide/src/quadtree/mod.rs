//! A quadtree of rectangles, for finding what is near what.

mod block;
mod bounds;
mod build;
mod cell;
mod index;
mod join;
mod probe;
mod search;
mod walk;

pub use search::{Found, Pairs, Search};

use std::{fmt, ops};

use backbuffer_geom::{Rect, Vec2};

use block::{LANES, Lane};
use bounds::Bounds;
use index::{Home, Index, NOWHERE};

const DEFAULT_LAYERS: u32 = 1;

/// Names an object of one [`QuadTree`]. Once the object is removed it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    number: u32,
    generation: u32,
}

/// Why a [`QuadTree`] refused a change. The tree is as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QuadTreeError {
    /// The rectangle has a NaN or an infinite edge.
    #[error("a quadtree cannot hold {0:?}, which is not finite: look for a division by zero where it was worked out")]
    NotFinite(Rect),
    /// The handle's object has been removed.
    #[error("the handle's object is no longer in the quadtree: forget a handle when you remove its object")]
    Removed,
    /// The tree holds [`QuadTree::MAX_LEN`] objects.
    #[error("a quadtree holds at most {} objects: remove those that are done with", QuadTree::<()>::MAX_LEN)]
    Full,
}

/// Rectangles, each with a value, that can be moved and searched quickly. It needs no world bounds.
///
/// The same changes give the same answers, in the same order, on every machine. Searches change nothing.
///
/// ```
/// use backbuffer_collide::QuadTree;
/// use backbuffer_geom::{rect, vec2};
///
/// let mut tree = QuadTree::new();
/// let hero = tree.insert(rect(0.0, 0.0, 16.0, 16.0), "hero")?;
/// tree.insert(rect(40.0, 0.0, 8.0, 8.0), "coin")?;
/// tree.move_to(hero, rect(30.0, 0.0, 16.0, 16.0))?;
/// assert_eq!(tree.pairs().count(), 1);
/// assert_eq!(tree.at_point(vec2(32.0, 12.0)).next(), Some((hero, &"hero")));
/// # Ok::<(), backbuffer_collide::QuadTreeError>(())
/// ```
#[derive(Clone)]
pub struct QuadTree<T> {
    index: Index,
    values: Vec<Option<T>>,
    spare_numbers: Vec<u32>,
}

impl<T> QuadTree<T> {
    /// The most objects that a tree holds.
    pub const MAX_LEN: usize = 1 << 25;

    /// An empty tree.
    pub fn new() -> Self {
        Self { index: Index::build(Vec::new()), values: Vec::new(), spare_numbers: Vec::new() }
    }

    /// A tree of many objects, made faster than by inserting each. [`Self::iter`] gives their handles in this order.
    pub fn build(objects: impl IntoIterator<Item = (Rect, T)>) -> Result<Self, QuadTreeError> {
        let objects = objects.into_iter();
        let expected = objects.size_hint().0.min(Self::MAX_LEN);
        let (mut rects, mut values) = (Vec::with_capacity(expected), Vec::with_capacity(expected));
        for (rect, value) in objects {
            Self::admit(rect, rects.len())?;
            rects.push(rect);
            values.push(Some(value));
        }
        Ok(Self { index: Index::build(rects), values, spare_numbers: Vec::new() })
    }

    /// Adds an object on layer 1. Its rectangle may be a line or a point.
    pub fn insert(&mut self, rect: Rect, value: T) -> Result<Handle, QuadTreeError> {
        self.insert_on(DEFAULT_LAYERS, rect, value)
    }

    /// Adds an object on `layers`, which has one bit for each of 32 layers.
    pub fn insert_on(&mut self, layers: u32, rect: Rect, value: T) -> Result<Handle, QuadTreeError> {
        Self::admit(rect, self.len())?;
        let number = self.spare_numbers.pop().unwrap_or_else(|| {
            self.index.homes.push(Home { size: Vec2::ZERO, slot: NOWHERE, generation: 0 });
            self.values.push(None);
            self.values.len() as u32 - 1
        });
        (self.index.homes[number as usize].size, self.values[number as usize]) = (rect.size(), Some(value));
        self.index.insert(Lane { bounds: Bounds::of(rect), child: number, layers });
        Ok(self.entry(number as usize).0)
    }

    /// Gives an object another rectangle.
    #[inline(always)]
    pub fn move_to(&mut self, handle: Handle, rect: Rect) -> Result<(), QuadTreeError> {
        let (number, index) = (handle.number as usize, &mut self.index);
        let slot = index.homes.get(number).filter(|home| home.generation == handle.generation).map(|home| home.slot);
        if !slot.is_some_and(|slot| index.nudge(slot, Bounds::raw(rect))) {
            self.move_far(handle, rect)?;
        }
        self.index.homes[number].size = rect.size();
        Ok(())
    }

    #[inline(never)]
    fn move_far(&mut self, handle: Handle, rect: Rect) -> Result<(), QuadTreeError> {
        self.home(handle).ok_or(QuadTreeError::Removed)?;
        Self::admit(rect, 0)?;
        self.index.relocate(handle.number as usize, Bounds::of(rect));
        Ok(())
    }

    /// Puts an object on other layers.
    pub fn set_layers(&mut self, handle: Handle, layers: u32) -> Result<(), QuadTreeError> {
        self.index.set_layers(self.home(handle).ok_or(QuadTreeError::Removed)?.slot, layers);
        Ok(())
    }

    /// Takes an object out, unless it is out already.
    pub fn remove(&mut self, handle: Handle) -> Option<T> {
        self.home(handle)?;
        let number = handle.number as usize;
        self.index.remove(number);
        self.index.homes[number].generation = handle.generation.wrapping_add(1);
        self.spare_numbers.push(handle.number);
        self.values[number].take()
    }

    /// Removes the objects for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(Handle, &mut T) -> bool) {
        let unwanted = self.iter_mut().filter_map(|(handle, value)| (!keep(handle, value)).then_some(handle));
        for handle in unwanted.collect::<Vec<_>>().into_iter().rev() {
            self.remove(handle);
        }
    }

    /// Removes all objects.
    pub fn clear(&mut self) {
        self.retain(|_, _| false);
    }

    /// An object's value, unless it has been removed. `tree[handle]` panics instead.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        self.home(handle)?;
        self.values[handle.number as usize].as_ref()
    }

    /// An object's value, to change.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        self.home(handle)?;
        self.values[handle.number as usize].as_mut()
    }

    /// An object's rectangle.
    #[inline]
    pub fn rect(&self, handle: Handle) -> Option<Rect> {
        self.home(handle).map(|home| Rect::new(self.index.lane_of(handle.number as usize).bounds.min, home.size.abs()))
    }

    /// An object's layers.
    pub fn layers(&self, handle: Handle) -> Option<u32> {
        self.home(handle).map(|_| self.index.lane_of(handle.number as usize).layers)
    }

    /// How many objects it holds.
    pub fn len(&self) -> usize {
        self.values.len() - self.spare_numbers.len()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All objects, in the order of their handles.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &T)> {
        handles(&self.index).zip(&self.values).filter_map(|(handle, value)| Some((handle, value.as_ref()?)))
    }

    /// All objects, with their values to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle, &mut T)> {
        handles(&self.index).zip(&mut self.values).filter_map(|(handle, value)| Some((handle, value.as_mut()?)))
    }

    /// The squares in which it files objects by their centres, for drawing. They do not overlap.
    ///
    /// Empty space has none. The outermost are cut down to a box round the objects.
    pub fn cells(&self) -> Vec<Rect> {
        self.index.cells()
    }

    /// Makes searches use another instruction set, for tests. It changes no answer, and no order.
    #[doc(hidden)]
    pub fn set_simd(&mut self, level: fearless_simd::Level) {
        self.index.simd = level;
    }

    #[inline(always)]
    fn admit(rect: Rect, len: usize) -> Result<(), QuadTreeError> {
        // A far edge is finite only if both of its terms are.
        if !((rect.right().abs() < f32::MAX) & (rect.bottom().abs() < f32::MAX)) {
            return Err(QuadTreeError::NotFinite(rect));
        }
        if len < Self::MAX_LEN { Ok(()) } else { Err(QuadTreeError::Full) }
    }

    #[inline(always)]
    fn home(&self, handle: Handle) -> Option<&Home> {
        let home = self.index.homes.get(handle.number as usize)?;
        (home.generation == handle.generation && home.slot != NOWHERE).then_some(home)
    }

    #[inline(always)]
    fn entry(&self, number: usize) -> (Handle, &T) {
        let handle = Handle { number: number as u32, generation: self.index.homes[number].generation };
        (handle, self.values[number].as_ref().expect("objects in the index have values"))
    }
}

fn handles(index: &Index) -> impl Iterator<Item = Handle> {
    index.homes.iter().zip(0..).map(|(home, number)| Handle { number, generation: home.generation })
}

impl Index {
    fn cells(&self) -> Vec<Rect> {
        let mut blocks = vec![self.root];
        for _ in 0..self.height() {
            blocks = blocks.into_iter().flat_map(|block| self.children(block)).collect();
        }
        let objects = blocks.iter().flat_map(|&leaf| (0..LANES).map(move |lane| self.blocks[leaf].bounds(lane)));
        let all = objects.fold(Bounds::EMPTY, Bounds::union);
        let mut cells: Vec<_> = blocks.into_iter().flat_map(|leaf| self.cells[leaf].squares()).collect();
        // The leaves of a pile share a cell.
        cells.sort_unstable_by_key(|cell| cell.first);
        cells.dedup();
        let shown = |area: Bounds| Bounds { min: area.min.max(all.min), max: area.max.min(all.max) };
        let areas = cells.into_iter().map(|cell| shown(cell.area())).filter(|area| area.has_area());
        areas.map(|area| Rect::from_corners(area.min, area.max)).collect()
    }
}

impl<T> Default for QuadTree<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> ops::Index<Handle> for QuadTree<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, handle: Handle) -> &T {
        let Some(value) = self.get(handle) else { panic!("{}", QuadTreeError::Removed) };
        value
    }
}

impl<T> ops::IndexMut<Handle> for QuadTree<T> {
    #[track_caller]
    fn index_mut(&mut self, handle: Handle) -> &mut T {
        let Some(value) = self.get_mut(handle) else { panic!("{}", QuadTreeError::Removed) };
        value
    }
}

impl<T: fmt::Debug> fmt::Debug for QuadTree<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter().filter_map(|(handle, value)| Some((self.rect(handle)?, value)))).finish()
    }
}
