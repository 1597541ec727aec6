//! The copies of a game that make rewinding quick: many of the last moments, and fewer of those before.

use crate::runner::GameSnapshot;
use crate::{Recording, Result, Runner};

const MOST: usize = 48;
/// Ticks between two snapshots in play.
pub(super) const SPACING: u64 = 15;

pub(super) struct Snapshots {
    /// Oldest first, and none later than the game.
    kept: Vec<GameSnapshot>,
    is_on: bool,
}

impl Snapshots {
    pub fn new(is_on: bool) -> Self {
        Self { kept: Vec::new(), is_on }
    }

    pub fn clear(&mut self) {
        self.kept.clear();
    }

    /// Runs one tick, and keeps a copy after it if one is due or `wanted`.
    pub fn step(&mut self, runner: &mut Runner, wanted: bool) -> Result {
        runner.step(1)?;
        self.kept.retain(|snapshot| runner.accepts(snapshot));
        if wanted || runner.ticks().is_multiple_of(SPACING) {
            self.take(runner);
        }
        Ok(())
    }

    pub fn take(&mut self, runner: &mut Runner) {
        self.kept.extend(self.is_on.then(|| runner.snapshot()).flatten());
        if self.kept.len() > MOST {
            // The gap that each would leave, against its age.
            let loss = |place: usize| {
                let [before, after] = [place - 1, place + 1].map(|place| self.kept[place].tick);
                ((after - before) << 16) / (runner.ticks() - before).max(1)
            };
            let least_missed = (1..MOST).min_by_key(|&place| loss(place)).unwrap_or(0);
            self.kept.remove(least_missed);
        }
    }

    /// Takes the game back to the latest copy that is not after `tick`. If that fails, the game must start again.
    pub fn restore(&mut self, runner: &mut Runner, tick: u64, timeline: &Recording) -> bool {
        self.kept.retain(|snapshot| snapshot.tick <= tick && runner.accepts(snapshot));
        let Some(snapshot) = self.kept.last() else { return false };
        self.is_on = runner.restore(snapshot, timeline).is_some();
        if !self.is_on {
            runner.ctx.assets.warn(
                "a snapshot changed after it was taken, so rewinding now starts from the beginning\n  \
                 help: a scene's clone must not share what ticks change, such as an Rc or an image that is painted",
            );
        }
        self.is_on
    }
}
