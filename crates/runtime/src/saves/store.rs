//! Where saves' bytes are kept.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::system;

const LARGEST_SAVE: u64 = 256 << 20;

type Memory = BTreeMap<String, Vec<u8>>;
/// An error is the system's own words.
pub(super) type Outcome<T> = Result<T, String>;

#[derive(Clone, Debug)]
pub(super) enum Store {
    Memory(Arc<Mutex<Memory>>),
    Folder(PathBuf),
}

impl Default for Store {
    fn default() -> Self {
        Self::Memory(Arc::default())
    }
}

impl Store {
    pub fn read(&self, file: &str) -> Outcome<Option<Vec<u8>>> {
        match self {
            Self::Memory(memory) => Ok(lock(memory).get(file).cloned()),
            Self::Folder(folder) => in_words(system::read(folder, file)),
        }
    }

    /// Replaces `file`. Old contents that are not `sound` are first copied, and the copy's name is returned.
    pub fn replace(&self, file: &str, bytes: &[u8], sound: impl FnOnce(&[u8]) -> bool) -> Outcome<Option<String>> {
        in_words(check_size(bytes.len() as u64))?;
        let mut kept = None;
        if let Some(old) = self.read(file)?.filter(|old| !sound(old)) {
            for copy in (1..).map(|number: u64| format!("{file}.kept-{number}")) {
                if self.read(&copy)?.is_none_or(|earlier| earlier == old) {
                    self.write(&copy, &old)?;
                    kept = Some(copy);
                    break;
                }
            }
        }
        self.write(file, bytes).map(|()| kept)
    }

    fn write(&self, file: &str, bytes: &[u8]) -> Outcome<()> {
        match self {
            Self::Memory(memory) => drop(lock(memory).insert(file.into(), bytes.into())),
            Self::Folder(folder) => in_words(system::write(folder, file, bytes))?,
        }
        Ok(())
    }

    pub fn copy_in_memory(&self) -> Outcome<Self> {
        let copy = Self::default();
        for file in self.list()? {
            copy.write(&file, &self.read(&file)?.unwrap_or_default())?;
        }
        Ok(copy)
    }

    pub fn remove(&self, file: &str) -> Outcome<()> {
        match self {
            Self::Memory(memory) => drop(lock(memory).remove(file)),
            Self::Folder(folder) => in_words(system::remove(folder, file))?,
        }
        Ok(())
    }

    pub fn list(&self) -> Outcome<Vec<String>> {
        match self {
            Self::Memory(memory) => Ok(lock(memory).keys().cloned().collect()),
            Self::Folder(folder) => in_words(system::list(folder)),
        }
    }
}

fn lock(memory: &Mutex<Memory>) -> MutexGuard<'_, Memory> {
    memory.lock().unwrap_or_else(PoisonError::into_inner)
}

fn in_words<T>(outcome: io::Result<T>) -> Outcome<T> {
    outcome.map_err(|cause| cause.to_string())
}

pub(super) fn check_size(bytes: u64) -> io::Result<()> {
    match bytes {
        ..=LARGEST_SAVE => Ok(()),
        _ => Err(io::Error::other(format!("it has {bytes} bytes, and the limit is {LARGEST_SAVE}"))),
    }
}
