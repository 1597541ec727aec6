//! Asks who made a high score.

use backbuffer::prelude::*;

use super::panel::{Panel, SHADE};
use crate::style::digits;
use crate::{HighScores, Scores, Title};

/// A name is typed, or spelled with a gamepad.
#[derive(Clone)]
pub struct NameEntry {
    panel: Panel,
    name: String,
    score: u32,
}

impl NameEntry {
    /// Ends a game: asks for a name if `score` earns a place, and then leads back to the title.
    pub(super) fn begin(ctx: &mut Context, score: u32) -> Result {
        if Scores::load(ctx).place_for(score).is_none() {
            return Title::begin(ctx);
        }
        let mut panel = Panel::new(ctx)?;
        panel.menu.confirm();
        ctx.scenes.push(Self { panel, name: String::new(), score });
        Ok(())
    }
}

impl Scene for NameEntry {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let (is_done, no_name) = self.panel.update(ctx, |ui, words| {
            ui.heading(words.new_record);
            ui.label(&digits(self.score));
            ui.gap(4.0);
            ui.text_field(words.name, &mut self.name, Scores::LONGEST_NAME);
            if ui.ctx.input.pads().next().is_some() {
                ui.label(words.spelling_on_a_pad);
            }
            (ui.button(words.done) || ui.submitted(), words.no_name)
        });
        if is_done || ctx.input.pressed(PadButton::Start) {
            let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(no_name);
            let place = Scores::enter(ctx, name, self.score);
            Title::begin(ctx)?;
            HighScores::new(ctx, place).map(|scene| ctx.scenes.push(scene))?;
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
