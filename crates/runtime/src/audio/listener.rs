//! Mixes each tick into memory, for tests.

use backbuffer_sound::Mixer;

use super::Output;
use crate::Runner;

/// What a test has heard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heard {
    /// Left and right samples, from -1 to 1, at [`Heard::RATE`].
    pub frames: Vec<[f32; 2]>,
}

impl Heard {
    /// Frames a second.
    pub const RATE: u32 = 48_000;

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(Self::RATE)
    }

    /// The greatest size of a sample on the left, and on the right.
    pub fn peaks(&self) -> [f32; 2] {
        [0, 1].map(|side| self.frames.iter().fold(0.0, |peak, frame| frame[side].abs().max(peak)))
    }

    /// Whether every sample is zero.
    pub fn is_silent(&self) -> bool {
        self.peaks() == [0.0; 2]
    }
}

pub(super) struct Listener {
    pub mixer: Mixer,
    heard: Heard,
    /// The part of a frame that earlier ticks left over.
    owed: f64,
}

impl Listener {
    pub fn hear(&mut self, ticks: f64, tick_rate: f64) {
        self.owed += ticks * f64::from(Heard::RATE) / tick_rate;
        let (count, start) = ((self.owed + 1e-6) as usize, self.heard.frames.len());
        self.owed -= count as f64;
        self.heard.frames.resize(start + count, [0.0; 2]);
        self.mixer.render(&mut self.heard.frames[start..], Heard::RATE);
    }
}

impl Runner {
    /// From now on, mixes each tick's sound into memory, in place of any speakers. The same ticks give the same samples.
    pub fn listen(&mut self) {
        let mixer = Mixer::new(self.ctx.audio.playback.clone());
        self.ctx.audio.set_output(Output::Memory(Box::new(Listener { mixer, heard: Heard::default(), owed: 0.0 })));
    }

    /// Takes what was mixed since [`Runner::listen`], or since the last call.
    ///
    /// # Panics
    /// Without `listen`, so that a test for silence cannot pass by mistake.
    #[track_caller]
    pub fn heard(&mut self) -> Heard {
        let Output::Memory(listener) = &mut self.ctx.audio.output else {
            panic!("nothing was mixed: call `listen` before the ticks that should be heard");
        };
        std::mem::take(&mut listener.heard)
    }
}
