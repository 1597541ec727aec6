//! A game's own folder among the user's data.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use backbuffer_runtime::{Error, Result, Saves};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub id: String,
    pub folder: Option<PathBuf>,
    /// Whether only one copy of the game may run.
    pub is_exclusive: bool,
}

impl Home {
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), folder: None, is_exclusive: false }
    }

    pub fn folder(&self) -> PathBuf {
        // Only a system with no home folder has no data folder, and the working directory lasts longest there.
        let standard = || dirs::data_dir().unwrap_or_default().join("backbuffer").join(self.folder_name());
        self.folder.clone().unwrap_or_else(standard)
    }

    /// The id as one plain name. Letters of any script stay as they are.
    fn folder_name(&self) -> String {
        const ESCAPED: AsciiSet = NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b' ');
        let escape = |letter: char| match letter.is_ascii() {
            true => utf8_percent_encode(letter.encode_utf8(&mut [0; 4]), &ESCAPED).to_string(),
            false => letter.into(),
        };
        self.id.trim().chars().map(escape).collect()
    }

    pub fn saves(&self) -> Saves {
        Saves::in_folder(self.folder())
    }

    /// A lock that keeps other copies out. The system frees it however the game ends.
    pub fn claim(&self) -> Result<Option<File>> {
        if !self.is_exclusive || crate::host::IS_BROWSER {
            return Ok(None);
        }
        let path = self.folder().join("running.lock");
        let file = fs::create_dir_all(self.folder()).and_then(|()| File::create(&path));
        match file.map_err(TryLockError::Error).and_then(|file| file.try_lock().map(|()| file)) {
            Ok(file) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => {
                Err(Error::new(format!("{} is already running\n  help: switch to its window, or close it", self.id)))
            }
            // A folder that is read-only must not keep the game from starting.
            Err(TryLockError::Error(cause)) => {
                eprintln!("warning: cannot tell whether the game is already running: {}: {cause}", path.display());
                Ok(None)
            }
        }
    }
}
