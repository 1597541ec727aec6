//! A recording that plays inside a scene.

use backbuffer_draw::{Canvas, ReferenceDevice};

use super::Runner;
use crate::{Context, Keep, Recording, Result, Scene, Settings};

/// A second game that replays a [`Recording`] inside a scene, for an attract mode or a tutorial.
///
/// It has its own input, time, random numbers and saves, so it changes nothing of the game that shows it. It is silent.
pub struct Demo(Runner);

impl Demo {
    /// Starts `recording` from the scene that `first` makes, which must be the one that it was recorded from.
    ///
    /// Its hashes are not checked, so `first` may give it what only changes the picture, such as the language.
    pub fn new<S: Scene>(
        ctx: &Context,
        recording: Recording,
        first: impl FnOnce(&mut Context) -> Result<S>,
    ) -> Result<Self> {
        let settings = Settings {
            size: ctx.size().as_uvec2(),
            pixel_art: ctx.is_pixel_art(),
            tick_rate: ctx.time.ticks_in(1.0) as u32,
            files: ctx.assets.files().clone(),
            replay: Some(recording.unchecked()),
            keep: Keep::Nothing,
            ..Settings::default()
        };
        // The outer game draws its frames. This device only serves `ctx.paint`.
        Runner::new(settings, Box::new(ReferenceDevice), first).map(Self)
    }

    /// Plays the next tick, unless it has finished.
    pub fn update(&mut self) -> Result {
        self.0.step(u64::from(!self.finished()))
    }

    /// Whether the recording, or the game in it, has ended.
    pub fn finished(&self) -> bool {
        !self.0.is_replaying() || self.0.is_over()
    }
}

/// Adds demos to the [`Canvas`].
pub trait DrawDemo {
    /// Draws the demo's scenes over the whole viewport.
    fn demo(&mut self, demo: &Demo);
}

impl DrawDemo for Canvas {
    fn demo(&mut self, demo: &Demo) {
        let moment = self.moment();
        self.scoped(|canvas| {
            canvas.screen();
            demo.0.stack.draw(canvas, if demo.finished() { 1.0 } else { moment.blend });
        });
        self.set_moment(moment);
    }
}
