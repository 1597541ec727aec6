//! Settles whether a picture's fourth bytes are its alpha, where programs disagree.

use image::RgbaImage;

use super::ImageFormat;

pub(super) fn settle(format: ImageFormat, file: &[u8], picture: &mut RgbaImage) {
    let is_bitmap = matches!(format, ImageFormat::Bmp | ImageFormat::Dib);
    if is_bitmap {
        copy_fourth_bytes(format, file, picture);
    }
    // Many programs write zero there and mean nothing by it.
    if is_bitmap && picture.pixels().all(|pixel| pixel[3] == 0) {
        picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
}

/// A 32-bit bitmap with no masks declares no alpha, so the decoder drops it. Programs keep alpha there all the same.
fn copy_fourth_bytes(format: ImageFormat, file: &[u8], picture: &mut RgbaImage) -> Option<()> {
    const ONE_PLANE_OF_32_BITS: u32 = 32 << 16 | 1;
    let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let header = if format == ImageFormat::Bmp { 14 } else { 0 };
    if number(header)? < 40 || number(header + 12)? != ONE_PLANE_OF_32_BITS || number(header + 16)? != 0 {
        return None;
    }
    let start = if format == ImageFormat::Bmp { number(10)? } else { number(0)? };
    let is_top_down = number(header + 8)?.cast_signed() < 0;
    let (length, height) = (picture.width() as usize * 4, picture.height() as usize);
    let stored = file.get(start as usize..)?.get(..length * height)?;
    for (y, row) in picture.chunks_exact_mut(length).enumerate() {
        let stored = &stored[length * if is_top_down { y } else { height - 1 - y }..];
        row.iter_mut().zip(stored).skip(3).step_by(4).for_each(|(alpha, fourth)| *alpha = *fourth);
    }
    Some(())
}
