//! A menu with the game's look, sounds and language.

use backbuffer::prelude::*;

use crate::options::Options;
use crate::sounds::effect;
use crate::style::{GOLD, INK, MAUVE, NIGHT, PEACH, WHITE};
use crate::words::Words;

/// What a panel lays over the scene below it.
pub const SHADE: Color = INK.with_alpha(0.55);

#[derive(Clone)]
pub struct Panel {
    pub menu: Menu,
    moved: Sound,
    chosen: Sound,
    cancelled: Sound,
}

impl Panel {
    pub fn new(ctx: &mut Context) -> Result<Self> {
        let menu = Menu::styled(MenuStyle {
            panel: Skin::Framed(NIGHT, MAUVE),
            focused_item: Skin::Fill(MAUVE.with_alpha(0.55)),
            well: Skin::Fill(INK),
            text: WHITE,
            focused_text: GOLD,
            accent: PEACH,
            dim: MAUVE,
            shadow: Some(INK),
            ..MenuStyle::default()
        });
        Ok(Self { menu, moved: effect(ctx, "move")?, chosen: effect(ctx, "choose")?, cancelled: effect(ctx, "back")? })
    }

    pub fn update<R>(&mut self, ctx: &mut Context, items: impl FnOnce(&mut Ui, &'static Words) -> R) -> R {
        let words = Options::of(ctx).words();
        words.press.clone_into(&mut self.menu.style.prompt);
        if ctx.input.pressed(PadButton::Start) && !self.menu.is_busy() {
            self.menu.confirm();
        }
        let result = self.menu.update(ctx, |ui| items(ui, words));
        if let Some(event) = self.menu.event() {
            ctx.audio.play(match event {
                MenuEvent::Chosen => &self.chosen,
                MenuEvent::Cancelled => &self.cancelled,
                _ => &self.moved,
            });
        }
        result
    }
}
