//! Reads and writes picture files.

mod alpha;
#[cfg(feature = "dds")]
mod dds;
mod fault;
mod format;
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

use std::path::Path;

use backbuffer_draw::Image;
use backbuffer_geom::{UVec2, math};
pub use format::ImageFormat;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, Limits, RgbaImage};

use crate::{Error, Files, Result};

/// Decodes a picture in any [`ImageFormat`], known by its contents. `file` names it in errors.
pub fn decode_image(file: impl AsRef<Path>, bytes: &[u8]) -> Result<Image> {
    let rgba = decode_straight(file.as_ref(), bytes)?;
    Image::from_rgba(rgba.width(), rgba.height(), &rgba).map_err(|cause| too_large(file.as_ref(), cause))
}

/// Unlike an [`Image`], this keeps the colours of transparent pixels.
pub(crate) fn decode_straight(file: &Path, bytes: &[u8]) -> Result<RgbaImage> {
    let (format, decoder) = open(file, bytes)?;
    let (width, height) = decoder.dimensions();
    Image::check_size(width, height).map_err(|cause| too_large(file, cause))?;
    let decoded = length::check(format, bytes, (width, height))
        .and_then(|()| DynamicImage::from_decoder(decoder))
        .map_err(|error| fault::explain(file, format, bytes, Some((width, height)), &error))?;
    let mut rgba = to_bytes(decoded);
    alpha::settle(format, bytes, &mut rgba);
    Ok(rgba)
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

/// Linear light as sRGB.
pub(crate) fn to_gamma(light: f32) -> f32 {
    match light {
        ..=0.003_130_8 => light * 12.92,
        1.0.. => 1.0,
        _ => 1.055 * math::pow(light, 1.0 / 2.4) - 0.055,
    }
}

/// Floats are linear light, which is cut off at 1 and encoded as sRGB like every other picture.
fn to_bytes(decoded: DynamicImage) -> RgbaImage {
    let (floats, channels): (&[f32], _) = match &decoded {
        DynamicImage::ImageRgb32F(floats) => (floats, 3),
        DynamicImage::ImageRgba32F(floats) => (floats, 4),
        _ => return decoded.into_rgba8(),
    };
    const STEPS: f32 = 8192.0;
    let byte = |share: f32| (share * 255.0 + 0.5) as u8;
    let table: Vec<u8> = (0..=STEPS as u32).map(|step| byte(to_gamma(step as f32 / STEPS))).collect();
    let srgb = |light: f32| table[((light * STEPS + 0.5) as usize).min(STEPS as usize)];
    let mut rgba = RgbaImage::new(decoded.width(), decoded.height());
    for (pixel, light) in rgba.pixels_mut().zip(floats.chunks_exact(channels)) {
        pixel.0 = [srgb(light[0]), srgb(light[1]), srgb(light[2]), light.get(3).copied().map_or(u8::MAX, byte)];
    }
    rgba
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
