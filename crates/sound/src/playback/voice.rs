//! One playing of a clip.

use std::ops::{Range, RangeInclusive};

use super::ramp::{QUICK, Ramp};
use super::{Bus, Change, VoiceId, length, level};
use crate::Clip;
use crate::clip::Recording;

/// The speeds at which a voice can play.
pub const PITCHES: RangeInclusive<f32> = 1.0 / 64.0..=16.0;

/// The seconds by which a voice may miss its place. Ticks and a device's buffer account for much less.
const SLACK: f64 = 0.25;

/// One playing of a clip, as far as it has got.
#[derive(Clone, Debug, PartialEq)]
pub struct VoiceState {
    pub(crate) id: VoiceId,
    pub(crate) clip: Clip,
    pub(super) bus: Bus,
    /// In the clip's frames. It counts on through the laps of a loop, so that a lap's start follows on from its end.
    pub(crate) position: f64,
    pitch: f32,
    volume: Ramp,
    pan: Ramp,
    /// The voice ends when this falls to zero.
    fade: Ramp,
    /// The voice stands still while this is zero.
    gate: Ramp,
    pub(super) is_looped: bool,
    loop_frames: Option<Range<u64>>,
    /// No time has passed, so changes need no smoothing.
    pub(super) is_new: bool,
    /// Stopped for the game, though its last moment is still to be heard.
    is_stopped: bool,
    is_paused: bool,
    /// Paused with its bus.
    pub(super) is_held: bool,
    /// The music that this has just taken over from.
    pub(super) replaces: Option<VoiceId>,
}

impl VoiceState {
    /// Its name in commands.
    pub fn id(&self) -> VoiceId {
        self.id
    }

    /// What it plays.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// Whether it is paused, by itself or with its bus.
    pub fn is_paused(&self) -> bool {
        self.is_paused || self.is_held
    }

    /// How far into its clip it is, in seconds.
    pub fn seconds(&self) -> f64 {
        self.clip.inspect(|recording| self.frame(recording) / f64::from(recording.rate))
    }

    pub(super) fn new(id: VoiceId, clip: Clip, bus: Bus) -> Self {
        Self {
            id,
            clip,
            bus,
            position: 0.0,
            pitch: 1.0,
            volume: Ramp::at(1.0),
            pan: Ramp::at(0.0),
            fade: Ramp::at(1.0),
            gate: Ramp::at(1.0),
            is_looped: false,
            loop_frames: None,
            is_new: true,
            is_stopped: false,
            is_paused: false,
            is_held: false,
            replaces: None,
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Whether it is fading out.
    pub fn is_ending(&self) -> bool {
        self.fade.target() == 0.0
    }

    pub(super) fn change(&mut self, change: &Change) {
        if self.is_stopped {
            return;
        }
        let smooth = |seconds: f32| length(seconds).max(if self.is_new { 0.0 } else { QUICK });
        match *change {
            Change::Volume { to, seconds } => self.volume.go(level(to), smooth(seconds)),
            Change::Pan(pan) => self.pan.go(if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) }, smooth(0.0)),
            Change::Pitch(pitch) if pitch.is_nan() => self.pitch = 1.0,
            Change::Pitch(pitch) => self.pitch = pitch.clamp(*PITCHES.start(), *PITCHES.end()),
            Change::Bus(bus) => self.bus = bus,
            Change::Looped(is_looped) => self.set_loop(is_looped, self.loop_frames.clone()),
            Change::Loop(ref frames) => self.set_loop(true, Some(frames.clone())),
            Change::Seek(seconds) => {
                // A million seconds is past the end of any file, and keeps a loop's arithmetic exact.
                let seconds = if seconds > 0.0 { seconds.min(1e6) } else { 0.0 };
                self.position = (seconds * f64::from(self.clip.rate())).round();
            }
            Change::FadeIn(seconds) => {
                if self.is_new || self.gate.value() == 0.0 {
                    self.fade = Ramp::at(0.0);
                }
                self.fade.go(1.0, smooth(seconds));
            }
            // A paused voice would never finish its fade.
            Change::FadeOut(seconds) if self.is_paused() => self.stop(smooth(seconds).min(QUICK)),
            Change::FadeOut(seconds) if length(seconds) == 0.0 => self.stop(smooth(0.0)),
            Change::FadeOut(seconds) => self.fade.go(0.0, smooth(seconds)),
            Change::Paused(is_paused) => {
                (self.is_paused, self.is_held) = (is_paused, self.is_held && is_paused);
                self.move_gate();
            }
        }
    }

    /// Draws out a stop that has not begun to be heard.
    pub(super) fn linger(&mut self, seconds: f32) {
        if self.fade.value() > 0.0 {
            self.fade = Ramp::at(self.fade.value().into());
            self.fade.go(0.0, length(seconds).max(QUICK));
        }
    }

    pub(super) fn realign(&mut self, twin: &Self) {
        if (self.position - twin.position).abs() > SLACK * self.clip.inspect(|recording| self.step(recording, 1.0)) {
            self.position = twin.position;
        }
    }

    pub(super) fn hold(&mut self, is_held: bool) {
        self.is_held = is_held;
        self.move_gate();
    }

    /// Moves on by `count` steps of which there are `rate` in a second, and returns whether it lives on.
    pub(super) fn advance(&mut self, count: f64, rate: f64) -> bool {
        (self.is_new, self.replaces) = (false, None);
        let count = if self.is_paused() { count.min(self.gate.seconds_left() * rate) } else { count };
        let (step, end) = self.clip.inspect(|recording| {
            (self.step(recording, rate), if self.lap(recording).is_some() { u64::MAX } else { recording.frames })
        });
        self.position += count * step;
        for ramp in [&mut self.volume, &mut self.pan, &mut self.fade, &mut self.gate] {
            ramp.advance(count / rate);
        }
        let has_faded = self.is_ending() && (self.fade.value() == 0.0 || self.is_still());
        !has_faded && self.position + 1e-3 < end as f64
    }

    pub(crate) fn is_still(&self) -> bool {
        self.is_paused() && self.gate.value() == 0.0
    }

    /// How many of the clip's frames pass in one step, at `rate` steps a second.
    pub(crate) fn step(&self, recording: &Recording, rate: f64) -> f64 {
        f64::from(recording.rate) * f64::from(self.pitch) / rate
    }

    /// The frames that repeat. Loop points that leave nothing to play are passed over.
    pub(crate) fn lap(&self, recording: &Recording) -> Option<Range<u64>> {
        if !self.is_looped {
            return None;
        }
        let choices = [&self.loop_frames, &recording.loop_frames, &Some(0..recording.frames)];
        choices.into_iter().flatten().map(|lap| lap.start..lap.end.min(recording.frames)).find(|lap| !lap.is_empty())
    }

    /// Its gains for the left and the right, after `seconds` more.
    pub(super) fn gains_after(&self, seconds: f64) -> [f32; 2] {
        let [volume, fade, gate, pan] = [self.volume, self.fade, self.gate, self.pan].map(|mut ramp| {
            ramp.advance(seconds);
            ramp.value()
        });
        [1.0 - pan, 1.0 + pan].map(|side| side.min(1.0) * volume * fade * gate)
    }

    fn frame(&self, recording: &Recording) -> f64 {
        match self.lap(recording) {
            Some(lap) if self.position >= lap.end as f64 => {
                lap.start as f64 + (self.position - lap.start as f64) % (lap.end - lap.start) as f64
            }
            _ => self.position,
        }
    }

    fn set_loop(&mut self, is_looped: bool, frames: Option<Range<u64>>) {
        if (is_looped, &frames) != (self.is_looped, &self.loop_frames) {
            if !self.is_new {
                self.position = self.clip.inspect(|recording| self.frame(recording));
            }
            (self.is_looped, self.loop_frames) = (is_looped, frames);
        }
    }

    fn stop(&mut self, seconds: f64) {
        self.is_stopped = true;
        self.fade.go(0.0, seconds);
    }

    fn move_gate(&mut self) {
        self.gate.go(if self.is_paused() { 0.0 } else { 1.0 }, if self.is_new { 0.0 } else { QUICK });
    }
}
