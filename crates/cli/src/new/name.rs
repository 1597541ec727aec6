//! Which names a game's package may have: those that `cargo new` takes, and that build on every system.

use std::path::{self, Path};

use backbuffer::Result;
use backbuffer::assets::Error as FileError;
use unicode_ident::{is_xid_continue, is_xid_start};

use crate::portability::refused_by_windows;

const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";
/// What follows `backbuffer-` in the names of the framework's crates.
const OUR_CRATES: &str = "assets cli collide cpu draw geom gpu kit runtime shader sound";

/// The last part of `folder`, if a package may be called that.
pub fn of_package(folder: &Path) -> Result<String> {
    let whole = path::absolute(folder).unwrap_or_default();
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    match fault(&name) {
        None => Ok(name.into()),
        Some(cause) => {
            let cause = format!("a package cannot be called {name:?}: {cause}");
            Err(FileError::new(folder, cause, "choose a name such as my-game").into())
        }
    }
}

fn fault(name: &str) -> Option<String> {
    let is_among = |words: &str, name: &str| words.split(' ').any(|word| word == name);
    // Windows and macOS do not tell capitals apart in a folder's name, and crates.io takes `_` for `-`.
    let folded = name.to_ascii_lowercase().replace('_', "-");
    let cause = if !name.starts_with(|first| is_xid_start(first) || first == '_') {
        "it must start with a letter or `_`"
    } else if let Some(wrong) = name.chars().find(|&next| !is_xid_continue(next) && next != '-') {
        return Some(format!("it may hold letters, digits, `-` and `_`, but not {wrong:?}"));
    } else if is_among(KEYWORDS, name) {
        "it is a keyword of Rust"
    } else if name == "test" {
        "Rust's test library has that name"
    } else if is_among("build deps examples incremental", &folded) {
        "cargo has a folder of that name beside the program"
    } else if folded == "backbuffer" || folded.strip_prefix("backbuffer-").is_some_and(|it| is_among(OUR_CRATES, it)) {
        "one of Backbuffer's own crates has that name"
    } else {
        refused_by_windows(name)?
    };
    Some(cause.into())
}
