//! Plays a game from a test: scripted input, stored pictures, and a monkey.

mod controls;
mod monkey;
mod pictures;

use std::panic::Location;

pub use monkey::{Finding, Monkey};
pub use pictures::Tolerance;

use crate::{Error, Result, Runner};

impl Runner {
    /// Runs ticks until `done` holds, and returns how many that took. It is asked before the first one too.
    ///
    /// It is an error if `limit` ticks are not enough, or the game ends first.
    #[track_caller]
    pub fn run_until(&mut self, limit: u64, mut done: impl FnMut(&mut Self) -> bool) -> Result<u64> {
        let (place, mut ticks) = (Location::caller(), 0);
        while !done(self) {
            if self.is_over() {
                return Err(Error::new(format!(
                    "{place}: the game ended after {ticks} ticks, with the condition unmet"
                )));
            } else if ticks == limit {
                let now = self.ticks();
                return Err(Error::new(format!("{place}: the condition is unmet after {limit} ticks, at tick {now}")));
            }
            self.step(1)?;
            ticks += 1;
        }
        Ok(ticks)
    }
}
