//! Sound files and the mixer, through the public API.

mod bad_files;
mod files;
mod mixing;

use std::f64::consts::TAU;

use backbuffer_assets::{Files, Result};
use backbuffer_sound::{Change, Clip, Command, Mixer, Playback};

/// What `files/make` encodes: a sweep, in which any slip in time shows, and a steady tone.
fn signal(frame: usize, rate: u32) -> [f32; 2] {
    let t = frame as f64 / f64::from(rate);
    [0.5 * (TAU * (200.0 * t + 1500.0 * t * t)).sin(), 0.25 * (TAU * 330.0 * t).sin()].map(|sample| sample as f32)
}

fn encoded(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn folder_with(bytes: &[u8]) -> (tempfile::TempDir, Files) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.snd"), bytes).unwrap();
    let files = Files::in_folders([folder.path()]);
    (folder, files)
}

/// The decoded clip, and the warnings.
fn try_decode(bytes: &[u8]) -> (Result<Clip>, Vec<String>) {
    let (_folder, files) = folder_with(bytes);
    (Clip::decode(&files, "a.snd"), files.take_warnings().iter().map(ToString::to_string).collect())
}

#[track_caller]
fn decode(bytes: &[u8]) -> Clip {
    let (clip, warnings) = try_decode(bytes);
    assert_eq!(warnings, [""; 0]);
    clip.unwrap()
}

fn stream(bytes: &[u8]) -> Clip {
    Clip::stream(&folder_with(bytes).1, "a.snd").unwrap()
}

fn playing(clip: &Clip, changes: &[Change]) -> Mixer {
    let mut mixer = Mixer::new(Playback::default());
    let id = mixer.playback().next_id();
    mixer.apply(&Command::Play(clip.clone()));
    changes.iter().for_each(|change| mixer.apply(&Command::Voice(id, change.clone())));
    mixer
}

fn render(mixer: &mut Mixer, count: usize, rate: u32) -> Vec<[f32; 2]> {
    let mut frames = vec![[f32::NAN; 2]; count];
    mixer.render(&mut frames, rate);
    frames
}

fn frames_of(clip: &Clip) -> Vec<[f32; 2]> {
    render(&mut playing(clip, &[]), clip.frames() as usize, clip.rate())
}

/// The root mean square of the differences.
fn distance(frames: &[[f32; 2]], expected: impl Fn(usize) -> [f32; 2]) -> f32 {
    let squares = frames.iter().enumerate().flat_map(|(at, frame)| [0, 1].map(|side| frame[side] - expected(at)[side]));
    (squares.map(|difference| difference * difference).sum::<f32>() / (2 * frames.len()) as f32).sqrt()
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &*chunks.concat()].concat())
}

fn format(encoding: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let block = channels * bits.div_ceil(8);
    let (start, end) = ([encoding, channels].map(u16::to_le_bytes), [block, bits].map(u16::to_le_bytes));
    let rates = [rate, rate.wrapping_mul(block.into())].map(u32::to_le_bytes);
    chunk(b"fmt ", &[start.as_flattened(), rates.as_flattened(), end.as_flattened()].concat())
}

/// The `data` chunk of the signal's sweep, in 16 bits at 8 kHz.
fn data(frames: usize) -> Vec<u8> {
    let samples = (0..frames).flat_map(|frame| ((signal(frame, 8000)[0] * 32768.0) as i16).to_le_bytes());
    chunk(b"data", &samples.collect::<Vec<_>>())
}
