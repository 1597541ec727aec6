//! The tile numbers of a layer or a chunk, in every encoding and compression.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::bufread::{GzDecoder, ZlibDecoder};
#[cfg(feature = "zstd")]
use structured_zstd::decoding::StreamingDecoder;

use super::csv;
use super::document::{Element, SAVE_AGAIN};
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Csv,
    Base64(Compression),
}

#[derive(Clone, Copy)]
pub(super) enum Compression {
    None,
    Zlib,
    Gzip,
    #[cfg(feature = "zstd")]
    Zstd,
}

impl Encoding {
    /// The encoding that a `<data>` element declares.
    pub fn of(data: Element) -> Result<Self> {
        use Compression::{Gzip, None, Zlib};
        #[cfg(feature = "zstd")]
        let zstd = Some(Compression::Zstd);
        #[cfg(not(feature = "zstd"))]
        let zstd = Option::None;
        if !data.choice("encoding", &[("csv", false), ("base64", true)])? {
            return Ok(Self::Csv);
        }
        let known = [("none", Some(None)), ("zlib", Some(Zlib)), ("gzip", Some(Gzip)), ("zstd", zstd)];
        let mend = "turn on the cargo feature `zstd` of backbuffer, or save the map with zlib";
        let compression = data.choice("compression", &known)?;
        compression.map(Self::Base64).ok_or_else(|| data.error("this program was built without zstd", mend))
    }
}

/// Hands out the numbers of one `<data>` or `<chunk>`, and checks that there are exactly as many as it should have.
pub(super) struct CellReader<'a> {
    owner: Element<'a>,
    stream: Stream<'a>,
    found: u64,
    expected: u64,
}

enum Stream<'a> {
    Csv(&'a [u8]),
    Bytes(Box<dyn Read>),
}

impl<'a> CellReader<'a> {
    /// Faults are reported at `owner`.
    pub fn new(owner: Element<'a>, encoding: Encoding, text: &'a str, expected: u64) -> Result<Self> {
        let stream = match encoding {
            Encoding::Csv => Stream::Csv(text.as_bytes()),
            Encoding::Base64(compression) => {
                Stream::Bytes(unpack(text, compression, expected).map_err(|e| damaged(owner, e))?)
            }
        };
        Ok(Self { owner, stream, found: 0, expected })
    }

    /// Fills `numbers` with the next ones.
    pub fn read(&mut self, numbers: &mut [u32]) -> Result<()> {
        let bytes = self.read_some(numbers)?;
        self.found += bytes as u64 / 4;
        if bytes < size_of_val(numbers) {
            let cause = format!("the tile data has {} cells, but its size needs {}", self.found, self.expected);
            return Err(self.owner.error(cause, SAVE_AGAIN));
        }
        Ok(())
    }

    /// Checks that nothing is left. It does not inflate all that is.
    pub fn finish(mut self) -> Result<()> {
        if self.read_some(&mut [0])? > 0 {
            let cause = format!("the tile data has more than the {} cells that its size needs", self.expected);
            return Err(self.owner.error(cause, SAVE_AGAIN));
        }
        Ok(())
    }

    /// Returns how many bytes of `numbers` it filled.
    fn read_some(&mut self, numbers: &mut [u32]) -> Result<usize> {
        match &mut self.stream {
            Stream::Csv(rest) => csv::read(rest, numbers).map(|count| count * 4).map_err(|count| {
                let text = String::from_utf8_lossy(&rest[..rest.len().min(12)]);
                damaged(self.owner, format_args!("cell {} is {text:?}, not a tile number", self.found + count as u64))
            }),
            Stream::Bytes(stream) => read_binary(stream, numbers).map_err(|cause| damaged(self.owner, cause)),
        }
    }
}

fn damaged(owner: Element, cause: impl Display) -> Error {
    owner.error(format_args!("the tile data is damaged: {cause}"), SAVE_AGAIN)
}

fn read_binary(stream: &mut dyn Read, numbers: &mut [u32]) -> io::Result<usize> {
    let (bytes, mut filled): (&mut [u8], _) = (bytemuck::cast_slice_mut(numbers), 0);
    while filled < bytes.len() {
        match stream.read(&mut bytes[filled..])? {
            0 => break,
            read => filled += read,
        }
    }
    numbers.iter_mut().for_each(|number| *number = u32::from_le(*number));
    Ok(filled)
}

fn unpack(text: &str, compression: Compression, cells: u64) -> io::Result<Box<dyn Read>> {
    // Inflating is slow near both ends of its output, and a row is short.
    let buffered = |stream: Box<dyn Read>| Box::new(BufReader::with_capacity(4 * cells.min(1 << 16) as usize, stream));
    let packed = Cursor::new(decode_base64(text)?);
    Ok(match compression {
        Compression::None => Box::new(packed),
        Compression::Zlib => buffered(Box::new(ZlibDecoder::new(packed))),
        Compression::Gzip => buffered(Box::new(GzDecoder::new(packed))),
        #[cfg(feature = "zstd")]
        Compression::Zstd => Box::new(StreamingDecoder::new(packed)),
    })
}

pub(super) fn decode_base64(text: &str) -> io::Result<Vec<u8>> {
    // Only data that is wrapped in lines needs the copy without spaces.
    let bytes =
        BASE64.decode(text.trim()).or_else(|_| BASE64.decode(text.split_ascii_whitespace().collect::<String>()));
    bytes.map_err(|cause| io::Error::other(format!("bad base64: {cause}")))
}
