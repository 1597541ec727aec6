//! Carries a game's commands to a mixer on the speakers' thread.

use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::time::Duration;

use backbuffer_sound::{Command, Mixer, Playback};

/// How many ticks' commands may wait for speakers that have stalled.
const BACKLOG: usize = 256;

/// The speakers' end of [`Audio::connect`](super::Audio::connect). It outlives devices, and so positions do.
pub struct Feed {
    mixer: Mixer,
    commands: Receiver<Vec<Command>>,
    warnings: SyncSender<String>,
}

/// The game's end.
pub(super) struct Link {
    commands: SyncSender<Vec<Command>>,
    pub warnings: Receiver<String>,
}

pub(super) fn pair(playback: Playback) -> (Link, Feed) {
    let (commands, warnings) = (mpsc::sync_channel(BACKLOG), mpsc::sync_channel(8));
    let feed = Feed { mixer: Mixer::new(playback), commands: commands.1, warnings: warnings.0 };
    (Link { commands: commands.0, warnings: warnings.1 }, feed)
}

impl Link {
    /// Sends one tick's commands, which are heard together. False if the speakers have missed them.
    pub fn send(&self, commands: Vec<Command>) -> bool {
        !matches!(self.commands.try_send(commands), Err(TrySendError::Full(_)))
    }
}

impl Feed {
    /// Fills `frames` with the next left and right samples, at `rate` frames a second. It never waits for the game.
    pub fn render(&mut self, frames: &mut [[f32; 2]], rate: u32) {
        self.catch_up();
        self.mixer.render(frames, rate);
    }

    /// Lets time pass while there is no device.
    pub fn skip(&mut self, time: Duration) {
        self.catch_up();
        self.mixer.skip(time.as_secs_f64());
    }

    /// Adds to the game's warnings.
    pub fn warn(&self, warning: String) {
        let _ = self.warnings.try_send(warning);
    }

    fn catch_up(&mut self) {
        self.commands.try_iter().flatten().for_each(|command| self.mixer.apply(&command));
    }
}
