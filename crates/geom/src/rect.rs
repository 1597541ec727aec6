//! Upright rectangles. Each holds its left and top edges, but not its right and bottom ones.

use crate::{IVec2, Vec2, ivec2, vec2};

/// A rectangle with fractional coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

/// A [`Rect`] from its top left corner and its size.
#[inline]
pub const fn rect(x: f32, y: f32, w: f32, h: f32) -> Rect {
    Rect { x, y, w, h }
}

impl Rect {
    /// The rectangle with this top left corner and size.
    #[inline]
    pub fn new(min: Vec2, size: Vec2) -> Self {
        rect(min.x, min.y, size.x, size.y)
    }

    /// The rectangle with this centre and size.
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, size)
    }

    /// The rectangle between two opposite corners.
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self::new(a.min(b), (b - a).abs())
    }

    /// The right edge.
    #[inline]
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    #[inline]
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The top left corner.
    #[inline]
    pub fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom right corner.
    #[inline]
    pub fn max(self) -> Vec2 {
        vec2(self.right(), self.bottom())
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    /// The centre.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min() + self.size() / 2.0
    }

    /// The four corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min(), vec2(self.right(), self.y), self.max(), vec2(self.x, self.bottom())]
    }

    /// Whether `point` is inside.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// Whether the two share any area. Rectangles that only touch do not.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The area that the two share, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min().max(other.min()), self.max().min(other.max()));
        let meet = self.min().cmplt(other.max()).all() && other.min().cmplt(self.max()).all();
        (meet && min.cmplt(max).all()).then(|| Self::new(min, max - min))
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::from_corners(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// This rectangle moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self::new(self.min() + offset, self.size())
    }

    /// This rectangle with each edge moved outwards by `margin`.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.min() - margin, self.size() + 2.0 * margin)
    }
}

/// A rectangle of whole pixels or cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IRect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

/// An [`IRect`] from its top left corner and its size.
#[inline]
pub const fn irect(x: i32, y: i32, w: i32, h: i32) -> IRect {
    IRect { x, y, w, h }
}

impl IRect {
    /// The rectangle with these edges.
    #[inline]
    pub fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        irect(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// The first column past the rectangle.
    #[inline]
    pub fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row past the rectangle.
    #[inline]
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The top left corner.
    #[inline]
    pub fn min(self) -> IVec2 {
        ivec2(self.x, self.y)
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> IVec2 {
        ivec2(self.w, self.h)
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether it holds the pixel `point`.
    #[inline]
    pub fn contains(self, point: IVec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// The pixels that the two share, if any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (left < right && top < bottom).then(|| irect(left, top, right - left, bottom - top))
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::from_edges(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// The same rectangle with fractional coordinates.
    #[inline]
    pub fn as_rect(self) -> Rect {
        rect(self.x as f32, self.y as f32, self.w as f32, self.h as f32)
    }
}
