//! Colours as users write them: sRGB values with straight alpha.

use crate::pixel;
use backbuffer_geom::Lerp;
use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A colour as four floats from 0 to 1. Arithmetic may leave that range; drawing clamps to it.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*;
/// assert_eq!(Argb::from(Color::hex(0xff8000)), Argb(0xffff_8000));
/// assert_eq!(Argb::from(Color::RED + Color::BLUE), Color::MAGENTA.into());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    /// `0x000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `0x808080`.
    pub const GRAY: Self = Self::hex(0x808080);
    /// `0xffffff`.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `0xff0000`.
    pub const RED: Self = Self::hex(0xff0000);
    /// `0x00ff00`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `0x0000ff`.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `0xffff00`.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `0x00ffff`.
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// `0xff00ff`, the usual colour key.
    pub const MAGENTA: Self = Self::hex(0xff00ff);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// A colour with an opacity.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Argb(0xff00_0000 | rgb).to_color()
    }

    /// This colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The nearest packed colour. NaN becomes 0.
    #[inline]
    pub const fn to_argb(self) -> Argb {
        Argb::new(to_byte(self.a), to_byte(self.r), to_byte(self.g), to_byte(self.b))
    }

    #[inline]
    fn combine(self, other: Self, op: impl Fn(f32, f32) -> f32) -> Self {
        Self::rgba(op(self.r, other.r), op(self.g, other.g), op(self.b, other.b), op(self.a, other.a))
    }
}

#[inline]
const fn to_byte(channel: f32) -> u8 {
    (channel * 255.0 + 0.5) as u8
}

/// A colour packed as `0xAARRGGBB`. Arithmetic rounds, and stops at 0 and 255.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Argb(pub u32);

impl Argb {
    /// Packs four bytes, alpha first.
    #[inline]
    pub const fn new(a: u8, r: u8, g: u8, b: u8) -> Self {
        Self(u32::from_be_bytes([a, r, g, b]))
    }

    /// Opacity.
    #[inline]
    pub const fn a(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Red.
    #[inline]
    pub const fn r(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// Green.
    #[inline]
    pub const fn g(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// Blue.
    #[inline]
    pub const fn b(self) -> u8 {
        self.0 as u8
    }

    /// The same colour as floats. Converting back gives the same bytes.
    #[inline]
    pub const fn to_color(self) -> Color {
        Color::rgba(self.r() as f32 / 255.0, self.g() as f32 / 255.0, self.b() as f32 / 255.0, self.a() as f32 / 255.0)
    }
}

impl fmt::Debug for Argb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Argb({:#010x})", self.0)
    }
}

impl From<Color> for Argb {
    #[inline]
    fn from(color: Color) -> Self {
        color.to_argb()
    }
}

impl From<Argb> for Color {
    #[inline]
    fn from(argb: Argb) -> Self {
        argb.to_color()
    }
}

/// An operator that treats all four channels alike, for both kinds of colour.
macro_rules! channel_operator {
    ($operator:ident, $method:ident, $on_bytes:path) => {
        impl $operator for Color {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.combine(other, f32::$method)
            }
        }

        impl $operator for Argb {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(pixel::combine(self.0, other.0, $on_bytes))
            }
        }
    };
}
channel_operator!(Add, add, u8::saturating_add);
channel_operator!(Sub, sub, u8::saturating_sub);
channel_operator!(Mul, mul, pixel::modulate);

impl Mul<f32> for Color {
    type Output = Self;
    /// Scales all four channels.
    fn mul(self, factor: f32) -> Self {
        self * Self::rgba(factor, factor, factor, factor)
    }
}

impl Mul<f32> for Argb {
    type Output = Self;
    /// Scales all four channels.
    fn mul(self, factor: f32) -> Self {
        Self(u32::from_be_bytes(self.0.to_be_bytes().map(|byte| (f32::from(byte) * factor + 0.5) as u8)))
    }
}

impl Lerp for Color {
    fn lerp(self, to: Self, t: f32) -> Self {
        self.combine(to, |a, b| Lerp::lerp(a, b, t))
    }
}
