//! Settles whether a bitmap's fourth bytes are its alpha, where programs disagree.

use backbuffer_draw::Pixels;
use backbuffer_draw::pixel::ALPHA;

use super::ImageFormat;

/// `picture` has straight alpha.
pub(super) fn settle(format: ImageFormat, file: &[u8], picture: &mut Pixels) {
    copy_fourth_bytes(format, file, picture);
    // Many programs write zero there and mean nothing by it.
    if picture.rows().all(|row| row.iter().fold(0, |any, pixel| any | pixel) & ALPHA == 0) {
        (0..picture.height()).for_each(|y| make_opaque(picture, y));
    }
}

pub(crate) fn make_opaque(picture: &mut Pixels, y: usize) {
    picture.row_mut(y).iter_mut().for_each(|pixel| *pixel |= ALPHA);
}

/// A 32-bit bitmap with no masks declares no alpha, so the decoder drops it. Programs keep alpha there all the same.
fn copy_fourth_bytes(format: ImageFormat, file: &[u8], picture: &mut Pixels) -> Option<()> {
    const ONE_PLANE_OF_32_BITS: u32 = 32 << 16 | 1;
    let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let header = if format == ImageFormat::Bmp { 14 } else { 0 };
    if number(header)? < 40 || number(header + 12)? != ONE_PLANE_OF_32_BITS || number(header + 16)? != 0 {
        return None;
    }
    let start = if format == ImageFormat::Bmp { number(10)? } else { number(0)? };
    let is_top_down = number(header + 8)?.cast_signed() < 0;
    let (length, height) = (picture.width() * 4, picture.height());
    let stored = file.get(start as usize..)?.get(..length * height)?;
    for y in 0..height {
        let stored = stored[length * if is_top_down { y } else { height - 1 - y }..].as_chunks().0;
        for (pixel, &stored) in picture.row_mut(y).iter_mut().zip(stored) {
            *pixel = *pixel & !ALPHA | u32::from_le_bytes(stored) & ALPHA;
        }
    }
    Some(())
}
