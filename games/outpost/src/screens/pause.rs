//! The pause menu.

use backbuffer::prelude::*;

use super::panel::{Panel, SHADE};
use crate::{NameEntry, OptionsMenu};

/// Covers a stage, and turns its music down.
#[derive(Clone)]
pub struct Pause {
    panel: Panel,
    score: u32,
}

impl Pause {
    pub(crate) fn new(ctx: &mut Context, score: u32) -> Result<Self> {
        Ok(Self { panel: Panel::new(ctx)?, score })
    }
}

impl Scene for Pause {
    fn load(&mut self, ctx: &mut Context) -> Result {
        ctx.audio.music().volume(0.4);
        Ok(())
    }

    fn unload(&mut self, ctx: &mut Context) -> Result {
        ctx.audio.music().volume(1.0);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let ([resumes, options, gives_up], cancelled) = self.panel.update(ctx, |ui, words| {
            ui.heading(words.paused);
            ([words.resume, words.options, words.give_up].map(|label| ui.button(label)), ui.cancelled())
        });
        if resumes || cancelled || ctx.input.pressed(PadButton::Start) {
            ctx.scenes.pop();
        } else if options {
            OptionsMenu::new(ctx).map(|scene| ctx.scenes.push(scene))?;
        } else if gives_up {
            ctx.scenes.pop();
            NameEntry::begin(ctx, self.score)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.panel.menu);
    }

    fn background(&self) -> Color {
        SHADE
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}
