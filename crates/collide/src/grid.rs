//! A grid of solid and open cells, one bit each.

use backbuffer_geom::{DVec2, IRect, IVec2, ivec2};

use crate::aabb::Aabb;

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    origin: DVec2,
    cell_size: DVec2,
    cells: IRect,
    bits: Vec<u64>,
}

impl Grid {
    pub fn new(origin: DVec2, cell_size: DVec2, cells: IRect, mut is_solid: impl FnMut(IVec2) -> bool) -> Self {
        let mut grid = Self { origin, cell_size, cells, bits: Vec::new() };
        grid.bits = vec![0; (cells.w as usize * cells.h as usize).div_ceil(64)];
        for cell in rows(cells.min(), ivec2(cells.right(), cells.bottom())).filter(|&cell| is_solid(cell)) {
            let index = grid.index(cell);
            grid.bits[index / 64] |= 1 << (index % 64);
        }
        grid
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y - self.cells.y) as usize * self.cells.w as usize + (cell.x - self.cells.x) as usize
    }

    /// Visits at least the solid cells that overlap `area`.
    pub fn visit(&self, area: Aabb, visit: &mut impl FnMut(Aabb)) {
        let in_cells = |point: DVec2| (point - self.origin) / self.cell_size;
        let start = in_cells(area.min).floor().as_ivec2().max(self.cells.min());
        let end = in_cells(area.max).ceil().as_ivec2().min(ivec2(self.cells.right(), self.cells.bottom()));
        // One formula for both sides of an edge, so that neighbours share it exactly.
        let corner = |cell: IVec2| self.origin + cell.as_dvec2() * self.cell_size;
        for cell in rows(start, end) {
            let index = self.index(cell);
            if self.bits[index / 64] >> (index % 64) & 1 != 0 {
                visit(Aabb { min: corner(cell), max: corner(cell + 1) });
            }
        }
    }
}

fn rows(start: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| ivec2(x, y)))
}
