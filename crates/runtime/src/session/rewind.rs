//! Moves a game through its own past, by playing its input again.

use super::Session;
use super::snapshots::SPACING;
use crate::{Divergence, Recording, Result};

#[derive(Clone)]
pub(super) struct Timeline {
    recording: Recording,
    last_tick: u64,
}

impl Timeline {
    pub fn load(recording: &Recording) -> Result<Self> {
        Ok(Self { last_tick: recording.ticks()?, recording: Recording::from_bytes(recording.to_bytes()?)? })
    }
}

impl Session<'_> {
    /// The latest tick that has been played or recorded.
    pub fn last_tick(&self) -> u64 {
        self.timeline.as_ref().map_or(0, |timeline| timeline.last_tick).max(self.runner.ticks())
    }

    /// Pauses after the next tick: the one that was played before if there is one, or else a new one.
    pub fn step_forward(&mut self) {
        if self.runner.ticks() < self.last_tick() || self.is_playback {
            return self.seek(self.runner.ticks() + 1);
        }
        self.set_paused(false);
        self.is_paused = true;
        if self.failure.is_none() {
            self.guarded(|session| session.snapshots.step(&mut session.runner, true));
        }
    }

    /// Pauses at the end of `tick`, or of the last one. The ticks on the way are silent, undrawn, and save nothing.
    pub fn seek(&mut self, tick: u64) {
        self.is_paused = true;
        self.travel(tick.min(self.last_tick()), false);
    }

    /// Plays the recording that is being watched as far as `tick`, at once and in silence. Every hash is checked.
    pub fn skip_to(&mut self, tick: u64) {
        if !self.is_playback || tick <= self.runner.ticks() {
            return;
        }
        self.unheard(|session| {
            while session.is_running() && session.runner.ticks() < tick && !session.runner.is_over() {
                session.guarded(|session| session.snapshots.step(&mut session.runner, false));
            }
        });
    }

    /// For after files have changed: the hashes and snapshots so far are of the old ones.
    pub fn forget_hashes(&mut self) {
        self.is_checked = false;
        self.snapshots.clear();
        let outdated = self.runner.outdate(self.timeline.as_ref().map(|timeline| &timeline.recording));
        if let (Some(timeline), Ok(outdated)) = (&mut self.timeline, outdated) {
            timeline.recording = outdated;
        }
        self.runner.ignore_hashes();
    }

    /// Starts afresh, with all files loaded again, and plays the input so far.
    pub fn play_again(&mut self) {
        self.reload_to(self.runner.ticks());
    }

    /// The same, but only as far as the start of the scene that fills the screen. The player takes over there.
    pub fn restart_scene(&mut self) {
        self.reload_to(self.runner.scene_start());
    }

    fn reload_to(&mut self, tick: u64) {
        self.forget_hashes();
        self.travel(tick, true);
        // With other files the same input may quit, and that must not close the window.
        if self.runner.is_over() && self.failure.is_none() {
            self.seek(self.runner.ticks().saturating_sub(1));
        }
        self.set_paused(self.is_paused);
    }

    fn travel(&mut self, tick: u64, afresh: bool) {
        let timeline = self.timeline.take().map_or_else(|| Timeline::load(&self.runner.recording()?), Ok);
        let mut recording = match timeline {
            Ok(timeline) => self.timeline.insert(timeline).recording.clone(),
            Err(error) => return self.runner.ctx.assets.warn(error),
        };
        recording.is_checked = self.is_checked;
        self.unheard(|session| session.walk(tick, afresh, &recording));
    }

    fn unheard(&mut self, play: impl FnOnce(&mut Self)) {
        #[cfg(feature = "sound")]
        self.runner.ctx.audio.detach();
        play(self);
        self.runner.take_rumbles();
        #[cfg(feature = "sound")]
        self.runner.ctx.audio.attach();
    }

    fn walk(&mut self, tick: u64, afresh: bool, recording: &Recording) {
        if afresh || tick < self.runner.ticks() {
            self.failure = None;
            let restored = self.guarded(|session| Ok(session.snapshots.restore(&mut session.runner, tick, recording)));
            if restored != Some(true) {
                self.failure = None;
                self.snapshots.clear();
                self.runner.reset(recording);
                self.begin();
            }
        }
        while self.forgive_divergence() && self.runner.ticks() < tick && !self.runner.is_over() {
            // Whoever steps back once is about to do it again.
            let is_near = tick - self.runner.ticks() <= SPACING;
            self.guarded(|session| session.snapshots.step(&mut session.runner, is_near));
        }
    }

    /// A game that is not deterministic can still be rewound, with a warning. False if it has failed otherwise.
    fn forgive_divergence(&mut self) -> bool {
        let diverged = |failure: &mut super::Failure| failure.error.downcast_ref::<Divergence>().is_some();
        if let Some(failure) = self.failure.take_if(diverged) {
            self.runner.ctx.assets.warn(failure.error);
            self.is_checked = false;
        }
        self.failure.is_none()
    }
}
