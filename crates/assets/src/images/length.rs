//! Compares the length of a picture's data with its declared size, where its decoder does not.

use image::ImageResult;

use super::ImageFormat;
use super::fault::{ends_too_soon, overrun};

pub(super) fn check(format: ImageFormat, file: &[u8], (width, height): (u32, u32)) -> ImageResult<()> {
    if is_hollow(format, file, u64::from(width) * u64::from(height)) {
        return Err(ends_too_soon());
    }
    let size = (width as usize, height as usize);
    let overruns = match format {
        ImageFormat::Bmp | ImageFormat::Dib => bitmap_overruns(format, file, size),
        ImageFormat::Tga => targa_overruns(file, size),
        _ => None,
    };
    if overruns == Some(true) { Err(overrun(width, height)) } else { Ok(()) }
}

fn word(file: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*file.get(at..)?.first_chunk()?).into())
}

fn dword(file: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize)
}

/// Whether the file is too short for the picture that it declares, which would still take its memory.
fn is_hollow(format: ImageFormat, file: &[u8], pixels: u64) -> bool {
    let (always_allowed, most_pixels_a_byte) = match format {
        // The length leaves out the first 8 bytes, and may count a byte of padding that was not written.
        ImageFormat::WebP if dword(file, 4).is_some_and(|length| length > file.len() - 7) => return true,
        // Lossless WebP holds one colour at any size in 38 bytes, and its decoder stops where the data does.
        ImageFormat::WebP if file.get(12..16) == Some(b"VP8L") => return false,
        ImageFormat::Pfm => (0, 1),
        // Runs of 128 pixels in two bytes are the densest that these get.
        ImageFormat::Dds | ImageFormat::Hdr | ImageFormat::Ppm | ImageFormat::Tga => (1024 * 1024, 64),
        // These may leave out most of a picture. The densest real file is a one-bit PNG, at 8 * 1032.
        _ => (4096 * 4096, 10_000),
    };
    pixels > always_allowed && pixels / most_pixels_a_byte > file.len() as u64
}

fn bitmap_header(format: ImageFormat, file: &[u8]) -> Option<&[u8]> {
    let header = file.get(if format == ImageFormat::Bmp { 14 } else { 0 }..)?;
    (matches!(format, ImageFormat::Bmp | ImageFormat::Dib) && dword(header, 0)? >= 40).then_some(header)
}

/// The size in a header whose decoder has a limit of its own, and words it badly.
pub(super) fn declared_size(format: ImageFormat, file: &[u8]) -> Option<(u32, u32)> {
    if format == ImageFormat::Png && file.get(12..16)? == b"IHDR" {
        let side = |at| Some((dword(file, at)? as u32).swap_bytes());
        return side(16).zip(side(20));
    }
    let side = |at| Some((dword(bitmap_header(format, file)?, at)? as i32).unsigned_abs());
    side(4).zip(side(8))
}

/// Whether a bitmap's runs go on past its edges. ImageMagick pads its rows, which is allowed, as is one more row.
fn bitmap_overruns(format: ImageFormat, file: &[u8], (width, height): (usize, usize)) -> Option<bool> {
    let header = bitmap_header(format, file)?;
    let (pixels_a_byte, all_colors) = match dword(header, 16)? {
        1 => (1, 256),
        2 => (2, 16),
        _ => return None,
    };
    let colors = dword(header, 32).filter(|&count| count > 0).unwrap_or(all_colors).min(all_colors);
    let start = if format == ImageFormat::Bmp { dword(file, 10)? } else { dword(header, 0)? + colors * 4 };
    let (mut rest, mut x, mut y) = (file.get(start..)?, 0, 0);
    loop {
        let (pixels, length) = match *rest {
            [0, 0, ..] => {
                (x, y) = (0, y + 1);
                (0, 2)
            }
            [0, 2, right, down, ..] => {
                (x, y) = (x + usize::from(right), y + usize::from(down));
                (0, 4)
            }
            [0, count @ 3..=255, ..] => (count, 2 + usize::from(count).div_ceil(pixels_a_byte).next_multiple_of(2)),
            [count @ 1..=255, _, ..] => (count, 2),
            _ => return Some(false),
        };
        x += usize::from(pixels);
        if pixels > 0 && (x > width + 8 || y > height) {
            return Some(true);
        }
        rest = rest.get(length..)?;
    }
}

/// Whether a Targa's packets hold over a row too much. Nothing marks their end, so other bytes may follow them, and
/// only packets that fill their part of the file exactly are taken for pixels.
fn targa_overruns(file: &[u8], (width, height): (usize, usize)) -> Option<bool> {
    let header = file.first_chunk::<18>().filter(|header| matches!(header[2], 9..=11))?;
    let bytes_of = |bits: u8| usize::from(bits).div_ceil(8);
    let palette = if header[1] == 0 { 0 } else { word(header, 5)? * bytes_of(header[7]) };
    let (mut at, end) = (18 + usize::from(header[0]) + palette, targa_pixels_end(file)?);
    // Old programs fill the last block with one of these.
    let padding = file.get(..end)?.iter().rposition(|byte| !matches!(byte, 0 | 0x1a))? + 1;
    let mut pixels = 0;
    while at < padding {
        let (count, is_run) = (usize::from(file[at] & 0x7f) + 1, file[at] >= 0x80);
        at += 1 + bytes_of(header[16]) * if is_run { 1 } else { count };
        pixels += count as u64;
    }
    // The last packet may be a whole one.
    Some(at <= end && pixels > (width * height + width.max(127)) as u64)
}

/// Where the parts that follow a Targa's pixels start, unless a developer's own make that unclear.
fn targa_pixels_end(file: &[u8]) -> Option<usize> {
    let Some(footer) = file.strip_suffix(b"TRUEVISION-XFILE.\0").and_then(|rest| rest.len().checked_sub(8)) else {
        return Some(file.len());
    };
    match (dword(file, footer)?, dword(file, footer + 4)?) {
        (0, 0) => Some(footer),
        // The extension gives the places of a colour table, a thumbnail and a table of rows.
        (extension, 0) if extension < footer => {
            let tables = [482, 486, 490].into_iter().filter_map(|field| dword(file, extension + field));
            tables.filter(|&start| start > 0).chain([extension]).min()
        }
        _ => None,
    }
}
