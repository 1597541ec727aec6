//! The fixed things that bodies cannot pass.

use backbuffer_geom::{IRect, IVec2, Rect, Vec2};

use crate::aabb::Aabb;
use crate::grid::Grid;
use crate::rect_index::RectIndex;

/// The floors, walls and ceilings of a level: grids of cells, and rectangles.
///
/// A question costs only as much as there is near its place, however large the level.
#[derive(Clone, Debug, Default)]
pub struct Solids {
    grids: Vec<Grid>,
    rects: RectIndex,
}

impl Solids {
    /// A level with nothing solid in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds those of `cells` that `is_solid` picks. Cell (0, 0) has its top left corner at `origin`.
    ///
    /// Cells with no area add nothing.
    pub fn add_grid(&mut self, origin: Vec2, cell_size: Vec2, cells: IRect, is_solid: impl FnMut(IVec2) -> bool) {
        if !cells.is_empty() && origin.is_finite() && cell_size.is_finite() && cell_size.min_element() > 0.0 {
            self.grids.push(Grid::new(origin.as_dvec2(), cell_size.as_dvec2(), cells, is_solid));
        }
    }

    /// Adds a rectangle, which may be as thin as a line. One that is not finite adds nothing.
    pub fn add_rect(&mut self, rect: Rect) {
        if rect.min().is_finite() && rect.size().is_finite() {
            self.rects.insert(rect.into());
        }
    }

    /// Whether anything solid is inside `area`. Touching its edge does not count.
    pub fn overlaps(&self, area: Rect) -> bool {
        let mut found = false;
        self.visit(area.into(), |_| found = true);
        found
    }

    /// Visits each solid that overlaps `area`, in the same order on every machine.
    pub(crate) fn visit(&self, area: Aabb, mut visit: impl FnMut(Aabb)) {
        let mut candidate = |solid: Aabb| {
            if solid.overlaps(area) {
                visit(solid);
            }
        };
        self.grids.iter().for_each(|grid| grid.visit(area, &mut candidate));
        self.rects.visit(area, &mut candidate);
    }
}

impl FromIterator<Rect> for Solids {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut solids = Self::new();
        rects.into_iter().for_each(|rect| solids.add_rect(rect));
        solids
    }
}
