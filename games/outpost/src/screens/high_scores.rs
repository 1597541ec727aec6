//! The table of high scores.

use backbuffer::prelude::*;

use super::panel::{Panel, SHADE};
use crate::Scores;
use crate::style::{AQUA, GOLD, INK, MAUVE, WHITE, blink, digits};

const ROW_HEIGHT: f32 = 15.0;

/// Shows the saved scores.
#[derive(Clone)]
pub struct HighScores {
    panel: Panel,
    scores: Scores,
    /// The place that was just taken.
    newest: Option<usize>,
}

impl HighScores {
    pub(super) fn new(ctx: &mut Context, newest: Option<usize>) -> Result<Self> {
        let mut panel = Panel::new(ctx)?;
        panel.menu.style.min_width = 188.0;
        Ok(Self { panel, scores: Scores::load(ctx), newest })
    }
}

impl Scene for HighScores {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.panel.update(ctx, |ui, words| {
            ui.heading(words.high_scores);
            ui.gap(ROW_HEIGHT * Scores::PLACES as f32 + 4.0);
            if ui.button(words.back) || ui.cancelled() {
                ui.ctx.scenes.pop();
            }
        });
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.panel.menu);
        let table = self.panel.menu.bounds().grown(-14.0);
        for place in 0..Scores::PLACES {
            let (name, score, color) = match self.scores.0.get(place) {
                Some((name, score)) if self.newest == Some(place) => {
                    (name.as_str(), *score, if blink(canvas.moment().time, 10) { GOLD } else { AQUA })
                }
                Some((name, score)) => (name.as_str(), *score, WHITE),
                None => ("-", 0, MAUVE),
            };
            let y = table.y + 12.0 + ROW_HEIGHT * place as f32;
            canvas.text(&format!("{}. {name}", place + 1), vec2(table.x, y)).color(color).shadow(INK);
            canvas.text(&digits(score), vec2(table.right(), y)).align(Align::Right).color(color).shadow(INK);
        }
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
