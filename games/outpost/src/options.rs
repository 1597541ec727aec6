//! The player's settings, which are saved.

use backbuffer::prelude::*;
use serde::{Deserialize, Serialize};

use crate::controls;
use crate::words::{LANGUAGES, Words};

const SLOT: &str = "options";
/// The hearts of one life, by difficulty.
const HEARTS: [u32; 3] = [6, 4, 2];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// A place in [`LANGUAGES`].
    pub language: usize,
    /// From 0, the easiest.
    pub difficulty: usize,
    pub music: f32,
    pub effects: f32,
    pub fullscreen: bool,
    pub whole_pixels: bool,
    pub vsync: bool,
    pub shakes: bool,
}

impl Save for Options {}

impl Default for Options {
    fn default() -> Self {
        let (fullscreen, whole_pixels, vsync, shakes) = (false, true, true, true);
        Self { language: 0, difficulty: 1, music: 0.6, effects: 0.8, fullscreen, whole_pixels, vsync, shakes }
    }
}

impl Options {
    /// Those in force. The first call sets the game up, so that it can start at any scene.
    pub fn of(ctx: &mut Context) -> Self {
        ctx.shared.get().copied().unwrap_or_else(|| {
            let saved: Self = ctx.saves.load_or_default(SLOT);
            controls::define(ctx);
            ctx.shared.snapshots::<Self>();
            saved.apply(ctx);
            saved
        })
    }

    pub fn apply(self, ctx: &mut Context) {
        ctx.shared.insert(self);
        ctx.audio.set_volume(Bus::Music, self.music);
        ctx.audio.set_volume(Bus::Effects, self.effects);
        (ctx.window.fullscreen, ctx.window.vsync) = (self.fullscreen, self.vsync);
        ctx.window.scaling = if self.whole_pixels { Scaling::Whole } else { Scaling::Fit };
    }

    /// A full disk must not end the game, so a failure is only a warning.
    pub fn save(self, ctx: &mut Context) {
        ctx.saves.save(SLOT, &self).unwrap_or_else(|error| ctx.assets.warn(error));
    }

    pub fn words(self) -> &'static Words {
        LANGUAGES[self.language % LANGUAGES.len()]
    }

    pub fn hearts(self) -> u32 {
        HEARTS[self.difficulty % HEARTS.len()]
    }
}
