//! The JPEG decoder paints missing data grey without a word, at whatever size the file declares.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub(super) fn is_cut_short(jpeg: &[u8], pixels: u64) -> bool {
    const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // In the first scan, each block of 8x8 pixels takes at least one bit.
    let too_small = (first_scan_length(jpeg).unwrap_or(jpeg.len()) as u64) < pixels / 64 / 8;
    // Strict decoding also refuses harmless flaws, so it is kept for a vast picture of under half a bit a pixel.
    let is_doubtful = pixels > 4096 * 4096 && (jpeg.len() as u64) < pixels / 16;
    too_small
        || !jpeg.windows(2).skip_while(|pair| *pair != START_OF_SCAN).any(|pair| pair == END_OF_IMAGE)
        || (is_doubtful && !decodes_strictly(jpeg))
}

/// The bytes of the first scan, if the segments before it are in good order.
fn first_scan_length(jpeg: &[u8]) -> Option<usize> {
    let mut rest = jpeg.get(2..)?;
    loop {
        let &[0xff, marker @ 0xc0..=0xfe, high, low] = rest.first_chunk()? else { return None };
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?;
        if marker == 0xda {
            // Stuffed zeros, restarts and padding do not end a scan.
            return rest.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff));
        }
    }
}

fn decodes_strictly(jpeg: &[u8]) -> bool {
    let options = DecoderOptions::default().set_strict_mode(true).set_max_width(1 << 16).set_max_height(1 << 16);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(jpeg), options);
    if decoder.decode_headers().is_ok() && decoder.input_colorspace() == Some(ColorSpace::YCbCr) {
        // Brightness alone takes a third of the memory.
        decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::Luma));
    }
    decoder.decode().is_ok()
}
