//! Reads and writes picture files.

mod alpha;
#[cfg(feature = "dds")]
mod dds;
mod format;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "pfm")]
mod pfm;

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use backbuffer_draw::Image;
use backbuffer_geom::{UVec2, math};
pub use format::ImageFormat;
use image::codecs::{self, png::PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, Limits, RgbaImage};

use crate::{Error, Result};

/// Decodes a picture in any [`ImageFormat`], known by its contents. `file` names it in errors.
pub fn decode_image(file: impl AsRef<Path>, bytes: &[u8]) -> Result<Image> {
    let file = file.as_ref();
    let (format, decoder) = open(file, bytes)?;
    let (width, height) = decoder.dimensions();
    let too_large = |cause| Error::new(file, cause, "scale the picture down, or split it").at("header");
    Image::check_size(width, height).map_err(too_large)?;
    let pixels = u64::from(width) * u64::from(height);
    if is_hollow(format, bytes, pixels) {
        let cause = format!("its data ends too soon for {width}x{height} pixels");
        return Err(damaged(file, format, cause).at(format_args!("byte {}", bytes.len())));
    }
    let decoded = DynamicImage::from_decoder(decoder).map_err(|error| unreadable(file, format, error).at("pixels"))?;
    let mut rgba = to_bytes(decoded);
    alpha::settle(format, bytes, &mut rgba);
    Image::from_rgba(width, height, &rgba).map_err(too_large)
}

/// The width and height of a picture, from its header. No pixel is decoded.
pub fn image_size(file: impl AsRef<Path>, bytes: &[u8]) -> Result<UVec2> {
    Ok(open(file.as_ref(), bytes)?.1.dimensions().into())
}

/// Reads the header.
fn open<'a>(file: &Path, bytes: &'a [u8]) -> Result<(ImageFormat, Box<dyn ImageDecoder + 'a>)> {
    fn boxed<'a>(decoder: impl ImageDecoder + 'a) -> Box<dyn ImageDecoder + 'a> {
        Box::new(decoder)
    }
    let named_tga = ImageFormat::of_name(file).filter(|&format| format == ImageFormat::Tga && bytes.contains(&0));
    let format = ImageFormat::of_contents(bytes).or(named_tga).ok_or_else(|| no_picture(file, bytes))?;
    let reader = Cursor::new(bytes);
    let decoder = match format {
        ImageFormat::Png => codecs::png::PngDecoder::with_limits(reader, Limits::default()).map(boxed),
        #[cfg(feature = "bmp")]
        ImageFormat::Bmp => codecs::bmp::BmpDecoder::new(reader).map(boxed),
        #[cfg(feature = "bmp")]
        ImageFormat::Dib => codecs::bmp::BmpDecoder::new_without_file_header(reader).map(boxed),
        #[cfg(feature = "dds")]
        ImageFormat::Dds => dds::open(bytes),
        #[cfg(feature = "gif")]
        ImageFormat::Gif => codecs::gif::GifDecoder::new(reader).map(boxed),
        #[cfg(feature = "hdr")]
        ImageFormat::Hdr => {
            // Both signatures are in use, and the decoder knows one.
            let rest = bytes.strip_prefix(b"#?RGBE").or(bytes.strip_prefix(b"#?RADIANCE")).unwrap_or(bytes);
            codecs::hdr::HdrDecoder::new(std::io::Read::chain(&b"#?RADIANCE"[..], rest)).map(boxed)
        }
        #[cfg(feature = "jpeg")]
        ImageFormat::Jpeg => codecs::jpeg::JpegDecoder::new(reader).map(boxed),
        #[cfg(feature = "pfm")]
        ImageFormat::Pfm => pfm::PfmDecoder::new(bytes).map(boxed),
        #[cfg(feature = "ppm")]
        ImageFormat::Ppm => codecs::pnm::PnmDecoder::new(reader).map(boxed),
        #[cfg(feature = "tga")]
        ImageFormat::Tga => codecs::tga::TgaDecoder::new(reader).map(boxed),
        #[cfg(feature = "webp")]
        ImageFormat::WebP => codecs::webp::WebPDecoder::new(reader).map(boxed),
        #[allow(unreachable_patterns, reason = "reached when a feature is off")]
        _ => {
            let feature = if format == ImageFormat::Dib { "bmp".into() } else { format.name().to_lowercase() };
            let mend = format!("turn on the cargo feature `{feature}` of backbuffer, or save the picture as PNG");
            return Err(Error::new(file, format_args!("this program was built without {}", format.name()), mend));
        }
    };
    let mut limits = Limits::default();
    // Room for the largest picture at 16 bits a channel.
    limits.max_alloc = Some(Image::MAX_PIXELS * 8);
    let decoder = decoder.and_then(|mut decoder| decoder.set_limits(limits).map(|()| decoder));
    Ok((format, decoder.map_err(|error| unreadable(file, format, error).at("header"))?))
}

fn no_picture(file: &Path, bytes: &[u8]) -> Error {
    let (cause, mend) = match bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes) {
        [] => ("the file is empty", "export it again"),
        [b'<' | b'{', ..] => (
            "this is XML or JSON, not a picture",
            "load a map as `Map` and an atlas as `Sheet`; export a drawing as PNG",
        ),
        _ if crate::sprite::is_aseprite(bytes) => ("this is an Aseprite file, not a picture", "load it as `Sheet`"),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            ("this is a Git LFS pointer, not the picture itself", "run `git lfs pull`")
        }
        _ => ("this is not a picture in a known format", "save the picture as PNG"),
    };
    Error::new(file, cause, mend).at("byte 0")
}

fn unreadable(file: &Path, format: ImageFormat, error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(cause) => Error::new(file, cause, "save the picture as PNG"),
        ImageError::Limits(cause) => Error::new(file, cause, "scale the picture down, or split it"),
        ImageError::IoError(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => {
            damaged(file, format, "its data ends too soon")
        }
        cause => damaged(file, format, cause),
    }
}

fn damaged(file: &Path, format: ImageFormat, cause: impl Display) -> Error {
    Error::new(file, format_args!("the {} picture is damaged: {cause}", format.name()), "export it again")
}

/// Floats are linear light, which is cut off at 1 and encoded as sRGB like every other picture.
fn to_bytes(decoded: DynamicImage) -> RgbaImage {
    let (floats, channels): (&[f32], _) = match &decoded {
        DynamicImage::ImageRgb32F(floats) => (floats, 3),
        DynamicImage::ImageRgba32F(floats) => (floats, 4),
        _ => return decoded.into_rgba8(),
    };
    const STEPS: f32 = 8192.0;
    let encode = |light| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * math::pow(light, 1.0 / 2.4) - 0.055 };
    let byte = |share: f32| (share * 255.0 + 0.5) as u8;
    let table: Vec<u8> = (0..=STEPS as u32).map(|step| byte(encode(step as f32 / STEPS))).collect();
    let srgb = |light: f32| table[((light * STEPS + 0.5) as usize).min(STEPS as usize)];
    let mut rgba = RgbaImage::new(decoded.width(), decoded.height());
    for (pixel, light) in rgba.pixels_mut().zip(floats.chunks_exact(channels)) {
        pixel.0 = [srgb(light[0]), srgb(light[1]), srgb(light[2]), light.get(3).copied().map_or(u8::MAX, byte)];
    }
    rgba
}

/// Whether the file is too short for the picture that it declares, which would still take its memory.
fn is_hollow(format: ImageFormat, file: &[u8], pixels: u64) -> bool {
    let (always_allowed, most_pixels_a_byte) = match format {
        #[cfg(feature = "jpeg")]
        ImageFormat::Jpeg => return jpeg::is_cut_short(file, pixels),
        // Lossless WebP holds one colour at any size in 38 bytes, and its decoder stops where the data does.
        ImageFormat::WebP if file.get(12..16) == Some(b"VP8L") => return false,
        ImageFormat::Pfm => (0, 1),
        // Runs of 128 pixels in two bytes are the densest that these get.
        ImageFormat::Dds | ImageFormat::Hdr | ImageFormat::Ppm | ImageFormat::Tga => (1024 * 1024, 64),
        // These may leave out most of a picture. The densest real file is a one-bit PNG, at 8 * 1032.
        _ => (4096 * 4096, 10_000),
    };
    pixels > always_allowed && pixels / most_pixels_a_byte > file.len() as u64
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
