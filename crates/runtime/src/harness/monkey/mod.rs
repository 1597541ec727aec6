//! Plays a game at random, to find input that makes it fail.

mod hands;
mod shrink;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use backbuffer_draw::DrawList;
use hands::Hands;
use shrink::{Step, shrink};

use super::pictures::in_package;
use crate::{Error, Failure, Random, Recording, Result, Runner};

type Check<'a> = Box<dyn FnMut(&mut Runner) -> Result + 'a>;

/// A player of seeded random input. When the game fails, it looks for the shortest input that fails the same way.
#[must_use = "a monkey does nothing until `play`"]
pub struct Monkey<'a> {
    start: Box<dyn FnMut(u64) -> Result<Runner> + 'a>,
    checks: Vec<Check<'a>>,
    seed: u64,
    ticks: u64,
    restart_after: u64,
    shrink_for: Duration,
    save_to: Option<PathBuf>,
}

/// The error of a [`Monkey`] that made its game fail.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// How the shortened run fails.
    pub failure: Failure,
    /// The shortened run.
    pub recording: Recording,
    /// The file that holds it.
    pub path: PathBuf,
    /// How many ticks the run had before it was shortened.
    pub found_after: u64,
}

/// A run that failed. A game that did not start has no recording.
struct Failed {
    failure: Failure,
    recording: Option<Recording>,
    steps: Vec<Step>,
}

impl<'a> Monkey<'a> {
    /// A monkey for the game that `start` makes from a seed. One seed must always give the same game.
    pub fn new(start: impl FnMut(u64) -> Result<Runner> + 'a) -> Self {
        let (start, checks, shrink_for) = (Box::new(start), Vec::new(), Duration::from_secs(10));
        Self { start, checks, seed: 0, ticks: 36_000, restart_after: 3600, shrink_for, save_to: None }
    }

    /// The seed of its input, and of its first game. Each later game has the next.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many ticks to play in all: 36,000 by default.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// After how many ticks it starts a new game, with new habits, if the game has not ended: 3,600 by default.
    pub fn restart_after(self, ticks: u64) -> Self {
        Self { restart_after: ticks.max(1), ..self }
    }

    /// How long it may spend shortening a run that failed: 10 seconds by default.
    pub fn shrink_for(self, shrink_for: Duration) -> Self {
        Self { shrink_for, ..self }
    }

    /// Where the recording goes, relative to the package under test. By default, to a new temporary file.
    pub fn save_to(self, path: impl AsRef<Path>) -> Self {
        Self { save_to: Some(in_package(path.as_ref())), ..self }
    }

    /// Adds a rule to check after every tick. Its error or panic counts as the game's. It must change nothing.
    pub fn check(mut self, check: impl FnMut(&mut Runner) -> Result + 'a) -> Self {
        self.checks.push(Box::new(check));
        self
    }

    /// Plays. If a game fails once it has started, the error is a [`Finding`].
    pub fn play(mut self) -> Result {
        let (mut left, mut seed) = (self.ticks, self.seed);
        while left > 0 {
            // Forked, so that the input does not follow the game's own numbers.
            let (mut hands, length) = (Hands::new(Random::new(seed).fork()), left.min(self.restart_after));
            match self.run(seed, |game| (game.ticks() < length).then(|| hands.next_tick(&game.ctx))) {
                Ok(ticks) => left = left.saturating_sub(ticks.max(1)),
                Err(failed) => return Err(self.report(seed, *failed)?),
            }
            seed = seed.wrapping_add(1);
        }
        Ok(())
    }

    /// Plays one game until it or its input ends, and returns its ticks.
    fn run(&mut self, seed: u64, mut input: impl FnMut(&Runner) -> Option<Vec<Step>>) -> Result<u64, Box<Failed>> {
        let (mut game, mut steps, mut list) = (None, Vec::new(), DrawList::new());
        let outcome = Failure::catch(|| {
            let game = game.insert((self.start)(seed)?);
            while let Some(next) = (!game.is_over()).then(|| input(game)).flatten() {
                for step in &next {
                    match step {
                        Step::Event(event) => game.send(*event),
                        Step::Typed(typed) => game.send_typed(typed.clone()),
                        Step::Tick => {}
                    }
                }
                steps.extend(next);
                game.step(1)?;
                // This runs the scenes' `draw`, and paints no pixel.
                game.record_frame(&mut list, 1.0);
                list.clear();
                self.checks.iter_mut().try_for_each(|check| check(game))?;
            }
            game.frame();
            game.finish().map(|()| game.ticks())
        });
        outcome.map_err(|(error, is_panic)| {
            game.iter_mut().for_each(Runner::abandon);
            let failure = Failure { error, is_panic, tick: game.as_ref().map_or(0, Runner::ticks) };
            Box::new(Failed { failure, recording: game.and_then(|game| game.recording().ok()), steps })
        })
    }

    fn report(&mut self, seed: u64, mut best: Failed) -> Result<Error> {
        let (found_after, wanted) = (best.failure.tick, signature(&best.failure));
        shrink(best.steps.clone(), self.shrink_for, |steps| {
            let mut ticks = steps.split_inclusive(|step| *step == Step::Tick);
            let failed = self.run(seed, |_| ticks.next().map(<[Step]>::to_vec)).err();
            best = *failed.filter(|failed| signature(&failed.failure) == wanted)?;
            Some(best.steps.clone())
        });
        let Failed { failure, recording: Some(recording), .. } = best else { return Ok(best.failure.error) };
        let path = match self.save_to.take() {
            Some(path) => path,
            None => tempfile::Builder::new().prefix("monkey-").suffix(".replay").tempfile()?.keep()?.1,
        };
        recording.save(&path).map_err(|error| Error::new(format!("{}\n  note: {error}", failure.error)))?;
        Ok(Finding { failure, recording, path, found_after }.into())
    }
}

/// What two failures of one cause share. Their numbers may differ.
fn signature(failure: &Failure) -> (bool, String) {
    (failure.is_panic, failure.error.to_string().replace(|it: char| it.is_ascii_digit() || "-.".contains(it), ""))
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { failure: Failure { error, is_panic, tick }, path, found_after, .. } = self;
        writeln!(f, "the monkey made the game {}: {error}", if *is_panic { "panic" } else { "fail" })?;
        write!(f, "  note: that took {found_after} ticks, shortened to {tick}; to see it: --replay {}", path.display())
    }
}

impl std::error::Error for Finding {}
