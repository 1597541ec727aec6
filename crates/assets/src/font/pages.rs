//! A font's pictures, as images that can be drawn and tinted.

use std::io::Cursor;
use std::path::Path;

use backbuffer_draw::{Image, pixel};
use image::{ImageReader, RgbaImage};

use crate::{Error, Result};

pub(super) enum Page {
    Whole(Image),
    /// Each channel holds other glyphs. Beside the file's pixels are the channels in use, and last all four together.
    Packed(RgbaImage, [Option<Image>; 5]),
}

impl Page {
    /// A page with no alpha channel is grey on black, and its greys say how much of each pixel is covered.
    pub fn whole(image: Image) -> Self {
        let pixels = image.pixels();
        let is_opaque_grey = |&value: &u32| value == pixel::ALPHA | ((value & 0xff) * 0x01_0101);
        // With no early exit in a row, this is vectorised.
        let is_grey = pixels.rows().all(|row| row.iter().fold(true, |all, value| all & is_opaque_grey(value)));
        if !is_grey || !pixels.rows().any(|row| row.contains(&pixel::ALPHA)) {
            return Self::Whole(image);
        }
        Self::Whole(white(image.width(), image.height(), pixels.rows().map(bytemuck::cast_slice), 0))
    }

    /// An [`Image`] is premultiplied, which would wipe out the glyphs that lie where alpha is zero.
    pub fn packed(path: &Path, bytes: &[u8]) -> Result<Self> {
        let fault = |cause: &dyn std::fmt::Display| Error::new(path, cause, "export the font with PNG pages");
        let mut reader = ImageReader::new(Cursor::new(bytes));
        // TGA has no signature.
        reader.set_format(image::guess_format(bytes).unwrap_or(image::ImageFormat::Tga));
        let pixels = reader.decode().map_err(|error| fault(&error))?.into_rgba8();
        Image::check_size(pixels.width(), pixels.height()).map_err(|error| fault(&error))?;
        Ok(Self::Packed(pixels, Default::default()))
    }

    /// The image for a character whose `chnl` is `bits`.
    pub fn channel(&mut self, bits: i32) -> &Image {
        let (pixels, images) = match self {
            Self::Whole(image) => return image,
            Self::Packed(pixels, images) => (pixels, images),
        };
        let channel = [4, 2, 1, 8].iter().position(|&bit| bit == bits);
        images[channel.unwrap_or(4)].get_or_insert_with(|| {
            let (width, height) = pixels.dimensions();
            match channel {
                Some(channel) => white(width, height, pixels.chunks_exact(width as usize * 4), channel),
                None => Image::from_rgba(width, height, pixels).expect("the size was checked"),
            }
        })
    }
}

/// A white image whose alpha is one byte of each four in `rows`.
fn white<'a>(width: u32, height: u32, rows: impl Iterator<Item = &'a [u8]>, byte: usize) -> Image {
    let image = Image::new(width, height).expect("the size was checked");
    image.modify(|pixels| {
        for (y, row) in rows.enumerate() {
            for (value, &four) in pixels.row_mut(y).iter_mut().zip(row.as_chunks().0) {
                *value = (u32::from_le_bytes(four) >> (8 * byte) & 0xff) * 0x0101_0101;
            }
        }
    });
    image
}
