//! A font's pictures, as images that can be drawn and tinted.

use std::io::Cursor;
use std::path::Path;

use backbuffer_draw::{Argb, Image, pixel};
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
        let all = || pixels.rows().flatten();
        let is_opaque_grey = |&value: &u32| value == pixel::ALPHA | ((value & 0xff) * 0x01_0101);
        if !all().all(is_opaque_grey) || !all().any(|&value| value == pixel::ALPHA) {
            return Self::Whole(image);
        }
        let cover = |x: u32, y: u32| white(pixels.row(y as usize)[x as usize] as u8);
        Self::Whole(Image::from_fn(image.width(), image.height(), cover).unwrap_or(image))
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
            let image = match channel {
                Some(channel) => Image::from_fn(width, height, |x, y| white(pixels[(x, y)][channel])),
                None => Image::from_rgba(width, height, pixels),
            };
            image.expect("the size was checked")
        })
    }
}

fn white(alpha: u8) -> Argb {
    Argb::new(alpha, 255, 255, 255)
}
