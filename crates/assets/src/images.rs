//! Reads and writes picture files.

use std::io::Cursor;
use std::path::Path;

use backbuffer_draw::Image;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader, Limits};

use crate::{Error, Result};

/// Decodes a PNG, JPEG, BMP or GIF picture, known by its contents. `file` names it in errors.
pub fn decode_image(file: impl AsRef<Path>, bytes: &[u8]) -> Result<Image> {
    let file = file.as_ref();
    let unreadable = |error| match error {
        ImageError::Unsupported(cause) => Error::new(file, cause, "save the picture as PNG, JPEG, BMP or GIF"),
        cause => Error::new(file, format_args!("the picture is damaged: {cause}"), "export it again"),
    };
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|e| unreadable(e.into()))?;
    let mut limits = Limits::default();
    // Room for the largest picture at 16 bits a channel.
    limits.max_alloc = Some(Image::MAX_PIXELS * 8);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    let too_large = |cause| Error::new(file, cause, "scale the picture down, or split it");
    Image::check_size(width, height).map_err(too_large)?;
    let rgba = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8();
    Image::from_rgba(width, height, &rgba).map_err(too_large)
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
