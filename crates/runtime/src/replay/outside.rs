//! Questions to the world outside the game, whose answers a recording keeps.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Entry;

/// Clones share the answers. The default one only passes questions on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outside(Arc<Mutex<Mode>>);

#[derive(Debug, Default)]
enum Mode {
    #[default]
    Open,
    Noting(Vec<Entry>),
    Repeating {
        answers: VecDeque<Vec<u8>>,
        ran_short: bool,
    },
}

impl Outside {
    /// What `ask` gives, or gave when the tick was recorded. `None` if a replay has no such answer.
    pub fn ask<T: Serialize + DeserializeOwned>(&self, ask: impl FnOnce() -> T) -> Option<T> {
        if let Mode::Repeating { answers, ran_short } = &mut *self.mode() {
            let answer = answers.pop_front().and_then(|bytes| postcard::from_bytes(&bytes).ok());
            *ran_short |= answer.is_none();
            return answer;
        }
        // What `ask` itself asks is part of its answer, and a replay will not ask it.
        let mut mode = std::mem::take(&mut *self.mode());
        let answer = ask();
        if let Mode::Noting(entries) = &mut mode {
            entries.push(Entry::Answer(postcard::to_extend(&answer, Vec::new()).unwrap_or_default()));
        }
        *self.mode() = mode;
        Some(answer)
    }

    pub fn note(&self) {
        *self.mode() = Mode::Noting(Vec::new());
    }

    pub fn repeat(&self, entries: &[Entry]) {
        let answers =
            entries.iter().filter_map(|it| if let Entry::Answer(bytes) = it { Some(bytes.clone()) } else { None });
        *self.mode() = Mode::Repeating { answers: answers.collect(), ran_short: false };
    }

    /// Ends a tick. Gives the answers that were noted, and whether those that were repeated were just enough.
    pub fn close(&self) -> (Vec<Entry>, bool) {
        match std::mem::take(&mut *self.mode()) {
            Mode::Open => (Vec::new(), true),
            Mode::Noting(entries) => (entries, true),
            Mode::Repeating { answers, ran_short } => (Vec::new(), answers.is_empty() && !ran_short),
        }
    }

    fn mode(&self) -> MutexGuard<'_, Mode> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
