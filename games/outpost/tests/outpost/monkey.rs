//! Random input, from the title and from places that it would seldom reach by itself.

use std::collections::BTreeMap;

use backbuffer::prelude::*;
use backbuffer::runtime::Monkey;
use outpost::{Attract, Briefing, Chapter, Conduit, Ending, GameOver, HighScores, Mission, NameEntry};
use outpost::{OptionsMenu, Pause, Stage, Title};

use crate::{is_at, stage_at};

/// Each stage's beginning, its middle and its boss.
const STARTS: [(Chapter, Option<Vec2>); 10] = [
    (Chapter::Ridge, None),
    (Chapter::Ridge, Some(vec2(117.0, 9.0))),
    (Chapter::Ridge, Some(vec2(193.0, 12.0))),
    (Chapter::Falls, None),
    (Chapter::Falls, Some(vec2(5.0, 52.0))),
    (Chapter::Falls, Some(vec2(8.0, 13.0))),
    (Chapter::Conduit, None),
    (Chapter::Vault, None),
    (Chapter::Vault, Some(vec2(73.0, 12.0))),
    (Chapter::Vault, Some(vec2(154.0, 12.0))),
];

/// A game at one of [`STARTS`] or at the ending, for one player or two.
fn start(seed: u64) -> Result<Runner> {
    let (turn, players) = (seed as usize % (STARTS.len() + 1), 1 + seed as usize % 2);
    let Some(&(chapter, place)) = STARTS.get(turn) else {
        return outpost::game().start(|ctx| {
            let mission = Mission { score: 12_300, ..Mission::new(ctx, players, Chapter::Vault) };
            Ending::new(ctx, &mission)
        });
    };
    Ok(stage_at(chapter, players, place))
}

fn topmost(game: &Runner) -> String {
    let screens = [
        ("name entry", is_at::<NameEntry>(game)),
        ("high scores", is_at::<HighScores>(game)),
        ("options", is_at::<OptionsMenu>(game)),
        ("pause", is_at::<Pause>(game)),
        ("game over", is_at::<GameOver>(game)),
        ("attract mode", is_at::<Attract>(game)),
        ("title", is_at::<Title>(game)),
        ("briefing", is_at::<Briefing>(game)),
        ("ending", is_at::<Ending>(game)),
        ("Conduit", is_at::<Conduit>(game)),
    ];
    let stage = |it: &Stage| format!("{:?}{}", it.mission().chapter, if it.is_at_boss() { " boss" } else { "" });
    screens.iter().find(|it| it.1).map(|it| it.0.into()).or_else(|| game.scene().map(stage)).unwrap_or_default()
}

/// Gives the ticks that were spent in each scene. A game that began elsewhere ends when it gets to the title.
fn play(from_title: bool, ticks: u64, longest_game: u64) -> Result<BTreeMap<String, u64>> {
    let mut tally = BTreeMap::new();
    let check = |game: &mut Runner| {
        let scene = topmost(game);
        if scene == "title" && !from_title {
            game.ctx.quit();
        }
        *tally.entry(scene).or_default() += 1;
        if let Some(stage) = game.scene::<Stage>() {
            for (player, vitals) in stage.mission().crew.iter().enumerate() {
                let scout = stage.scout(player);
                assert!(vitals.hearts <= vitals.most_hearts && scout.feet().is_finite());
                assert!(!scout.is_crushed(), "a scout is inside a wall at {}", scout.feet());
            }
        }
        Ok(())
    };
    let monkey = if from_title { outpost::game().monkey(Title::new) } else { Monkey::new(start) };
    monkey.ticks(ticks).restart_after(longest_game).check(check).play()?;
    Ok(tally)
}

#[test]
fn the_monkey_breaks_nothing() -> Result {
    assert!(play(true, 6000, 2000)?.contains_key("Ridge"));
    let ticks = play(false, 14_000, 1200)?;
    assert!(["Ridge boss", "Falls boss", "Conduit", "Vault boss", "ending"].iter().all(|it| ticks.contains_key(*it)));
    Ok(())
}

#[test]
#[ignore = "takes minutes"]
fn the_monkey_survives_a_million_ticks_from_the_title() -> Result {
    play(true, 1_000_000, 20_000).map(|ticks| println!("{ticks:?}"))
}

#[test]
#[ignore = "takes minutes"]
fn the_monkey_survives_a_million_ticks_from_later_scenes() -> Result {
    play(false, 1_000_000, 6000).map(|ticks| println!("{ticks:?}"))
}
