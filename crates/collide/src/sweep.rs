//! How far a box gets among solids, what it touches, and how it gets out of them.

use backbuffer_geom::DVec2;

use crate::aabb::Aabb;
use crate::{Contacts, Solids};

/// An overlap this shallow is no collision, so edges that differ only by rounding are one flat surface.
pub(crate) const SKIN: f64 = 1.0 / 256.0;

/// Where a moving box stops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The part of the motion, from 0 to 1, that leaves the box flush with the solid.
    pub time: f64,
    /// The axis that is blocked: 0 for x, 1 for y.
    pub axis: usize,
}

/// The first solid that `shape` meets along the straight line `motion`.
pub(crate) fn first_hit(solids: &Solids, shape: Aabb, motion: DVec2) -> Option<Hit> {
    let core = shape.grown(-SKIN);
    let mut first: Option<(f64, Hit)> = None;
    solids.visit(core.union(core.moved(motion)), |solid| {
        let (mut enter, mut leave) = (DVec2::NEG_INFINITY, DVec2::INFINITY);
        for axis in (0..2).filter(|&axis| motion[axis] != 0.0) {
            let near = (solid.min[axis] - core.max[axis]) / motion[axis];
            let far = (solid.max[axis] - core.min[axis]) / motion[axis];
            (enter[axis], leave[axis]) = (near.min(far), near.max(far));
        }
        // Corner on corner counts as landing.
        let axis = usize::from(enter.y >= enter.x);
        let (entry, skin_time) = (enter[axis], SKIN / motion[axis].abs());
        // A solid that the box is already well inside does not hold it.
        let meets = entry >= -skin_time && entry < leave.min_element();
        if meets && first.is_none_or(|(earliest, _)| entry < earliest) {
            first = Some((entry, Hit { time: (entry - skin_time).max(0.0), axis }));
        }
    });
    first.map(|(_, hit)| hit)
}

/// The sides of `shape` that have a solid against them.
pub(crate) fn contacts(solids: &Solids, shape: Aabb) -> Contacts {
    let (core, mut sides) = (shape.grown(-SKIN), Contacts::default());
    solids.visit(shape.grown(SKIN), |solid| {
        let (before, after) = (solid.max.cmple(core.min), solid.min.cmpge(core.max));
        let apart = before | after;
        sides.left |= before.x && !apart.y;
        sides.right |= after.x && !apart.y;
        sides.ceiling |= before.y && !apart.x;
        sides.ground |= after.y && !apart.x;
    });
    sides
}

/// The shortest move along one axis that takes `shape` out of all solids. Zero if it is free, or buried too deep.
pub(crate) fn way_out(solids: &Solids, shape: Aabb) -> DVec2 {
    const MOST_SOLIDS_CROSSED: usize = 32;
    let escape = |direction: DVec2| {
        let mut distance = 0.0;
        for _ in 0..MOST_SOLIDS_CROSSED {
            let mut needed = distance;
            solids.visit(shape.moved(direction * distance).grown(-SKIN), |solid| {
                let (forwards, backwards) = (solid.max - shape.min, solid.min - shape.max);
                needed = forwards.dot(direction).max(backwards.dot(direction)).max(needed);
            });
            if needed == distance {
                return Some(distance);
            }
            distance = needed;
        }
        None
    };
    let mut best = (f64::INFINITY, DVec2::ZERO);
    for direction in [DVec2::NEG_Y, DVec2::NEG_X, DVec2::X, DVec2::Y] {
        match escape(direction) {
            Some(0.0) => return DVec2::ZERO,
            Some(distance) if distance < best.0 => best = (distance, direction * distance),
            _ => {}
        }
    }
    best.1
}
