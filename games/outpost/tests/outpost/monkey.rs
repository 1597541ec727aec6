//! Random input, from the title and from places that it would seldom reach by itself.

use std::collections::BTreeMap;

use backbuffer::prelude::*;
use backbuffer::runtime::Monkey;
use outpost::{Attract, Briefing, Chapter, Conduit, Ending, GameOver, HighScores, Mission, NameEntry};
use outpost::{OptionsMenu, Pause, Stage, Title};

use crate::{is_at, stage_at};

/// Where games start, in turns with the title: each stage's beginning, its middle and its boss.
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

fn start(seed: u64) -> Result<Runner> {
    let (turn, players) = (seed as usize % 13, 1 + seed as usize / 13 % 2);
    match STARTS.get(turn) {
        Some(&(chapter, place)) => Ok(stage_at(chapter, players, place)),
        None if turn == STARTS.len() => outpost::game().start(|ctx| {
            let mission = Mission { score: 12_300, ..Mission::new(ctx, players, Chapter::Vault) };
            Ending::new(ctx, &mission)
        }),
        None => outpost::game().start(Title::new),
    }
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

/// Gives the ticks that were spent in each scene.
fn play(monkey: Monkey) -> Result<BTreeMap<String, u64>> {
    let ticks = std::rc::Rc::new(std::cell::RefCell::new(BTreeMap::new()));
    let tally = ticks.clone();
    let check = move |game: &mut Runner| {
        *tally.borrow_mut().entry(topmost(game)).or_default() += 1;
        if let Some(stage) = game.scene::<Stage>() {
            for (player, vitals) in stage.mission().crew.iter().enumerate() {
                let scout = stage.scout(player);
                assert!(vitals.hearts <= vitals.most_hearts && scout.feet().is_finite());
                assert!(!scout.is_crushed(), "a scout is inside a wall at {}", scout.feet());
            }
        }
        Ok(())
    };
    monkey.check(check).play()?;
    Ok(ticks.take())
}

#[test]
fn the_monkey_breaks_nothing() -> Result {
    let ticks = play(Monkey::new(start).ticks(26_000).restart_after(2000))?;
    assert!(ticks.len() >= 12, "{ticks:?}");
    Ok(())
}

#[test]
#[ignore = "takes minutes"]
fn the_monkey_survives_a_million_ticks_from_the_title_and_a_million_from_everywhere() -> Result {
    for monkey in [outpost::game().monkey(Title::new).restart_after(20_000), Monkey::new(start).restart_after(6000)] {
        let began = std::time::Instant::now();
        let ticks = play(monkey.ticks(1_000_000))?;
        println!("{:.0?}: {ticks:?}", began.elapsed());
    }
    Ok(())
}
