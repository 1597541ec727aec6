//! A game that survives its own failures, and can be paused, slowed and rewound.

mod failure;
mod rewind;
mod snapshots;

use std::time::Duration;

pub use failure::Failure;
use rewind::Timeline;
use snapshots::Snapshots;

use crate::{Context, DeviceChoice, Hardware, Keep, MakeScene, Result, Runner, Scene, Settings};

/// A [`Runner`], and the means to start its game again. A window drives one.
///
/// No method here fails or panics with the game: that is its [`Session::failure`], and it stands still from then on.
pub struct Session<'a> {
    /// The game. Send it input and draw it, but leave its ticks to the session.
    pub runner: Runner,
    /// A factor on the game's own pace.
    pub speed: f32,
    first: MakeScene<'a>,
    is_paused: bool,
    /// Whether a recording is being watched, which the player never takes over.
    is_playback: bool,
    /// All of the run, while the game is before its end.
    timeline: Option<Timeline>,
    /// Whether the hashes so far are still those of the game's files.
    is_checked: bool,
    snapshots: Snapshots,
    failure: Option<Failure>,
}

impl<'a> Session<'a> {
    /// Starts a game as [`Runner::with_hardware`] does. `first` is called again whenever rewinding starts afresh.
    ///
    /// Snapshots are taken if [`Settings::keep`] asks for hashes and [`Settings::real_time`] is set.
    pub fn new<S: Scene>(
        settings: Settings,
        hardware: impl Hardware + 'static,
        choice: DeviceChoice,
        mut first: impl FnMut(&mut Context) -> Result<S> + 'a,
    ) -> Result<Self> {
        Self::from_boxes(settings, Box::new(hardware), choice, Box::new(move |ctx| Ok(Box::new(first(ctx)?))))
    }

    /// The same, for a caller that does not know the scene's type. It is not generic, so no game compiles it again.
    pub fn from_boxes(
        settings: Settings,
        hardware: Box<dyn Hardware>,
        choice: DeviceChoice,
        first: MakeScene<'a>,
    ) -> Result<Self> {
        let rewinds = settings.real_time && settings.keep >= Keep::SomeHashes;
        let timeline = settings.replay.as_ref().filter(|_| rewinds).map(Timeline::load).transpose()?;
        let mut session = Self {
            is_playback: settings.replay.is_some(),
            is_checked: settings.replay.as_ref().is_none_or(|replay| replay.is_checked),
            runner: Runner::empty_on(settings, hardware, choice)?,
            speed: 1.0,
            first,
            is_paused: false,
            timeline,
            snapshots: Snapshots::new(rewinds),
            failure: None,
        };
        session.begin();
        Ok(session)
    }

    /// Runs the ticks that are due, as [`Runner::advance`] does, and returns the blend to draw with.
    pub fn advance(&mut self, elapsed: Duration, period: Duration) -> f32 {
        let (speed, is_playback, mut blend) = (self.speed, self.is_playback, 1.0);
        if self.is_running() {
            self.guarded(|session| {
                blend = session.runner.advance_by(elapsed, period, speed, |runner| {
                    if runner.is_replaying() || !is_playback { session.snapshots.step(runner, false) } else { Ok(()) }
                })?;
                Ok(())
            });
        }
        blend
    }

    /// Runs `work` on the game, such as drawing it. An error or a panic becomes the failure, and gives `None`.
    pub fn guard<R>(&mut self, work: impl FnOnce(&mut Runner) -> Result<R>) -> Option<R> {
        self.guarded(|session| work(&mut session.runner))
    }

    /// What stopped the game. Rewinding clears it.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The same, to keep.
    pub fn take_failure(&mut self) -> Option<Failure> {
        self.failure.take()
    }

    /// Whether time passes: the game is not paused, failed or at the end of the recording being watched.
    pub fn is_running(&self) -> bool {
        !self.is_paused && self.failure.is_none() && (self.runner.is_replaying() || !self.is_playback)
    }

    /// Whether a recording is being watched.
    pub fn is_playback(&self) -> bool {
        self.is_playback
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Pauses, or plays on. The player takes over from the present tick, and any later ones are forgotten.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        if !is_paused && !self.is_playback && self.failure.is_none() {
            self.timeline = None;
            self.runner.go_live();
        }
    }

    fn begin(&mut self) {
        self.guarded(|session| {
            session.runner.begin(Box::new(&mut session.first))?;
            session.snapshots.take(&mut session.runner);
            Ok(())
        });
    }
}
