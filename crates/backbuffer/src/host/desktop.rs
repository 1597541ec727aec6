//! A game that is a program. On the web, `browser.rs` takes its place.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use backbuffer_assets::Pack;
use backbuffer_runtime::{Recording, Result};
use memmap2::Mmap;

use crate::options::OwnArg;

/// The pack that follows the program's code, if it has been packed.
pub fn pack() -> backbuffer_assets::Result<Option<Pack>> {
    let Ok((path, file)) = std::env::current_exe().and_then(|path| File::open(&path).map(|file| (path, file))) else {
        return Ok(None);
    };
    #[expect(unsafe_code, reason = "mapping reads only the files that the game uses")]
    // SAFETY: the system runs the program from this same file, and lets nobody write to it meanwhile.
    let Ok(mapped) = (unsafe { Mmap::map(&file) }) else { return Ok(None) };
    if !Pack::is_in(&mapped) {
        return Ok(None);
    }
    Pack::find(&path, Box::leak(Box::new(mapped)))
}

pub fn arguments(_: &[OwnArg]) -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

pub fn recording(path: &Path) -> Result<Recording> {
    Recording::open(path)
}

/// Gives the game somewhere to print.
pub fn begin() {
    #[cfg(windows)]
    super::windows::join_console();
}

/// Shows a player an error that they would not otherwise see.
#[cfg_attr(not(windows), expect(unused_variables))]
pub fn end(title: &str, outcome: &Result) {
    #[cfg(windows)]
    if let Err(error) = outcome {
        super::windows::show_if_unseen(title, &error.to_string());
    }
}
