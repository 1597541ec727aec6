//! Sound: effects with a pan and a pitch, music with an intro and a loop, fades, pause and buses.
//!
//! Its sounds are made in code. A file is `let jump: Sound = ctx.load("jump.wav")?`, or a `Music` if it is long.

use std::f32::consts::TAU;

use backbuffer::prelude::*;

const HELP: &str =
    "Click  a shot, from that side\nSpace  a jump\nTab    the other tune\nP      pause\nArrows music volume";
/// The seconds of one note.
const BEAT: f32 = 0.2;

struct Jukebox {
    jump: Sound,
    shot: Sound,
    tunes: [Sound; 2],
    tune: usize,
    status: String,
}

/// Plucked notes, given in semitones above 220 Hz.
fn tune(notes: &[u8]) -> Sound {
    Sound::from_fn(notes.len() as f32 * BEAT, |time| {
        let (note, age) = (notes[(time / BEAT) as usize % notes.len()], time % BEAT);
        let pitch = 220.0 * (f32::from(note) / 12.0).exp2();
        0.3 * (TAU * pitch * age).sin() * (1.0 - age / BEAT)
    })
}

impl Jukebox {
    fn new(ctx: &mut Context) -> Result<Self> {
        let jukebox = Self {
            jump: Sound::from_fn(0.2, |time| (TAU * (300.0 + 1500.0 * time) * time).sin().signum() * (0.2 - time)),
            shot: Sound::from_fn(0.15, |time| ctx.cosmetic_random.float(-3.0..3.0) * (0.15 - time)),
            tunes: [tune(&[0, 0, 0, 0, 3, 7, 12, 7, 5, 8, 12, 8]), tune(&[12, 10, 8, 7, 0, 12, 3, 15, 5, 17, 7, 19])],
            tune: 0,
            status: String::new(),
        };
        if ctx.args.has("MUSIC") {
            let music: Music = ctx.load(ctx.args.path("MUSIC")?)?;
            ctx.audio.play_music(&music);
        } else {
            jukebox.play_tune(ctx);
        }
        Ok(jukebox)
    }

    /// The first four notes play once, and the rest repeat.
    fn play_tune(&self, ctx: &mut Context) {
        ctx.audio.play_music(&self.tunes[self.tune]).loop_seconds(f64::from(4.0 * BEAT)..).fade_in(1.0);
    }
}

impl Scene for Jukebox {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Space) {
            ctx.audio.play(&self.jump);
        }
        if ctx.input.pressed(MouseButton::Left) {
            let side = 2.0 * ctx.input.mouse().x / ctx.size().x - 1.0;
            ctx.audio.play(&self.shot).pan(side).pitch(ctx.cosmetic_random.float(0.8..1.2));
        }
        if ctx.input.pressed(Key::Tab) {
            self.tune = 1 - self.tune;
            self.play_tune(ctx);
        }
        if ctx.input.pressed(Key::P) {
            if ctx.audio.is_paused(Bus::Music) { ctx.audio.resume(Bus::Music) } else { ctx.audio.pause(Bus::Music) }
        }
        let volume = ctx.audio.volume(Bus::Music) - ctx.input.stick().y * ctx.time.dt;
        ctx.audio.set_volume(Bus::Music, volume);

        let (position, volume) = (ctx.audio.music_position().unwrap_or(0.0), ctx.audio.volume(Bus::Music));
        self.status = format!("Tune {} at {position:.1} s, volume {:.0}%", self.tune + 1, volume * 100.0);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(HELP, vec2(16.0, 16.0));
        canvas.text(&self.status, vec2(16.0, 150.0)).color(Color::YELLOW);
    }
}

fn main() -> Result {
    Game::new("Sound").pixels(320, 180).arg("[MUSIC]", "A file to play in place of the first tune").run(Jukebox::new)
}
