//! Works out the hashes that a recording holds: of draw lists, and of files.

use std::path::Path;

use backbuffer_assets::Files;
use backbuffer_draw::Digester;

use super::{Entry, Recording};

#[derive(Default)]
pub(crate) struct Checker {
    pub digester: Digester,
    /// How many of the files that have been read have their entries.
    pub files_noted: usize,
}

impl Checker {
    /// An entry for each file that was first read since the last call.
    pub fn new_assets(&mut self, files: &Files) -> impl Iterator<Item = Entry> {
        let paths = files.paths_read_after(self.files_noted);
        self.files_noted += paths.len();
        paths.into_iter().filter_map(|path| Some(Entry::Asset(files.name_of(&path), hash_of(files, &path)?)))
    }
}

fn hash_of(files: &Files, path: &Path) -> Option<u64> {
    let bytes = files.read(path).ok()?;
    // Git converts the line endings of text, and that changes no game.
    let text = str::from_utf8(&bytes).ok().map(|text| text.replace("\r\n", "\n"));
    Some(xxhash_rust::xxh3::xxh3_64(text.as_ref().map_or(&bytes, |text| text.as_bytes())))
}

/// The names of the recording's files that now differ, or are missing.
pub(crate) fn changed_assets(recording: &Recording, files: &Files) -> Vec<String> {
    let entries = recording.reader().into_iter().flatten().flatten().flat_map(|record| record.entries);
    let changed = |entry| match entry {
        Entry::Asset(name, hash) => (hash_of(files, name.as_ref()) != Some(hash)).then_some(name),
        _ => None,
    };
    entries.filter_map(changed).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
