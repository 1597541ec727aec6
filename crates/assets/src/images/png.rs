//! PNG files. The library stops inflating at the declared size, and skips the rest without a word.

use std::cell::Cell;
use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom};

use flate2::{Decompress, FlushDecompress, Status};
use image::{ColorType, ImageDecoder, ImageError, ImageResult};
use png::{BitDepth, Decoder, DecodingError, Info, InterlaceInfo, Reader, Transformations};

use super::fault::{damage, ends_too_soon, overrun};

pub(super) struct PngDecoder<'a> {
    file: &'a [u8],
    size: (u32, u32),
    color: ColorType,
}

fn open<R: BufRead + Seek>(file: R) -> ImageResult<Reader<R>> {
    let mut decoder = Decoder::new(file);
    // Neither is used, and both can inflate to any size.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.read_info().map_err(translate)
}

fn translate(error: DecodingError) -> ImageError {
    match error {
        DecodingError::IoError(cause) => ImageError::IoError(cause),
        DecodingError::LimitsExceeded => damage("it declares a row or a chunk of over 64 MiB"),
        // The library's kinds of damage are private.
        cause if cause.to_string().contains("not have enough data") => ends_too_soon(),
        cause => damage(cause),
    }
}

impl<'a> PngDecoder<'a> {
    pub fn new(file: &'a [u8]) -> ImageResult<Self> {
        use ColorType::{L8, L16, La8, La16, Rgb8, Rgb16, Rgba8, Rgba16};
        let reader = open(Cursor::new(file))?;
        let (channels, depth) = reader.output_color_type();
        let colors = if depth == BitDepth::Sixteen { [L16, La16, Rgb16, Rgba16] } else { [L8, La8, Rgb8, Rgba8] };
        Ok(Self { file, size: reader.info().size(), color: colors[channels.samples() - 1] })
    }
}

impl ImageDecoder for PngDecoder<'_> {
    fn dimensions(&self) -> (u32, u32) {
        self.size
    }

    fn color_type(&self) -> ColorType {
        self.color
    }

    fn read_image(self, buffer: &mut [u8]) -> ImageResult<()> {
        let position = Cell::new(0);
        let mut reader = open(Watched { file: self.file, position: &position })?;
        let (stride, passes) = (buffer.len() / self.size.1 as usize, passes(reader.info()));
        if reader.info().interlaced {
            for _ in 0..passes.iter().map(|pass| pass.1).sum() {
                let row = reader.next_interlaced_row().map_err(translate)?.ok_or_else(ends_too_soon)?;
                if let InterlaceInfo::Adam7(place) = row.interlace() {
                    png::expand_interlaced_row(buffer, stride, row.data(), place, self.color.bits_per_pixel() as u8);
                }
            }
        } else {
            for row in buffer.chunks_exact_mut(stride) {
                reader.read_row(row).map_err(translate)?.ok_or_else(ends_too_soon)?;
            }
        }
        let declared = passes.iter().map(|&(length, rows)| length * rows).sum();
        if may_overrun(self.file, position.get(), declared) {
            // Some encoders write a row too many, or pad to a whole word.
            let padding = reader.info().raw_row_length() as u64 + 8;
            if inflates_past(self.file, declared + padding) {
                return Err(overrun(self.size.0, self.size.1));
            }
        }
        // This reads on to the checksum of the last chunk of pixels.
        reader.next_row().map_err(translate)?;
        if self.color.bytes_per_pixel() > self.color.channel_count() {
            buffer.as_chunks_mut().0.iter_mut().for_each(|value| *value = u16::from_be_bytes(*value).to_ne_bytes());
        }
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}

/// The bytes in a row, and the number of rows, of each pass that has pixels.
fn passes(info: &Info) -> Vec<(u64, u64)> {
    // The first column and row, and the steps between them.
    const ADAM7: [[u32; 4]; 7] =
        [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let grids: &[_] = if info.interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
    let pass = |&[x, y, across, down]: &[u32; 4]| {
        let (width, rows) = (info.width.checked_sub(x)?.div_ceil(across), info.height.checked_sub(y)?.div_ceil(down));
        (width > 0).then(|| (info.raw_row_length_from_width(width) as u64, rows.into()))
    };
    grids.iter().filter_map(pass).collect()
}

/// Each chunk of pixels, and where its contents start.
fn pixel_chunks(file: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut at = 8;
    let chunks = std::iter::from_fn(move || {
        let (head, rest) = file.get(at..)?.split_first_chunk::<8>()?;
        let (start, length) = (at + 8, u32::from_be_bytes(*head.first_chunk()?) as usize);
        let contents = rest.get(..length).unwrap_or(rest);
        at = start + contents.len() + 4;
        Some((head.ends_with(b"IDAT"), start, contents))
    });
    chunks.skip_while(|chunk| !chunk.0).take_while(|chunk| chunk.0).map(|chunk| (chunk.1, chunk.2))
}

/// Inflating twice is slow, so it is spared a large picture whose last row was read where its data ends.
fn may_overrun(file: &[u8], last_row_end: usize, declared: u64) -> bool {
    const CHECKSUM: usize = 4;
    // The library reads a few bytes ahead, which could hold several rows of a small picture.
    const SMALL: u64 = 1 << 16;
    let unread = |(start, data): (usize, &[u8])| data.len().saturating_sub(last_row_end.saturating_sub(start));
    declared <= SMALL || pixel_chunks(file).map(unread).sum::<usize>() > CHECKSUM
}

fn inflates_past(file: &[u8], most: u64) -> bool {
    let (mut stream, mut scratch) = (Decompress::new(true), vec![0; most.min(1 << 16) as usize + 1]);
    for (_, mut data) in pixel_chunks(file) {
        loop {
            let before = (stream.total_in(), stream.total_out());
            let status = stream.decompress(data, &mut scratch, FlushDecompress::None);
            if stream.total_out() > most || !matches!(status, Ok(Status::Ok | Status::BufError)) {
                return stream.total_out() > most;
            }
            data = &data[(stream.total_in() - before.0) as usize..];
            if before == (stream.total_in(), stream.total_out()) {
                break;
            }
        }
    }
    false
}

/// A reader whose position can be seen while the library owns it.
struct Watched<'a> {
    file: &'a [u8],
    position: &'a Cell<usize>,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}

impl BufRead for Watched<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.file.get(self.position.get()..).unwrap_or_default())
    }

    fn consume(&mut self, count: usize) {
        self.position.update(|position| position + count);
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let mut cursor = Cursor::new(self.file);
        cursor.set_position(self.position.get() as u64);
        cursor.seek(to).inspect(|&position| self.position.set(position as usize))
    }
}
