//! A shared handle to something that can be played.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock, Weak};

use backbuffer_assets::{Error, Files, Result};

use crate::file::{Decoder, Packets, SoundFile, SoundFormat};

/// The sample rates that a clip can have.
pub const RATES: RangeInclusive<u32> = 1..=768_000;

/// The most frames of a file that are decoded in advance: over 11 minutes at 48 kHz, and 256 MiB in stereo.
pub const MAX_DECODED_FRAMES: u64 = 1 << 25;

/// One run of samples for mono, or the left and the right.
pub(crate) type Planes = Vec<Vec<f32>>;

pub(crate) enum Content {
    Decoded(Planes),
    Streamed(Packets),
}

/// What a clip holds at one moment.
pub(crate) struct Recording {
    pub rate: u32,
    pub channels: usize,
    pub frames: u64,
    pub loop_frames: Option<Range<u64>>,
    pub content: Content,
}

impl Recording {
    pub fn planes(&self) -> usize {
        self.channels.min(2)
    }
}

/// Samples, or a file that is decoded as it plays. Clones are cheap, and equal if they share their contents.
///
/// A frame is one sample for each channel.
#[derive(Clone)]
pub struct Clip(Arc<RwLock<Arc<Recording>>>);

/// A handle that does not keep its clip alive.
#[derive(Clone, Debug)]
pub struct WeakClip(Weak<RwLock<Arc<Recording>>>);

impl Clip {
    /// Reads a WAV, Ogg Vorbis, MP3 or FLAC file, and decodes all of it. Warnings go to `files`.
    pub fn decode(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        let path = files.find(path)?;
        let file = SoundFile::read(files, &path)?;
        if file.packets.frames() > MAX_DECODED_FRAMES {
            let cause = format!("it has {} frames, and a sound's limit is {MAX_DECODED_FRAMES}", file.packets.frames());
            return Err(Error::new(path, cause, "load it as `Music`, which is decoded as it plays"));
        }
        let mut planes: Planes =
            (0..file.channels.min(2)).map(|_| Vec::with_capacity(file.packets.frames() as usize)).collect();
        Decoder::visit_all(&file.packets, files, &path, |decoded| {
            planes.iter_mut().zip(decoded).for_each(|(plane, more)| plane.extend_from_slice(more));
        })?;
        Ok(Self::of_file(file, |_| Content::Decoded(planes)))
    }

    /// Reads such a file, and keeps it compressed.
    pub fn stream(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::of_file(SoundFile::read(files, &files.find(path)?)?, Content::Streamed))
    }

    /// The same, but decodes it once so that damage anywhere in it is reported.
    pub fn stream_checked(files: &Files, path: impl AsRef<Path>) -> Result<(Self, SoundFormat)> {
        let path = files.find(path)?;
        let file = SoundFile::read(files, &path)?;
        Decoder::visit_all(&file.packets, files, &path, |_| {})?;
        let format = file.format;
        Ok((Self::of_file(file, Content::Streamed), format))
    }

    /// A clip of one or two channels, from samples between -1 and 1. `None` if the rate is not in [`RATES`].
    pub fn from_frames<const CHANNELS: usize>(
        rate: u32,
        frames: impl IntoIterator<Item = [f32; CHANNELS]>,
    ) -> Option<Self> {
        const { assert!(CHANNELS == 1 || CHANNELS == 2, "a frame has one or two samples") };
        if !RATES.contains(&rate) {
            return None;
        }
        let mut planes: Planes = vec![Vec::new(); CHANNELS];
        for frame in frames {
            planes.iter_mut().zip(frame).for_each(|(plane, sample)| plane.push(tamed(sample)));
        }
        let (frames, content) = (planes[0].len() as u64, Content::Decoded(planes));
        Some(Self::new(Recording { rate, channels: CHANNELS, frames, loop_frames: None, content }))
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.recording().rate
    }

    /// How many channels it was made with. More than two are played as stereo.
    pub fn channels(&self) -> usize {
        self.recording().channels
    }

    /// Its length in frames.
    pub fn frames(&self) -> u64 {
        self.recording().frames
    }

    /// Its length in seconds.
    pub fn seconds(&self) -> f64 {
        self.inspect(|recording| recording.frames as f64 / f64::from(recording.rate))
    }

    /// The frames that its file marks as a loop.
    pub fn loop_frames(&self) -> Option<Range<u64>> {
        self.recording().loop_frames.clone()
    }

    /// Gives this clip and all its clones the contents of `other`. Voices carry on from the same frame.
    pub fn replace(&self, other: &Self) {
        let recording = other.recording();
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = recording;
    }

    /// A handle that does not keep the clip alive.
    pub fn downgrade(&self) -> WeakClip {
        WeakClip(Arc::downgrade(&self.0))
    }

    pub(crate) fn recording(&self) -> Arc<Recording> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn inspect<R>(&self, look: impl FnOnce(&Recording) -> R) -> R {
        look(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn new(recording: Recording) -> Self {
        Self(Arc::new(RwLock::new(Arc::new(recording))))
    }

    fn of_file(file: SoundFile, content: impl FnOnce(Packets) -> Content) -> Self {
        let SoundFile { rate, channels, loop_frames, packets, .. } = file;
        Self::new(Recording { rate, channels, frames: packets.frames(), loop_frames, content: content(packets) })
    }
}

impl WeakClip {
    /// The clip, if it still exists.
    pub fn upgrade(&self) -> Option<Clip> {
        self.0.upgrade().map(Clip)
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Clip {}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Clip({} frames at {} Hz)", self.frames(), self.rate())
    }
}

/// One wild sample would silence the whole mix, and denormal ones would slow it. Float files may rightly pass 1.
#[inline]
pub(crate) fn tamed(sample: f32) -> f32 {
    if sample.abs() > 1e-20 { sample.clamp(-8.0, 8.0) } else { 0.0 }
}
