//! Outpost, played by a bot, by a monkey and by scripts, and run as a program.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests look at the game from outside")]

mod bot;
mod menus;
mod monkey;
mod playthrough;
mod program;
mod stages;

use backbuffer::prelude::*;
use outpost::{Chapter, Conduit, Mission, Stage, Title};

fn title() -> Runner {
    let mut game = outpost::game().start(Title::new).unwrap();
    game.step(1).unwrap();
    game
}

/// A game that starts in a stage, with the scouts at a column and a row of its map.
fn stage_at(chapter: Chapter, players: usize, place: Option<Vec2>) -> Runner {
    let mission =
        |ctx: &mut Context| Mission { checkpoint: place.map(|it| it * 16.0), ..Mission::new(ctx, players, chapter) };
    let game = match chapter {
        Chapter::Conduit => outpost::game().start(|ctx| {
            let mission = mission(ctx);
            Conduit::new(ctx, mission)
        }),
        _ => outpost::game().start(|ctx| {
            let mission = mission(ctx);
            Stage::new(ctx, mission)
        }),
    };
    game.unwrap()
}

fn press(game: &mut Runner, controls: &[impl Into<Source> + Copy]) {
    for &control in controls {
        game.tap(control.into());
        game.step(2).unwrap();
    }
}

fn stage(game: &Runner) -> &Stage {
    game.scene().expect("a stage should be running")
}

fn is_at<S: Scene>(game: &Runner) -> bool {
    game.scene::<S>().is_some()
}
