//! Mixing beside kira, and loading and streaming sounds.
//!
//! Both mixers get the same looped sounds, volumes, pans and pitches, resample with the same cubic, and run on one thread.

use std::hint::black_box;

use backbuffer::prelude::*;
use backbuffer::runtime::Feed;
use fastrand::Rng;
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame};

use crate::files::Folder;
use crate::frames::{SCREEN, game};
use crate::table::{Id, Job, Make, Table};

const VOICES: usize = 64;
const RATE: u32 = 48_000;
/// What a device asks for at once: 10 ms.
const PERIOD: usize = 480;

/// Hands kira's renderer to the benchmark.
struct Bare(Option<Renderer>);

impl Backend for Bare {
    type Settings = ();
    type Error = std::convert::Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        self.0 = Some(renderer);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Choir {
    is_stereo: bool,
    rate: u32,
    is_pitched: bool,
}

impl Choir {
    /// The frames, volume, pan and pitch of each.
    fn voices(self) -> impl Iterator<Item = (Vec<[f32; 2]>, f32, f32, f32)> {
        let mut random = Rng::with_seed(1);
        (0..VOICES).map(move |_| {
            let noise = (0..random.u32(self.rate / 4..self.rate * 2))
                .map(|_| [random.f32() - 0.5, random.f32() - 0.5])
                .collect();
            let (volume, pan) = (0.05 + 0.1 * random.f32(), 2.0 * random.f32() - 1.0);
            (noise, volume, pan, if self.is_pitched { 0.5 + 1.5 * random.f32() } else { 1.0 })
        })
    }

    fn ours(self, seconds: usize) -> Result<Job> {
        let mut game = game(SCREEN)?;
        for (noise, volume, pan, pitch) in self.voices() {
            let sound = match self.is_stereo {
                true => Sound::from_frames(self.rate, noise)?,
                false => Sound::from_samples(self.rate, noise.iter().map(|frame| frame[0]))?,
            };
            game.ctx.audio.play(&sound).volume(volume).pan(pan).pitch(pitch).looped();
        }
        playing(game, seconds)
    }

    fn kira(self, seconds: usize) -> Result<Job> {
        let mut peer = AudioManager::<Bare>::new(AudioManagerSettings::default())?;
        for (noise, volume, pan, pitch) in self.voices() {
            let frames = noise.iter().map(|frame| Frame::new(frame[0], frame[usize::from(self.is_stereo)])).collect();
            let data = StaticSoundData { sample_rate: self.rate, frames, settings: Default::default(), slice: None };
            let data = data.volume(Decibels(20.0 * volume.log10())).panning(pan).playback_rate(f64::from(pitch));
            peer.play(data.loop_region(..)).map_err(Error::new)?;
        }
        let mut renderer = peer.backend_mut().0.take().ok_or_else(|| Error::new("kira did not start"))?;
        mixing(seconds, move |frames| {
            let _alive = &peer;
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        })
    }
}

fn mixing(seconds: usize, mut render: impl FnMut(&mut [[f32; 2]]) + 'static) -> Result<Job> {
    let mut frames = [[0.0; 2]; PERIOD];
    Job::new(move || {
        (0..seconds * RATE as usize / PERIOD).for_each(|_| render(black_box(&mut frames)));
        Ok(())
    })
}

fn playing(mut game: Runner, seconds: usize) -> Result<Job> {
    let mut feed: Feed = game.ctx.audio.connect();
    mixing(seconds, move |frames| {
        let _alive = &game;
        feed.render(frames, RATE);
    })
}

/// A folder with `a.wav`: stereo noise and tone, at 44.1 kHz and 16 bits.
fn with_wav(seconds: usize) -> Result<Folder> {
    let (mut random, length) = (Rng::with_seed(0), 44_100 * 4 * seconds as u32);
    let tag = |text: &[u8; 4]| u32::from_le_bytes(*text);
    let header = [
        tag(b"RIFF"),
        36 + length,
        tag(b"WAVE"),
        tag(b"fmt "),
        16,
        2 << 16 | 1,
        44_100,
        44_100 * 4,
        16 << 16 | 4,
        tag(b"data"),
        length,
    ];
    let sample =
        |n: u32| ((math::sin((n / 2 % 100) as f32 * 0.0628) * 8000.0) as i16 + random.i16(-500..500)).to_le_bytes();
    Folder::new()?.with(
        "a.wav",
        header.into_iter().flat_map(u32::to_le_bytes).chain((0..length / 2).flat_map(sample)).collect::<Vec<_>>(),
    )
}

pub fn add(table: &mut Table, raw: Id) {
    let choirs = [
        ("mono, 44.1 kHz, pitched", Choir { is_stereo: false, rate: 44_100, is_pitched: true }),
        ("stereo, 44.1 kHz, pitched", Choir { is_stereo: true, rate: 44_100, is_pitched: true }),
        ("stereo, 48 kHz", Choir { is_stereo: true, rate: RATE, is_pitched: false }),
    ];
    for (name, choir) in choirs {
        let kira = table.add(format!("kira, a second of 64 voices: {name}"), move |scale| choir.kira(scale)).id();
        table.add(format!("mix a second of 64 voices: {name}"), move |scale| choir.ours(scale)).beside(kira);
    }

    table.add("unheard: 64 voices for 60 seconds of ticks", |scale| {
        let (mut game, sound) = (game(SCREEN)?, Sound::from_fn(1.0, |_| 0.0));
        (0..VOICES).for_each(|_| _ = game.ctx.audio.play(&sound).looped());
        Job::new(move || game.step(3600 * scale as u64))
    });

    let formats = [
        ("WAV", "b.wav", ""),
        ("WAV, ADPCM", "b.wav", "-c:a adpcm_ms"),
        ("FLAC", "b.flac", ""),
        ("MP3", "b.mp3", "-compression_level 9"),
        ("Ogg Vorbis", "b.ogg", "-c:a libvorbis"),
    ];
    let mut neighbours = [Some(raw), Some(raw), None];
    for (name, file, options) in formats {
        let folder = move |seconds| with_wav(seconds)?.converting("a.wav", options, file);
        let stream = move |scale| {
            let (music, mut game): (Music, _) = (folder(10)?.load(file)?, game(SCREEN)?);
            game.ctx.audio.play_music(&music);
            playing(game, scale)
        };
        let makers: [(&str, Make); 3] = [
            ("load 5 seconds of Sound", Box::new(move |scale| folder(5 * scale)?.loading::<Sound>(file))),
            ("load 10 seconds of Music", Box::new(move |scale| folder(10 * scale)?.loading::<Music>(file))),
            ("stream a second of Music", Box::new(stream)),
        ];
        for ((what, make), neighbour) in makers.into_iter().zip(&mut neighbours) {
            let case = table.add(format!("{what}: {name}"), make);
            neighbour.iter().for_each(|&neighbour| _ = case.beside(neighbour));
            if name == "WAV" {
                case.per_byte();
            }
            // Formats that are packed are compared with the lightest of those.
            *neighbour = if matches!(name, "WAV" | "FLAC") { Some(case.id()) } else { *neighbour };
        }
    }
}
