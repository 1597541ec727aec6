//! DDS files. The library reads every compressed format, but only the usual masks of uncompressed ones.

use std::borrow::Cow;
use std::io::Cursor;

use image::{ColorType, ImageDecoder, ImageResult};
use image_extras::dds::DdsDecoder;

use super::fault::ends_too_soon;

pub(super) fn open(file: &[u8]) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    match (DdsDecoder::new(Cursor::new(first_texture(file))), Masked::new(file)) {
        // The library takes grey and alpha for red and green.
        (Ok(_), Some(masked)) if masked.masks[0] == masked.masks[1] => Ok(Box::new(masked)),
        (Err(_), Some(masked)) => Ok(Box::new(masked)),
        (decoder, _) => Ok(Box::new(decoder?)),
    }
}

/// The library refuses volumes and arrays. Their first texture comes first, so a header for it alone gives that.
fn first_texture(file: &[u8]) -> Cow<'_, [u8]> {
    // Fields of the header, in words from the start of the file.
    const FLAGS: usize = 2;
    const DEPTH: usize = 6;
    const MIPMAPS: usize = 7;
    const CODE: usize = 21;
    const CAPS: usize = 28;
    const DIMENSION: usize = 33;
    const ARRAY_SIZE: usize = 35;
    const HAS_DEPTH: u32 = 0x80_0000;
    const IS_VOLUME: u32 = 0x20_0000;
    const TEXTURE_2D: u32 = 3;
    const TEXTURE_3D: u32 = 4;
    let get = |field: usize| file.as_chunks().0.get(field).map_or(0, |&word| u32::from_le_bytes(word));
    let is_dx10 = get(CODE).to_le_bytes() == *b"DX10";
    let mut changes = Vec::new();
    if is_dx10 && get(DIMENSION) == TEXTURE_3D {
        changes.push((DIMENSION, TEXTURE_2D));
    }
    if !changes.is_empty() || get(CAPS) & IS_VOLUME != 0 {
        changes.extend([(FLAGS, get(FLAGS) & !HAS_DEPTH), (DEPTH, 0), (MIPMAPS, 1), (CAPS, 0)]);
    }
    if is_dx10 && get(ARRAY_SIZE) > 1 {
        changes.push((ARRAY_SIZE, 1));
    }
    let mut file = Cow::Borrowed(file);
    for (field, value) in changes {
        file.to_mut().as_chunks_mut().0[field] = value.to_le_bytes();
    }
    file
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
        let data = data.ok_or_else(ends_too_soon)?;
        let scales = self.masks.map(|mask| 255.0 / mask.max(1) as f32);
        match self.pixel_bytes {
            1 => unpack::<1>(data, self.masks, scales, pixels),
            2 => unpack::<2>(data, self.masks, scales, pixels),
            3 => unpack::<3>(data, self.masks, scales, pixels),
            _ => unpack::<4>(data, self.masks, scales, pixels),
        }
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}

fn unpack<const BYTES: usize>(data: &[u8], masks: [u32; 4], scales: [f32; 4], pixels: &mut [[u8; 4]]) {
    let opaque = if masks[3] == 0 { backbuffer_draw::pixel::ALPHA } else { 0 };
    for (pixel, bytes) in pixels.iter_mut().zip(data.as_chunks::<BYTES>().0) {
        let value = bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
        let channel = |n: usize| super::whole_part((value & masks[n]) as f32 * scales[n] + 0.5, 255.0) << (8 * n);
        *pixel = (channel(0) | channel(1) | channel(2) | channel(3) | opaque).to_le_bytes();
    }
}
