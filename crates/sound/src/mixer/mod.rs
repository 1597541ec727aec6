//! Turns a playback into samples.

mod resample;
mod window;

use std::sync::Arc;

use resample::{BEFORE, FRACTION, Quads, Walk};
use window::Window;

use crate::{Command, Playback, VoiceId};

/// The most frames that are mixed at once. Gains move in straight lines from one block to the next.
const BLOCK: usize = 256;

/// The seconds in which the limiter's gain could double.
const RECOVERY: f32 = 0.1;

/// Plays a [`Playback`] into memory, in stereo at any rate. It starts no thread, and reads no clock.
pub struct Mixer {
    playback: Playback,
    /// One for each voice, in the same order.
    windows: Vec<(VoiceId, Window)>,
    /// What the limiter multiplies by.
    headroom: f32,
}

impl Mixer {
    /// A mixer that carries on from `playback`.
    pub fn new(playback: Playback) -> Self {
        Self { playback, windows: Vec::new(), headroom: 1.0 }
    }

    /// How far it has got.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Carries out a command, from the next frame on.
    pub fn apply(&mut self, command: &Command) {
        self.playback.apply(command);
    }

    /// Lets time pass unheard.
    pub fn skip(&mut self, seconds: f64) {
        self.playback.advance(seconds, 1.0);
        self.match_windows();
    }

    /// Fills `frames` with the next left and right samples, from -1 to 1, at `rate` frames a second.
    pub fn render(&mut self, frames: &mut [[f32; 2]], rate: u32) {
        let rate = f64::from(rate.max(1));
        for block in frames.chunks_mut(BLOCK) {
            let mix = &mut [[[0.0; 4]; 2]; BLOCK / 4][..block.len().div_ceil(4)];
            self.match_windows();
            self.add_voices(mix, block.len(), rate);
            self.playback.advance(block.len() as f64, rate);
            for (frames, [left, right]) in block.chunks_mut(4).zip(mix) {
                frames.iter_mut().enumerate().for_each(|(lane, frame)| *frame = [left[lane], right[lane]]);
            }
            self.limit(block, rate as f32);
        }
    }

    fn match_windows(&mut self) {
        let voices = &self.playback.voices;
        let mut ids = voices.iter().map(|voice| voice.id).peekable();
        self.windows.retain(|(id, _)| {
            while ids.next_if(|other| other < id).is_some() {}
            ids.peek() == Some(id)
        });
        for (index, voice) in voices.iter().enumerate() {
            match self.windows.get_mut(index) {
                Some((id, window)) if *id == voice.id => {
                    if voice.clip.inspect(|recording| !std::ptr::eq(recording, Arc::as_ptr(&window.recording))) {
                        *window = Window::new(voice.clip.recording());
                    }
                }
                _ => self.windows.insert(index, (voice.id, Window::new(voice.clip.recording()))),
            }
        }
    }

    fn add_voices(&mut self, mix: &mut Quads, frames: usize, rate: f64) {
        const ONE: f64 = (1u64 << FRACTION) as f64;
        for (voice, (_, window)) in self.playback.voices.iter().zip(&mut self.windows) {
            let [gains, last] = [0.0, frames as f64 / rate].map(|seconds| self.playback.gains_after(voice, seconds));
            if voice.is_still() || (gains == [0.0; 2] && last == [0.0; 2]) {
                continue;
            }
            let whole = voice.position as i64;
            let walk = Walk {
                start: ((voice.position - whole as f64) * ONE) as u64,
                step: (voice.step(&window.recording, rate).min(4096.0) * ONE) as u64,
                gains,
                slopes: [0, 1].map(|side| (last[side] - gains[side]) / frames as f32),
            };
            let (lap, is_mono) = (voice.lap(&window.recording), window.recording.planes() == 1);
            let planes = window.read(whole - BEFORE as i64, walk.reach(mix.len()), lap);
            if is_mono { walk.add([planes[0]], mix) } else { walk.add(planes, mix) }
        }
    }

    /// Turns a mix that is too loud down at once and up again slowly, where clipping it would crackle.
    fn limit(&mut self, block: &mut [[f32; 2]], rate: f32) {
        let is_loud = block.as_flattened().iter().fold(false, |is_loud, sample| is_loud | (sample.abs() > 1.0));
        if is_loud || self.headroom < 1.0 {
            let rise = 1.0 + std::f32::consts::LN_2 / (RECOVERY * rate);
            for frame in block {
                let peak = frame[0].abs().max(frame[1].abs()).max(1.0);
                self.headroom = (self.headroom * rise).min(1.0 / peak);
                *frame = frame.map(|sample| (sample * self.headroom).clamp(-1.0, 1.0));
            }
        }
    }
}
