//! Where the cells of a grid lie: from cell to world and back.

mod strips;

pub use strips::Strip;

use backbuffer_geom::{DVec2, IRect, IVec2, Rect, Vec2, dvec2, ivec2};

/// How the cells of a [`Grid`] are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Layout {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. Columns count down to the right, and rows down to the left.
    Isometric,
    /// Diamonds in a zigzag, which fill a rectangle.
    Staggered(Stagger),
    /// Hexagons. Cells turn by sixths of a turn here, and do not transpose: see [`Cell::sixths`](crate::Cell::sixths).
    Hexagonal {
        /// Shifted columns give flat tops, and shifted rows pointed ones.
        stagger: Stagger,
        /// The length of the two sides that are not slanted.
        side: f32,
    },
    /// Parallelograms.
    Oblique {
        /// How far each row lies to the right of the last, and each column below the last.
        skew: Vec2,
    },
}

/// Which cells of a zigzag are shifted by half a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stagger {
    /// Columns are shifted down, rather than rows to the right.
    pub columns: bool,
    /// The even ones are shifted, rather than the odd ones.
    pub even: bool,
}

impl Stagger {
    #[inline]
    pub(crate) fn shifts(self, index: i32) -> bool {
        (index & 1 == 0) == self.even
    }
}

/// Cells without end, each known by its column and row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    layout: Layout,
    cell_size: Vec2,
    /// In `f64`, so that far from the origin cells still meet exactly.
    origin: DVec2,
}

/// The measures of a staggered or hexagonal grid.
#[derive(Clone, Copy)]
pub(crate) struct Zigzag {
    pub stagger: Stagger,
    /// The width and height of a slanted side.
    pub slant: DVec2,
    /// From a cell to the next one across a slanted side.
    pub step: DVec2,
}

impl Grid {
    /// A grid of cells that each fit in a box of `cell_size`, before any skew.
    ///
    /// It starts at the origin. That is the top corner of cell (0, 0) in an isometric grid, and else the top left.
    pub fn new(layout: Layout, cell_size: Vec2) -> Self {
        Self { layout, cell_size, origin: DVec2::ZERO }
    }

    /// This grid, moved.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { origin: self.origin + offset.as_dvec2(), ..self }
    }

    /// The same cells in the same places, but counted so that `first` is (0, 0).
    #[must_use]
    pub fn counted_from(self, first: IVec2) -> Self {
        let mut grid = self;
        if let Layout::Staggered(stagger) | Layout::Hexagonal { stagger, .. } = &mut grid.layout {
            stagger.even = stagger.shifts(if stagger.columns { first.x } else { first.y });
        }
        grid.origin += self.foot(first) - grid.foot(IVec2::ZERO);
        grid
    }

    /// How its cells are arranged.
    #[inline]
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The width and height of a cell.
    #[inline]
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The middle of a cell.
    pub fn center(&self, place: IVec2) -> Vec2 {
        self.exact_center(place).as_vec2()
    }

    /// The cell that holds a point.
    pub fn place_at(&self, point: Vec2) -> IVec2 {
        let (point, size) = (point.as_dvec2(), self.cell_size.as_dvec2());
        let Some(zigzag) = self.zigzag() else {
            let ((across, down), point) = (self.axes(), point - self.origin);
            return (dvec2(point.perp_dot(down), across.perp_dot(point)) / across.perp_dot(down)).floor().as_ivec2();
        };
        // Of the two lines of cells that reach the point, the nearest cell in each may hold it.
        let Zigzag { stagger, slant, step } = zigzag;
        let (shifted, other) = if stagger.columns { (0, 1) } else { (1, 0) };
        let steps = (point - self.origin) / step;
        let [later, earlier] = [0.0, 1.0].map(|back| {
            let mut place = IVec2::ZERO;
            place[shifted] = (steps[shifted].floor() - back) as i32;
            place[other] = ((steps[other] - f64::from(stagger.shifts(place[shifted]))) / 2.0).floor() as i32;
            place
        });
        let from_corner = (step + slant).min(size) / 2.0 - (point - self.exact_center(later)).abs();
        let is_past_slant = point[shifted] >= self.exact_center(later)[shifted];
        let is_within = from_corner.x * slant.y + from_corner.y * slant.x >= slant.x * slant.y;
        if is_past_slant || is_within { later } else { earlier }
    }

    /// The corners of a cell, clockwise.
    pub fn outline(&self, place: IVec2) -> Vec<Vec2> {
        let mut corners = match self.zigzag() {
            Some(Zigzag { slant, step, .. }) => {
                let (half, flat) = ((step + slant) / 2.0, (step - slant) / 2.0);
                let quarter = [dvec2(flat.x, -half.y), dvec2(half.x, -flat.y), dvec2(half.x, flat.y)];
                let side = [quarter[0], quarter[1], quarter[2], dvec2(flat.x, half.y)];
                [side, side.map(|corner| -corner)].concat()
            }
            None => {
                let (across, down) = self.axes();
                [-across - down, across - down, across + down, down - across].map(|corner| corner / 2.0).into()
            }
        };
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        corners.into_iter().map(|corner| (self.exact_center(place) + corner).as_vec2()).collect()
    }

    /// The upright rectangle that holds these cells. A zigzag's is the same whichever cells are shifted.
    pub fn bounds(&self, cells: IRect) -> Rect {
        let (first, count) = (cells.min().as_dvec2(), cells.size().as_dvec2());
        let (corner, size) = match self.zigzag() {
            Some(Zigzag { stagger: Stagger { columns: true, .. }, slant, step }) => {
                let pitch = step * dvec2(1.0, 2.0);
                (first * pitch, count * pitch + dvec2(slant.x, if cells.w > 1 { step.y } else { 0.0 }))
            }
            Some(Zigzag { slant, step, .. }) => {
                let pitch = step * dvec2(2.0, 1.0);
                (first * pitch, count * pitch + dvec2(if cells.h > 1 { step.x } else { 0.0 }, slant.y))
            }
            None => {
                let (across, down) = self.axes();
                let (top, left) = (across * count.x, down * count.y);
                let corner = across * first.x + down * first.y + top.min(DVec2::ZERO) + left.min(DVec2::ZERO);
                (corner, top.abs() + left.abs())
            }
        };
        Rect::new((self.origin + corner).as_vec2(), size.as_vec2())
    }

    /// The point on which a cell's tile stands: the bottom left corner of the cell's box.
    #[inline]
    pub fn foot(&self, place: IVec2) -> DVec2 {
        let (count, size) = (place.as_dvec2(), self.cell_size.as_dvec2());
        let from_origin = match self.zigzag() {
            Some(Zigzag { stagger, slant, step }) => {
                let shift = |index| f64::from(stagger.shifts(index));
                let steps = if stagger.columns {
                    dvec2(count.x, 2.0 * count.y + shift(place.x))
                } else {
                    dvec2(2.0 * count.x + shift(place.y), count.y)
                };
                steps * step + dvec2(0.0, step.y + slant.y)
            }
            None => {
                let (across, down) = self.axes();
                let first = if self.layout == Layout::Isometric { size * dvec2(-0.5, 1.0) } else { down };
                first + across * count.x + down * count.y
            }
        };
        self.origin + from_origin
    }

    fn exact_center(&self, place: IVec2) -> DVec2 {
        match self.zigzag() {
            Some(Zigzag { slant, step, .. }) => self.foot(place) + (step + slant) * dvec2(0.5, -0.5),
            None => {
                let ((across, down), count) = (self.axes(), place.as_dvec2() + 0.5);
                self.origin + across * count.x + down * count.y
            }
        }
    }

    /// From a cell to the next in its row and to the next in its column, in a grid with no zigzag.
    #[inline]
    pub(crate) fn axes(&self) -> (DVec2, DVec2) {
        let size = self.cell_size.as_dvec2();
        match self.layout {
            Layout::Isometric => (size / 2.0, size * dvec2(-0.5, 0.5)),
            Layout::Oblique { skew } => (dvec2(size.x, skew.y.into()), dvec2(skew.x.into(), size.y)),
            _ => (dvec2(size.x, 0.0), dvec2(0.0, size.y)),
        }
    }

    #[inline]
    pub(crate) fn zigzag(&self) -> Option<Zigzag> {
        let (stagger, side) = match self.layout {
            Layout::Staggered(stagger) => (stagger, 0.0),
            Layout::Hexagonal { stagger, side } => (stagger, f64::from(side)),
            _ => return None,
        };
        let flat = if stagger.columns { ivec2(1, 0) } else { ivec2(0, 1) }.as_dvec2() * side;
        // Whole pixels, as in Tiled, so that cells of odd sizes still meet.
        let slant = ((self.cell_size.as_dvec2() - flat) / 2.0).trunc();
        Some(Zigzag { stagger, slant, step: (slant + flat).max(DVec2::ONE) })
    }
}
