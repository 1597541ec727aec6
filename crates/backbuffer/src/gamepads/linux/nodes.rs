//! Notices event devices that are new, or whose permissions have changed.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// An event device. One that takes another's name has a new inode.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub path: PathBuf,
    inode: u64,
}

/// The devices at the last look, each with its mode and the time of its last change.
#[derive(Default)]
pub struct Nodes(Vec<(Node, [i64; 3])>);

impl Nodes {
    /// Those that are worth a try, lowest number first. A new pad is root's alone until udev lets the user in.
    pub fn changed_in(&mut self, folder: &Path) -> Vec<Node> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries
            .filter_map(|entry| {
                let number: u32 = entry.file_name().to_str()?.strip_prefix("event")?.parse().ok()?;
                let facts = entry.metadata().ok()?;
                let node = Node { path: entry.path(), inode: facts.ino() };
                Some((number, (node, [facts.mode().into(), facts.ctime(), facts.ctime_nsec()])))
            })
            .collect();
        found.sort_by_key(|entry| entry.0);
        let before = std::mem::replace(&mut self.0, found.into_iter().map(|entry| entry.1).collect());
        self.0.iter().filter(|entry| !before.contains(entry)).map(|entry| entry.0.clone()).collect()
    }
}
