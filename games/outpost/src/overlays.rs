//! The two panels that cover the level: the pause, and the score at the end.

use backbuffer::prelude::*;

use crate::menu::Menu;
use crate::style::{GOLD, ICE, INK, PEACH, clock, label, panel};
use crate::{Level, Title};

#[derive(Clone, Copy)]
enum Next {
    Resume,
    Restart,
    Title,
}

impl Next {
    fn go(self, ctx: &mut Context) -> Result {
        match self {
            Self::Resume => ctx.scenes.pop(),
            Self::Restart => Level::new(ctx).map(|level| ctx.scenes.replace_all(level))?,
            Self::Title => Title::new(ctx).map(|title| ctx.scenes.replace_all(title))?,
        }
        Ok(())
    }
}

/// The pause menu.
pub struct Pause(Menu<Next>);

impl Default for Pause {
    fn default() -> Self {
        Self(Menu::new(
            vec2(160.0, 86.0),
            &[("Resume", Next::Resume), ("Restart", Next::Restart), ("Title", Next::Title)],
        ))
    }
}

impl Scene for Pause {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let next = if ctx.input.pressed(Key::Escape) { Some(Next::Resume) } else { self.0.update(ctx) };
        next.map_or(Ok(()), |next| next.go(ctx))
    }

    fn draw(&self, canvas: &mut Canvas) {
        panel(canvas, rect(104.0, 54.0, 112.0, 72.0));
        label(canvas, "PAUSED", vec2(160.0, 68.0), PEACH);
        self.0.draw(canvas);
    }

    fn background(&self) -> Color {
        INK.with_alpha(0.55)
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// The fastest time with every crystal, in seconds, since the game started.
#[derive(Default)]
pub(crate) struct BestTime(pub Option<f64>);

/// The score, once the beacon is lit.
pub struct Arrival {
    lines: [String; 2],
    perfect: bool,
    menu: Menu<Next>,
}

impl Arrival {
    pub(crate) fn new(ctx: &mut Context, (collected, total): (usize, usize), seconds: f64) -> Self {
        let (perfect, BestTime(best)) = (collected == total, ctx.shared.get_or_default());
        if perfect {
            *best = Some(best.unwrap_or(seconds).min(seconds));
        }
        Self {
            lines: [format!("Crystals {:>6}", format!("{collected}/{total}")), format!("Time {:>10}", clock(seconds))],
            perfect,
            menu: Menu::new(vec2(108.0, 96.0), &[("Play again", Next::Restart), ("Title", Next::Title)]),
        }
    }
}

impl Scene for Arrival {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let next = if ctx.input.pressed(Key::Escape) { Some(Next::Title) } else { self.menu.update(ctx) };
        next.map_or(Ok(()), |next| next.go(ctx))
    }

    fn draw(&self, canvas: &mut Canvas) {
        panel(canvas, rect(30.0, 30.0, 156.0, 92.0));
        label(canvas, if self.perfect { "A PERFECT RUN!" } else { "THE BEACON IS LIT" }, vec2(108.0, 44.0), GOLD);
        for (line, y) in self.lines.iter().zip([62.0, 74.0]) {
            label(canvas, line, vec2(108.0, y), ICE);
        }
        self.menu.draw(canvas);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
