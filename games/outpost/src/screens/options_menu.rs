//! The options, and their page of controls.

use backbuffer::prelude::*;

use super::panel::{Panel, SHADE};
use crate::controls::{FIRE, JUMP, STEADY};
use crate::options::Options;
use crate::words::{LANGUAGES, Words};

/// Changes take effect at once, and are saved on leaving.
#[derive(Clone)]
pub struct OptionsMenu {
    panel: Panel,
    /// The player whose controls are shown, in place of the first page.
    rebinding: Option<usize>,
}

impl OptionsMenu {
    pub(super) fn new(ctx: &mut Context) -> Result<Self> {
        let mut panel = Panel::new(ctx)?;
        panel.menu.style.min_width = 250.0;
        Ok(Self { panel, rebinding: None })
    }
}

/// Gives the page to show next.
fn settings(ui: &mut Ui, words: &Words) -> Option<usize> {
    // F11 switches fullscreen too.
    let mut options = Options { fullscreen: ui.ctx.window.fullscreen, ..Options::of(ui.ctx) };
    ui.heading(words.options);
    ui.choice(words.language, &mut options.language, &LANGUAGES.map(|words| words.tongue));
    ui.choice(words.difficulty, &mut options.difficulty, &words.difficulties);
    ui.slider_by(words.music, &mut options.music, 0.0..=1.0, 0.1);
    ui.slider_by(words.effects, &mut options.effects, 0.0..=1.0, 0.1);
    ui.toggle(words.fullscreen, &mut options.fullscreen);
    ui.toggle(words.whole_pixels, &mut options.whole_pixels);
    ui.toggle(words.vsync, &mut options.vsync);
    ui.toggle(words.shakes, &mut options.shakes);
    options.apply(ui.ctx);
    let [rebinds, leaves] = ui.row(|ui| [words.controls, words.back].map(|label| ui.button(label)));
    if leaves || ui.cancelled() {
        ui.ctx.scenes.pop();
    }
    rebinds.then_some(0)
}

/// Gives the page to show next.
fn bindings(ui: &mut Ui, words: &Words, mut player: usize) -> Option<usize> {
    ui.heading(words.controls);
    ui.choice(words.player, &mut player, &["1", "2"]);
    let directions = words.directions.into_iter().zip([Button::Up, Button::Down, Button::Left, Button::Right]);
    for (label, action) in directions.chain([(words.jump, JUMP), (words.fire, FIRE), (words.steady, STEADY)]) {
        ui.binding(label, player, action);
    }
    let [resets, leaves] = ui.row(|ui| [words.reset, words.back].map(|label| ui.button(label)));
    if resets {
        ui.ctx.input.player(player).reset_bindings();
    }
    Some(player).filter(|_| !leaves && !ui.cancelled())
}

impl Scene for OptionsMenu {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.rebinding = self.panel.update(ctx, |ui, words| match self.rebinding {
            Some(player) => bindings(ui, words, player),
            None => settings(ui, words),
        });
        Ok(())
    }

    fn unload(&mut self, ctx: &mut Context) -> Result {
        Options::of(ctx).save(ctx);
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
