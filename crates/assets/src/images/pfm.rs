//! Portable float maps: three words of text, then rows of floats from the bottom up.
//!
//! `image` does not read them, and `zune-ppm` scrambles those of odd height.

use image::{ColorType, ImageDecoder, ImageResult};

use super::fault::{damage, ends_too_soon};

pub(super) struct PfmDecoder<'a> {
    size: (u32, u32),
    is_grey: bool,
    is_big_endian: bool,
    data: &'a [u8],
}

impl<'a> PfmDecoder<'a> {
    pub fn new(file: &'a [u8]) -> ImageResult<Self> {
        let mut data = file.get(2..).unwrap_or_default();
        let mut word = || {
            let rest = data.trim_ascii_start();
            let (word, rest) = rest.split_at(rest.iter().position(u8::is_ascii_whitespace)?);
            // Only one byte ends the header, since the floats may start with any.
            data = &rest[1..];
            str::from_utf8(word).ok()
        };
        let header = (|| Some((word()?.parse().ok()?, word()?.parse().ok()?, word()?.parse::<f32>().ok()?)))();
        let (width, height, scale) = header.ok_or_else(|| damage("the header needs a width, a height and a scale"))?;
        if file.starts_with(b"PF\r\n") || file.starts_with(b"Pf\r\n") {
            data = data.strip_prefix(b"\n").unwrap_or(data);
        }
        let is_big_endian = scale >= 0.0 || scale.is_nan();
        Ok(Self { size: (width, height), is_grey: file.starts_with(b"Pf"), is_big_endian, data })
    }
}

impl ImageDecoder for PfmDecoder<'_> {
    fn dimensions(&self) -> (u32, u32) {
        self.size
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgb32F
    }

    fn read_image(self, buffer: &mut [u8]) -> ImageResult<()> {
        let (copies, row_length) = (if self.is_grey { 3 } else { 1 }, self.size.0 as usize * 3);
        let values = buffer.as_chunks_mut::<4>().0;
        let floats = self.data.as_chunks().0.get(..values.len() / copies);
        let rows = floats.ok_or_else(ends_too_soon)?.chunks(row_length / copies);
        for (values, floats) in values.chunks_mut(row_length).zip(rows.rev()) {
            let read = |bytes| if self.is_big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) };
            let floats = floats.iter().map(|&bytes| read(bytes).to_ne_bytes());
            match self.is_grey {
                true => values.as_chunks_mut().0.iter_mut().zip(floats).for_each(|(rgb, grey)| *rgb = [grey; 3]),
                false => values.iter_mut().zip(floats).for_each(|(value, float)| *value = float),
            }
        }
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}
