//! Which sources press which actions, for each player.

use super::rebound::Rebound;
use super::{Action, Button, Key, PadAxis, PadButton, Source, Sources};

/// The most players that a game can have.
pub const MOST_PLAYERS: usize = 8;

type ByPlayer = [Vec<Source>; MOST_PLAYERS];

#[derive(Clone, Debug)]
struct Entry {
    action: Action,
    defaults: ByPlayer,
    /// The defaults after rebinding, less the keys that another player needs.
    sources: ByPlayer,
}

#[derive(Clone, Debug)]
pub(super) struct Bindings {
    entries: Vec<Entry>,
    rebound: Rebound,
    players: usize,
    /// Whether `rebound` has changed since it was saved.
    unsaved: bool,
}

impl Default for Bindings {
    fn default() -> Self {
        use PadAxis::{LeftX, LeftY};
        use Source::{Minus, Plus};
        let mut bindings = Self { entries: Vec::new(), rebound: Rebound::default(), players: 1, unsaved: false };
        for button in Button::ALL {
            let (first, second) = match button {
                Button::Up => ((Key::Up, Key::W, PadButton::Up, Minus(LeftY)).list(), Key::Up),
                Button::Down => ((Key::Down, Key::S, PadButton::Down, Plus(LeftY)).list(), Key::Down),
                Button::Left => ((Key::Left, Key::A, PadButton::Left, Minus(LeftX)).list(), Key::Left),
                Button::Right => ((Key::Right, Key::D, PadButton::Right, Plus(LeftX)).list(), Key::Right),
                Button::A => ((Key::Space, Key::Z, PadButton::South).list(), Key::Slash),
                Button::B => ((Key::X, PadButton::East).list(), Key::Period),
                Button::X => ((Key::C, PadButton::West).list(), Key::Comma),
                Button::Y => ((Key::V, PadButton::North).list(), Key::M),
                Button::L => ((Key::Q, PadButton::LeftShoulder).list(), Key::K),
                Button::R => ((Key::E, PadButton::RightShoulder).list(), Key::L),
                Button::Start => ((Key::Enter, Key::NumpadEnter, PadButton::Start).list(), Key::NumpadEnter),
                Button::Select => ((Key::Tab, PadButton::Select).list(), Key::Backslash),
            };
            bindings.entry(button.into()).defaults = for_everyone(first);
            bindings.entry(button.into()).defaults[1].insert(0, second.into());
        }
        bindings.resolve();
        bindings
    }
}

/// The first player gets all of `sources`, and the others those on a pad.
fn for_everyone(sources: Vec<Source>) -> ByPlayer {
    std::array::from_fn(|player| sources.iter().copied().filter(|it| player == 0 || it.is_on_pad()).collect())
}

impl Bindings {
    pub fn players(&self) -> usize {
        self.players
    }

    pub fn set_players(&mut self, players: usize) {
        self.players = players.clamp(1, MOST_PLAYERS);
        self.resolve();
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.entries.iter().map(|entry| entry.action)
    }

    /// Each player's sources of `action`, if it is defined.
    pub fn sources(&self, action: Action) -> Option<&ByPlayer> {
        self.entries.iter().find(|entry| entry.action == action).map(|entry| &entry.sources)
    }

    pub fn define(&mut self, action: Action, sources: Vec<Source>) {
        let defaults = &mut self.entry(action).defaults;
        for (player, (default, new)) in defaults.iter_mut().zip(for_everyone(sources)).enumerate() {
            default.retain(|old| player > 0 && !old.is_on_pad());
            default.extend(new);
        }
        self.resolve();
    }

    /// Replaces one player's defaults, on the kinds of device that `sources` names.
    pub fn define_for(&mut self, player: usize, action: Action, sources: Vec<Source>) {
        let default = &mut self.entry(action).defaults[player];
        default.retain(|old| sources.iter().all(|new| new.is_on_pad() != old.is_on_pad()));
        default.extend(sources);
        self.resolve();
    }

    /// Makes `source` the only one of its kind for `action`, and takes it from the actions that had it.
    ///
    /// Players who are not playing count too, so that all have keys of their own when they do.
    pub fn rebind(&mut self, player: usize, action: Action, source: Source) {
        let Some(place) = self.actions().position(|known| known == action) else { return };
        let (alone, together) = (self.resolved(1), self.resolved(MOST_PLAYERS));
        let spare = |old: &Source| old.is_on_pad() == source.is_on_pad() && *old != source;
        let freed = together[place][player].iter().copied().find(spare);
        // Each player has a pad of their own, and all share the keyboard.
        let players = if source.is_on_pad() { player..player + 1 } else { 0..MOST_PLAYERS };
        let slots = (0..self.entries.len()).flat_map(|place| players.clone().map(move |player| (place, player)));
        for slot in slots {
            let (old, exclusive) = (&alone[slot.0][slot.1], &together[slot.0][slot.1]);
            let mut new: Vec<_> = old.iter().copied().filter(|&it| it != source && Some(it) != freed).collect();
            if slot == (place, player) {
                new.retain(|it| !spare(it));
                new.push(source);
            } else if exclusive.contains(&source) && !exclusive.iter().any(spare) {
                new.extend(freed);
            }
            new.sort_by_key(|it| it.is_on_pad());
            if new != *old {
                self.rebound.set(slot.1, self.entries[slot.0].action, new);
                self.unsaved = true;
            }
        }
        self.resolve();
    }

    pub fn reset(&mut self, player: usize) {
        self.unsaved |= self.rebound.remove(player);
        self.resolve();
    }

    pub fn restore(&mut self, rebound: Rebound) {
        self.rebound = rebound;
        self.resolve();
    }

    pub fn take_unsaved(&mut self) -> Option<&Rebound> {
        std::mem::take(&mut self.unsaved).then_some(&self.rebound)
    }

    fn entry(&mut self, action: Action) -> &mut Entry {
        let place = self.actions().position(|known| known == action).unwrap_or(self.entries.len());
        if place == self.entries.len() {
            self.entries.push(Entry { action, defaults: Default::default(), sources: Default::default() });
        }
        &mut self.entries[place]
    }

    fn resolve(&mut self) {
        let resolved = self.resolved(self.players);
        self.entries.iter_mut().zip(resolved).for_each(|(entry, sources)| entry.sources = sources);
    }

    /// Each entry's sources when this many play.
    fn resolved(&self, players: usize) -> Vec<ByPlayer> {
        let own = |entry: &Entry| {
            std::array::from_fn(|player| self.rebound.sources(player, entry.action, &entry.defaults[player]))
        };
        let mut all: Vec<ByPlayer> = self.entries.iter().map(own).collect();
        // A key moves one player. The first has two sets of keys when alone, and gives up those that others use.
        for player in (1..players).rev() {
            let taken: Vec<_> = all.iter().flat_map(|it| &it[player]).copied().filter(|it| !it.is_on_pad()).collect();
            for sources in all.iter_mut().flat_map(|it| &mut it[..player]) {
                sources.retain(|source| !taken.contains(source));
            }
        }
        all
    }
}
