//! Reads a WAV file's chunks: the ones that the decoder passes over, and the sizes that real programs get wrong.

use std::io::{Cursor, Read, repeat};
use std::ops::Range;
use std::path::Path;

use backbuffer_assets::{Error, Result};

use super::{EXPORT, RESTORE, check_shape, loop_tags};

const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;

#[derive(Default)]
pub struct Extras {
    pub loop_frames: Option<Range<u64>>,
    pub tags: loop_tags::Tags,
    /// The true length, where the last block is padded.
    pub frames: Option<u64>,
    pub is_cut_short: bool,
}

/// The same sound in a file of only a format and data, with true sizes, and what the other chunks say.
pub fn tidy<'a>(path: &Path, bytes: &'a [u8]) -> Result<(impl Read + use<'a>, Extras)> {
    let (mut format, mut data, mut fact, mut extras) = (None, None, None, Extras::default());
    let mut rest = &bytes[12..];
    while let Some((&[a, b, c, d, ref size @ ..], after)) = rest.split_first_chunk::<8>() {
        let (name, mut size) = ([a, b, c, d], u32::from_le_bytes(*size) as usize);
        if &name == b"data" && data.is_none() {
            // A program that writes to a pipe cannot go back for the size, and leaves zero or a huge one.
            let is_unknown = size >= 0x7fff_0000 || (size == 0 && !starts_with_chunk(after));
            extras.is_cut_short = !is_unknown && size > after.len() + 8;
            size = if is_unknown { after.len() } else { size };
        }
        let (body, after) = after.split_at(size.min(after.len()));
        match &name {
            b"fmt " => format = format.or(Some(body)),
            b"data" => data = data.or(Some(body)),
            b"fact" => fact = long(body, 0),
            b"smpl" => extras.loop_frames = first_loop(body),
            b"id3 " | b"ID3 " => extras.tags = loop_tags::of_id3(body),
            _ => {}
        }
        // A chunk of odd size is followed by a zero, unless the writer forgot it.
        rest = if size % 2 == 1 && !starts_with_chunk(after) { after.get(1..).unwrap_or_default() } else { after };
    }
    let missing = |name| Error::new(path, format_args!("the `{name}` chunk is missing or cut short"), RESTORE);
    let format = format.filter(|format| format.len() >= 16).ok_or_else(|| missing("fmt"))?;
    let mut format = plain_adpcm(&format[..format.len().min(1024)]);
    let data = data.ok_or_else(|| missing("data"))?;
    let short = |at: usize| u16::from_le_bytes([format[at], format[at + 1]]);
    let (encoding, channels, block, bits) = (short(0), usize::from(short(2)), usize::from(short(12)), short(14));
    check_shape(path, long(&format, 4).unwrap_or(0), channels)?;
    let refusal = |cause: String, mend| Err(Error::new(path, cause, mend).at("the `fmt` chunk"));
    if channels > 18 {
        return refusal(format!("it has {channels} channels, and the limit is 18"), "export it in stereo");
    }

    let file = |head: Vec<u8>, padding: usize| Cursor::new(head).chain(data).chain(repeat(0).take(padding as u64));
    let mut padding = 0;
    match encoding {
        PCM | FLOAT | A_LAW | MU_LAW => {
            // Samples of 12 or 20 bits fill whole bytes from the top.
            let width = bits.min(64).div_ceil(8);
            format.truncate(12);
            format.extend([width * channels as u16, width * 8, 0].into_iter().flat_map(u16::to_le_bytes));
        }
        MS_ADPCM | IMA_ADPCM => {
            let (header, frames_in_header) = if encoding == MS_ADPCM { (7 * channels, 2) } else { (4 * channels, 1) };
            if block <= header {
                return refusal(format!("its blocks of {block} bytes hold no samples"), RESTORE);
            }
            let frames_in =
                |bytes: usize| bytes.checked_sub(header).map_or(0, |it| it * 2 / channels + frames_in_header);
            let held = (data.len() / block * frames_in(block) + frames_in(data.len() % block)) as u64;
            // Some programs write a count that is far out.
            let is_near = |&told: &u64| told <= held && held - told < frames_in(block) as u64;
            extras.frames = Some(fact.map(u64::from).filter(is_near).unwrap_or(held));
            padding = if frames_in(data.len() % block) > 0 { block - data.len() % block } else { 0 };
        }
        EXTENSIBLE => {}
        MP3 => return Ok((file(Vec::new(), 0), extras)),
        _ => return refusal(format!("its encoding, number {encoding:#x}, is not PCM, float or ADPCM"), EXPORT),
    }
    format.resize(format.len().next_multiple_of(2), 0);
    let size = |bytes: usize| (bytes as u32).to_le_bytes();
    let (format_size, data_size) = (size(format.len()), size(data.len() + padding));
    let whole = size(20 + format.len() + data.len() + padding);
    let parts: [&[u8]; _] = [b"RIFF", &whole, b"WAVEfmt ", &format_size, &format, b"data", &data_size];
    Ok((file(parts.concat(), padding), extras))
}

/// The decoder takes ADPCM only in a plain format, and FFmpeg writes an extensible one for rates over 48 kHz.
fn plain_adpcm(format: &[u8]) -> Vec<u8> {
    let encoding_at = |at: usize| long(format, at).map(|bytes| bytes as u16);
    match (encoding_at(0), encoding_at(24), format.get(40..)) {
        (Some(EXTENSIBLE), Some(encoding @ (MS_ADPCM | IMA_ADPCM)), Some(extra)) => {
            [&encoding.to_le_bytes(), &format[2..16], &(extra.len() as u16).to_le_bytes(), extra].concat()
        }
        _ => format.to_vec(),
    }
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    let is_named = || bytes[..4].iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b' ');
    long(bytes, 4).is_some_and(|size| is_named() && (size as usize <= bytes.len() || bytes.starts_with(b"data")))
}

/// The end of a sampler's loop is its last frame.
fn first_loop(sampler: &[u8]) -> Option<Range<u64>> {
    let (loops, start, last) = (long(sampler, 28)?, long(sampler, 44)?, long(sampler, 48)?);
    // Editors leave an empty loop where there is none.
    (loops > 0 && start != last).then(|| start.into()..u64::from(last) + 1)
}

fn long(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}
