//! Where saves' bytes are kept.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const LARGEST_SAVE: u64 = 256 << 20;
const UNFINISHED: &str = ".unfinished-";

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
            Self::Folder(folder) => {
                let path = folder.join(file);
                unless_absent(
                    fs::metadata(&path).and_then(|facts| check_size(facts.len())).and_then(|()| fs::read(path)),
                )
            }
        }
    }

    /// Replaces `file`. Old contents that are not `sound` are first copied, and the copy's name is returned.
    pub fn replace(&self, file: &str, bytes: &[u8], sound: impl FnOnce(&[u8]) -> bool) -> Outcome<Option<String>> {
        check_size(bytes.len() as u64).map_err(|cause| cause.to_string())?;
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
            Self::Folder(folder) => write_whole(folder, file, bytes).map_err(|cause| cause.to_string())?,
        }
        Ok(())
    }

    pub fn copy_in_memory(&self) -> Outcome<Self> {
        let copy = Self::default();
        // A folder may hold other folders.
        let is_file = |name: &String| !matches!(self, Self::Folder(folder) if !folder.join(name).is_file());
        for file in self.list()?.into_iter().filter(is_file) {
            copy.write(&file, &self.read(&file)?.unwrap_or_default())?;
        }
        Ok(copy)
    }

    pub fn remove(&self, file: &str) -> Outcome<()> {
        match self {
            Self::Memory(memory) => drop(lock(memory).remove(file)),
            Self::Folder(folder) => drop(unless_absent(fs::remove_file(folder.join(file)))?),
        }
        Ok(())
    }

    pub fn list(&self) -> Outcome<Vec<String>> {
        match self {
            Self::Memory(memory) => Ok(lock(memory).keys().cloned().collect()),
            Self::Folder(folder) => {
                let entries = unless_absent(fs::read_dir(folder))?.into_iter().flatten().flatten();
                Ok(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())
            }
        }
    }
}

fn lock(memory: &Mutex<Memory>) -> MutexGuard<'_, Memory> {
    memory.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unless_absent<T>(outcome: io::Result<T>) -> Outcome<Option<T>> {
    match outcome {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(|cause| cause.to_string()),
    }
}

fn check_size(bytes: u64) -> io::Result<()> {
    match bytes {
        ..=LARGEST_SAVE => Ok(()),
        _ => Err(io::Error::other(format!("it has {bytes} bytes, and the limit is {LARGEST_SAVE}"))),
    }
}

/// Writes beside the file and renames, so that at every instant the file is whole.
fn write_whole(folder: &Path, file: &str, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut unfinished = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder)?;
    unfinished.write_all(bytes)?;
    unfinished.as_file().sync_all()?;
    unfinished.persist(folder.join(file))?;
    // The save is in place, and these only finish the job. Windows cannot open a folder to sync it.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    let _ = remove_abandoned(folder);
    Ok(())
}

/// Removes what killed writers left. A young file may be that of a second copy of the game.
fn remove_abandoned(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(UNFINISHED.as_bytes())
            && entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > Duration::from_secs(3600))
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
