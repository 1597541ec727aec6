//! The commands of a draw list. All are in target pixels, finite, and already clipped.

use crate::{Blend, Filter, Orientation};
use backbuffer_geom::math::snap;
use backbuffer_geom::{DVec2, IRect, IVec2, Vec2};
use std::ops::Range;

/// A rectangle of pixels inside an image. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
pub struct Area {
    /// The first column.
    pub left: u16,
    /// The first row.
    pub top: u16,
    /// The first column past it.
    pub right: u16,
    /// The first row past it.
    pub bottom: u16,
}

impl Area {
    /// The part of the box with these edges that lies in `clip`, which must be inside an image.
    #[inline]
    pub(crate) fn within(clip: [i32; 4], [left, top, right, bottom]: [i32; 4]) -> Option<Self> {
        let (left, top, right, bottom) = (left.max(clip[0]), top.max(clip[1]), right.min(clip[2]), bottom.min(clip[3]));
        let area = Self { left: left as u16, top: top as u16, right: right as u16, bottom: bottom as u16 };
        (left < right && top < bottom).then_some(area)
    }

    /// Left, top, right and bottom.
    #[inline]
    pub fn edges(self) -> [i32; 4] {
        [self.left, self.top, self.right, self.bottom].map(i32::from)
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        usize::from(self.right - self.left)
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        usize::from(self.bottom - self.top)
    }

    /// The columns.
    #[inline]
    pub fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    /// The rows.
    #[inline]
    pub fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }
}

/// One draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    /// The only pixels that it may change.
    pub bounds: Area,
    /// The colour of a shape or the tint of a picture, premultiplied.
    pub color: u32,
    /// How it combines with the target.
    pub blend: Blend,
    /// What it draws.
    pub shape: Shape,
}

/// What a [`Command`] draws. Numbers index the tables of the [`DrawList`](super::DrawList).
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each field is an index or a documented type")]
pub enum Shape {
    /// An upright picture on whole pixels.
    Blit { image: u32, blit: Blit },
    /// A turned or filtered picture.
    Warp { image: u32, warp: u32 },
    /// A tile layer.
    Tiles(u32),
    /// All of the bounds.
    Rect,
    /// A disc or a ring.
    Circle(Circle),
    /// What the edges `first..end` enclose, by the non-zero rule.
    Polygon { first: u32, end: u32 },
}

/// A source rectangle, laid in some orientation and stretched over whole pixels with the nearest filter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blit {
    /// The texels.
    pub source: Area,
    /// Where they go, before clipping. No edge is further than [`Blit::REACH`] from the origin.
    pub dest: IRect,
    /// How they are laid.
    pub orientation: Orientation,
}

impl Blit {
    /// Larger draws become warps, which lets devices step through a blit in 64-bit fixed point.
    pub const REACH: i32 = 1 << 22;
}

/// A source rectangle under any affine transform, held as the map from pixels back to texels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warp {
    /// The texels.
    pub source: Area,
    /// The pixel from which steps are counted. It is near the draw, to keep floats precise.
    pub origin: IVec2,
    /// Where the centre of that pixel lies in the source rectangle.
    pub start: Vec2,
    /// The step through the source for one pixel to the right.
    pub step_x: Vec2,
    /// The step through the source for one pixel down.
    pub step_y: Vec2,
    /// How texels are read.
    pub filter: Filter,
    /// Whether it covers all of its bounds, and not only the pixels that map into the source.
    pub upright: bool,
}

impl Warp {
    /// Where the centre of pixel `(x, y)` lies in the source rectangle. Devices keep this order of operations.
    #[inline]
    pub fn texel_at(&self, x: i32, y: i32) -> Vec2 {
        (self.start + self.step_x * (x - self.origin.x) as f32) + self.step_y * (y - self.origin.y) as f32
    }
}

/// A disc with a hole, which may have no size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The centre.
    pub center: Vec2,
    /// The outer radius.
    pub radius: f32,
    /// The radius of the hole.
    pub hole: f32,
}

impl Circle {
    /// The columns of row `y` inside the outer edge, and those inside the hole.
    #[inline]
    pub fn spans(&self, y: i32) -> [Range<i32>; 2] {
        let center = self.center.as_dvec2();
        let rise = f64::from(y) + 0.5 - center.y;
        [self.radius, self.hole].map(|radius| {
            let half = (f64::from(radius) * f64::from(radius) - rise * rise).max(0.0).sqrt();
            snap(center.x - half)..snap(center.x + half)
        })
    }
}

/// A side of a polygon that crosses the centre of at least one row.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// The rows whose centres it crosses.
    pub rows: Range<i32>,
    /// 1 if it runs down, and -1 if it runs up.
    pub winding: i32,
    top: DVec2,
    slope: f64,
}

impl Edge {
    pub(crate) fn new(from: DVec2, to: DVec2) -> Option<Self> {
        // Measuring from the top gives neighbouring polygons the same crossings on a shared side.
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let rows = snap(top.y)..snap(bottom.y);
        (!rows.is_empty()).then(|| Self { rows, winding, top, slope: (bottom.x - top.x) / (bottom.y - top.y) })
    }

    /// The first column of row `y` whose centre is on or to the right of this edge.
    #[inline]
    pub fn crossing(&self, y: i32) -> i32 {
        snap(self.top.x + (f64::from(y) + 0.5 - self.top.y) * self.slope)
    }
}
