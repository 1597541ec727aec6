//! From a decoder's samples to an image's rows, in the image's own memory where they fit.

use backbuffer_draw::{Pixels, with_huge_pages};
use fearless_simd::{Level, dispatch};
use image::{ColorType, ImageDecoder, ImageResult};

use super::GammaTable;

/// Fills each row with red, green, blue and straight alpha bytes, and then calls `finish` with its number.
pub(super) fn decode(
    decoder: Box<dyn ImageDecoder + '_>,
    pixels: &mut Pixels,
    finish: &dyn Fn(&mut Pixels, usize),
) -> ImageResult<()> {
    let (color, width, pitch) = (decoder.color_type(), pixels.width(), pixels.pitch());
    let (channels, stride) = (usize::from(color.channel_count()), width * usize::from(color.bytes_per_pixel()));
    let (length, sample_bytes) = (stride * pixels.height(), usize::from(color.bytes_per_pixel()) / channels);
    let mut apart = with_huge_pages(vec![0u32; if sample_bytes > 1 { length.div_ceil(4) } else { 0 }]);
    let memory = if sample_bytes > 1 { &mut apart } else { pixels.data_mut() };
    decoder.read_image_boxed(&mut bytemuck::cast_slice_mut(memory)[..length])?;

    let gamma = matches!(color, ColorType::Rgb32F | ColorType::Rgba32F).then(GammaTable::new);
    let mut bytes = vec![0; width * channels];
    // From the bottom up, a row covers only samples that have been read.
    for y in (0..pixels.height()).rev() {
        if color == ColorType::Rgba8 {
            pixels.data_mut().copy_within(y * width..(y + 1) * width, y * pitch);
        } else {
            let samples =
                &bytemuck::cast_slice(if sample_bytes > 1 { &apart } else { pixels.data() })[y * stride..][..stride];
            match &gamma {
                Some(gamma) => of_light(gamma, bytemuck::cast_slice(samples), channels, &mut bytes),
                None if sample_bytes == 2 => narrow(bytemuck::cast_slice(samples), &mut bytes),
                None => bytes.copy_from_slice(samples),
            }
            dispatch!(Level::new(), _simd => widen(&bytes, channels, pixels.row_mut(y)));
        }
        pixels.data_mut()[y * pitch..][width..pitch].fill(0);
        finish(pixels, y);
    }
    Ok(())
}

/// Floats are linear light, which is cut off at 1 and encoded as sRGB like every other picture.
fn of_light(gamma: &GammaTable, floats: &[f32], channels: usize, bytes: &mut [u8]) {
    gamma.encode_all(floats, bytes);
    if channels == 4 {
        bytes.iter_mut().zip(floats).skip(3).step_by(4).for_each(|(byte, alpha)| *byte = (alpha * 255.0 + 0.5) as u8);
    }
}

fn narrow(samples: &[u16], bytes: &mut [u8]) {
    bytes.iter_mut().zip(samples).for_each(|(byte, sample)| *byte = (sample.saturating_add(128) / 257) as u8);
}

#[inline(always)]
fn widen(bytes: &[u8], channels: usize, row: &mut [u32]) {
    #[inline(always)]
    fn each<const N: usize>(bytes: &[u8], row: &mut [u32], rgba: impl Fn([u8; N]) -> [u8; 4]) {
        row.iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(value, &samples)| *value = u32::from_ne_bytes(rgba(samples)));
    }
    match channels {
        1 => each(bytes, row, |[grey]| [grey, grey, grey, u8::MAX]),
        2 => each(bytes, row, |[grey, alpha]| [grey, grey, grey, alpha]),
        3 => each(bytes, row, |[r, g, b]| [r, g, b, u8::MAX]),
        _ => bytemuck::cast_slice_mut(row).copy_from_slice(bytes),
    }
}
