//! Outpost, the Backbuffer demo: carry the crystals over the ridge, and light the beacon.

mod crystals;
mod hero;
mod level;
mod lifts;
mod overlays;
mod ridge;
mod sounds;
mod style;
mod title;

use backbuffer::prelude::*;

pub use level::Level;
pub use overlays::{Arrival, Pause};
pub use title::Title;

/// The game's settings, for `main` and for tests.
pub fn game() -> Game {
    Game::new("Outpost").pixels(320, 180).icon("icon.png")
}
