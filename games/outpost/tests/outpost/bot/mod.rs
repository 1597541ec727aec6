//! A player made of code. It looks at the game as a person would, and changes it only by pressing keys.

mod dodge;
mod fight;
mod pilot;
mod route;

use backbuffer::prelude::*;
use outpost::{Chapter, Conduit, GameOver, Stage};

use fight::Fighter;
use route::Walker;

/// What one player holds in one tick.
#[derive(Clone, Copy, Debug, Default)]
struct Hands {
    /// -1, 0 or 1 on each axis, with y down.
    stick: Vec2,
    jump: bool,
    steady: bool,
    fire: bool,
}

pub struct Bot {
    players: Vec<(Walker, Fighter)>,
    chapter: Option<Chapter>,
}

impl Bot {
    pub fn new(players: usize) -> Self {
        Self { players: vec![Default::default(); players], chapter: None }
    }

    /// Plays one tick of any stage. In other scenes it only lets go of the keys.
    pub fn step(&mut self, game: &mut Runner) -> Result {
        let is_over = game.scene::<GameOver>().is_some();
        let chapter = game.scene::<Stage>().map(|stage| stage.mission().chapter);
        if std::mem::replace(&mut self.chapter, chapter) != chapter {
            self.players.fill(Default::default());
        }
        for (player, (walker, fighter)) in self.players.iter_mut().enumerate() {
            let hands = match (game.scene::<Stage>(), game.scene::<Conduit>()) {
                _ if is_over => Hands::default(),
                (Some(stage), _) => {
                    let walking = walker.walk(stage, stage.scout(player));
                    // On level ground the second player keeps a step behind, so that both can be seen.
                    let gap = stage.scout(0).feet() - stage.scout(player).feet();
                    let is_crowding =
                        player > 0 && gap.y == 0.0 && gap.x.abs() < 20.0 && is_on_land(stage.scout(player));
                    let walking = if is_crowding { Hands::default() } else { walking };
                    let wanted = fighter.fight(stage, stage.scout(player), player).unwrap_or(walking);
                    if fighter.is_impatient() {
                        wanted
                    } else {
                        dodge::safest(stage, stage.scout(player), wanted, game.ctx.time)
                    }
                }
                (_, Some(conduit)) => pilot::fly(conduit, player),
                _ => Hands::default(),
            };
            press(game, player, hands);
        }
        game.step(1)
    }

    /// Plays until `is_done`, which must come within `limit` ticks.
    pub fn play_until(
        &mut self,
        game: &mut Runner,
        limit: u64,
        mut is_done: impl FnMut(&mut Runner) -> bool,
    ) -> Result {
        for _ in 0..limit {
            if is_done(game) {
                return Ok(());
            }
            self.step(game)?;
        }
        let place = game.scene::<Stage>().map(|stage| (stage.scout(0).feet() / 16.0, stage.mission()));
        Err(Error::new(format!("the bot is stuck at {place:.1?}")))
    }
}

fn press(game: &mut Runner, player: usize, Hands { stick, jump, steady, fire }: Hands) {
    let is_standing = game.scene::<Stage>().is_some_and(|stage| stage.scout(player).contacts().ground);
    // Another jump needs another press.
    let jump = jump && !(is_standing && game.ctx.input.player(player).held(Button::A));
    let directions = [stick.y < 0.0, stick.y > 0.0, stick.x < 0.0, stick.x > 0.0];
    for (button, down) in Button::ALL.into_iter().zip(directions.into_iter().chain([jump, fire, steady])) {
        let key = game.ctx.input.player(player).sources(button)[0];
        match (down, game.ctx.input.held(key)) {
            (true, false) => game.hold(key),
            (false, true) => game.release(key),
            _ => {}
        }
    }
}

/// Whether it stands on tiles, and not on a lift or a bridge.
fn is_on_land(scout: &Body) -> bool {
    scout.contacts().ground && scout.hits().iter().any(|hit| hit.what.cell.is_some())
}

/// -1, 0 or 1: the way to go `offset`, unless it is within `slack`.
fn way(offset: f32, slack: f32) -> f32 {
    if offset.abs() > slack { offset.signum() } else { 0.0 }
}
