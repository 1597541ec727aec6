//! Writes the paths in a message as the user wrote them. The readers know files by their absolute paths.

use std::path::{Component, Path, PathBuf};

/// Folders as the readers write them and as the user did, each with its last separator, the deepest first.
#[derive(Default)]
pub struct Spelling(Vec<(String, String)>);

impl Spelling {
    pub fn of(paths: &[PathBuf]) -> Self {
        let named = paths.iter().filter_map(|path| if path.is_dir() { Some(&**path) } else { path.parent() });
        // A map may name files in the folders above its own.
        let folders = named.flat_map(Path::ancestors);
        let text = |folder: &Path| folder.join("").to_string_lossy().into_owned();
        let mut pairs: Vec<_> = folders.filter_map(|folder| Some((text(&absolute(folder)?), text(folder)))).collect();
        pairs.sort_by_key(|(absolute, _)| std::cmp::Reverse(absolute.len()));
        let mut seen = std::collections::HashSet::new();
        pairs.retain(|(absolute, _)| seen.insert(absolute.clone()));
        Self(pairs)
    }

    /// A path in quotes is a file's own text, and stays.
    pub fn apply(&self, message: &str) -> String {
        let (mut written, mut rest) = (String::new(), message);
        while !rest.is_empty() {
            if let Some((inside, typed)) = self.0.iter().find_map(|it| Some((rest.strip_prefix(&it.0)?, &it.1))) {
                written += typed;
                rest = inside;
            }
            let word = rest.split_inclusive(' ').next().unwrap_or(rest);
            written += word;
            rest = &rest[word.len()..];
        }
        written
    }
}

/// With `..` resolved by the text alone, as the readers do.
fn absolute(folder: &Path) -> Option<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(folder)).ok()?.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(part),
        }
    }
    Some(resolved)
}
