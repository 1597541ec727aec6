//! Writing pixels by hand.

use super::{Image, Pixels};
use crate::{Argb, pixel};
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
        let mut lock = Self { image, rect, pitch, colors: vec![Argb(0); pitch * rect.h as usize] };
        let pixels = image.pixels();
        for (row, y) in lock.rows_mut().zip(rect.y as usize..) {
            let stored = &pixels.row(y)[rect.x as usize..][..row.len()];
            if is_opaque(stored) {
                row.iter_mut().zip(stored).for_each(|(color, &value)| *color = Argb(value));
            } else {
                row.iter_mut().zip(stored).for_each(|(color, &value)| *color = pixel::unpremultiply(value));
            }
        }
        lock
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
            for (row, y) in self.rows_mut().zip(rect.y as usize..) {
                let stored = &mut pixels.row_mut(y)[rect.x as usize..][..row.len()];
                if is_opaque(stored) {
                    stored.iter_mut().zip(row).for_each(|(value, color)| *value = pixel::premultiply(*color));
                    continue;
                }
                // Straight alpha cannot express the glow that additive draws leave, so untouched pixels stay.
                for (value, color) in stored.iter_mut().zip(row) {
                    if *color != pixel::unpremultiply(*value) {
                        *value = pixel::premultiply(*color);
                    }
                }
            }
        });
    }
}

fn is_opaque(row: &[u32]) -> bool {
    row.iter().fold(pixel::ALPHA, |common, value| common & value) == pixel::ALPHA
}
