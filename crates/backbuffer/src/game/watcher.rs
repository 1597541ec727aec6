//! Tells which of a game's files have been saved, once each save is over.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use backbuffer_assets::{Error, Files};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is over after this long with no event.
const QUIET: Duration = Duration::from_millis(25);
/// The same for a file that is gone or still open for writing, since more is likely to come.
const PATIENCE: Duration = Duration::from_millis(400);
/// How often to look for files that the game has begun to use.
const ROUND: Duration = Duration::from_millis(100);

enum Message {
    Event(notify::Result<Event>),
    Stop,
}

/// All of its work is on a thread of its own, which ends when it is dropped.
pub(super) struct Watcher {
    saved: Receiver<Vec<PathBuf>>,
    messages: Sender<Message>,
}

impl Watcher {
    pub fn start(files: &Files) -> Self {
        let ((report, saved), (messages, inbox)) = (mpsc::channel(), mpsc::channel());
        let (watched, events) = (files.clone(), messages.clone());
        let work = move || match notify::recommended_watcher(move |event| _ = events.send(Message::Event(event))) {
            Ok(system) => Folders::new(watched, system).run(&inbox, &report),
            Err(cause) => watched.warn(unwatched("the assets".as_ref(), cause)),
        };
        if let Err(cause) = std::thread::Builder::new().name("hot reload".into()).spawn(work) {
            files.warn(unwatched("the assets".as_ref(), cause));
        }
        Self { saved, messages }
    }

    /// The true paths of the files saved since the last call.
    pub fn saved(&self) -> Vec<PathBuf> {
        self.saved.try_iter().flatten().collect()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.messages.send(Message::Stop);
    }
}

fn unwatched(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(path, format_args!("hot reload cannot watch this: {cause}"), "close other programs that watch files")
}

/// Watches folders, since many editors replace a file. Never their subfolders, which may be a whole `target`.
struct Folders {
    files: Files,
    system: RecommendedWatcher,
    places: BTreeSet<PathBuf>,
    watched: BTreeSet<PathBuf>,
    /// The places that an event concerns, by [`key`].
    concerned: BTreeMap<String, BTreeSet<PathBuf>>,
    /// When each save under way will count as over.
    saving: BTreeMap<PathBuf, Instant>,
}

/// Files are found whatever their capitals.
fn key(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// The nearest folder above `place` that exists, as the system names it, and the entry of it that leads there.
fn way_to(place: &Path) -> Option<(PathBuf, PathBuf)> {
    place.ancestors().find_map(|entry| {
        let folder = entry.parent().filter(|folder| folder.is_dir())?.canonicalize().ok()?;
        Some((folder.clone(), folder.join(entry.file_name()?)))
    })
}

impl Folders {
    fn new(files: Files, system: RecommendedWatcher) -> Self {
        let (places, watched, concerned, saving) = Default::default();
        Self { files, system, places, watched, concerned, saving }
    }

    fn run(mut self, inbox: &Receiver<Message>, report: &Sender<Vec<PathBuf>>) {
        loop {
            if let Some(places) = self.files.places(self.places.len()) {
                let known = std::mem::replace(&mut self.places, places.clone());
                places.difference(&known).for_each(|place| self.watch_late(place));
            }
            // Files that are saved together, as an atlas and its picture, are reported together.
            let (now, due) = (Instant::now(), self.saving.values().max().copied());
            let is_starved = self.saving.values().any(|&due| now > due + PATIENCE);
            if is_starved || due.is_some_and(|due| due <= now) {
                let saved: Vec<_> = self.saving.extract_if(.., |_, due| *due <= now).map(|entry| entry.0).collect();
                saved.iter().for_each(|place| self.watch(place));
                _ = report.send(saved);
                continue;
            }
            match inbox.recv_timeout(due.map_or(ROUND, |due| ROUND.min(due - now))) {
                Ok(Message::Event(Ok(event))) if !event.need_rescan() => self.note(&event),
                // Events were lost.
                Ok(Message::Event(_)) => self.places.clone().iter().for_each(|place| self.watch_late(place)),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Watches a place, and catches up with what has happened there since the game looked.
    fn watch_late(&mut self, place: &Path) {
        self.watch(place);
        if self.files.is_outdated(place) || place.is_file() && !self.files.has_read(place) {
            self.saving.insert(place.to_owned(), Instant::now() + QUIET);
        }
    }

    fn watch(&mut self, place: &Path) {
        // A link is saved where it leads.
        let target = place.is_symlink().then(|| place.canonicalize().ok()).flatten();
        for (folder, entry) in [Some(place), target.as_deref()].into_iter().flatten().filter_map(way_to) {
            for path in [&folder, &entry] {
                self.concerned.entry(key(path)).or_default().insert(place.to_owned());
            }
            if self.watched.insert(folder.clone())
                && let Err(cause) = self.system.watch(&folder, RecursiveMode::NonRecursive)
            {
                self.files.warn(unwatched(&folder, cause));
            }
        }
    }

    fn note(&mut self, event: &Event) {
        let is_open = match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => false,
            EventKind::Access(_) => return,
            // Only Linux tells when a writer has finished.
            EventKind::Create(_) | EventKind::Modify(ModifyKind::Data(_)) => cfg!(target_os = "linux"),
            _ => false,
        };
        for path in &event.paths {
            // A folder that is made anew, as by a change of branch, needs a new watch.
            if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
                && self.watched.remove(path)
            {
                _ = self.system.unwatch(path);
            }
            for place in self.concerned.get(&key(path)).into_iter().flatten() {
                let wait = if is_open || !path.is_file() { PATIENCE } else { QUIET };
                self.saving.insert(place.clone(), Instant::now() + wait);
            }
        }
    }
}
