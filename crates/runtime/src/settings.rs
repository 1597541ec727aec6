//! What is fixed when a game starts.

use std::path::PathBuf;

use backbuffer_assets::Files;
use backbuffer_geom::{UVec2, uvec2};

use crate::{Args, Error, Recording, Result, Saves, Window};

const LONGEST_SIDE: u32 = 16_384;
const FASTEST_TICK_RATE: u32 = 10_000;

/// How a [`Runner`](crate::Runner) starts its game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The size of the game's picture: 1 to 16,384 pixels a side, and 1280x720 by default.
    pub size: UVec2,
    /// Whether cameras and sprites are drawn at whole pixels.
    pub pixel_art: bool,
    /// Ticks a second: 1 to 10,000, and 60 by default.
    pub tick_rate: u32,
    /// The seed of the random numbers.
    pub seed: u64,
    /// Whether a player is watching, so that a tick must not wait for what loads in the background.
    pub real_time: bool,
    /// Where the assets are. By default, the working directory.
    pub files: Files,
    /// Where the saves are. By default, in memory.
    pub saves: Saves,
    /// The window to start with.
    pub window: Window,
    /// The game's own arguments.
    pub args: Args,
    /// A run to play again. Its seed, arguments and saves take the place of those here.
    pub replay: Option<Recording>,
    /// How much of the run is kept, for [`Runner::recording`](crate::Runner::recording).
    pub keep: Keep,
    /// A file to write that to, as the game runs.
    pub record_to: Option<PathBuf>,
}

/// How much of a run is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    /// Nothing, so that memory never grows.
    Nothing,
    /// All that reaches the game, which is enough to play it again.
    #[default]
    Input,
    /// Also a hash of the draw list once a second.
    SomeHashes,
    /// Also a hash of every tick's draw list, which takes a call to `draw` in each.
    AllHashes,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: uvec2(1280, 720),
            pixel_art: false,
            tick_rate: 60,
            seed: 0,
            real_time: false,
            files: Files::in_folders(["."]),
            saves: Saves::in_memory(),
            window: Window::default(),
            args: Args::default(),
            replay: None,
            keep: Keep::default(),
            record_to: None,
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result {
        let Self { size, tick_rate, .. } = self;
        if size.min_element() == 0 || size.max_element() > LONGEST_SIDE {
            let mend = format!("give each side 1 to {LONGEST_SIDE} pixels");
            return Err(Error::new(format!("a game cannot be {}x{}\n  help: {mend}", size.x, size.y)));
        }
        if !(1..=FASTEST_TICK_RATE).contains(tick_rate) {
            let mend = format!("choose 1 to {FASTEST_TICK_RATE}");
            return Err(Error::new(format!("a game cannot run {tick_rate} ticks a second\n  help: {mend}")));
        }
        Ok(())
    }
}
