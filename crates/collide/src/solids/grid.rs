//! Cells that each hold a number, and the pieces that the numbers stand for.

use std::ops::ControlFlow;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use backbuffer_geom::glam::DMat2;
use backbuffer_geom::{DVec2, IRect, IVec2, Vec2, ivec2, vec2};
use rustc_hash::FxHashMap;

use super::Piece;
use super::piece::Part;
use crate::aabb::Aabb;

const CHUNK_BITS: i32 = 5;
const CHUNK_SIDE: i32 = 1 << CHUNK_BITS;
type Chunk = [u16; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// An endless grid of tiles for [`Solids`](crate::Solids). Each cell holds a tile's number, and 0 is empty.
///
/// Clones are the same grid: a change through one is felt at once in all `Solids` to which it has been added.
#[derive(Clone, Debug)]
pub struct SolidGrid(Arc<RwLock<Cells>>);

#[derive(Debug)]
pub(super) struct Cells {
    origin: DVec2,
    /// From cells to pixels, and back.
    steps: DMat2,
    inverse: DMat2,
    /// The parts for each number, measured from the cell's corner.
    tiles: Vec<Box<[Part]>>,
    /// The box round all of those.
    reach: Aabb,
    /// In the order in which they were made. Only stretches that have had a tile take memory.
    chunks: Vec<(IVec2, Box<Chunk>)>,
    chunk_numbers: FxHashMap<IVec2, usize>,
}

impl SolidGrid {
    /// An empty grid whose cell (0, 0) has its top left corner at `origin`.
    pub fn new(origin: Vec2, cell_size: Vec2) -> Self {
        Self::skewed(origin, vec2(cell_size.x, 0.0), vec2(0.0, cell_size.y))
    }

    /// An empty grid whose cell (x, y) has its corner at `origin + x * across + y * down`, as on an isometric map.
    ///
    /// If the cells have no area, nothing in them is ever met.
    pub fn skewed(origin: Vec2, across: Vec2, down: Vec2) -> Self {
        let steps = DMat2::from_cols(across.as_dvec2(), down.as_dvec2());
        Self(Arc::new(RwLock::new(Cells {
            origin: origin.as_dvec2(),
            steps,
            inverse: steps.inverse(),
            tiles: vec![Box::default()],
            reach: Aabb::EMPTY,
            chunks: Vec::new(),
            chunk_numbers: FxHashMap::default(),
        })))
    }

    /// Makes a tile of `pieces`, which are measured from a cell's corner and may overhang it, and returns its number.
    ///
    /// Numbers count from 1. There is none once the grid has 65,535 tiles.
    pub fn add_tile(&self, pieces: impl IntoIterator<Item = Piece>) -> Option<u16> {
        let parts: Box<[Part]> = pieces.into_iter().flat_map(Piece::into_parts).collect();
        let mut cells = self.write();
        let number = u16::try_from(cells.tiles.len()).ok()?;
        cells.reach = parts.iter().fold(cells.reach, |reach, part| reach.union(part.hull.bounds));
        cells.tiles.push(parts);
        Some(number)
    }

    /// Puts a tile in any cell. A number that no tile has is as empty as 0.
    pub fn set(&self, cell: IVec2, tile: u16) {
        self.write().set_run(cell, &[tile]);
    }

    /// Sets each of `cells`, row by row, to what `tile` says. That may call [`SolidGrid::add_tile`].
    pub fn fill(&self, cells: IRect, mut tile: impl FnMut(IVec2) -> u16) {
        let mut run = [0; CHUNK_SIDE as usize];
        let right = cells.x.saturating_add(cells.w);
        for y in cells.y..cells.y.saturating_add(cells.h) {
            let mut x = cells.x;
            while x < right {
                let end = (x | (CHUNK_SIDE - 1)).min(right - 1) + 1;
                run.iter_mut().zip(x..end).for_each(|(number, x)| *number = tile(ivec2(x, y)));
                self.write().set_run(ivec2(x, y), &run[..(end - x) as usize]);
                x = end;
            }
        }
    }

    /// The number of the tile in a cell.
    pub fn get(&self, cell: IVec2) -> u16 {
        let cells = self.read();
        cells.chunk_numbers.get(&(cell >> CHUNK_BITS)).map_or(0, |&number| cells.chunks[number].1[index(cell)])
    }

    /// Whether a clone of it, or any `Solids`, still holds it too. If none does, it need not be kept up to date.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(super) fn read(&self) -> RwLockReadGuard<'_, Cells> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Cells> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

#[inline]
fn index(cell: IVec2) -> usize {
    let inside = cell & (CHUNK_SIDE - 1);
    (inside.y * CHUNK_SIDE + inside.x) as usize
}

impl Cells {
    pub fn origin(&self) -> DVec2 {
        self.origin
    }

    /// Sets part of a row of one chunk.
    fn set_run(&mut self, first: IVec2, tiles: &[u16]) {
        let place = first >> CHUNK_BITS;
        if self.chunk_numbers.contains_key(&place) || tiles.iter().any(|&tile| tile != 0) {
            let number = *self.chunk_numbers.entry(place).or_insert_with(|| {
                self.chunks.push((place, Box::new([0; _])));
                self.chunks.len() - 1
            });
            self.chunks[number].1[index(first)..][..tiles.len()].copy_from_slice(tiles);
        }
    }

    /// Visits each part whose box meets `area`, with its cell and that cell's corner. Each cell looked at costs 1 of `budget`.
    #[inline]
    pub fn visit<'a>(
        &'a self,
        area: Aabb,
        budget: &mut usize,
        mut visit: impl FnMut(&'a Part, IVec2, DVec2),
    ) -> ControlFlow<()> {
        const ROUNDING: f64 = 1e-6;
        let (low, high) = (area.min - self.reach.max - self.origin, area.max - self.reach.min - self.origin);
        let (middle, half) = (self.inverse * (low + high) / 2.0, self.inverse.abs() * (high - low) / 2.0 + ROUNDING);
        if !(middle + half).is_finite() {
            return ControlFlow::Continue(());
        }
        let (first, last) = (floor(middle - half).saturating_add(IVec2::ONE), floor(middle + half));
        let mut scan = |place: IVec2, chunk: &Chunk| {
            let corner: IVec2 = place << CHUNK_BITS;
            let (first, last) = (first.max(corner), last.min(corner + (CHUNK_SIDE - 1)));
            if first.cmpgt(last).any() {
                return ControlFlow::Continue(());
            }
            let size = last - first + 1;
            let Some(left) = budget.checked_sub(size.element_product() as usize) else { return ControlFlow::Break(()) };
            *budget = left;
            for down in 0..size.y {
                let row = &chunk[index(first + ivec2(0, down))..][..size.x as usize];
                for (&tile, across) in row.iter().zip(0..).filter(|&(&tile, _)| tile != 0) {
                    let cell = first + ivec2(across, down);
                    let corner = self.origin + self.steps * cell.as_dvec2();
                    let parts = self.tiles.get(usize::from(tile)).map_or(&[][..], |parts| parts);
                    let near = parts.iter().filter(|part| part.hull.bounds.moved(corner).meets(area));
                    near.for_each(|part| visit(part, cell, corner));
                }
            }
            ControlFlow::Continue(())
        };
        let (from, to): (IVec2, IVec2) = (first >> CHUNK_BITS, last >> CHUNK_BITS);
        if i64::from(to.x - from.x + 1) * i64::from(to.y - from.y + 1) > self.chunks.len().max(4) as i64 {
            return self.chunks.iter().try_for_each(|(place, chunk)| scan(*place, chunk));
        }
        for y in from.y..to.y + 1 {
            for x in from.x..to.x + 1 {
                if let Some(&number) = self.chunk_numbers.get(&ivec2(x, y)) {
                    scan(ivec2(x, y), &self.chunks[number].1)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// `f64::floor` is a call into a library on processors that the default build has to suit.
#[inline]
fn floor(point: DVec2) -> IVec2 {
    let cut = point.as_ivec2();
    cut.saturating_sub(ivec2((point.x < cut.x.into()).into(), (point.y < cut.y.into()).into()))
}
