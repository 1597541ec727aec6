//! Reads and writes picture files.

mod alpha;
#[cfg(feature = "dds")]
mod dds;
mod fault;
mod format;
mod gamma;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "jpeg")]
mod jpeg_scan;
mod length;
#[cfg(feature = "pfm")]
mod pfm;
mod png;
mod rows;

use std::path::Path;

#[cfg(any(feature = "gltf", feature = "obj"))]
pub(crate) use alpha::make_opaque;
use backbuffer_draw::{Channels, Image, Pixels};
use backbuffer_geom::UVec2;
pub use format::ImageFormat;
pub(crate) use gamma::*;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageDecoder, ImageEncoder, Limits};

use crate::{Error, Files, Result};

/// Decodes a picture in any [`ImageFormat`], known by its contents. `file` names it in errors.
pub fn decode_image(file: impl AsRef<Path>, bytes: &[u8]) -> Result<Image> {
    decode_with(file.as_ref(), bytes, &|pixels, y| pixels.premultiply_row(y, Channels::Rgba))
}

/// `finish` gets each row as red, green, blue and straight alpha bytes, in which transparent pixels have their colours.
pub(crate) fn decode_with(file: &Path, bytes: &[u8], finish: &dyn Fn(&mut Pixels, usize)) -> Result<Image> {
    let (format, decoder) = open(file, bytes)?;
    let (width, height) = decoder.dimensions();
    let explain = |error| fault::explain(file, format, bytes, Some((width, height)), &error);
    Image::check_size(width, height).map_err(|cause| too_large(file, cause))?;
    length::check(format, bytes, (width, height)).map_err(explain)?;
    let (image, mut outcome) = (Image::new(width, height).map_err(|cause| too_large(file, cause))?, Ok(()));
    image.modify(|pixels| {
        outcome = match format {
            ImageFormat::Bmp | ImageFormat::Dib => rows::decode(decoder, pixels, &|_, _| ()).map(|()| {
                alpha::settle(format, bytes, pixels);
                (0..pixels.height()).for_each(|y| finish(pixels, y));
            }),
            _ => rows::decode(decoder, pixels, finish),
        }
    });
    outcome.map(|()| image).map_err(explain)
}

fn too_large(file: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(file, cause, fault::SCALE_DOWN).at("header")
}

/// The width and height of a picture, from its header. No pixel is decoded.
pub fn image_size(file: impl AsRef<Path>, bytes: &[u8]) -> Result<UVec2> {
    Ok(open(file.as_ref(), bytes)?.1.dimensions().into())
}

impl Files {
    /// The width and height of a picture. Only the start of its file is read, as far as the header goes.
    pub fn image_size(&self, path: impl AsRef<Path>) -> Result<UVec2> {
        let (path, mut most) = (self.find(path)?, 4096);
        loop {
            let start = self.read_start(&path, most)?;
            if (start.len() as u64) < most || format_of(&path, &start).is_none() {
                return image_size(&path, &start);
            }
            // A header in text must not be cut inside a number.
            let whole = start.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1);
            match image_size(&path, &start[..whole]) {
                Err(_) if most < crate::MAX_FILE_BYTES => most *= 4,
                size => return size,
            }
        }
    }
}

fn format_of(file: &Path, bytes: &[u8]) -> Option<ImageFormat> {
    let named_tga = || ImageFormat::of_name(file).filter(|&format| format == ImageFormat::Tga && bytes.contains(&0));
    ImageFormat::of_contents(bytes).or_else(named_tga)
}

/// Reads the header.
fn open<'a>(file: &Path, bytes: &'a [u8]) -> Result<(ImageFormat, Box<dyn ImageDecoder + 'a>)> {
    fn boxed<'a>(decoder: impl ImageDecoder + 'a) -> Box<dyn ImageDecoder + 'a> {
        Box::new(decoder)
    }
    let format = format_of(file, bytes).ok_or_else(|| fault::no_picture(file, bytes))?;
    #[allow(unused_variables, reason = "only formats behind features need it")]
    let reader = std::io::Cursor::new(bytes);
    let decoder = match format {
        ImageFormat::Png => png::PngDecoder::new(bytes).map(boxed),
        #[cfg(feature = "bmp")]
        ImageFormat::Bmp => image::codecs::bmp::BmpDecoder::new(reader).map(boxed),
        #[cfg(feature = "bmp")]
        ImageFormat::Dib => image::codecs::bmp::BmpDecoder::new_without_file_header(reader).map(boxed),
        #[cfg(feature = "dds")]
        ImageFormat::Dds => dds::open(bytes),
        #[cfg(feature = "gif")]
        ImageFormat::Gif => gif::GifDecoder::new(bytes).map(boxed),
        #[cfg(feature = "hdr")]
        ImageFormat::Hdr => {
            // Both signatures are in use, and the decoder knows one.
            let rest = bytes.strip_prefix(b"#?RGBE").or(bytes.strip_prefix(b"#?RADIANCE")).unwrap_or(bytes);
            image::codecs::hdr::HdrDecoder::new(std::io::Read::chain(&b"#?RADIANCE"[..], rest)).map(boxed)
        }
        #[cfg(feature = "jpeg")]
        ImageFormat::Jpeg => jpeg::JpegDecoder::new(bytes).map(boxed),
        #[cfg(feature = "pfm")]
        ImageFormat::Pfm => pfm::PfmDecoder::new(bytes).map(boxed),
        #[cfg(feature = "ppm")]
        ImageFormat::Ppm => image::codecs::pnm::PnmDecoder::new(reader).map(boxed),
        #[cfg(feature = "tga")]
        ImageFormat::Tga => image::codecs::tga::TgaDecoder::new(reader).map(boxed),
        #[cfg(feature = "webp")]
        ImageFormat::WebP => image::codecs::webp::WebPDecoder::new(reader).map(boxed),
        #[allow(unreachable_patterns, reason = "reached when a feature is off")]
        _ => {
            let feature = if format == ImageFormat::Dib { "bmp".into() } else { format.name().to_lowercase() };
            let mend = format!("turn on the cargo feature `{feature}` of backbuffer, or save the picture as PNG");
            let cause = format!("this program was built without {}", format.name());
            return Err(Error::new(file, cause, mend).at("header"));
        }
    };
    let mut limits = Limits::default();
    // Room for the largest picture at 16 bits a channel.
    limits.max_alloc = Some(Image::MAX_PIXELS * 8);
    let decoder = decoder.and_then(|mut decoder| decoder.set_limits(limits).map(|()| decoder));
    decoder.map(|decoder| (format, decoder)).map_err(|error| {
        match length::declared_size(format, bytes).map(|(width, height)| Image::check_size(width, height)) {
            Some(Err(cause)) => too_large(file, cause),
            _ => fault::explain(file, format, bytes, None, &error),
        }
    })
}

/// `number as u32`, up to `most`. Unlike a cast, the compiler vectorises it.
#[inline(always)]
pub(crate) fn whole_part(number: f32, most: f32) -> u32 {
    let number = if number > 0.0 { number } else { 0.0 };
    let number = if number < most { number } else { most };
    let nearest = backbuffer_draw::pixel::nearest_whole(number);
    nearest - u32::from(nearest as i32 as f32 > number)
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
