//! The game playing itself, from a recording.

use backbuffer::prelude::*;

use crate::options::Options;
use crate::style::{GOLD, INK, WHITE, blink, caption};
use crate::{Chapter, Mission, Stage};

/// The attract mode. Any press ends it.
pub struct Attract {
    demo: Demo,
    invitation: String,
}

impl Attract {
    pub(super) fn new(ctx: &mut Context) -> Result<Self> {
        let (recording, options) = (ctx.load("attract.replay")?, Options::of(ctx));
        let Options { language, shakes, .. } = options;
        let words = options.words();
        let demo = Demo::new(ctx, recording, |ctx| {
            Options { language, shakes, ..Options::of(ctx) }.apply(ctx);
            Self::first_scene(ctx)
        })?;
        Ok(Self { demo, invitation: format!("{} - {}", words.demo, words.press_anything) })
    }

    /// The scene that `attract.replay` is recorded from: two players, at the mark "attract" of the first stage.
    pub fn first_scene(ctx: &mut Context) -> Result<Stage> {
        let mut mission = Mission::new(ctx, 2, Chapter::Ridge);
        mission.checkpoint = Some(ctx.load::<Map>(mission.chapter.map_file())?.spawn("attract")?);
        Stage::new(ctx, mission)
    }
}

impl Scene for Attract {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.demo.update()?;
        if self.demo.finished() || ctx.input.first_press().is_some() {
            ctx.scenes.transition(Transition::fade(0.4).color(INK)).pop();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.demo(&self.demo);
        caption(canvas, &self.invitation, 168.0, if blink(canvas.moment().time, 30) { GOLD } else { WHITE });
    }
}
