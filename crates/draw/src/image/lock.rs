//! Writing pixels by hand.

use super::{Channels, Image, Pixels, alpha};
use crate::{Argb, with_huge_pages};
use backbuffer_geom::IRect;

/// A rectangle of an [`Image`], open for reading and writing, with straight alpha.
///
/// It works on a copy, so the image can be drawn meanwhile. Dropping it stores the copy.
#[derive(Debug)]
pub struct ImageLock<'a> {
    image: &'a Image,
    rect: IRect,
    pitch: usize,
    colors: Vec<Argb>,
}

impl<'a> ImageLock<'a> {
    pub(super) fn new(image: &'a Image, rect: IRect) -> Self {
        let pitch = (rect.w as usize).next_multiple_of(Pixels::SLACK);
        let (pixels, mut colors) = (image.pixels(), with_huge_pages(Vec::with_capacity(pitch * rect.h as usize)));
        for y in rect.y..rect.bottom() {
            let start = colors.len();
            colors
                .extend_from_slice(bytemuck::cast_slice(&pixels.row(y as usize)[rect.x as usize..][..rect.w as usize]));
            colors.resize(start + pitch, Argb(0));
            alpha::unpremultiply(bytemuck::cast_slice_mut(&mut colors[start..]), Channels::Packed);
        }
        Self { image, rect, pitch, colors }
    }

    /// Pixels in a row of the rectangle.
    pub fn width(&self) -> usize {
        self.rect.w as usize
    }

    /// Rows in the rectangle.
    pub fn height(&self) -> usize {
        self.rect.h as usize
    }

    /// Pixels from the start of one row to the start of the next, which is often more than the width.
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// All rows as one slice: pixel `(x, y)` of the rectangle is at `y * pitch + x`.
    pub fn pixels_mut(&mut self) -> &mut [Argb] {
        &mut self.colors
    }

    /// The pixels of each row, from the top.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [Argb]> {
        let width = self.width();
        self.colors.chunks_exact_mut(self.pitch).map(move |row| &mut row[..width])
    }
}

impl Drop for ImageLock<'_> {
    fn drop(&mut self) {
        let (image, rect) = (self.image, self.rect);
        image.state().modify(rect, |pixels| {
            let (left, width) = (rect.x as usize, rect.w as usize);
            for (run, y) in
                bytemuck::cast_slice_mut(&mut self.colors).chunks_exact_mut(self.pitch).zip(rect.y as usize..)
            {
                // Straight alpha cannot express the glow that additive draws leave, so untouched pixels stay.
                alpha::premultiply_changed(run, &pixels.data()[y * pixels.pitch() + left..][..self.pitch]);
                pixels.row_mut(y)[left..][..width].copy_from_slice(&run[..width]);
            }
        });
    }
}
