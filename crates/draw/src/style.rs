//! The choices that any draw can make.

/// How a draw combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Covers the target as far as the source is opaque.
    #[default]
    Alpha,
    /// Brightens the target: fire, sparks, light.
    Add,
    /// Darkens the target: shadows, stained glass.
    Multiply,
    /// Replaces the target's pixels, alpha included.
    Opaque,
}

/// How a picture is read between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The texel under the pixel's centre: crisp pixel art.
    #[default]
    Nearest,
    /// A mix of the four nearest texels.
    Bilinear,
}

/// One of the eight ways to lay a picture in a box: transposed first, then flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    /// Left and right change places.
    pub flip_x: bool,
    /// Top and bottom change places.
    pub flip_y: bool,
    /// Rows become columns.
    pub transpose: bool,
}

impl Orientation {
    /// Three bits, in the order of Tiled's: flip x, flip y, transpose.
    #[inline]
    pub(crate) fn bits(self) -> u8 {
        u8::from(self.flip_x) << 2 | u8::from(self.flip_y) << 1 | u8::from(self.transpose)
    }

    #[inline]
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self { flip_x: bits & 4 != 0, flip_y: bits & 2 != 0, transpose: bits & 1 != 0 }
    }

    /// The size of a picture once it is laid this way.
    #[inline]
    pub fn size<T>(self, width: T, height: T) -> (T, T) {
        if self.transpose { (height, width) } else { (width, height) }
    }

    /// The texel of a `width` by `height` picture that lands at `(x, y)`.
    #[inline]
    pub fn texel(self, x: usize, y: usize, width: usize, height: usize) -> (usize, usize) {
        let (width, height) = self.size(width, height);
        self.size(if self.flip_x { width - 1 - x } else { x }, if self.flip_y { height - 1 - y } else { y })
    }
}
