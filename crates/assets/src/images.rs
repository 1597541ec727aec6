//! Reads and writes picture files.

use std::io::Cursor;
use std::path::Path;

use backbuffer_draw::Image;
use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader, Limits,
};

use crate::{Error, Result};

/// Decodes a PNG, JPEG, BMP or GIF picture, known by its contents. `file` names it in errors.
pub fn decode_image(file: impl AsRef<Path>, bytes: &[u8]) -> Result<Image> {
    let file = file.as_ref();
    let unreadable = |error| match error {
        ImageError::Unsupported(_) if matches!(bytes.first(), Some(b'<' | b'{')) => {
            Error::new(file, "this is XML or JSON, not a picture", "load a map as `Map`; export a drawing as PNG")
        }
        ImageError::Unsupported(cause) => Error::new(file, cause, "save the picture as PNG, JPEG, BMP or GIF"),
        cause => Error::new(file, format_args!("the picture is damaged: {cause}"), "export it again"),
    };
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|e| unreadable(e.into()))?;
    let mut limits = Limits::default();
    // Room for the largest picture at 16 bits a channel.
    limits.max_alloc = Some(Image::MAX_PIXELS * 8);
    reader.limits(limits);
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    let too_large = |cause| Error::new(file, cause, "scale the picture down, or split it");
    Image::check_size(width, height).map_err(too_large)?;
    let pixels = u64::from(width) * u64::from(height);
    if is_hollow(bytes, pixels) || (is_jpeg && is_cut_short(bytes, pixels)) {
        return Err(Error::new(file, "the picture is damaged: its data ends too soon", "export it again"));
    }
    let rgba = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8();
    Image::from_rgba(width, height, &rgba).map_err(too_large)
}

/// A GIF or a BMP may leave out most of the picture that it declares, which would still take its memory.
fn is_hollow(file: &[u8], pixels: u64) -> bool {
    const ALWAYS_ALLOWED: u64 = 4096 * 4096;
    // The densest real file is a one-bit PNG, at 8 * 1032.
    const MOST_PIXELS_A_BYTE: u64 = 10_000;
    pixels > ALWAYS_ALLOWED && pixels / MOST_PIXELS_A_BYTE > file.len() as u64
}

/// The JPEG decoder paints missing data grey without a word, at whatever size the file declares.
fn is_cut_short(jpeg: &[u8], pixels: u64) -> bool {
    const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Each block of 8x8 pixels takes at least one bit.
    let too_small = (jpeg.len() as u64) < pixels / 64 / 8;
    too_small || !jpeg.windows(2).skip_while(|pair| *pair != START_OF_SCAN).any(|pair| pair == END_OF_IMAGE)
}

/// The image as the contents of a PNG file.
pub fn encode_png(image: &Image) -> Vec<u8> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png)
        .write_image(&image.to_rgba(), image.width(), image.height(), ExtendedColorType::Rgba8)
        .expect("every image has a size that PNG allows, and memory takes every write");
    png
}

/// Writes the image to a PNG file.
pub fn save_png(image: &Image, path: impl AsRef<Path>) -> Result<()> {
    std::fs::write(&path, encode_png(image)).map_err(|cause| {
        Error::new(
            path,
            format_args!("cannot write the file: {cause}"),
            "name a file in a folder that you can write to",
        )
    })
}
