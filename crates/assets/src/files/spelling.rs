//! The ways in which a file's name may be written.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// Turns backslashes into separators, and resolves `.` and `..` by the text alone, as editors do.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let slashed = path.to_str().filter(|_| cfg!(not(windows))).map(|text| text.replace('\\', "/"));
    let mut tidied = PathBuf::new();
    for part in slashed.as_ref().map_or(path, Path::new).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// Whether two names are one to macOS, which also stores an accented letter as a letter and its accents.
pub(super) fn alike(a: impl AsRef<OsStr>, b: impl AsRef<OsStr>) -> bool {
    let (a, b) = (a.as_ref().to_string_lossy(), b.as_ref().to_string_lossy());
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(&b)
    } else {
        a.to_lowercase().nfd().eq(b.to_lowercase().nfd())
    }
}

/// The file with exactly this name, or else all whose names differ from it only in their capitals.
pub(super) fn matches_on_disk(root: &Path, asked: &Path) -> Vec<PathBuf> {
    let exact = root.join(asked);
    if exact.is_file() {
        // Systems that ignore case tell the true spelling only this way.
        let spelled = fs::canonicalize(&exact).ok().and_then(|real| respelled(&exact, &real));
        return vec![tidy(&spelled.unwrap_or(exact))];
    }
    let mut paths = vec![root.to_owned()];
    for part in asked.components() {
        paths = paths.iter().flat_map(|folder| entries_alike(folder, part)).collect();
    }
    paths.iter().filter(|path| path.is_file()).map(|path| tidy(path)).collect()
}

fn entries_alike(folder: &Path, name: Component) -> Vec<PathBuf> {
    match (name, fs::read_dir(folder)) {
        (Component::Normal(name), Ok(entries)) => {
            entries.flatten().filter(|entry| alike(entry.file_name(), name)).map(|entry| entry.path()).collect()
        }
        _ => vec![folder.join(name)],
    }
}

/// The cause and the mend, if the file that was found is not spelled as it was asked for.
pub(super) fn misspelling(asked: &Path, found: &Path) -> Option<(&'static str, String)> {
    let spelling = respelled(asked, found)?;
    let cause = if asked.to_string_lossy().nfc().eq(spelling.to_string_lossy().nfc()) {
        "the accents are encoded differently in the name of the file"
    } else {
        "the capitals differ from those of the file"
    };
    Some((cause, format!("write {}", spelling.display())))
}

/// `asked` with the capitals of `real`, as far back as the two end alike, if that changes it.
fn respelled(asked: &Path, real: &Path) -> Option<PathBuf> {
    let mut parts: Vec<_> = asked.components().collect();
    for (part, real) in parts.iter_mut().rev().zip(real.components().rev()) {
        if !matches!(part, Component::Normal(_)) || !alike(*part, real) {
            break;
        }
        *part = real;
    }
    Some(parts.into_iter().collect()).filter(|spelled: &PathBuf| spelled != asked)
}

/// Desktops hide extensions, so that `hero.png` is often really `hero.png.png` or `hero.jpg`.
pub(super) fn with_other_extension(path: &Path) -> Option<PathBuf> {
    let stem = path.file_prefix()?;
    let entries = fs::read_dir(path.parent()?).ok()?.flatten().map(|entry| entry.path());
    entries.filter(|other| other.file_prefix().is_some_and(|it| alike(it, stem)) && other.is_file()).min()
}
