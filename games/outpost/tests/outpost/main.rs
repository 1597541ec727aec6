//! Outpost, played by a script and run as a program.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests look at the game from outside")]

mod menus;
mod playthrough;
mod program;
mod recordings;

use backbuffer::prelude::*;
use outpost::{Level, Title};

fn title() -> Runner {
    outpost::game().start(Title::new).unwrap()
}

fn press(game: &mut Runner, keys: &[Key]) {
    for &key in keys {
        game.tap(key);
        game.step(1).unwrap();
    }
}

fn level(game: &Runner) -> &Level {
    game.scene().expect("the level should be running")
}
