//! The choice after the last life.

use backbuffer::prelude::*;

use super::panel::{Panel, SHADE};
use crate::sounds::play_jingle;
use crate::style::digits;
use crate::{Briefing, Mission, NameEntry};

/// The buttons wait, since the players may still be hammering on jump.
const DEAF_SECONDS: f32 = 0.8;

/// Offers to go on from the latest checkpoint.
#[derive(Clone)]
pub struct GameOver {
    panel: Panel,
    mission: Mission,
    deafness: Timer,
}

impl GameOver {
    pub(crate) fn new(ctx: &mut Context, mission: Mission) -> Result<Self> {
        Ok(Self { panel: Panel::new(ctx)?, mission, deafness: Timer::after(DEAF_SECONDS, ctx.time) })
    }
}

impl Scene for GameOver {
    fn load(&mut self, ctx: &mut Context) -> Result {
        play_jingle(ctx, "lost")
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let listens = !self.deafness.is_running(ctx.time);
        let [carries_on, gives_up] = self.panel.update(ctx, |ui, words| {
            ui.heading(words.game_over);
            ui.label(&format!("{} {}", words.score, digits(self.mission.score)));
            ui.label(words.cost_of_carrying_on);
            ui.gap(4.0);
            ui.enabled(listens, |ui| [words.carry_on, words.give_up].map(|label| ui.button(label)))
        });
        if carries_on {
            let mission = self.mission.continued(ctx);
            Briefing::begin(ctx, mission)?;
        } else if gives_up {
            ctx.scenes.pop();
            NameEntry::begin(ctx, self.mission.score)?;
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
