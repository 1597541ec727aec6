//! Plays the clips of a sheet.

use std::ops::Range;
use std::sync::Arc;

use backbuffer_assets::sprite::Slice;
use backbuffer_draw::{Art, Picture};
use backbuffer_geom::Time;
use backbuffer_runtime::Result;

use crate::Sheet;
use crate::clip::Track;

/// The frame that one thing shows. Draw it as a sprite.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// let sheet = Sheet::grid(&Image::new(64, 16)?, 16, 16)?.clip("run", Clip::new(0..4, 0.1))?;
/// let mut animator = Animator::new(&sheet);
///
/// let mut time = Time::start(60); // in a game, `ctx.time`
/// for _ in 0..15 {
///     animator.play("run", time)?;
///     time = time.next();
/// }
/// assert_eq!(animator.frame(), 2);
/// # Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Animator {
    sheet: Sheet,
    playing: Option<Playing>,
    frame: usize,
    finished: bool,
}

#[derive(Clone, Debug)]
struct Playing {
    name: Arc<str>,
    track: Track,
    since: u64,
    /// The tick of the latest update, and the steps that began on it.
    updated: u64,
    entered: Range<u64>,
}

impl Animator {
    /// An animator that shows the sheet's frame 0 until a clip plays.
    pub fn new(sheet: &Sheet) -> Self {
        Self { sheet: sheet.clone(), playing: None, frame: 0, finished: false }
    }

    /// An animator that starts the clip `name` at `time`.
    pub fn playing(sheet: &Sheet, name: &str, time: Time) -> Result<Self> {
        let mut animator = Self::new(sheet);
        animator.play(name, time).map(|()| animator)
    }

    /// Shows the clip `name` at `time`. Call it on every tick: a clip that is already playing carries on.
    ///
    /// An unknown name is an error that lists the known ones.
    pub fn play(&mut self, name: &str, time: Time) -> Result {
        if self.clip() != Some(name) {
            let (name, track) = self.sheet.find(name)?;
            self.playing = Some(Playing { name, track, since: time.tick, updated: time.tick, entered: 0..0 });
        }
        self.update(time);
        Ok(())
    }

    /// Brings the current clip up to `time`, for a tick on which [`Animator::play`] is not called.
    pub fn update(&mut self, time: Time) {
        if let Some(Playing { track, since, updated, entered, .. }) = &mut self.playing {
            let elapsed = Time { tick: time.tick.saturating_sub(*since), ..time };
            let (due, last) = (track.step_at(elapsed.seconds()), track.last_step());
            let step = due.min(last);
            *entered = if time.tick == *updated { entered.start } else { entered.end }..step.saturating_add(1);
            (*updated, self.frame, self.finished) = (time.tick, track.frame(step), due > last);
        }
    }

    /// Starts the current clip again.
    pub fn restart(&mut self, time: Time) {
        if let Some(playing) = &mut self.playing {
            (playing.since, playing.entered) = (time.tick, 0..0);
        }
        self.update(time);
    }

    /// The name of the current clip.
    pub fn clip(&self) -> Option<&str> {
        self.playing.as_ref().map(|playing| &*playing.name)
    }

    /// The number of the sheet's frame that shows.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// Whether the sheet's frame of this number began to show on the latest tick played, as for a footstep's sound.
    ///
    /// A frame too short to be seen counts too.
    pub fn entered(&self, frame: usize) -> bool {
        self.playing.as_ref().is_some_and(|Playing { track, entered, .. }| {
            entered.clone().take(track.period() as usize).any(|step| track.frame(step) == frame)
        })
    }

    /// Where a slice is on the frame that shows: see [`Sheet::slice`].
    pub fn slice(&self, name: &str) -> Result<Option<Slice>> {
        self.sheet.slice(name, self.frame)
    }

    /// Whether a clip that does not loop has shown its last frame for its full time.
    pub fn finished(&self) -> bool {
        self.finished
    }
}

impl Picture for Animator {
    fn art(&self) -> Art<'_> {
        self.sheet.frames()[self.frame].art()
    }
}
