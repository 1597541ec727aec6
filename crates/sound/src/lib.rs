//! Sound files and the mixer.
//!
//! A [`Clip`] is something to play. A [`Playback`] says what is playing and how far it has got, and changes only by
//! [`Command`]s and by the time that it is told has passed. A [`Mixer`] turns a playback into samples.
//!
//! A game keeps one playback that follows its ticks, and sends the same commands to a mixer that follows the
//! speakers' clock. So nothing that the game reads depends on a sound device.

mod clip;
mod file;
mod mixer;
mod playback;

pub use clip::{Clip, MAX_DECODED_FRAMES, RATES, WeakClip};
pub use file::SoundFormat;
pub use mixer::Mixer;
pub use playback::{Bus, Change, Command, MAX_VOICES, PITCHES, Playback, VoiceId, VoiceState};
