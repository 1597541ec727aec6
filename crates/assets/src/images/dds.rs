//! DDS files. The library reads every compressed format, but only the usual masks of uncompressed ones.

use std::io::{Cursor, ErrorKind};

use image::{ColorType, ImageDecoder, ImageError, ImageResult};
use image_extras::dds::DdsDecoder;

pub(super) fn open(file: &[u8]) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    match (DdsDecoder::new(Cursor::new(file)), Masked::new(file)) {
        // The library takes grey and alpha for red and green.
        (Ok(_), Some(masked)) if masked.masks[0] == masked.masks[1] => Ok(Box::new(masked)),
        (Err(_), Some(masked)) => Ok(Box::new(masked)),
        (decoder, _) => Ok(Box::new(decoder?)),
    }
}

/// Pixels whose channels are any bits, such as Direct3D's X1R5G5B5 and A8L8.
struct Masked<'a> {
    size: (u32, u32),
    pixel_bytes: usize,
    /// Red, green, blue and alpha.
    masks: [u32; 4],
    data: &'a [u8],
}

impl<'a> Masked<'a> {
    fn new(file: &'a [u8]) -> Option<Self> {
        const HAS_ALPHA: u32 = 0x1;
        const HAS_CODE: u32 = 0x4;
        const RGB: u32 = 0x40;
        const LUMINANCE: u32 = 0x2_0000;
        let (header, data) = file.split_at_checked(128)?;
        let number = |at: usize| u32::from_le_bytes(header.as_chunks().0[at / 4]);
        let (flags, bits) = (number(80), number(88));
        if flags & HAS_CODE != 0 || flags & (RGB | LUMINANCE) == 0 || !matches!(bits, 8 | 16 | 24 | 32) {
            return None;
        }
        let mut masks = [92, 96, 100, 104].map(|at| number(at) & u32::MAX >> (32 - bits));
        if flags & LUMINANCE != 0 {
            // Pillow gives these the masks of 32-bit pixels.
            let or_usual = |mask, usual| if mask == 0 { usual } else { mask };
            let grey = or_usual(masks[0], 0xff);
            masks = [grey, grey, grey, or_usual(masks[3], 0xff00 & u32::MAX >> (32 - bits))];
        }
        if flags & HAS_ALPHA == 0 {
            masks[3] = 0;
        }
        Some(Self { size: (number(16), number(12)), pixel_bytes: bits as usize / 8, masks, data })
    }
}

impl ImageDecoder for Masked<'_> {
    fn dimensions(&self) -> (u32, u32) {
        self.size
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgba8
    }

    fn read_image(self, buffer: &mut [u8]) -> ImageResult<()> {
        let pixels = buffer.as_chunks_mut::<4>().0;
        let data = self.data.get(..pixels.len() * self.pixel_bytes);
        let data = data.ok_or_else(|| ImageError::IoError(ErrorKind::UnexpectedEof.into()))?;
        let scales = self.masks.map(|mask| 255.0 / mask.max(1) as f32);
        for (pixel, bytes) in pixels.iter_mut().zip(data.chunks_exact(self.pixel_bytes)) {
            let value = bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
            *pixel = std::array::from_fn(|n| ((value & self.masks[n]) as f32 * scales[n] + 0.5) as u8);
            if self.masks[3] == 0 {
                pixel[3] = u8::MAX;
            }
        }
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}
