//! Outpost, the Backbuffer demo: a run-and-gun platformer for one or two players.

mod conduit;
mod controls;
mod flash;
mod mission;
mod options;
mod scores;
mod screens;
mod sounds;
mod stage;
mod style;
mod terrain;
mod words;

use backbuffer::prelude::*;

pub use conduit::Conduit;
pub use mission::{Chapter, Mission, Vitals, Weapon};
pub use scores::Scores;
pub use screens::{Attract, Briefing, Ending, GameOver, HighScores, NameEntry, OptionsMenu, Pause, Title};
pub use stage::Stage;

/// The game's settings, for `main` and for tests.
pub fn game() -> Game {
    Game::new("Outpost").id("Outpost").pixels(320, 180).icon("icon.png")
}
