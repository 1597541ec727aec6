//! `bench-voices [FILE...]`: times 64 voices mixed to 48 kHz beside kira, and then loading and streaming each file.
//!
//! Both mixers get the same looped sounds, volumes, pans and pitches, resample with the same cubic, and run on one thread.

use std::hint::black_box;
use std::time::Instant;

use backbuffer::assets::Files;
use backbuffer::draw::{Canvas, ReferenceDevice};
use backbuffer::runtime::{Error, Feed, Music, Result, Runner, Scene, Settings, Sound};
use fastrand::Rng;
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame};

const VOICES: usize = 64;
const RATE: u32 = 48_000;
/// What a device asks for at once: 10 ms.
const PERIOD: usize = 480;
/// Each mixer's best round counts. They take turns.
const ROUNDS: usize = 30;
const PERIODS_PER_ROUND: usize = 50;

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

struct Quiet;

impl Scene for Quiet {
    fn draw(&self, _: &mut Canvas) {}
}

fn game() -> Result<Runner> {
    let mut settings = Settings::default();
    settings.files = Files::in_folders(["."]);
    Runner::new(settings, Box::new(ReferenceDevice), |_| Ok(Quiet))
}

/// The milliseconds that a second of sound takes.
fn time(periods: usize, mut render: impl FnMut(&mut [[f32; 2]])) -> f64 {
    let (mut frames, began) = ([[0.0; 2]; PERIOD], Instant::now());
    (0..periods).for_each(|_| render(black_box(&mut frames)));
    began.elapsed().as_secs_f64() * 1e3 * f64::from(RATE) / (periods * PERIOD) as f64
}

fn time_feed(periods: usize, feed: &mut Feed) -> f64 {
    time(periods, |frames| feed.render(frames, RATE))
}

fn compare(name: &str, is_stereo: bool, rate: u32, is_pitched: bool) -> Result {
    let (mut random, mut runner) = (Rng::with_seed(1), game()?);
    let mut peer = AudioManager::<Bare>::new(AudioManagerSettings::default())?;
    for _ in 0..VOICES {
        let noise: Vec<_> =
            (0..random.u32(rate / 4..rate * 2)).map(|_| [random.f32() - 0.5, random.f32() - 0.5]).collect();
        let (volume, pan) = (0.05 + 0.1 * random.f32(), 2.0 * random.f32() - 1.0);
        let pitch = if is_pitched { 0.5 + 1.5 * random.f32() } else { 1.0 };
        let sound = match is_stereo {
            true => Sound::from_frames(rate, noise.iter().copied())?,
            false => Sound::from_samples(rate, noise.iter().map(|frame| frame[0]))?,
        };
        runner.ctx.audio.play(&sound).volume(volume).pan(pan).pitch(pitch).looped();
        let frames = noise.iter().map(|frame| Frame::new(frame[0], frame[usize::from(is_stereo)])).collect();
        let data = StaticSoundData { sample_rate: rate, frames, settings: Default::default(), slice: None };
        let data = data.volume(Decibels(20.0 * volume.log10())).panning(pan).playback_rate(f64::from(pitch));
        peer.play(data.loop_region(..)).map_err(Error::new)?;
    }
    let mut feed = runner.ctx.audio.connect();
    let renderer = peer.backend_mut().0.as_mut().ok_or_else(|| Error::new("kira did not start"))?;
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        ours = ours.min(time_feed(PERIODS_PER_ROUND, &mut feed));
        theirs = theirs.min(time(PERIODS_PER_ROUND, |frames| {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }));
    }
    println!("{name:32} {ours:8.2} {theirs:8.2} {:7.1}", theirs / ours);
    Ok(())
}

/// What voices add to a tick when nothing listens.
fn unheard() -> Result {
    const TICKS: u32 = 20_000;
    let (mut runner, sound) = (game()?, Sound::from_fn(1.0, |_| 0.0));
    for voices in [0, 1, VOICES] {
        while runner.ctx.audio.playback().voices().count() < voices {
            runner.ctx.audio.play(&sound).looped();
        }
        let mut best = f64::MAX;
        for _ in 0..10 {
            let began = Instant::now();
            runner.step(TICKS.into())?;
            best = best.min(began.elapsed().as_secs_f64() * 1e9 / f64::from(TICKS));
        }
        println!("a headless tick with {voices} voices: {best:.0} ns");
    }
    Ok(())
}

fn stream(file: &str) -> Result {
    let (mut load, mut play, mut seconds) = (f64::MAX, f64::MAX, 0.0);
    for _ in 0..5 {
        let (mut runner, began) = (game()?, Instant::now());
        let music: Music = runner.ctx.load(file)?;
        (load, seconds) = (load.min(began.elapsed().as_secs_f64() * 1e3), music.seconds());
        runner.ctx.audio.play_music(&music);
        play = play.min(time_feed(500, &mut runner.ctx.audio.connect()));
    }
    println!("{file}: {seconds:.0} s, loaded as music in {load:.1} ms, {play:.2} ms for each second played");
    Ok(())
}

fn main() -> Result {
    println!("{:32} {:>8} {:>8} {:>7}", "ms for a second of 64 voices", "ours", "kira", "ratio");
    compare("mono, 44.1 kHz, pitched", false, 44_100, true)?;
    compare("stereo, 44.1 kHz, pitched", true, 44_100, true)?;
    compare("stereo, 48 kHz", true, RATE, false)?;
    unheard()?;
    std::env::args().skip(1).try_for_each(|file| stream(&file))
}
