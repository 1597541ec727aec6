//! Things that can be drawn as a sprite.

use crate::Image;
use backbuffer_geom::{IRect, Vec2};

/// The texels that a [`Picture`] shows now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Art<'a> {
    /// The image that holds them.
    pub image: &'a Image,
    /// Where they are in it. Any part outside the image draws nothing.
    pub source: IRect,
}

impl<'a> Art<'a> {
    /// The rectangle `source` of `image`.
    #[inline]
    pub fn new(image: &'a Image, source: IRect) -> Self {
        Self { image, source }
    }
}

/// An image, a part of one, or something that chooses one, such as an animator.
pub trait Picture {
    /// The texels to draw.
    fn art(&self) -> Art<'_>;
}

impl Picture for Image {
    #[inline]
    fn art(&self) -> Art<'_> {
        Art::new(self, self.bounds())
    }
}

/// A rectangle of an image. It shares the image's pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// The whole image.
    pub image: Image,
    /// The rectangle.
    pub source: IRect,
}

impl Region {
    /// Its width and height, as [`Image::size`] gives an image's.
    pub fn size(&self) -> Vec2 {
        self.source.size().as_vec2()
    }
}

impl From<Image> for Region {
    fn from(image: Image) -> Self {
        Self { source: image.bounds(), image }
    }
}

impl Picture for Region {
    #[inline]
    fn art(&self) -> Art<'_> {
        Art::new(&self.image, self.source)
    }
}
