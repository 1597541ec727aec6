//! The choices that any draw can make.

/// How a draw combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// Adds alpha as well as colour. This and the modes below are those of Tiled's layers and of paint
    /// programs: where the target is transparent, they show the source as it is.
    LayerAdd,
    /// Multiplies, and covers as [`Alpha`](Self::Alpha) does where the target is transparent.
    LayerMultiply,
    /// Multiplies the inverses, which lightens.
    Screen,
    /// Multiplies where the target is dark, and screens where it is light.
    Overlay,
    /// Keeps the darker value of each channel.
    Darken,
    /// Keeps the lighter value of each channel.
    Lighten,
    /// Divides the target by the inverse of the source.
    ColorDodge,
    /// Divides the inverse of the target by the source, and inverts that.
    ColorBurn,
    /// Multiplies where the source is dark, and screens where it is light.
    HardLight,
    /// A gentler [`HardLight`](Self::HardLight).
    SoftLight,
    /// The distance between the two.
    Difference,
    /// A [`Difference`](Self::Difference) with less contrast.
    Exclusion,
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
    #[doc(hidden)]
    pub fn bits(self) -> u8 {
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
