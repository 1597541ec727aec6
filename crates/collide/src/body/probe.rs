//! What a box meets among solids: how far it gets, what it touches, and how it gets out.

use std::ops::ControlFlow;

use backbuffer_geom::{DVec2, IVec2};
use smallvec::SmallVec;

use crate::PieceId;
use crate::aabb::Aabb;
use crate::gap::{Gap, crossing, widest};
use crate::solids::{Kind, Near, Nearby};

/// Only a box's core, which is this much smaller all round, collides. The box then stops flush.
///
/// It so slides clear of the inner edges between neighbours, even if they differ by rounding.
pub(super) const SKIN: f64 = 1.0 / 256.0;
/// Where a slope and another face are met within this many pixels, they share a seam, and the slope is the surface.
const SEAM: f64 = SKIN / 8.0;
/// A box whose core is on a slope may be this far past the slope's end.
pub(super) const OVERHANG: f64 = 16.0 * SKIN;

/// A face of a part that a box is against.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface<'a> {
    pub near: Near<'a>,
    pub normal: DVec2,
}

impl Surface<'_> {
    /// How far `x` is to either side of the part at `time`. It is negative over the part.
    #[inline]
    pub fn overhang(&self, x: f64, time: f64) -> f64 {
        let bounds = self.near.part.hull.bounds.moved(self.near.offset(time));
        (bounds.min.x - x).max(x - bounds.max.x)
    }
}

/// Asks about boxes at times from 0 to 1 within one slide.
pub(super) struct Probe<'a, 'b> {
    pub nearby: &'b mut Nearby<'a>,
    /// The pieces that have given way, or are crushing the box. They hold it no more in this slide.
    pub passed: SmallVec<[(PieceId, Option<IVec2>); 4]>,
    pub is_dropping: bool,
}

/// The width of a gap to the core, less the skin.
#[inline(always)]
fn flush(gap: Gap) -> f64 {
    gap.width - SKIN * gap.normal.abs().element_sum()
}

#[inline(always)]
fn is_inside(gap: Gap) -> bool {
    gap.width < -SKIN / 2.0
}

/// Whether a one-way part holds `core`, which is against it at `time`.
fn one_way_holds(nearby: &Nearby, surface: Surface, core: Aabb, time: f64) -> bool {
    let Surface { near, normal } = surface;
    let bounds = near.part.hull.bounds;
    if normal != DVec2::NEG_Y || bounds.min.y == bounds.max.y {
        return normal.y < 0.0;
    }
    // The upper end of a slope is no ledge where another, which the box is passing through, carries on from it.
    let tip = Aabb::point(near.touch_point(core, time, normal)).grown(OVERHANG);
    let mut others = nearby.all().filter(|other| other.part.kind == Kind::OneWay);
    !others.any(|other| widest(other.gaps(tip, time)).width < 0.0 && widest(other.gaps(core, time)).width < -SKIN)
}

impl<'a> Probe<'a, '_> {
    /// The first surface that stops `shape`, and the part of `motion` that leaves it flush there.
    ///
    /// The motion starts at `time` and takes `span`, for which solids move too.
    pub fn first_hit(&mut self, shape: Aabb, motion: DVec2, time: f64, span: f64) -> Option<(f64, Surface<'a>)> {
        let (core, passed, is_dropping) = (shape.grown(-SKIN), &self.passed, self.is_dropping);
        let (mut earliest, mut first) = (1.0, None);
        self.nearby.along(core, motion, |nearby, area, reached| {
            for near in nearby.all().filter(|near| near.area.meets(area) && near.part.kind != Kind::Sensor) {
                let relative = motion - near.motion * span;
                let crossing = crossing(near.gaps(core, time), relative, SEAM);
                let (entry, enter) = (crossing.entry, crossing.enter);
                // A solid that the box is already well inside does not hold it.
                if enter >= crossing.leave.min(1.0) || crossing.leave <= 0.0 || entry.width < -SKIN {
                    continue;
                }
                let closing = -relative.dot(entry.normal);
                let rank = if entry.is_slope { enter - SEAM / closing } else { enter };
                if rank >= earliest || passed.contains(&(near.id, near.cell)) {
                    continue;
                }
                let surface = Surface { near: *near, normal: entry.normal };
                if near.part.kind == Kind::Solid
                    || !is_dropping && one_way_holds(nearby, surface, core.moved(motion * enter), time + span * enter)
                {
                    (earliest, first) = (rank, Some(((flush(entry) / closing).clamp(0.0, 1.0), surface)));
                }
            }
            if earliest <= reached { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        first
    }

    /// Visits each surface that `shape` is against, with the gap to it, and says whether `shape` is inside a solid.
    #[inline]
    pub fn touching(&mut self, shape: Aabb, time: f64, mut visit: impl FnMut(Surface<'a>, f64)) -> bool {
        let (core, area, mut inside) = (shape.grown(-SKIN), shape.grown(OVERHANG), false);
        self.nearby.cover(area);
        for near in self.nearby.all().filter(|near| near.area.meets(area) && near.part.kind != Kind::Sensor) {
            let (mut face, mut open, mut distance) = (None::<Gap>, 0, f64::NEG_INFINITY);
            let mut is_tall = true;
            near.gaps(core, time).for_each(
                #[inline(always)]
                |gap| {
                    if is_inside(gap) {
                        is_tall &= gap.width <= OVERHANG * gap.normal.y;
                        return;
                    }
                    distance = flush(gap).max(distance);
                    open += 1;
                    if face.is_none_or(|face| gap.is_slope && (!face.is_slope || gap.width > face.width)) {
                        face = Some(gap);
                    }
                },
            );
            inside |= face.is_none() && near.part.kind == Kind::Solid;
            // Corners that meet tip to tip do not touch, and one that lies in a steep slope is no wall.
            let is_flat = |gap: &Gap| open == 1 && (gap.normal.x == 0.0 || gap.normal.y == 0.0 && is_tall);
            let is_close = |gap: &Gap| flush(*gap) <= SKIN && distance <= OVERHANG;
            if let Some(gap) = face.filter(|gap| is_close(gap) && (gap.is_slope || is_flat(gap))) {
                let surface = Surface { near: *near, normal: gap.normal };
                if near.part.kind == Kind::Solid || one_way_holds(self.nearby, surface, core, time) {
                    visit(surface, distance);
                }
            }
        }
        inside
    }

    /// How far along `direction` `shape` is free of all solids, if within `limit`, and the normal of the last it leaves.
    pub fn escape(&mut self, shape: Aabb, direction: DVec2, limit: f64, time: f64) -> Option<(f64, DVec2)> {
        const MOST_SOLIDS_CROSSED: usize = 32;
        let (mut distance, mut normal) = (0.0, direction);
        for _ in 0..MOST_SOLIDS_CROSSED {
            let (core, before) = (shape.moved(direction * distance).grown(-SKIN), distance);
            for near in self.nearby.around(core).filter(|near| near.part.kind == Kind::Solid) {
                if is_inside(widest(near.gaps(core, time))) {
                    let crossing = crossing(near.gaps(shape, time), direction, 0.0);
                    if crossing.leave > distance {
                        (distance, normal) = (crossing.leave, crossing.exit);
                    }
                }
            }
            if distance > limit {
                break;
            } else if distance == before {
                return Some((distance, normal));
            }
        }
        None
    }
}
