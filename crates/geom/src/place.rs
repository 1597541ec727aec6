//! Things that say where a sprite goes, or where a camera looks.

use crate::{IRect, Moment, Rect, Smooth, Vec2};

/// Where a sprite goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// Where the sprite's anchor lands.
    pub position: Vec2,
    /// The anchor, from (0, 0) at the sprite's top left corner to (1, 1) at its bottom right.
    pub anchor: Vec2,
    /// The size to stretch the sprite to, if not its own.
    pub size: Option<Vec2>,
}

/// A point, a rectangle or a moving thing at which a sprite can be drawn.
pub trait Place {
    /// Where this is at `moment`.
    fn placement(&self, moment: Moment) -> Placement;
}

impl<T: Place + ?Sized> Place for &T {
    #[inline]
    fn placement(&self, moment: Moment) -> Placement {
        (**self).placement(moment)
    }
}

impl Place for Vec2 {
    #[inline]
    fn placement(&self, _: Moment) -> Placement {
        Placement { position: *self, anchor: Vec2::ZERO, size: None }
    }
}

impl Place for Smooth<Vec2> {
    #[inline]
    fn placement(&self, moment: Moment) -> Placement {
        self.at(moment).placement(moment)
    }
}

impl Place for Rect {
    #[inline]
    fn placement(&self, _: Moment) -> Placement {
        Placement { position: self.min(), anchor: Vec2::ZERO, size: Some(self.size()) }
    }
}

impl Place for IRect {
    #[inline]
    fn placement(&self, moment: Moment) -> Placement {
        self.as_rect().placement(moment)
    }
}
