//! Plays the clips of a sheet.

use std::sync::Arc;

use backbuffer_draw::{Art, Picture};
use backbuffer_geom::Time;
use backbuffer_runtime::Result;

use crate::{Clip, Sheet};

/// The frame that one thing shows. Draw it as a sprite.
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
    clip: Clip,
    since: u64,
}

impl Animator {
    /// An animator that shows the sheet's frame 0 until a clip plays.
    pub fn new(sheet: &Sheet) -> Self {
        Self { sheet: sheet.clone(), playing: None, frame: 0, finished: false }
    }

    /// Shows the clip `name` at `time`. Call it on every tick: a clip that is already playing carries on.
    ///
    /// An unknown name is an error that lists the known ones.
    pub fn play(&mut self, name: &str, time: Time) -> Result {
        if self.clip() != Some(name) {
            let (name, clip) = self.sheet.find(name)?;
            self.playing = Some(Playing { name, clip, since: time.tick });
        }
        self.update(time);
        Ok(())
    }

    /// Brings the current clip up to `time`, for a tick on which [`Animator::play`] is not called.
    pub fn update(&mut self, time: Time) {
        if let Some(Playing { clip, since, .. }) = &self.playing {
            let elapsed = Time { tick: time.tick.saturating_sub(*since), ..time };
            (self.frame, self.finished) = clip.frame_at(elapsed.seconds());
        }
    }

    /// Starts the current clip again.
    pub fn restart(&mut self, time: Time) {
        if let Some(playing) = &mut self.playing {
            playing.since = time.tick;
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

    /// Whether a clip that plays once has shown its last frame for its full time.
    pub fn finished(&self) -> bool {
        self.finished
    }
}

impl Picture for Animator {
    fn art(&self) -> Art<'_> {
        self.sheet.frames()[self.frame].art()
    }
}
