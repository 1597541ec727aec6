//! The first frame of a GIF file, row by row, so that a false size takes no memory and data past it is noticed.

use backbuffer_draw::Image;
use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError};
use image::{ColorType, ImageDecoder, ImageError, ImageResult};

use super::fault::{damage, ends_too_soon, overrun};

pub(super) struct GifDecoder<'a>(Decoder<&'a [u8]>);

fn translate(error: DecodingError) -> ImageError {
    match error {
        DecodingError::Io(cause) => ImageError::IoError(cause),
        DecodingError::UnexpectedEof => ends_too_soon(),
        cause => damage(cause),
    }
}

impl<'a> GifDecoder<'a> {
    pub fn new(file: &'a [u8]) -> ImageResult<Self> {
        let mut options = DecodeOptions::new();
        options.set_color_output(ColorOutput::RGBA);
        options.read_info(file).map(Self).map_err(translate)
    }
}

impl ImageDecoder for GifDecoder<'_> {
    fn dimensions(&self) -> (u32, u32) {
        (self.0.width().into(), self.0.height().into())
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgba8
    }

    fn read_image(mut self, buffer: &mut [u8]) -> ImageResult<()> {
        let stride = usize::from(self.0.width()) * 4;
        let frame = self.0.next_frame_info().map_err(translate)?.ok_or_else(|| damage("it has no frame"))?;
        let [left, top, width, height] = [frame.left, frame.top, frame.width, frame.height].map(usize::from);
        Image::check_size(width.max(1) as u32, height.max(1) as u32)
            .map_err(|cause| damage(format_args!("its first frame is too large: {cause}")))?;
        let passes: &[_] = if frame.interlaced { &[(0, 8), (4, 8), (2, 4), (1, 2)] } else { &[(0, 1)] };
        let mut row = vec![0; width * 4];
        for y in passes.iter().flat_map(|&(first, step)| (first..height).step_by(step)).filter(|_| width > 0) {
            // An index past the palette leaves its pixel as it was.
            row.fill(0);
            if !self.0.fill_buffer(&mut row).map_err(translate)? {
                return Err(damage(format_args!("its data ends too soon for a frame of {width}x{height} pixels")));
            }
            let line = buffer.chunks_exact_mut(stride).nth(top + y).and_then(|line| line.get_mut(left * 4..));
            let line = line.unwrap_or_default();
            let shown = line.len().min(row.len());
            line[..shown].copy_from_slice(&row[..shown]);
        }
        // Some encoders write a row too many, and spare bits can read as a few pixels.
        match self.0.fill_buffer(&mut vec![0; (width + 9) * 4]) {
            Ok(true) => Err(overrun(width, height)),
            _ => Ok(()),
        }
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}
