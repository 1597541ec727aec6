//! What players have rebound, as it is saved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Source};
use crate::Save;

/// By player and the action's name. It keeps actions that are not defined yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Rebound(BTreeMap<usize, BTreeMap<String, Vec<Saved>>>);

impl Save for Rebound {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Saved {
    Known(Source),
    /// A slip in editing, or a key of a later version. It stays in the file until its action is rebound.
    Unknown(serde_json::Value),
}

impl Rebound {
    /// What `player` has bound to `action`. Defaults stand in where an unknown name leaves a device with nothing.
    pub(super) fn sources(&self, player: usize, action: Action, defaults: &[Source]) -> Vec<Source> {
        let Some(saved) = self.0.get(&player).and_then(|it| it.get(action.0)) else { return defaults.to_vec() };
        let known: Vec<_> =
            saved.iter().filter_map(|it| if let Saved::Known(source) = it { Some(*source) } else { None }).collect();
        let is_bare = |default: &&Source| known.iter().all(|it| it.is_on_pad() != default.is_on_pad());
        let stand_ins = defaults.iter().filter(is_bare).filter(|_| known.len() < saved.len());
        let mut sources: Vec<_> = known.iter().chain(stand_ins).copied().collect();
        sources.sort_by_key(|it| it.is_on_pad());
        sources
    }

    pub(super) fn set(&mut self, player: usize, action: Action, sources: Vec<Source>) {
        self.0.entry(player).or_default().insert(action.0.into(), sources.into_iter().map(Saved::Known).collect());
    }

    /// Whether the player had rebound anything.
    pub(super) fn remove(&mut self, player: usize) -> bool {
        self.0.remove(&player).is_some()
    }

    /// One message for each name that is not understood.
    pub fn warnings(&self, file: &str) -> Vec<String> {
        let saved = self.0.values().flatten().flat_map(|(action, list)| list.iter().map(move |it| (action, it)));
        let warning = |(action, saved): (&String, &Saved)| {
            let Saved::Unknown(name) = saved else { return None };
            Some(format!("{file}: {action:?} is bound to {name}, which is no key or button\n  help: bind it again"))
        };
        saved.filter_map(warning).collect()
    }
}
