//! Catches what a game throws.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Session;
use crate::{Error, Result};

/// An error or a panic that stopped a game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The error, or the panic's message.
    pub error: Error,
    /// Whether it was a panic.
    pub is_panic: bool,
    /// The tick that failed, or whose frame did.
    pub tick: u64,
}

impl Failure {
    /// The outcome of `work`, with a panic turned into an error and flagged.
    pub(crate) fn catch<R>(work: impl FnOnce() -> Result<R>) -> Result<R, (Error, bool)> {
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(outcome) => outcome.map_err(|error| (error, false)),
            Err(panic) => Err((Error::new(message(&*panic)), true)),
        }
    }
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    text.unwrap_or("a panic with no message")
}

impl Session<'_> {
    pub(super) fn guarded<R>(&mut self, work: impl FnOnce(&mut Self) -> Result<R>) -> Option<R> {
        let (error, is_panic) = match Failure::catch(|| work(self)) {
            Ok(done) => return Some(done),
            Err(failed) => failed,
        };
        if is_panic {
            self.runner.abandon();
        }
        self.failure.get_or_insert(Failure { error, is_panic, tick: self.runner.ticks() });
        None
    }
}
