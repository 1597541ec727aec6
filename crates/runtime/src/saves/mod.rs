//! Typed, versioned values that outlast the game.

mod document;
mod store;
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod system;

use std::path::{Path, PathBuf};

use backbuffer_assets::Error as FileError;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use document::{OldSave, Save};
use store::{Outcome, Store};

use crate::Result;
use crate::replay::Outside;

/// The longest name of a slot, in bytes. Escaped, it still fits in a file's name.
const LONGEST_SLOT: usize = 72;
/// Keeps slots apart from the bindings, and from the names that Windows reserves, such as `con`.
const SLOT_PREFIX: &str = "save-";
const EXTENSION: &str = ".json";

/// A game's saves: the player's folder in a window, and memory in tests and headless runs.
///
/// Clones share the saves.
#[derive(Clone, Debug, Default)]
pub struct Saves {
    store: Store,
    outside: Outside,
    warnings: Vec<String>,
}

impl Saves {
    /// No saves yet, and none that ever reach a disk.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// The saves in `folder`, which the first save makes. On the web, its path starts their keys in local storage.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        Self { store: Store::Folder(std::path::absolute(folder).unwrap_or(folder.into())), ..Self::default() }
    }

    /// A copy of the saves as they are now, which shares nothing with them and never reaches a disk.
    pub fn copy_in_memory(&self) -> Result<Self> {
        let failed = |cause| crate::Error::new(format!("cannot copy the saves: {cause}"));
        Ok(Self { store: self.store.copy_in_memory().map_err(failed)?, ..Self::default() })
    }

    /// The folder, unless the saves are in memory.
    pub fn folder(&self) -> Option<&Path> {
        match &self.store {
            Store::Folder(folder) => Some(folder),
            Store::Memory(_) => None,
        }
    }

    /// The value in `slot`, or `None` if nothing was saved there. A damaged save is an error, and stays as it is.
    pub fn load<T: Save>(&self, slot: &str) -> Result<Option<T>> {
        self.read(&file_of(slot)?)
    }

    /// The value in `slot`, or else the default. A save that cannot be read gives a warning, and stays as it is.
    pub fn load_or_default<T: Save + Default>(&mut self, slot: &str) -> T {
        let loaded = self.load(slot);
        loaded.map_err(|error| self.warnings.push(error.to_string())).ok().flatten().unwrap_or_default()
    }

    /// Puts `value` in `slot`. After an error, a crash or a power cut, the slot holds the old value or the new one.
    ///
    /// If what is there does not load as a `T`, it is first kept under another name, with a warning.
    pub fn save<T: Save>(&mut self, slot: &str, value: &T) -> Result {
        self.write(&file_of(slot)?, value)
    }

    /// Empties `slot`.
    pub fn remove(&mut self, slot: &str) -> Result {
        let file = file_of(slot)?;
        self.change(&file, |store| store.remove(&file))
            .map_err(|cause| self.fault(&file, "cannot remove the save", &cause))
    }

    /// The slots that hold something, sorted.
    pub fn slots(&self) -> Result<Vec<String>> {
        let files = self.look("", Store::list).map_err(|cause| self.fault("", "cannot list the saves", &cause))?;
        let slot_of = |file: &String| {
            let slot =
                percent_decode_str(file.strip_prefix(SLOT_PREFIX)?.strip_suffix(EXTENSION)?).decode_utf8().ok()?;
            (file_of(&slot).ok()? == *file).then(|| slot.into_owned())
        };
        let mut slots: Vec<_> = files.iter().filter_map(slot_of).collect();
        slots.sort();
        Ok(slots)
    }

    pub(crate) fn read<T: Save>(&self, file: &str) -> Result<Option<T>> {
        let bytes = self
            .look(file, |store| store.read(file))
            .map_err(|cause| self.fault(file, "cannot read the save", &cause))?;
        bytes.map(|bytes| document::decode(&self.path(file), &bytes)).transpose()
    }

    pub(crate) fn write<T: Save>(&mut self, file: &str, value: &T) -> Result {
        let path = self.path(file);
        let bytes = document::encode(&path, value)?;
        let kept =
            self.change(file, |store| store.replace(file, &bytes, |old| document::decode::<T>(&path, old).is_ok()));
        if let Some(kept) = kept.map_err(|cause| self.fault(file, "cannot save", &cause))? {
            let cause = format!("the save that was here could not be loaded, and is kept as {kept}");
            self.warnings.push(FileError::new(path, cause, "mend that file and rename it, or delete it").to_string());
        }
        Ok(())
    }

    pub(crate) fn asking(self, outside: Outside) -> Self {
        Self { outside, ..self }
    }

    /// A rewound game that asks something new gets the truth: told of no save, it would later save over the real one.
    fn look<T: Serialize + DeserializeOwned>(&self, file: &str, look: impl Fn(&Store) -> Outcome<T>) -> Outcome<T> {
        self.outside.ask(Some(topic(file, false)), || look(&self.store)).unwrap_or_else(|| look(&self.store))
    }

    /// A tick that is played again changes nothing, even when it has gone astray.
    fn change<T>(&self, file: &str, change: impl FnOnce(&Store) -> Outcome<T>) -> Outcome<T>
    where
        T: Serialize + DeserializeOwned + Default,
    {
        self.outside.ask(Some(topic(file, true)), || change(&self.store)).unwrap_or_else(|| Ok(T::default()))
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder().unwrap_or("".as_ref()).join(file)
    }

    fn fault(&self, file: &str, what: &str, cause: &str) -> crate::Error {
        FileError::new(self.path(file), format_args!("{what}: {cause}"), system::MEND).into()
    }
}

fn topic(file: &str, changes: bool) -> u32 {
    xxhash_rust::xxh3::xxh3_64_with_seed(file.as_bytes(), changes.into()) as u32
}

/// Any name gives one plain file's name, and no two give the same even where case is ignored.
fn file_of(slot: &str) -> Result<String> {
    const ESCAPED: AsciiSet = {
        let (mut set, mut capital) = (NON_ALPHANUMERIC.remove(b'-').remove(b'_'), b'A');
        while capital <= b'Z' {
            (set, capital) = (set.add(capital), capital + 1);
        }
        set
    };
    if slot.len() > LONGEST_SLOT {
        let (start, length): (String, _) = (slot.chars().take(20).collect(), slot.len());
        let mend = format!("give it at most {LONGEST_SLOT}");
        return Err(crate::Error::new(format!("the slot's name {start:?}... has {length} bytes\n  help: {mend}")));
    }
    Ok(format!("{SLOT_PREFIX}{}{EXTENSION}", utf8_percent_encode(slot, &ESCAPED)))
}
