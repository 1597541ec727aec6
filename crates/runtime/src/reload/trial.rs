//! Loads from changed files on the side, and swaps the results in only if all went well.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::loads::{Load, Loads, in_order};
use crate::assets::Identity;
use crate::{Assets, Error, Failure};

type Value = Box<dyn Any>;

/// Changed files from which everything loads.
pub(super) struct Trial<'a> {
    assets: Assets,
    /// What the files concern, each after its parts, with its new value unless that is not needed.
    loaded: Vec<(&'a Identity, &'a Load, Option<Value>)>,
    /// Whether the game has read one of the files by itself.
    has_loose_file: bool,
}

impl<'a> Trial<'a> {
    /// The error comes with the changed files that are to blame, of which there is at least one.
    pub fn run(game: &Assets, loads: &'a Loads, changed: &BTreeSet<PathBuf>) -> Result<Self, (Error, Vec<PathBuf>)> {
        let mut assets = Assets::new(game.files().trial(changed));
        assets.print_warnings(false);
        let (mut loaded, mut causes) = (Vec::new(), BTreeMap::<&Identity, BTreeSet<&PathBuf>>::new());
        for (identity, load) in in_order(loads) {
            let mut own: BTreeSet<_> = changed.intersection(&load.files).collect();
            let needs_loading = !own.is_empty() || !load.only_holds_parts;
            own.extend(load.parts.iter().filter_map(|part| causes.get(part)).flatten());
            if !own.is_empty() {
                loaded.push((identity, load, needs_loading));
                causes.insert(identity, own);
            }
        }
        // From the outside in: a part that its new owner no longer names may well be gone.
        let (mut values, mut held) = (Vec::new(), BTreeSet::new());
        for (identity, load, needs_loading) in loaded.into_iter().rev() {
            if !load.is_direct && !held.contains(identity) && !assets.common().loads().contains_key(identity) {
                continue;
            }
            let value = match needs_loading.then(|| Failure::catch(|| (load.again)(&mut assets, identity))) {
                Some(Err((error, _))) if !load.has_failed => return Err(blame(error, load, &causes[identity])),
                // With no good version to keep, the game may as well meet the latest fault.
                outcome => outcome.and_then(Result::ok),
            };
            // Sounds and OBJ files load as far as they go, but one that has just become short is half written.
            let is_cut = |warning: &&String| warning.contains("is cut short") && !game.warnings().contains(warning);
            if let Some(warning) = assets.warnings().iter().find(is_cut).filter(|_| !load.has_failed) {
                return Err(blame(Error::new(warning), load, &causes[identity]));
            }
            held.extend(load.parts.iter().filter(|_| !needs_loading));
            values.push((identity, load, value));
        }
        values.reverse();
        let is_loose = |path: &&PathBuf| !causes.values().any(|paths| paths.contains(path));
        let has_loose_file =
            changed.iter().filter(|path| assets.files().read(path).is_ok()).filter(is_loose).count() > 0;
        Ok(Self { assets, loaded: values, has_loose_file })
    }

    /// Makes the files the game's. True if all that came from them is now up to date.
    pub fn accept(self, game: &mut Assets) -> bool {
        game.files().adopt(self.assets.files());
        self.assets.warnings().iter().for_each(|warning| game.warn(warning));
        let mut is_done = !self.has_loose_file;
        // Parts that nothing holds. An owner that is swapped as a whole makes up for them.
        let mut unheld = BTreeSet::new();
        for (identity, load, value) in &self.loaded {
            let owns_unheld = load.parts.iter().any(|part| unheld.contains(part));
            let swapped = value.as_ref().filter(|_| !load.has_failed).map(|new| (load.swap)(game, identity, &**new));
            let is_unheld = match swapped {
                None => load.has_failed || owns_unheld,
                Some(None) => load.leaves_traces || load.is_background,
                Some(Some(swapped)) => !swapped,
            };
            is_done &= !load.is_copied && swapped != Some(Some(false)) && !(is_unheld && load.is_direct);
            unheld.extend(is_unheld.then_some(*identity));
        }
        let (tried, mut loads) = (self.assets.common().loads(), game.common().loads());
        for (identity, new) in tried.iter() {
            let load = loads.entry(identity.clone()).or_insert_with(|| Load { is_direct: false, ..new.clone() });
            (load.files, load.parts) = (new.files.clone(), new.parts.clone());
        }
        is_done
    }
}

/// The file that the error names if that is a suspect, or else those that `load` read itself, or else all.
fn blame(error: Error, load: &Load, suspects: &BTreeSet<&PathBuf>) -> (Error, Vec<PathBuf>) {
    let named = error.downcast_ref::<backbuffer_assets::Error>().map(|error| error.file().to_owned());
    let is_own = suspects.iter().any(|path| load.files.contains(*path));
    let all = || suspects.iter().copied().filter(|path| !is_own || load.files.contains(*path)).cloned().collect();
    (error, named.filter(|named| suspects.contains(named)).map_or_else(all, |named| vec![named]))
}
