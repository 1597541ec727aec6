//! The game's sounds, which are made in code.

use std::f32::consts::TAU;

use backbuffer::prelude::*;

/// A square wave that slides from one pitch to another as it dies away.
pub fn chirp(from: f32, to: f32, seconds: f32) -> Sound {
    Sound::from_fn(seconds, |time| {
        let (share, pitch) = (time / seconds, from + (to - from) * time / seconds / 2.0);
        0.12 * (1.0 - share) * math::sin(TAU * pitch * time).signum()
    })
}
