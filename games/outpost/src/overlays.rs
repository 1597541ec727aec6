//! The two panels that cover the level: the pause, and the score at the end.

use backbuffer::prelude::*;

use crate::style::{INK, clock, menu};
use crate::{Level, Title};

/// The slot that holds the fastest time with every crystal, in seconds.
pub(crate) const BEST_TIME: &str = "best-time";

fn restart(ctx: &mut Context) -> Result {
    Level::new(ctx).map(|level| ctx.scenes.replace_all(level))
}

fn leave(ctx: &mut Context) -> Result {
    Title::new(ctx).map(|title| ctx.scenes.transition(Transition::blocks(0.6).color(INK)).replace_all(title))
}

/// The pause menu.
#[derive(Clone)]
pub struct Pause(Menu);

impl Default for Pause {
    fn default() -> Self {
        Self(menu(rect(0.0, 0.0, 320.0, 180.0), true))
    }
}

impl Scene for Pause {
    fn load(&mut self, ctx: &mut Context) -> Result {
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0.update(ctx, |ui| {
            ui.heading("PAUSED");
            let [resumes, restarts, leaves] = ["Resume", "Restart", "Title"].map(|label| ui.button(label));
            if resumes || ui.cancelled() || ui.ctx.input.pressed(PadButton::Start) {
                ui.ctx.scenes.pop();
            } else if restarts {
                restart(ui.ctx)?;
            } else if leaves {
                leave(ui.ctx)?;
            }
            Ok(())
        })
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.0);
    }

    fn background(&self) -> Color {
        INK.with_alpha(0.55)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// The score, once the beacon is lit.
#[derive(Clone)]
pub struct Arrival {
    lines: [String; 2],
    perfect: bool,
    menu: Menu,
}

impl Arrival {
    pub(crate) fn new(ctx: &mut Context, (collected, total): (usize, usize), seconds: f64) -> Self {
        let perfect = collected == total;
        // A save that cannot be read is kept under another name, and one that cannot be written must not end the game.
        if perfect
            && ctx.saves.load(BEST_TIME).ok().flatten().is_none_or(|best: f64| seconds < best)
            && let Err(error) = ctx.saves.save(BEST_TIME, &seconds)
        {
            ctx.assets.warn(error);
        }
        Self {
            lines: [format!("Crystals {:>6}", format!("{collected}/{total}")), format!("Time {:>10}", clock(seconds))],
            perfect,
            menu: menu(rect(20.0, 16.0, 176.0, 120.0), true),
        }
    }
}

impl Scene for Arrival {
    fn load(&mut self, ctx: &mut Context) -> Result {
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.menu.update(ctx, |ui| {
            ui.heading(if self.perfect { "A PERFECT RUN!" } else { "THE BEACON IS LIT" });
            self.lines.iter().for_each(|line| ui.label(line));
            if ui.button("Play again") {
                restart(ui.ctx)?;
            }
            if ui.button("Title") || ui.cancelled() {
                leave(ui.ctx)?;
            }
            Ok(())
        })
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.menu(&self.menu);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
