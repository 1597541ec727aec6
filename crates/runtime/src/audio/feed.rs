//! Carries a game's commands to a mixer on the speakers' thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::time::Duration;

use backbuffer_sound::{Command, Mixer, Playback};
use web_time::Instant;

/// How many ticks' commands may wait for speakers that have stalled.
const BACKLOG: usize = 256;

/// The seconds between two reports of where the game's sounds are, and by what share the speakers' time may differ.
const REPORT_PERIOD: f64 = 1.0;
const STEADY: f64 = 0.15;

/// The seconds in which the output falls silent for a hold, or comes back, so that it does not click.
const HOLD_FADE: f32 = 0.005;

enum Message {
    Commands(Vec<Command>),
    /// The game's playback, and its seconds since the last report.
    Report(Playback, f64),
}

/// The speakers' end of [`Audio::connect`](super::Audio::connect). It outlives devices, and so positions do.
pub struct Feed {
    mixer: Mixer,
    messages: Receiver<Message>,
    warnings: SyncSender<String>,
    is_held: Arc<AtomicBool>,
    /// Falls to 0 for a hold.
    gain: f32,
    /// The seconds played since the last report.
    played: f64,
}

/// The game's end.
pub(super) struct Link {
    messages: SyncSender<Message>,
    pub warnings: Receiver<String>,
    is_held: Arc<AtomicBool>,
    unreported: f64,
}

pub(super) fn pair(playback: Playback) -> (Link, Feed) {
    let (messages, warnings) = (mpsc::sync_channel(BACKLOG), mpsc::sync_channel(8));
    let link = Link { messages: messages.0, warnings: warnings.1, is_held: Arc::default(), unreported: 0.0 };
    let (mixer, is_held) = (Mixer::new(playback), link.is_held.clone());
    (link, Feed { mixer, messages: messages.1, warnings: warnings.0, is_held, gain: 1.0, played: 0.0 })
}

impl Link {
    /// Sends one tick's commands, which are heard together. False if the speakers have missed them.
    pub fn send(&self, commands: Vec<Command>) -> bool {
        !matches!(self.messages.try_send(Message::Commands(commands)), Err(TrySendError::Full(_)))
    }

    /// Notes a tick of so many seconds, which starts from `playback`.
    pub fn keep_time(&mut self, playback: &Playback, seconds: f64) {
        if self.unreported >= REPORT_PERIOD {
            let _ = self.messages.try_send(Message::Report(playback.clone(), std::mem::take(&mut self.unreported)));
        }
        self.unreported += seconds;
    }

    pub fn hold(&self, is_held: bool) {
        self.is_held.store(is_held, Ordering::Relaxed);
    }
}

impl Feed {
    /// Fills `frames` with the next left and right samples, at `rate` frames a second. It never waits for the game.
    pub fn render(&mut self, frames: &mut [[f32; 2]], rate: u32) {
        self.catch_up();
        let (is_held, fade) = (self.is_held.load(Ordering::Relaxed), (HOLD_FADE * rate as f32).max(1.0));
        let count = if is_held { frames.len().min((self.gain * fade).ceil() as usize) } else { frames.len() };
        let (heard, silent) = frames.split_at_mut(count);
        silent.fill([0.0; 2]);
        self.mixer.render(heard, rate);
        self.played += count as f64 / f64::from(rate.max(1));
        if is_held || self.gain < 1.0 {
            for frame in heard {
                self.gain = (self.gain + if is_held { -1.0 } else { 1.0 } / fade).clamp(0.0, 1.0);
                *frame = frame.map(|sample| sample * self.gain);
            }
        }
    }

    /// Lets time pass while there is no device.
    pub fn skip(&mut self, time: Duration) {
        self.catch_up();
        self.pass(time);
    }

    /// Whether there is anything to play. If not, it first waits up to `time` for word from the game.
    pub fn wait_for_sound(&mut self, time: Duration) -> bool {
        let has_sound = |feed: &Self| feed.mixer.playback().voices().next().is_some();
        if !has_sound(self) {
            let (began, message) = (Instant::now(), self.messages.recv_timeout(time));
            self.pass(began.elapsed());
            message.into_iter().for_each(|message| self.receive(message));
        }
        has_sound(self)
    }

    /// Adds to the game's warnings.
    pub fn warn(&self, warning: String) {
        let _ = self.warnings.try_send(warning);
    }

    fn pass(&mut self, time: Duration) {
        if !self.is_held.load(Ordering::Relaxed) {
            self.mixer.skip(time.as_secs_f64());
            self.played += time.as_secs_f64();
        }
    }

    fn catch_up(&mut self) {
        while let Ok(message) = self.messages.try_recv() {
            self.receive(message);
        }
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Commands(commands) => commands.iter().for_each(|command| self.mixer.apply(command)),
            Message::Report(playback, seconds) => {
                // Following a game that is still falling behind would make the music stutter.
                if (std::mem::take(&mut self.played) / seconds - 1.0).abs() < STEADY {
                    self.mixer.apply(&Command::Realign(playback));
                }
            }
        }
    }
}
