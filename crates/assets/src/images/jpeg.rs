//! JPEG files. Unless it is strict, the library paints missing data grey, at whatever size the file declares.

use std::cmp::Ordering;

use image::{ColorType, ImageDecoder, ImageError, ImageResult};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::fault::{damage, ends_too_soon, overrun};
use super::jpeg_scan::Scan;

/// Words in the complaints about a scan that cannot be read to its end.
const LOST_PIXELS: [&str; 3] = ["Premature", "Huffman", "refine bit"];

type Decoder<'a> = zune_jpeg::JpegDecoder<ZCursor<&'a [u8]>>;

pub(super) struct JpegDecoder<'a> {
    file: &'a [u8],
    decoder: Decoder<'a>,
    size: (u32, u32),
    is_grey: bool,
}

/// Reads the headers, where stray bytes are common and harmless.
fn open(file: &[u8]) -> ImageResult<Decoder<'_>> {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(1 << 16).set_max_height(1 << 16);
    let mut decoder = Decoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(translate)?;
    if decoder.input_colorspace() == Some(ColorSpace::Luma) {
        decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::Luma));
    }
    Ok(decoder)
}

fn translate(error: DecodeErrors) -> ImageError {
    let words = error.to_string();
    // The library has no kind of error for a scan that stops early.
    if error.is_recoverable_eof() || words.contains("Premature") {
        ends_too_soon()
    } else {
        damage(words.trim().trim_matches('"'))
    }
}

impl<'a> JpegDecoder<'a> {
    pub fn new(file: &'a [u8]) -> ImageResult<Self> {
        let decoder = open(file)?;
        let (width, height) = decoder.dimensions().ok_or_else(ends_too_soon)?;
        let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
        Ok(Self { file, decoder, size: (width as u32, height as u32), is_grey })
    }
}

impl ImageDecoder for JpegDecoder<'_> {
    fn dimensions(&self) -> (u32, u32) {
        self.size
    }

    fn color_type(&self) -> ColorType {
        if self.is_grey { ColorType::L8 } else { ColorType::Rgb8 }
    }

    fn read_image(mut self, buffer: &mut [u8]) -> ImageResult<()> {
        const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
        // An Exif thumbnail has scans and an end of its own, among the headers.
        let start = self.decoder.inner_reader().position().map_err(|_| ends_too_soon())?;
        let scans = self.file.get(start as usize..).unwrap_or_default();
        // In the first scan, each block of 8x8 pixels takes at least one bit.
        let (pixels, bytes) = (u64::from(self.size.0) * u64::from(self.size.1), scans.len() as u64);
        if bytes < pixels / 64 / 8 || !scans.windows(2).rev().any(|pair| pair == END_OF_IMAGE) {
            return Err(ends_too_soon());
        }
        let scan = Scan::first(self.file);
        let check_length = || match scan.as_ref().map(Scan::length) {
            Some(Ordering::Less) => Err(ends_too_soon()),
            Some(Ordering::Greater) => Err(overrun(self.size.0, self.size.1)),
            _ => Ok(()),
        };
        // Strict decoding notices only a baseline scan that is too short. Counting one is as slow as a good part of
        // decoding it, so that is kept for pictures that are small or have over a byte a pixel.
        if scan.as_ref().is_some_and(|scan| scan.is_progressive) || pixels <= bytes.max(256 * 256) {
            check_length()?;
        }
        self.decoder.set_options(self.decoder.options().set_strict_mode(true));
        let Err(error) = self.decoder.decode_into(buffer) else { return Ok(()) };
        if error.is_recoverable_eof() || LOST_PIXELS.iter().any(|word| error.to_string().contains(word)) {
            return Err(translate(error));
        }
        // It also refuses flaws that lose nothing, such as a restart marker after the last block.
        check_length()?;
        open(self.file)?.decode_into(buffer).map_err(translate)
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}
