//! Keeps the grids of solids the same as the tile layers that they were made from.

use std::sync::{Mutex, PoisonError};

use backbuffer_assets::map::{Block, Content, MapData};
use backbuffer_collide::{SolidGrid, Solids};
use backbuffer_draw::{Cell, Grid, Layout};
use backbuffer_geom::IVec2;
use rustc_hash::FxHashMap;

use super::pieces::Maker;
use crate::map::{LayerId, Map};

/// The tile layers of all solids that have been made from one map. A clone of the map has none.
#[derive(Debug, Default)]
pub struct Followers(Mutex<Vec<Follower>>);

impl Clone for Followers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Followers {
    pub(super) fn add(&self, map: &Map, maker: Maker, solids: &mut Solids) {
        let Content::Tiles(blocks) = &map.data.layers[maker.layer.0].content else { return };
        let grid = map.grid(maker.layer);
        let mut follower = Follower { maker, grid, sheets: vec![Sheet::new(&grid)] };
        follower.fill(&map.data, blocks);
        for sheet in &follower.sheets {
            solids.add_tiles(&sheet.cells);
        }
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(Follower::is_in_use);
        all.push(follower);
    }

    /// Passes a change on, and says whether all had room for the tile.
    pub fn set_cell(&mut self, data: &MapData, layer: LayerId, place: IVec2, cell: Cell) -> bool {
        let (all, mut fits) = (self.0.get_mut().unwrap_or_else(PoisonError::into_inner), true);
        all.retain(Follower::is_in_use);
        for follower in all.iter_mut().filter(|follower| follower.maker.layer == layer) {
            follower.sheets.iter().for_each(|sheet| sheet.cells.set(place, 0));
            fits &= follower.put(data, place, cell);
        }
        fits
    }
}

#[derive(Debug)]
struct Follower {
    maker: Maker,
    grid: Grid,
    /// One, unless tiles are stacked or are of more kinds than one holds.
    sheets: Vec<Sheet>,
}

impl Follower {
    fn is_in_use(&self) -> bool {
        self.sheets.iter().any(|sheet| sheet.cells.is_shared())
    }

    fn fill(&mut self, data: &MapData, blocks: &[Block]) {
        let [first, others @ ..] = blocks else { return };
        let (sheet, mut left_over) = (&mut self.sheets[0], Vec::new());
        sheet.cells.clone().fill(first.area(), |place| {
            let cell = first.get(place);
            sheet.number(data, &self.maker, &self.grid, place, cell).unwrap_or_else(|| {
                left_over.push((place, cell));
                0
            })
        });
        for (place, cell) in left_over.into_iter().chain(others.iter().flat_map(Block::tiles)) {
            while !self.put(data, place, cell) {
                self.sheets.push(Sheet::new(&self.grid));
            }
        }
    }

    /// Lays a tile on the first sheet that has room, if there is one.
    fn put(&mut self, data: &MapData, place: IVec2, cell: Cell) -> bool {
        self.sheets.iter_mut().filter(|sheet| sheet.cells.get(place) == 0).any(|sheet| {
            let number = sheet.number(data, &self.maker, &self.grid, place, cell);
            number.inspect(|&number| sheet.cells.set(place, number)).is_some()
        })
    }
}

#[derive(Debug)]
struct Sheet {
    cells: SolidGrid,
    /// By tile, and by whether it lies in an odd line of a zigzag.
    numbers: FxHashMap<(Cell, bool), u16>,
}

impl Sheet {
    /// A zigzag's even lines lie on an even grid. The tiles of its odd lines carry their shift with them.
    fn new(grid: &Grid) -> Self {
        let origin = grid.foot(IVec2::ZERO);
        let [across, down] = IVec2::AXES.map(|axis| ((grid.foot(axis * 2) - origin) / 2.0).as_vec2());
        Self { cells: SolidGrid::skewed(origin.as_vec2(), across, down), numbers: FxHashMap::default() }
    }

    /// Its number for a tile at `place`, unless it has run out of numbers.
    #[inline]
    fn number(&mut self, data: &MapData, maker: &Maker, grid: &Grid, place: IVec2, cell: Cell) -> Option<u16> {
        if cell.tile() == 0 {
            return Some(0);
        }
        let odd = match grid.layout() {
            Layout::Staggered(stagger) | Layout::Hexagonal { stagger, .. } => {
                place & if stagger.columns { IVec2::X } else { IVec2::Y }
            }
            _ => IVec2::ZERO,
        };
        let key = (cell, odd != IVec2::ZERO);
        if let Some(&number) = self.numbers.get(&key) {
            return Some(number);
        }
        let shift = grid.foot(odd) - grid.foot(IVec2::ZERO).midpoint(grid.foot(odd * 2));
        let pieces = maker.of_cell(data, grid, cell, shift.as_vec2());
        let number = if pieces.is_empty() { 0 } else { self.cells.add_tile(pieces)? };
        self.numbers.insert(key, number);
        Some(number)
    }
}
