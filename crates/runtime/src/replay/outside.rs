//! Questions to the world outside the game, whose answers a recording keeps.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Entry, Record};

/// Clones share the answers. The default one only passes questions on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outside(Arc<Mutex<Mode>>);

#[derive(Debug, Default)]
enum Mode {
    #[default]
    Open,
    Noting(Vec<Entry>),
    Repeating {
        answers: VecDeque<(Option<u32>, Vec<u8>)>,
        is_outdated: bool,
        ran_short: bool,
    },
}

impl Outside {
    /// What `ask` gives, or gave when the tick was recorded. `None` if a replay has no such answer.
    ///
    /// A `topic` keeps a game that has gone another way from taking the answer to another question.
    pub fn ask<T: Serialize + DeserializeOwned>(&self, topic: Option<u32>, ask: impl FnOnce() -> T) -> Option<T> {
        if let Mode::Repeating { answers, is_outdated, ran_short } = &mut *self.mode() {
            let place = answers.iter().position(|answer| answer.0 == topic || (answer.0.is_none() && !*is_outdated));
            let answer = place.and_then(|place| postcard::from_bytes(&answers.remove(place)?.1).ok());
            *ran_short |= answer.is_none();
            return answer;
        }
        // What `ask` itself asks is part of its answer, and a replay will not ask it.
        let mut mode = std::mem::take(&mut *self.mode());
        let answer = ask();
        if let Mode::Noting(entries) = &mut mode {
            let bytes = postcard::to_extend(&answer, Vec::new()).unwrap_or_default();
            entries.push(match topic {
                Some(topic) => Entry::Reply(topic, bytes),
                None => Entry::Answer(bytes),
            });
        }
        *self.mode() = mode;
        Some(answer)
    }

    pub fn note(&self) {
        *self.mode() = Mode::Noting(Vec::new());
    }

    pub fn repeat(&self, record: &Record) {
        let answers = record.entries.iter().filter_map(|entry| match entry {
            Entry::Answer(bytes) => Some((None, bytes.clone())),
            Entry::Reply(topic, bytes) => Some((Some(*topic), bytes.clone())),
            _ => None,
        });
        *self.mode() =
            Mode::Repeating { answers: answers.collect(), is_outdated: record.is_outdated(), ran_short: false };
    }

    /// Ends a tick. Gives the answers that were noted, and whether those that were repeated were just enough.
    pub fn close(&self) -> (Vec<Entry>, bool) {
        match std::mem::take(&mut *self.mode()) {
            Mode::Open => (Vec::new(), true),
            Mode::Noting(entries) => (entries, true),
            Mode::Repeating { answers, ran_short, .. } => (Vec::new(), answers.is_empty() && !ran_short),
        }
    }

    fn mode(&self) -> MutexGuard<'_, Mode> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
