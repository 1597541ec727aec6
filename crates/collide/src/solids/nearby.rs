//! The parts near a place, gathered once for the several questions that a slide asks.

use std::ops::ControlFlow;
use std::sync::RwLockReadGuard;

use backbuffer_geom::{DVec2, IVec2};
use smallvec::SmallVec;

use super::grid::Cells;
use super::piece::Part;
use super::{PieceId, Solids, Stamp, Touched};
use crate::aabb::Aabb;
use crate::gap::{Gap, Gaps};

/// A long path is searched a stretch at a time: this many pixels, or more while that takes at most `BUDGET` looks.
const STRETCH: f64 = 48.0;
const BUDGET: usize = 48;

/// A part in its place in the world. Time runs from 0 to 1 over the moves that the asker has not yet felt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Near<'a> {
    pub part: &'a Part,
    /// The box round all of its motion.
    pub area: Aabb,
    start: DVec2,
    pub motion: DVec2,
    pub id: PieceId,
    pub cell: Option<IVec2>,
}

impl<'a> Near<'a> {
    #[inline]
    fn new(part: &'a Part, (start, motion): (DVec2, DVec2), id: PieceId, cell: Option<IVec2>) -> Self {
        let bounds = part.hull.bounds.moved(start);
        Self { part, area: if motion == DVec2::ZERO { bounds } else { bounds.swept(motion) }, start, motion, id, cell }
    }

    #[inline(always)]
    pub fn offset(&self, time: f64) -> DVec2 {
        self.start + self.motion * time
    }

    #[inline(always)]
    pub fn gaps(&self, shape: Aabb, time: f64) -> Gaps<impl Iterator<Item = Gap> + use<'a>> {
        self.part.hull.gaps_to_box(shape.moved(-self.offset(time)))
    }

    /// Where it touches `shape`, which lies towards `normal`.
    pub fn touch_point(&self, shape: Aabb, time: f64, normal: DVec2) -> DVec2 {
        self.part.hull.touch_point(&shape.moved(-self.offset(time)).corners(), normal) + self.offset(time)
    }

    pub fn touched(&self) -> Touched {
        Touched { id: self.id, cell: self.cell, label: self.part.label.clone() }
    }
}

/// Solids whose grids hold still while they are read.
pub(crate) struct Reading<'a> {
    solids: &'a Solids,
    grids: SmallVec<[RwLockReadGuard<'a, Cells>; 8]>,
    seen: Stamp,
}

impl Solids {
    /// For an asker who has felt all moves up to `seen`.
    #[inline]
    pub(crate) fn read(&self, seen: Stamp) -> Reading<'_> {
        let mut reading = Reading { solids: self, grids: SmallVec::new(), seen };
        self.grids.iter().for_each(|(_, grid)| reading.grids.push(grid.read()));
        reading
    }
}

impl Reading<'_> {
    #[inline]
    pub fn nearby(&self) -> Nearby<'_> {
        Nearby { solids: self.solids, grids: &self.grids, seen: self.seen, area: Aabb::EMPTY, parts: SmallVec::new() }
    }
}

/// All parts that meet an area, in the same order on every machine.
pub(crate) struct Nearby<'a> {
    solids: &'a Solids,
    grids: &'a [RwLockReadGuard<'a, Cells>],
    seen: Stamp,
    area: Aabb,
    parts: SmallVec<[Near<'a>; 32]>,
}

impl<'a> Nearby<'a> {
    #[inline]
    pub fn all(&self) -> std::slice::Iter<'_, Near<'a>> {
        self.parts.iter()
    }

    /// Makes sure that all parts that meet `area` are at hand.
    #[inline]
    pub fn cover(&mut self, area: Aabb) {
        if !self.area.holds(area) {
            _ = self.gather(area, usize::MAX);
        }
    }

    /// The parts that meet `area` at some time.
    #[inline]
    pub fn around(&mut self, area: Aabb) -> impl Iterator<Item = &Near<'a>> {
        self.cover(area);
        self.all().filter(move |near| near.area.meets(area))
    }

    /// Covers the path of `shape` a stretch at a time, and tells `visit` each one's area and the part of `motion` done.
    #[inline]
    pub fn along(&mut self, shape: Aabb, motion: DVec2, mut visit: impl FnMut(&Self, Aabb, f64) -> ControlFlow<()>) {
        let (mut done, mut stretch) = (0.0, 0.0);
        let (mut area, mut end) = (shape.swept(motion), 1.0);
        while done < 1.0 {
            if done > 0.0 || !self.area.holds(area) {
                let pixels = (shape.max - shape.min).max_element().max(STRETCH);
                let least = (pixels / motion.abs().max_element()).max(done / 256.0);
                stretch = least.max(stretch * 2.0).min(1.0);
                loop {
                    end = (done + stretch).min(1.0);
                    area = shape.moved(motion * done).union(shape.moved(motion * end));
                    if self.gather(area, if stretch > least { BUDGET } else { usize::MAX }).is_continue() {
                        break;
                    }
                    stretch = least.max(stretch / 2.0);
                }
            }
            if visit(self, area, end).is_break() {
                return;
            }
            done = end;
        }
    }

    /// Gives up if that means more than `budget` cells and parts.
    fn gather(&mut self, area: Aabb, mut budget: usize) -> ControlFlow<()> {
        let Self { solids, grids, seen, .. } = *self;
        let path = |id: PieceId| solids.entries[id.number as usize].track.since(seen);
        self.parts.clear();
        self.area = Aabb::EMPTY;
        if !(area.min + area.max).is_finite() {
            return ControlFlow::Continue(());
        }
        for (cells, &(id, _)) in grids.iter().zip(&solids.grids) {
            let (start, motion) = path(id);
            cells.visit(area.moved(-start).swept(-motion), &mut budget, |part, cell, corner| {
                self.parts.push(Near::new(part, (start + corner, motion), id, Some(cell)));
            })?;
        }
        if !solids.parts.is_empty() {
            for (count, (_, (id, part))) in solids.parts.in_rect(area.rounded_out()).enumerate() {
                if count == budget {
                    return ControlFlow::Break(());
                }
                self.parts.push(Near::new(part, path(*id), *id, None));
            }
        }
        self.area = area;
        ControlFlow::Continue(())
    }
}
