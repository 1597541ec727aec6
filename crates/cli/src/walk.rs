//! Which of a folder's files belong to a game.

use std::ffi::OsStr;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// What Windows and macOS hide, and leave in plain sight on other systems.
const LITTER: [&str; 3] = ["thumbs.db", "desktop.ini", "__macosx"];
/// The endings of editors' backups and sessions.
const LEFTOVERS: [&str; 4] = ["~", ".bak", ".blend1", ".tiled-session"];

/// All at and under `path`, but for hidden files, editors' leftovers and the folders of build tools.
pub fn walk(path: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    // A link that leads nowhere is an error before any filter sees it, and Emacs locks files with those.
    let is_hidden_link =
        |error: &walkdir::Error| error.depth() > 0 && error.path().and_then(Path::file_name).is_some_and(is_hidden);
    entries
        .filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry))
        .filter(move |it| !it.as_ref().is_err_and(is_hidden_link))
}

/// Whether a file of this name is one that its owner does not see, or did not mean to keep.
pub fn is_hidden(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    name.starts_with('.')
        || is_autosave
        || LITTER.contains(&&*name)
        || LEFTOVERS.iter().any(|ending| name.ends_with(ending))
}

fn is_skipped(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        const HIDDEN: u32 = 2;
        if entry.metadata().is_ok_and(|it| std::os::windows::fs::MetadataExt::file_attributes(&it) & HIDDEN != 0) {
            return true;
        }
    }
    let path = entry.path();
    let is_of_ldtk =
        || path.ends_with("backups") && path.parent().is_some_and(|it| it.with_added_extension("ldtk").is_file());
    is_hidden(entry.file_name()) || entry.file_type().is_dir() && (path.join("CACHEDIR.TAG").exists() || is_of_ldtk())
}
