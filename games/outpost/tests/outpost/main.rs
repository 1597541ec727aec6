//! Outpost, played by a script and run as a program.

mod menus;
mod playthrough;
mod program;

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
