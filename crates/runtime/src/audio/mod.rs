//! Sound: what a game plays, and what it can know of that.

mod clips;
mod feed;
mod listener;
mod voice;

pub use backbuffer_sound::{Bus, Clip, Playback, VoiceId};
use backbuffer_sound::{Change, Command};
pub use clips::{Music, Sound};
pub use feed::Feed;
pub use listener::Heard;
pub use voice::Voice;

use crate::Assets;

enum Output {
    None,
    Memory(Box<listener::Listener>),
    Speakers(feed::Link),
}

/// Plays sounds and music. Playing cannot fail, and all that can be read here follows from ticks, never from a device.
///
/// Volumes are linear, from 0 to 1, and times are in seconds.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_runtime::*;
/// # fn update(ctx: &mut Context) -> Result {
/// let (shot, theme): (Sound, Music) = (ctx.load("shot.wav")?, ctx.load("theme.ogg")?);
/// ctx.audio.play_music(&theme).fade_in(1.0);
/// ctx.audio.play(&shot).volume(0.5).pan(-1.0);
/// ctx.audio.set_volume(Bus::Music, 0.6);
/// # Ok(()) }
/// ```
pub struct Audio {
    playback: Playback,
    tick_rate: u32,
    output: Output,
    /// This tick's commands, if there is a mixer to hear them.
    unsent: Vec<Command>,
    is_detached: bool,
    /// The mixer has missed commands, and needs the whole playback.
    is_stale: bool,
}

impl Audio {
    /// Plays a [`Sound`] or a [`Music`] once, on [`Bus::Effects`], over whatever is playing.
    pub fn play(&mut self, sound: &Clip) -> Voice<'_> {
        let id = self.playback.next_id();
        self.command(Command::Play(sound.clone()));
        self.voice(id)
    }

    /// Plays a [`Music`] or a [`Sound`] in a loop, on [`Bus::Music`], in place of the music so far.
    ///
    /// If the same music is playing already, it carries on.
    pub fn play_music(&mut self, music: &Clip) -> Voice<'_> {
        if self.playback.music().is_some_and(|playing| playing.clip() == music && !playing.is_ending()) {
            return self.music().resume();
        }
        self.command(Command::PlayMusic(music.clone()));
        self.music()
    }

    /// A sound that was started earlier, to change.
    pub fn voice(&mut self, id: VoiceId) -> Voice<'_> {
        Voice { audio: self, id }
    }

    /// The music, to change.
    pub fn music(&mut self) -> Voice<'_> {
        self.voice(self.playback.music_id())
    }

    /// Whether a sound is still to end. A paused one is.
    pub fn is_playing(&self, id: VoiceId) -> bool {
        self.playback.voice(id).is_some()
    }

    /// Whether any playing of this [`Sound`] or [`Music`] is still to end.
    pub fn is_playing_any(&self, sound: &Clip) -> bool {
        self.playback.voices().any(|voice| voice.clip() == sound)
    }

    /// How many seconds into its file a sound is, unless it has ended.
    pub fn position(&self, id: VoiceId) -> Option<f64> {
        self.playback.voice(id).map(|voice| voice.seconds())
    }

    /// The same for the music.
    pub fn music_position(&self) -> Option<f64> {
        self.position(self.playback.music_id())
    }

    /// The volume that a bus has, or is fading to.
    pub fn volume(&self, bus: Bus) -> f32 {
        self.playback.volume(bus)
    }

    /// Sets the volume of a bus.
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.fade_to(bus, volume, 0.0);
    }

    /// Moves a bus to another volume.
    pub fn fade_to(&mut self, bus: Bus, volume: f32, seconds: f32) {
        self.command(Command::BusVolume(bus, volume, seconds));
    }

    /// Fades out and ends all that is now on a bus. The bus keeps its volume.
    pub fn fade_out(&mut self, bus: Bus, seconds: f32) {
        self.command(Command::Voices(bus, Change::FadeOut(seconds)));
    }

    /// Ends all that is now on a bus.
    pub fn stop(&mut self, bus: Bus) {
        self.fade_out(bus, 0.0);
    }

    /// Pauses all that is now on a bus. Later sounds play, so a pause menu can be heard.
    pub fn pause(&mut self, bus: Bus) {
        self.command(Command::BusPaused(bus, true));
    }

    /// Resumes what [`Audio::pause`] paused.
    pub fn resume(&mut self, bus: Bus) {
        self.command(Command::BusPaused(bus, false));
    }

    /// Whether anything on a bus waits for [`Audio::resume`].
    pub fn is_paused(&self, bus: Bus) -> bool {
        self.playback.is_paused(bus)
    }

    /// All that the game can know of its sound. A clone is a small snapshot, for [`Audio::restore`].
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Goes back to a snapshot. What is heard follows from the next tick on.
    pub fn restore(&mut self, playback: Playback) {
        (self.playback, self.is_stale) = (playback, true);
    }

    /// Silences the output and mixes nothing, while the game's view of its sound goes on unchanged.
    pub fn detach(&mut self) {
        self.unsent.clear();
        self.deliver(vec![Command::Voices(Bus::Master, Change::FadeOut(0.0))]);
        self.is_detached = true;
    }

    /// Ends [`Audio::detach`]. From the next tick on, each sound is heard from where the ticks have brought it.
    pub fn attach(&mut self) {
        (self.is_detached, self.is_stale) = (false, true);
    }

    /// For a window: sends the sound to whoever renders the feed, in place of any other output.
    pub fn connect(&mut self) -> Feed {
        let (link, feed) = feed::pair(if self.is_detached { Playback::default() } else { self.playback.clone() });
        self.set_output(Output::Speakers(link));
        feed
    }

    /// For a window: keeps the speakers silent and in their place while no ticks run.
    pub fn hold_speakers(&mut self, is_held: bool) {
        if let Output::Speakers(link) = &self.output {
            link.hold(is_held);
        }
    }

    pub(crate) fn new(tick_rate: u32) -> Self {
        let (playback, output) = (Playback::default(), Output::None);
        Self { playback, tick_rate, output, unsent: Vec::new(), is_detached: false, is_stale: false }
    }

    /// Sound keeps its pace in slow motion, so there a tick stands for more of it.
    pub(crate) fn end_tick(&mut self, time_scale: f32, assets: &mut Assets) {
        let (ticks, rate) = (1.0 / f64::from(time_scale), f64::from(self.tick_rate));
        if !self.is_detached {
            if self.is_stale {
                self.unsent = vec![Command::Become(self.playback.clone())];
            }
            if !self.unsent.is_empty() {
                let commands = std::mem::take(&mut self.unsent);
                self.is_stale = !self.deliver(commands);
            }
            match &mut self.output {
                Output::None => {}
                Output::Memory(listener) => listener.hear(ticks, rate),
                Output::Speakers(link) => {
                    link.keep_time(&self.playback, ticks / rate);
                    link.warnings.try_iter().for_each(|warning| assets.warn(warning));
                }
            }
        }
        self.playback.advance(ticks, rate);
    }

    fn command(&mut self, command: Command) {
        self.playback.apply(&command);
        if !self.is_detached && !matches!(self.output, Output::None) {
            self.unsent.push(command);
        }
    }

    /// False if the mixer has missed them.
    fn deliver(&mut self, commands: Vec<Command>) -> bool {
        match &mut self.output {
            Output::None => {}
            Output::Memory(listener) => commands.iter().for_each(|command| listener.mixer.apply(command)),
            Output::Speakers(link) => return link.send(commands),
        }
        true
    }

    fn set_output(&mut self, output: Output) {
        self.unsent.clear();
        (self.output, self.is_stale) = (output, false);
    }
}
