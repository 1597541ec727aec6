//! For hot reload: serves each file as it was last accepted, and notes who reads what.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Files, alike, read_from_disk, roots_for, tidy};
use crate::Result;

type Paths = Arc<Mutex<BTreeSet<PathBuf>>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Copies {
    kept: Arc<OnceLock<Mutex<Kept>>>,
    /// Every place that a file was read from or missed in. Trials add to it too.
    places: Paths,
    /// What was read through this handle and its clones.
    trace: Option<Paths>,
}

#[derive(Debug, Default)]
struct Kept {
    contents: BTreeMap<PathBuf, Arc<[u8]>>,
    /// The names that led to no file.
    missed: BTreeSet<PathBuf>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Copies {
    fn kept(&self) -> Option<MutexGuard<'_, Kept>> {
        self.kept.get().map(lock)
    }

    pub fn get(&self, path: &Path) -> Option<Vec<u8>> {
        let copy = self.kept()?.contents.get(path)?.clone();
        Some(copy.to_vec())
    }

    /// Notes a reading of `path`, which gave `bytes` unless it failed.
    pub fn note(&self, path: &Path, bytes: Option<&[u8]>) {
        let Some(mut kept) = self.kept() else { return };
        if let Some(bytes) = bytes {
            kept.contents.entry(path.to_owned()).or_insert_with(|| bytes.into());
        }
        for paths in self.trace.iter().chain([&self.places]) {
            lock(paths).insert(path.to_owned());
        }
    }

    /// A file that is gone from the disk, but still served.
    pub fn stand_in(&self, root: &Path, asked: &Path) -> Option<PathBuf> {
        let (kept, wanted) = (self.kept()?, tidy(&root.join(asked)));
        kept.contents.keys().find(|path| alike(path, &wanted)).cloned()
    }

    pub fn note_missed(&self, roots: &[PathBuf], asked: &Path) {
        if self.kept().is_some_and(|mut kept| kept.missed.insert(asked.to_owned())) {
            lock(&self.places).extend(roots_for(asked, roots).iter().map(|root| tidy(&root.join(asked))));
        }
    }
}

#[doc(hidden)]
impl Files {
    /// From now on each file stays as it was first read, until [`Files::adopt`] changes it.
    pub fn keep_copies(&self) {
        if self.source.embedded.is_none() {
            self.copies.kept.get_or_init(Mutex::default);
        }
    }

    /// Whether [`Files::keep_copies`] is in force.
    pub fn keeps_copies(&self) -> bool {
        self.copies.kept.get().is_some()
    }

    /// The same files, through a handle with a [`Files::trace`] of its own.
    #[must_use]
    pub fn traced(&self) -> Self {
        Self { copies: Copies { trace: Some(Paths::default()), ..self.copies.clone() }, ..self.clone() }
    }

    /// The true paths read through this handle.
    pub fn trace(&self) -> BTreeSet<PathBuf> {
        self.copies.trace.as_ref().map(|paths| lock(paths).clone()).unwrap_or_default()
    }

    /// Every place where a change of the disk matters, unless there are still `known` of them.
    pub fn places(&self, known: usize) -> Option<BTreeSet<PathBuf>> {
        Some(lock(&self.copies.places)).filter(|places| places.len() != known).map(|places| places.clone())
    }

    /// Whether the file with this true path has been read, and the disk now holds something else or nothing.
    pub fn is_outdated(&self, path: &Path) -> bool {
        match self.copies.kept().and_then(|kept| kept.contents.get(path).cloned()) {
            Some(copy) => read_from_disk(path).ok().is_none_or(|now| *now != *copy),
            None => self.has_read(path),
        }
    }

    /// Whether the file with this true path has been read, or tried.
    pub fn has_read(&self, path: &Path) -> bool {
        lock(&self.read).0.contains(path)
    }

    /// Whether a name that led to no file now leads to one. Each says so once.
    pub fn take_arrivals(&self) -> bool {
        let missed = self.copies.kept().map(|mut kept| std::mem::take(&mut kept.missed)).unwrap_or_default();
        // Those that are missed again are noted again.
        missed.iter().filter(|asked| self.locate(asked).is_ok()).count() > 0
    }

    /// Separate files to try loading from, in which those with these true paths come from the disk.
    #[must_use]
    pub fn trial(&self, fresh: &BTreeSet<PathBuf>) -> Self {
        let mut contents = self.copies.kept().map(|kept| kept.contents.clone()).unwrap_or_default();
        contents.retain(|path, _| !fresh.contains(path));
        let kept = Arc::new(Mutex::new(Kept { contents, missed: BTreeSet::new() }).into());
        let copies = Copies { kept, places: self.copies.places.clone(), trace: None };
        Self { copies, warnings: Arc::default(), read: Arc::default(), ..self.clone() }
    }

    /// Takes over the files as `trial` read them, and its warnings.
    pub fn adopt(&self, trial: &Self) {
        for path in trial.paths_read() {
            let copy = trial.copies.kept().and_then(|kept| kept.contents.get(&path).cloned());
            if let Some((mut kept, copy)) = self.copies.kept().zip(copy) {
                kept.contents.insert(path.clone(), copy);
            }
            self.note_read(&path);
        }
        trial.take_warnings().into_iter().for_each(|warning| self.warn(warning));
    }

    /// Reads the file with this true path, and keeps a copy if copies are kept.
    pub(super) fn read_true(&self, path: &Path) -> Result<std::borrow::Cow<'static, [u8]>> {
        self.note_read(path);
        let bytes = self.peek(path);
        self.copies.note(path, bytes.as_deref().ok());
        bytes
    }
}
