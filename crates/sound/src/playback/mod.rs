//! What is playing and how far it has got, with no samples involved.

mod ramp;
mod voice;

use std::ops::Range;

use ramp::{QUICK, Ramp};
pub use voice::{PITCHES, VoiceState};

use crate::Clip;

/// The most voices at once. One more takes the place of the oldest, sparing loops and music if it can.
pub const MAX_VOICES: usize = 256;

/// A group of voices with a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// Everything: the other buses pass through it.
    Master,
    /// Where music plays.
    Music,
    /// Where sounds play.
    Effects,
}

/// Names one playing of a sound. No other is ever given the same id, and the default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId(u64);

/// A change to one voice. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Moves its volume.
    Volume {
        /// From 0 to 1.
        to: f32,
        /// How long that takes.
        seconds: f32,
    },
    /// From -1, the left, to 1.
    Pan(f32),
    /// Its speed, within [`PITCHES`].
    Pitch(f32),
    /// Moves it to a bus.
    Bus(Bus),
    /// Whether it repeats.
    Looped(bool),
    /// Repeats these frames.
    Loop(Range<u64>),
    /// Jumps to a time in its clip.
    Seek(f64),
    /// Rises from silence if it is new or paused, and otherwise calls off a fade out.
    FadeIn(f32),
    /// Falls to silence, and ends. With no time, it stops.
    FadeOut(f32),
    /// Pauses or resumes.
    Paused(bool),
}

/// Everything that can be asked of a [`Playback`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Starts a voice on [`Bus::Effects`], with the id that [`Playback::next_id`] gave.
    Play(Clip),
    /// Starts a looped voice on [`Bus::Music`] in the same way, and stops [`Playback::music`].
    PlayMusic(Clip),
    /// Changes a voice, if it has not ended.
    Voice(VoiceId, Change),
    /// Changes every voice that is now on a bus.
    Voices(Bus, Change),
    /// Moves a bus to a volume from 0 to 1, in some seconds.
    BusVolume(Bus, f32, f32),
    /// Pauses the voices that are now on a bus, or resumes those that were paused so.
    BusPaused(Bus, bool),
    /// Becomes another playback.
    Become(Playback),
    /// Moves each voice that is more than a quarter of a second from its place in another playback to that place.
    Realign(Playback),
}

/// What is playing and how far it has got. It is small, and the same commands and times give the same value.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    /// In the order of their ids.
    pub(crate) voices: Vec<VoiceState>,
    volumes: [Ramp; 3],
    latest: VoiceId,
    music: VoiceId,
}

impl Default for Playback {
    fn default() -> Self {
        let none = VoiceId::default();
        Self { voices: Vec::new(), volumes: [Ramp::at(1.0); 3], latest: none, music: none }
    }
}

impl Playback {
    /// Carries out a command. Numbers that are out of range are brought within it.
    pub fn apply(&mut self, command: &Command) {
        match *command {
            Command::Play(ref clip) => _ = self.start(clip, Bus::Effects),
            Command::PlayMusic(ref clip) => {
                // Music that is fading out is left to finish.
                let replaces = self.music().filter(|old| !old.is_ending()).map(|old| old.id);
                if let Some(old) = replaces {
                    self.change(old, &Change::FadeOut(0.0));
                }
                let voice = self.start(clip, Bus::Music);
                (voice.is_looped, voice.replaces) = (true, replaces);
                self.music = self.latest;
            }
            Command::Voice(id, ref change) => self.change(id, change),
            Command::Voices(bus, ref change) => self.on_bus(bus).for_each(|voice| voice.change(change)),
            Command::BusVolume(bus, volume, seconds) => {
                let least = if self.on_bus(bus).all(|voice| voice.is_new) { 0.0 } else { QUICK };
                self.volumes[bus as usize].go(level(volume), length(seconds).max(least));
            }
            Command::BusPaused(bus, is_paused) => self.on_bus(bus).for_each(|voice| voice.hold(is_paused)),
            Command::Become(ref other) => self.clone_from(other),
            Command::Realign(ref other) => {
                for voice in &mut self.voices {
                    other.voice(voice.id).into_iter().for_each(|twin| voice.realign(twin));
                }
            }
        }
    }

    /// Moves on by `count` ticks or frames, of which there are `rate` in a second.
    pub fn advance(&mut self, count: f64, rate: f64) {
        self.voices.retain_mut(|voice| voice.advance(count, rate));
        self.volumes.iter_mut().for_each(|volume| volume.advance(count / rate));
    }

    /// The id that the next voice will have.
    pub fn next_id(&self) -> VoiceId {
        VoiceId(self.latest.0 + 1)
    }

    /// The voices that have not ended, oldest first.
    pub fn voices(&self) -> impl Iterator<Item = &VoiceState> {
        self.voices.iter().filter(|voice| !voice.is_stopped())
    }

    /// A voice, unless it has ended.
    pub fn voice(&self, id: VoiceId) -> Option<&VoiceState> {
        self.index_of(id).map(|index| &self.voices[index]).filter(|voice| !voice.is_stopped())
    }

    /// The latest music, unless it has ended.
    pub fn music(&self) -> Option<&VoiceState> {
        self.voice(self.music)
    }

    /// The id of the latest music, even if it has ended.
    pub fn music_id(&self) -> VoiceId {
        self.music
    }

    /// The volume that a bus has, or is fading to.
    pub fn volume(&self, bus: Bus) -> f32 {
        self.volumes[bus as usize].target()
    }

    /// Whether any voice on a bus waits for a bus to be resumed.
    pub fn is_paused(&self, bus: Bus) -> bool {
        self.voices().any(|voice| voice.is_held && (bus == Bus::Master || voice.bus == bus))
    }

    /// A voice's gains for the left and the right after `seconds` more, with those of its buses.
    pub(crate) fn gains_after(&self, voice: &VoiceState, seconds: f64) -> [f32; 2] {
        let of_bus = |bus: Bus| {
            let mut volume = self.volumes[bus as usize];
            volume.advance(seconds);
            volume.value()
        };
        let buses = of_bus(Bus::Master) * if voice.bus == Bus::Master { 1.0 } else { of_bus(voice.bus) };
        voice.gains_after(seconds).map(|gain| gain * buses)
    }

    fn start(&mut self, clip: &Clip, bus: Bus) -> &mut VoiceState {
        if self.voices.len() >= MAX_VOICES {
            let worth = |voice: &VoiceState| (!voice.is_stopped(), voice.id == self.music, voice.is_looped);
            let least = (0..self.voices.len()).min_by_key(|&index| worth(&self.voices[index]));
            self.voices.remove(least.unwrap_or(0));
        }
        self.latest = self.next_id();
        self.voices.push_mut(VoiceState::new(self.latest, clip.clone(), bus))
    }

    fn change(&mut self, id: VoiceId, change: &Change) {
        let Some(index) = self.index_of(id) else { return };
        self.voices[index].change(change);
        if let Change::FadeIn(seconds) = *change
            && let Some(old) = self.voices[index].replaces.and_then(|old| self.index_of(old))
        {
            self.voices[old].linger(seconds);
        }
    }

    fn index_of(&self, id: VoiceId) -> Option<usize> {
        self.voices.binary_search_by_key(&id, |voice| voice.id).ok()
    }

    fn on_bus(&mut self, bus: Bus) -> impl Iterator<Item = &mut VoiceState> {
        self.voices.iter_mut().filter(move |voice| bus == Bus::Master || voice.bus == bus)
    }
}

/// A usable volume. A millionth cannot be heard, and less would lead to denormal numbers.
fn level(volume: f32) -> f32 {
    if volume > 1e-6 { volume.min(1.0) } else { 0.0 }
}

/// A usable length of time.
fn length(seconds: f32) -> f64 {
    if seconds > 0.0 { seconds.into() } else { 0.0 }
}
