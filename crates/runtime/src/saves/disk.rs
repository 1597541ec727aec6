//! Saves as files in a folder. On the web, `browser.rs` takes its place.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use super::store::check_size;

pub const MEND: &str = "check that the disk has room, and that this program may read and write the folder";
const UNFINISHED: &str = ".unfinished-";

pub fn read(folder: &Path, file: &str) -> io::Result<Option<Vec<u8>>> {
    let path = folder.join(file);
    unless_absent(fs::metadata(&path).and_then(|facts| check_size(facts.len())).and_then(|()| fs::read(path)))
}

pub fn remove(folder: &Path, file: &str) -> io::Result<()> {
    unless_absent(fs::remove_file(folder.join(file))).map(drop)
}

pub fn list(folder: &Path) -> io::Result<Vec<String>> {
    let entries = unless_absent(fs::read_dir(folder))?.into_iter().flatten().flatten();
    // A folder may hold other folders.
    Ok(entries
        .filter(|entry| entry.path().is_file())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect())
}

/// Writes beside the file and renames, so that at every instant the file is whole.
pub fn write(folder: &Path, file: &str, bytes: &[u8]) -> io::Result<()> {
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

fn unless_absent<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
