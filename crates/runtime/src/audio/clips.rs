//! The assets that can be played.

use std::ops::Deref;
use std::path::Path;

use backbuffer_sound::{Clip, MAX_DECODED_FRAMES, RATES};

use crate::{Asset, Assets, Error, Result, WeakAsset};

/// A short sound, decoded when it is loaded. Clones are cheap, and share their samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound(Clip);

/// A long sound, which stays compressed and is decoded as it plays. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Music(Clip);

impl Sound {
    /// A mono sound from samples between -1 and 1, at `rate` a second.
    pub fn from_samples(rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self> {
        Self::made(rate, Clip::from_frames(rate, samples.into_iter().map(|sample| [sample])))
    }

    /// A stereo sound from pairs of a left and a right sample.
    pub fn from_frames(rate: u32, frames: impl IntoIterator<Item = [f32; 2]>) -> Result<Self> {
        Self::made(rate, Clip::from_frames(rate, frames))
    }

    /// A mono sound of this length at 48 kHz, whose samples `wave` gives for each time in seconds.
    pub fn from_fn(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        const RATE: u32 = 48_000;
        let frames = (f64::from(seconds) * f64::from(RATE)).round() as u64;
        let samples = (0..frames.min(MAX_DECODED_FRAMES)).map(|frame| wave((frame as f64 / f64::from(RATE)) as f32));
        Self::from_samples(RATE, samples).expect("the rate is in range")
    }

    fn made(rate: u32, clip: Option<Clip>) -> Result<Self> {
        let (least, most) = RATES.into_inner();
        let fault = || format!("a sound cannot have {rate} samples a second\n  help: give from {least} to {most}");
        clip.map(Self).ok_or_else(|| Error::new(fault()))
    }
}

macro_rules! playable {
    ($kind:ident, $read:path) => {
        impl Asset for $kind {
            const LEAVES_TRACES: bool = false;

            fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
                Ok(Self($read(assets.files(), path)?))
            }

            fn downgrade(&self) -> Option<WeakAsset<Self>> {
                let weak = self.0.downgrade();
                Some(Box::new(move || weak.upgrade().map(Self)))
            }

            fn swap_in(&self, new: &Self) -> bool {
                self.0.replace(&new.0);
                true
            }
        }

        impl Deref for $kind {
            type Target = Clip;

            fn deref(&self) -> &Clip {
                &self.0
            }
        }
    };
}

playable!(Sound, Clip::decode);
playable!(Music, Clip::stream);
