//! Splits a sound file into packets, whose lengths give an exact index without any decoding.

mod decoder;
mod loop_tags;
mod wav;

use std::fmt::Display;
use std::io::{Cursor, ErrorKind};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use backbuffer_assets::{Error, Files, Result};
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_OPUS, CODEC_ID_VORBIS};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

pub(crate) use decoder::Decoder;

use crate::RATES;

const EXPORT: &str = "export it as WAV, Ogg Vorbis, MP3 or FLAC";
const RESTORE: &str = "restore the file, or export it again";

/// A kind of sound file that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundFormat {
    /// RIFF WAVE: PCM, float, ADPCM, A-law or µ-law.
    Wav,
    /// Vorbis, in Ogg.
    Vorbis,
    /// MPEG audio, layer III.
    Mp3,
    /// FLAC, alone or in Ogg.
    Flac,
}

impl SoundFormat {
    /// The format that a file's extension suggests.
    pub fn of_name(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "wav" | "wave" => Some(Self::Wav),
            "ogg" | "oga" => Some(Self::Vorbis),
            "mp3" => Some(Self::Mp3),
            "flac" => Some(Self::Flac),
            _ => None,
        }
    }

    /// The format that a file's first bytes suggest.
    pub fn of_contents(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..]
            | [b'R', b'F', b'6', b'4', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some(Self::Wav),
            [b'O', b'g', b'g', b'S', ..] => Some(Self::Vorbis),
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            [b'I', b'D', b'3', ..] | [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, ..] => Some(Self::Mp3),
            _ => None,
        }
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Vorbis => "Ogg Vorbis",
            Self::Mp3 => "MP3",
            Self::Flac => "FLAC",
        }
    }
}

pub(crate) struct SoundFile {
    pub format: SoundFormat,
    pub rate: u32,
    pub channels: usize,
    pub loop_frames: Option<Range<u64>>,
    pub packets: Packets,
}

pub(crate) struct Packets {
    codec: AudioCodecParameters,
    list: Vec<Piece>,
}

struct Piece {
    packet: Packet,
    /// The decoded frames to leave out first: an encoder's delay.
    skip: usize,
    /// Where the rest belong in the clip.
    frames: Range<u64>,
}

impl Packets {
    pub fn frames(&self) -> u64 {
        self.list.last().map_or(0, |piece| piece.frames.end)
    }

    /// Places each packet, leaving out the encoder's delay and padding, and all that is past `most` frames.
    fn new(codec: AudioCodecParameters, packets: Vec<Packet>, rate: u32, most: u64) -> Self {
        let mp3_block = if rate < 32_000 { 576 } else { 1152 };
        // Padding is under two blocks. More means that MP3 files were joined, and the header counts only the first.
        let is_joined = packets.last().is_some_and(|last| last.trim_end.get() > 4 * mp3_block);
        let mut end = 0;
        let place = |packet: Packet| {
            let (mut skip, mut length) = (packet.trim_start.get(), packet.dur.get());
            if codec.codec == CODEC_ID_MP3 {
                // This reader's durations include the trimmed frames.
                length = mp3_block.saturating_sub(skip + if is_joined { 0 } else { packet.trim_end.get() });
            } else if codec.codec == CODEC_ID_VORBIS {
                // A stream that was cut from a longer one starts before zero.
                let early = packet.pts.get().saturating_add_unsigned(skip).min(0).unsigned_abs().min(length);
                (skip, length) = (skip + early, length - early);
            }
            let start = end;
            end = (start + length).min(most);
            Piece { packet, skip: skip as usize, frames: start..end }
        };
        let list = packets.into_iter().map(place).collect();
        Self { codec, list }
    }
}

impl SoundFile {
    /// Reads the file with this true path.
    pub fn read(files: &Files, path: &Path) -> Result<Self> {
        let bytes = files.read(path)?;
        let (signed, mut extras) = (SoundFormat::of_contents(&bytes), wav::Extras::default());
        let is_ogg = signed == Some(SoundFormat::Vorbis);
        // Some taggers add ID3v1 to any file, and the FLAC reader would take it for part of the last block.
        let untagged = bytes
            .split_last_chunk::<128>()
            .filter(|parts| parts.1.starts_with(b"TAG"))
            .map_or(&*bytes, |parts| parts.0);
        let source: Box<dyn MediaSource> = if signed == Some(SoundFormat::Wav) {
            let tidied;
            (tidied, extras) = wav::tidy(path, &bytes)?;
            Box::new(ReadOnlySource::new(tidied))
        } else if let Some(name) = other_format(&bytes) {
            return Err(Error::new(path, format_args!("this is {name}, which is not supported"), EXPORT));
        } else if bytes.is_empty() {
            return Err(Error::new(path, "the file is empty", RESTORE));
        } else if is_ogg {
            Box::new(Cursor::new(untagged))
        } else {
            // If it can seek, the MP3 reader guesses the length of a file with no header, and cuts the sound off there.
            Box::new(ReadOnlySource::new(untagged))
        };
        let mut reader = guarded(|| open(source)).map_err(|fault| match signed {
            Some(_) => failure(path, &fault).at("the header"),
            None => Error::new(path, "this is no WAV, Ogg Vorbis, MP3 or FLAC file", EXPORT),
        })?;
        let track = reader.default_track(TrackType::Audio).cloned();
        let codec = track.as_ref().and_then(|track| track.codec_params.as_ref()?.audio().cloned());
        let Some((track, codec)) = track.zip(codec) else { return Err(Error::new(path, "it holds no sound", EXPORT)) };
        let format = match codec.codec {
            _ if signed == Some(SoundFormat::Wav) && codec.codec != CODEC_ID_MP3 => SoundFormat::Wav,
            CODEC_ID_VORBIS => SoundFormat::Vorbis,
            CODEC_ID_MP3 => SoundFormat::Mp3,
            CODEC_ID_FLAC => SoundFormat::Flac,
            CODEC_ID_OPUS => return Err(Error::new(path, "this is Ogg Opus, which is not supported", EXPORT)),
            _ => return Err(Error::new(path, "its encoding is not supported", EXPORT).at("the header")),
        };
        let (rate, channels) = (codec.sample_rate.unwrap_or(0), codec.channels.as_ref().map_or(0, |it| it.count()));
        check_shape(path, rate, channels)?;
        let mut tags = loop_tags::gather(reader.metadata());
        tags.append(&mut extras.tags);

        let mut list = Vec::new();
        let fault = loop {
            match guarded(|| reader.next_packet()) {
                Ok(Some(packet)) if packet.track_id == track.id => list.push(packet),
                Ok(Some(_)) => {}
                Ok(None) => break None,
                Err(fault) => break Some(fault),
            }
        };
        let packets = Packets::new(codec, list, rate, extras.frames.unwrap_or(u64::MAX));
        let frames = packets.frames();
        // A reader that cannot seek learns that FLAC has ended only by running out of it.
        let ends_early = match fault {
            Some(Fault::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => is_ogg,
            Some(fault) => return Err(failure(path, &fault).at(moment(frames, rate))),
            None => false,
        };
        // Some MP3 headers count themselves as a block, and a WAV file's last block may be padded.
        let told = track.num_frames.filter(|_| format != SoundFormat::Wav).unwrap_or(0);
        if ends_early || extras.is_cut_short || frames + if format == SoundFormat::Flac { 0 } else { 1152 } < told {
            let cause = "the file is cut short, or parts of it are missing";
            let flaw = Error::new(path, cause, RESTORE).at(moment(frames, rate));
            if frames == 0 {
                return Err(flaw);
            }
            files.warn(flaw);
        }
        // Only a decoder can tell whether the rest of the header makes sense.
        Decoder::new(&packets).map_err(|fault| failure(path, &fault).at("the header"))?;
        let loop_frames = loop_tags::resolve(&tags, extras.loop_frames, rate, frames).unwrap_or_else(|cause| {
            let mend = "give LOOPSTART, and LOOPLENGTH or LOOPEND, in samples within the sound";
            files.warn(Error::new(path, format_args!("{cause}, so the loop points are not used"), mend));
            None
        });
        Ok(Self { format, rate, channels, loop_frames, packets })
    }
}

fn open<'a>(source: Box<dyn MediaSource + 'a>) -> std::result::Result<Box<dyn FormatReader + 'a>, Fault> {
    let stream = MediaSourceStream::new(source, Default::default());
    symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default())
}

/// Names what people often mistake for a sound that we read. A search for MP3 frames could find some by chance.
fn other_format(bytes: &[u8]) -> Option<&'static str> {
    const SIGNS: [(usize, &[u8], &str); 13] = [
        (4, b"ftyp", "MP4 or M4A"),
        (0, b"\xff\xf1", "AAC"),
        (0, b"\xff\xf9", "AAC"),
        (8, b"AIF", "AIFF"),
        (0, b"RIFX", "big-endian WAV"),
        (0, b"MThd", "MIDI"),
        (0, b"\x30\x26\xb2\x75", "WMA"),
        (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
        (0, b"Extended Module", "a tracker's module"),
        (0, b"IMPM", "a tracker's module"),
        (44, b"SCRM", "a tracker's module"),
        (1080, b"M.K.", "a tracker's module"),
        (0, b"version https://git-lfs", "a Git LFS pointer in place of the sound"),
    ];
    let is_ours = SoundFormat::of_contents(bytes).is_some();
    SIGNS
        .iter()
        .find(|(at, sign, _)| !is_ours && bytes.get(*at..).is_some_and(|it| it.starts_with(sign)))
        .map(|it| it.2)
}

fn check_shape(path: &Path, rate: u32, channels: usize) -> Result<()> {
    let cause = if !RATES.contains(&rate) {
        format!("its rate is {rate} Hz, and must be from {} to {}", RATES.start(), RATES.end())
    } else if channels == 0 {
        "it has no channels".into()
    } else {
        return Ok(());
    };
    Err(Error::new(path, cause, RESTORE).at("the header"))
}

fn failure(path: &Path, fault: &Fault) -> Error {
    match fault {
        Fault::IoError(_) => Error::new(path, "the file is cut short", RESTORE),
        Fault::Unsupported(what) => Error::new(path, format_args!("it is damaged, or not supported ({what})"), EXPORT),
        Fault::ResetRequired => Error::new(path, "another Ogg stream is joined on", "export it again as one stream"),
        fault => Error::new(path, format_args!("it is damaged ({fault})"), RESTORE),
    }
}

/// Some damage makes symphonia panic: an ADPCM step that overflows, in a debug build.
fn guarded<T>(work: impl FnOnce() -> std::result::Result<T, Fault>) -> std::result::Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Fault::DecodeError("the decoder gave up")))
}

fn moment(frame: u64, rate: u32) -> impl Display {
    format!("at {:.3} s", frame as f64 / f64::from(rate))
}
