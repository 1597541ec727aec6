//! The first screen.

use backbuffer::prelude::*;

use super::panel::Panel;
use super::tableau::Tableau;
use crate::sounds::play_tune;
use crate::style::{INK, MAUVE};
use crate::{Attract, Briefing, Chapter, HighScores, Mission, OptionsMenu};

/// The seconds without input after which the game plays itself.
const PATIENCE: f32 = 15.0;

/// The logo and the main menu, over the landing site.
#[derive(Clone)]
pub struct Title {
    tableau: Tableau,
    logo: Image,
    logo_place: Tween<Vec2>,
    panel: Panel,
    idle: Timer,
    can_quit: bool,
    is_covered: bool,
}

impl Title {
    /// The screen with "1 player" selected.
    pub fn new(ctx: &mut Context) -> Result<Self> {
        let mut panel = Panel::new(ctx)?;
        panel.menu.area = Some(rect(0.0, 56.0, 320.0, 110.0));
        panel.menu.style.panel = Skin::Framed(INK.with_alpha(0.8), MAUVE);
        Ok(Self {
            tableau: Tableau::new(ctx, "ridge.tmx", 2)?,
            logo: ctx.load("logo.png")?,
            logo_place: Tween::new(vec2(160.0, 10.0), ctx.time).to(vec2(160.0, 34.0), 0.6, Ease::Out(Curve::Bounce)),
            panel,
            idle: Timer::every(PATIENCE, ctx.time),
            // A page is left by closing it. The answer is recorded, so that a replay shows the same menu everywhere.
            can_quit: ctx.outside(|| cfg!(not(target_family = "wasm"))),
            is_covered: false,
        })
    }

    /// Goes back to the title from any scene.
    pub(super) fn begin(ctx: &mut Context) -> Result {
        Self::new(ctx).map(|title| ctx.scenes.transition(Transition::blocks(0.7).color(INK)).replace_all(title))
    }
}

impl Scene for Title {
    fn load(&mut self, ctx: &mut Context) -> Result {
        ctx.input.set_players(1);
        play_tune(ctx, "title")
    }

    fn event(&mut self, ctx: &mut Context, _: Event) -> Result {
        self.idle = Timer::every(PATIENCE, ctx.time);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.tableau.update(ctx.time);
        let ([alone, together, scores, options], quits) = self.panel.update(ctx, |ui, words| {
            let labels = [words.one_player, words.two_players, words.high_scores, words.options];
            (labels.map(|label| ui.button(label)), self.can_quit && ui.button(words.quit))
        });
        self.is_covered = scores || options;
        if alone || together {
            let mission = Mission::new(ctx, 1 + usize::from(together), Chapter::Ridge);
            Briefing::begin(ctx, mission)?;
        } else if scores {
            HighScores::new(ctx, None).map(|scene| ctx.scenes.push(scene))?;
        } else if options {
            OptionsMenu::new(ctx).map(|scene| ctx.scenes.push(scene))?;
        } else if quits {
            ctx.quit();
        } else if self.idle.fired(ctx.time) {
            Attract::new(ctx).map(|scene| ctx.scenes.transition(Transition::fade(0.6).color(INK)).push(scene))?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.tableau.draw(canvas, |_| {});
        if !self.is_covered {
            canvas.sprite(&self.logo, &self.logo_place).centered();
            canvas.menu(&self.panel.menu);
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}
