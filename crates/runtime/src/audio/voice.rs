//! The options of one playing sound.

use std::ops::{Bound, RangeBounds};

use backbuffer_sound::{Bus, Change, Command, VoiceId};

use super::Audio;

/// Changes one playing sound. Each call takes effect by itself, and all do nothing once the sound has ended.
///
/// Times are in seconds. Numbers that are out of range are brought within it.
pub struct Voice<'a> {
    pub(super) audio: &'a mut Audio,
    pub(super) id: VoiceId,
}

impl Voice<'_> {
    /// What to keep, for [`Audio::voice`] and [`Audio::is_playing`] on a later tick.
    pub fn id(&self) -> VoiceId {
        self.id
    }

    /// From 0, silence, to 1, as it was recorded.
    pub fn volume(self, volume: f32) -> Self {
        self.fade_to(volume, 0.0)
    }

    /// From -1, the left alone, to 1, the right alone.
    pub fn pan(self, pan: f32) -> Self {
        self.change(Change::Pan(pan))
    }

    /// Its speed: 2 is an octave higher and half as long. From 1/64 to 16.
    pub fn pitch(self, pitch: f32) -> Self {
        self.change(Change::Pitch(pitch))
    }

    /// Moves it to another bus.
    pub fn bus(self, bus: Bus) -> Self {
        self.change(Change::Bus(bus))
    }

    /// Repeats until it is stopped: between its loop points if it has any, or else as a whole.
    pub fn looped(self) -> Self {
        self.change(Change::Looped(true))
    }

    /// Plays on to the end, with no more repeats.
    pub fn once(self) -> Self {
        self.change(Change::Looped(false))
    }

    /// Repeats these frames of the file, in place of its own loop points. What comes before them plays once.
    pub fn loop_frames(self, frames: impl RangeBounds<u64>) -> Self {
        let start = match frames.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match frames.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => u64::MAX,
        };
        self.change(Change::Loop(start..end))
    }

    /// The same in seconds, which are rounded to the nearest frames.
    pub fn loop_seconds(self, seconds: impl RangeBounds<f64>) -> Self {
        let rate = self.audio.playback.voice(self.id).map_or(0, |voice| voice.clip().rate());
        let frame = |bound: Bound<&f64>| match bound {
            Bound::Included(seconds) | Bound::Excluded(seconds) => Some((seconds * f64::from(rate)).round() as u64),
            Bound::Unbounded => None,
        };
        self.loop_frames(frame(seconds.start_bound()).unwrap_or(0)..frame(seconds.end_bound()).unwrap_or(u64::MAX))
    }

    /// Jumps to this time in the sound.
    pub fn seek(self, seconds: f64) -> Self {
        self.change(Change::Seek(seconds))
    }

    /// Rises from silence, when it starts or resumes. Music that it replaces fades out meanwhile.
    ///
    /// At other times, this calls off a fade out.
    pub fn fade_in(self, seconds: f32) -> Self {
        self.change(Change::FadeIn(seconds))
    }

    /// Moves to another volume, and plays on.
    pub fn fade_to(self, volume: f32, seconds: f32) -> Self {
        self.change(Change::Volume { to: volume, seconds })
    }

    /// Falls to silence, and then ends.
    pub fn fade_out(self, seconds: f32) -> Self {
        self.change(Change::FadeOut(seconds))
    }

    /// Keeps its place until it is resumed.
    pub fn pause(self) -> Self {
        self.change(Change::Paused(true))
    }

    /// Plays on, whether it was paused by itself or with its bus.
    pub fn resume(self) -> Self {
        self.change(Change::Paused(false))
    }

    /// Ends it.
    pub fn stop(self) {
        self.fade_out(0.0);
    }

    fn change(self, change: Change) -> Self {
        self.audio.command(Command::Voice(self.id, change));
        self
    }
}
