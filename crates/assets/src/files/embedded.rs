//! Files that are inside the program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::alike;

#[derive(Default)]
pub(super) struct Embedded {
    /// No path under this one is looked for on the disk. It may be empty.
    pub top: PathBuf,
    /// By their true paths.
    pub files: BTreeMap<PathBuf, &'static [u8]>,
    /// Absolute names from the computer that made a pack, and the true path that each stands for.
    pub aliases: Vec<(String, PathBuf)>,
}

impl Embedded {
    /// The file with exactly this tidy path, or else all whose paths differ from it only in their capitals.
    pub fn matches(&self, path: &Path) -> Vec<PathBuf> {
        match self.files.contains_key(path) {
            true => vec![path.to_owned()],
            false => self.files.keys().filter(|other| alike(other, path)).cloned().collect(),
        }
    }

    /// The file that an absolute name meant. A system that does not know it as absolute has joined it to a folder.
    pub fn by_alias(&self, asked: &Path) -> Option<PathBuf> {
        let asked = asked.to_string_lossy().replace('\\', "/");
        let fitting = self.aliases.iter().filter(|(name, _)| asked.ends_with(name));
        fitting.max_by_key(|(name, _)| name.len()).map(|(_, path)| path.clone())
    }

    pub fn in_folder(&self, folder: &Path) -> Vec<PathBuf> {
        let under = self.files.range(folder.to_owned()..).map(|file| file.0).take_while(|it| it.starts_with(folder));
        under.filter(|path| path.parent() == Some(folder)).cloned().collect()
    }
}

impl std::fmt::Debug for Embedded {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.files.keys()).finish()
    }
}
