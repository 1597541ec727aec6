//! The commands of a draw list. All are in target pixels, finite, and already clipped.

use crate::{Blend, Filter, Image, Orientation, pixel};
use backbuffer_geom::math::snap;
use backbuffer_geom::{DVec2, IRect, IVec2, Vec2};
use std::ops::Range;

/// A rectangle of pixels inside an image. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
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
        (left < right && top < bottom).then_some(Self::of([left, top, right, bottom]))
    }

    /// The box with these edges, which must have pixels and lie inside an image.
    #[inline]
    pub(crate) fn of([left, top, right, bottom]: [i32; 4]) -> Self {
        Self { left: left as u16, top: top as u16, right: right as u16, bottom: bottom as u16 }
    }

    /// `rect`, if all of it lies in an image with these bounds.
    #[inline]
    pub(crate) fn exactly(bounds: IRect, rect: IRect) -> Option<Self> {
        let fits =
            |start: i32, length: i32, limit: i32| length > 0 && u64::from(start as u32) + length as u64 <= limit as u64;
        (fits(rect.x, rect.w, bounds.w) && fits(rect.y, rect.h, bounds.h)).then(|| Self {
            left: rect.x as u16,
            top: rect.y as u16,
            right: (rect.x + rect.w) as u16,
            bottom: (rect.y + rect.h) as u16,
        })
    }

    /// The same pixels as a rectangle.
    #[inline]
    pub fn rect(self) -> IRect {
        let [left, top, right, bottom] = self.edges();
        IRect::from_edges(left, top, right, bottom)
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

/// One draw, in half a cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(32))]
pub struct Command {
    /// The only pixels that it may change.
    pub bounds: Area,
    /// For a picture, its texels.
    pub source: Area,
    /// For a picture, the number of its image.
    pub image: u32,
    /// The colour of a shape or the tint of a picture, premultiplied.
    pub color: u32,
    /// What [`Kind`] says it is.
    pub detail: u32,
    /// What it draws.
    pub kind: Kind,
    /// How it combines with the target.
    pub blend: Blend,
    orientation: u8,
}

/// What a [`Command`] draws. Most have an entry in a table of the draw list, which the command's detail indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A picture, texel for pixel. See [`Command::first_texel`].
    Blit,
    /// A picture over a rectangle of whole pixels, with the nearest filter. Its entry is that rectangle, unclipped.
    Stretch,
    /// A turned or filtered picture. Its entry is a [`Warp`].
    Warp,
    /// A turned picture that has not been made a [`Warp`] yet, which keeps recording cheap. Its bounds are
    /// only the clip rectangle, its source holds its [pivot](Command::pivot), its detail is a
    /// [`Turn`](super::Turn), and its image numbers a [`Stance`](super::Stance).
    Turned,
    /// A tile layer. Its entry is a [`TileRun`](super::TileRun).
    Tiles,
    /// Meshes in three dimensions. Its entry is a [`Stage`](crate::stage::Stage).
    Space,
    /// All of the bounds.
    Rect,
    /// A disc or a ring. Its entry is a [`Circle`].
    Circle,
    /// What some [`Edge`]s enclose, by the non-zero rule.
    Polygon,
    /// Pictures that a shader colours. Its entries are [`ShadedPicture`](super::ShadedPicture)s.
    Shaded,
}

impl Command {
    /// No edge of a stretch is further than this from the origin, so devices can step through it in 64-bit
    /// fixed point. Larger draws become warps.
    pub const STRETCH_REACH: i32 = 1 << 22;

    /// A command that reads no image.
    #[inline]
    pub(crate) fn new(kind: Kind, detail: usize, bounds: Area, color: u32, blend: Blend) -> Self {
        Self { bounds, source: bounds, image: 0, color, detail: detail as u32, kind, blend, orientation: 0 }
    }

    /// A blit whose top left corner, before clipping, is at `(x, y)`. Its image is yet to be set.
    #[inline]
    pub(crate) fn blit(
        bounds: Area,
        x: i32,
        y: i32,
        source: Area,
        orientation: Orientation,
        color: u32,
        blend: Blend,
    ) -> Self {
        let skipped = (i32::from(bounds.left) - x) as u32 | ((i32::from(bounds.top) - y) as u32) << 16;
        Self::new(Kind::Blit, skipped as usize, bounds, color, blend).reading(source, orientation)
    }

    /// The same picture as a blit whose top left corner, before clipping, is at `(x, y)`.
    #[inline]
    pub fn as_blit_from(&self, x: i32, y: i32) -> Self {
        Self {
            image: self.image,
            ..Self::blit(self.bounds, x, y, self.source, self.orientation(), self.color, self.blend)
        }
    }

    #[inline]
    pub(crate) fn reading(self, source: Area, orientation: Orientation) -> Self {
        Self { source, orientation: orientation.bits(), ..self }
    }

    /// How the texels of a blit or a stretch are laid.
    #[inline]
    pub fn orientation(&self) -> Orientation {
        Orientation::from_bits(self.orientation)
    }

    /// Whether its opaque texels replace what is behind them.
    #[inline(always)]
    pub fn may_hide(&self) -> bool {
        (self.blend == Blend::Opaque) | (self.blend == Blend::Alpha) & (self.color >= pixel::ALPHA)
    }

    /// Whether nothing that `target` held shows after it.
    pub fn hides_all_of(&self, target: &Image) -> bool {
        let replaces = match self.kind {
            Kind::Rect => self.may_hide(),
            Kind::Blit | Kind::Stretch => self.blend == Blend::Opaque,
            _ => false,
        };
        replaces && self.bounds.rect() == target.bounds()
    }

    /// The texel of a blit, counted in the picture as laid, that lands on the top left corner of the bounds.
    #[inline]
    pub fn first_texel(&self) -> (usize, usize) {
        (self.detail as usize & 0xffff, self.detail as usize >> 16)
    }

    /// The source rectangle, and the image and orientation, as two numbers that hash and compare quickly.
    #[inline]
    pub fn picture_key(&self) -> (u64, u64) {
        let Area { left, top, right, bottom } = self.source;
        let source = u64::from(left) | u64::from(top) << 16 | u64::from(right) << 32 | u64::from(bottom) << 48;
        (source, u64::from(self.image) << 3 | u64::from(self.orientation))
    }
}

/// Any affine transform of a picture, held as the map from pixels back to texels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warp {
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
        [self.radius, self.hole].map(|radius| self.crossings(radius, y)).map(|[start, end]| start..end)
    }

    /// The first column of row `y` that is within `radius` of the centre, and the first past that.
    #[inline]
    pub fn crossings(&self, radius: f32, y: i32) -> [i32; 2] {
        let center = self.center.as_dvec2();
        let rise = f64::from(y) + 0.5 - center.y;
        let half = (f64::from(radius) * f64::from(radius) - rise * rise).max(0.0).sqrt();
        [snap(center.x - half), snap(center.x + half)]
    }
}

/// A side of a polygon that crosses the centre of at least one row.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// The rows whose centres it crosses.
    pub rows: Range<i32>,
    /// 1 if it runs down, and -1 if it runs up.
    pub winding: i32,
    pub(super) top: DVec2,
    pub(super) slope: f64,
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
