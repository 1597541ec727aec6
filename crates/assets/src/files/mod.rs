//! Finds a game's files, in folders or inside the program, however their names are spelled.

mod copies;
mod embedded;
mod pack;
mod spelling;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use crate::{Error, Result, Warning};
use copies::Copies;
use embedded::Embedded;
pub use pack::{MAX_PACK_BYTES, Pack, PackList};
pub(crate) use spelling::tidy;
use spelling::{alike, matches_on_disk, misspelling, with_other_extension};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Where a game's files are. Clones are cheap, and share one list of warnings.
#[derive(Clone, Debug)]
pub struct Files {
    source: Arc<Source>,
    warnings: Arc<Mutex<Vec<Warning>>>,
    /// As a set, and in the order of their first reading.
    read: Arc<Mutex<(BTreeSet<PathBuf>, Vec<PathBuf>)>>,
    /// By folder, since each map of a world searches the same ones.
    listings: Arc<Mutex<HashMap<PathBuf, Listing>>>,
    absolute_names: Arc<Mutex<BTreeMap<String, PathBuf>>>,
    copies: Copies,
}

/// When a folder last changed, and its files.
type Listing = (Option<SystemTime>, Arc<[PathBuf]>);

#[derive(Debug)]
struct Source {
    /// The folders that names count from, best first.
    roots: Vec<PathBuf>,
    embedded: Option<Embedded>,
}

impl Files {
    /// Files under these folders. The first folder that has a file supplies it.
    pub fn in_folders(roots: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut folders = Vec::new();
        for root in roots {
            // Absolute, so that a later change of the working directory loses nothing.
            let root = Path::new(".").join(root);
            let root = std::path::absolute(&root).unwrap_or(root);
            if !folders.contains(&root) {
                folders.push(root);
            }
        }
        Self::new(Source { roots: folders, embedded: None })
    }

    /// Files inside the program, as pairs of a path and the result of `include_bytes!`. The disk is never read.
    pub fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        // Of two with one name, the first stays.
        let files = files.iter().rev().map(|&(path, bytes)| (tidy(path.as_ref()), bytes)).collect();
        Self::new(Source { roots: vec![PathBuf::new()], embedded: Some(Embedded { files, ..Embedded::default() }) })
    }

    fn new(source: Source) -> Self {
        let (warnings, read, listings, absolute_names, copies) = Default::default();
        Self { source: Arc::new(source), warnings, read, listings, absolute_names, copies }
    }

    /// The files inside the program, if `path` leads among them and not to the disk.
    fn embedded_at(&self, path: &Path) -> Option<&Embedded> {
        self.source.embedded.as_ref().filter(|embedded| path.starts_with(&embedded.top))
    }

    /// The true path of a file: the same for all spellings of its name, and itself a path that [`Files::read`] takes.
    ///
    /// Backslashes part folders, and an absolute path stands for itself. Wrong capitals are forgiven, with a warning.
    pub fn find(&self, path: impl AsRef<Path>) -> Result<PathBuf> {
        let asked = tidy(path.as_ref());
        let found = self.locate(&asked)?;
        if let Some((cause, mend)) = misspelling(&asked, &found) {
            self.warn(Error::new(asked, cause, mend));
        }
        Ok(found)
    }

    /// The file that the file `by` calls `name`, and a warning if that name is stale or works only on this computer.
    pub(crate) fn find_named(&self, by: &Path, name: &str) -> Result<(PathBuf, Option<Warning>)> {
        let beside = |name: &str| by.with_file_name("").join(tidy(name.as_ref()));
        let error = match self.locate(&tidy(&beside(name))) {
            Ok(found) if tidy(name.as_ref()).has_root() => {
                let alias = tidy(name.as_ref()).to_string_lossy().replace('\\', "/");
                self.absolute_names.lock().unwrap_or_else(PoisonError::into_inner).insert(alias, found.clone());
                let cause = format!("\"{name}\" is an absolute path, which other computers do not have");
                return Ok((found, Some(Error::new(by, cause, "write the path from this file's folder"))));
            }
            Ok(found) => {
                let warning = misspelling(&tidy(name.as_ref()), &found)
                    .map(|(cause, mend)| Error::new(by, format_args!("in \"{name}\", {cause}"), mend));
                return Ok((found, warning));
            }
            Err(error) => error,
        };
        // Files often travel together while the paths in them stay behind.
        let Ok(found) = self.locate(&tidy(&beside(name.rsplit(['/', '\\']).next().unwrap_or(name)))) else {
            return Err(Error::new(by, format_args!("cannot load \"{name}\": {}", error.cause()), error.mend()));
        };
        let cause = format!("\"{name}\" is not there, so {} is used", found.display());
        Ok((found, Some(Error::new(by, cause, "correct the path"))))
    }

    /// Like [`Files::find`] for a tidy path, with no warning.
    pub(crate) fn locate(&self, asked: &Path) -> Result<PathBuf> {
        let Source { roots, embedded } = &*self.source;
        if let Some(found) = embedded.as_ref().and_then(|embedded| embedded.by_alias(asked)) {
            return Ok(found);
        }
        let under = |root: &PathBuf| {
            let place = tidy(&root.join(asked));
            let matches =
                self.embedded_at(&place).map_or_else(|| matches_on_disk(root, asked), |it| it.matches(&place));
            Some(matches).filter(|it| !it.is_empty()).or_else(|| Some(vec![self.copies.stand_in(root, asked)?]))
        };
        let mut matches = roots_for(asked, roots).iter().find_map(under).unwrap_or_else(|| {
            self.copies.note_missed(roots, asked);
            Vec::new()
        });
        if matches.len() > 1 {
            matches.sort();
            let cause = format!("no file has exactly this name, and it could mean any of:{}", listed(&matches));
            return Err(Error::new(asked, cause, "spell the name with the capitals of the file that you mean"));
        }
        matches.pop().ok_or_else(|| self.not_found(asked))
    }

    /// The contents of the file that [`Files::find`] finds.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Cow<'static, [u8]>> {
        self.read_true(&self.find(path)?)
    }

    /// The contents of the file with this true path, which does not count as read.
    pub(crate) fn peek(&self, path: &Path) -> Result<Cow<'static, [u8]>> {
        if let Some(embedded) = self.embedded_at(path) {
            return embedded.files.get(path).map(|&bytes| bytes.into()).ok_or_else(|| self.not_found(path));
        }
        self.copies.get(path).map_or_else(|| read_from_disk(path), Ok).map(Cow::Owned)
    }

    /// Like [`Files::read`] for a true path, but no more than the first `most` bytes.
    pub(crate) fn read_start(&self, path: &Path, most: u64) -> Result<Cow<'static, [u8]>> {
        if self.embedded_at(path).is_some() {
            let Cow::Borrowed(all) = self.read(path)? else { unreachable!("embedded files are borrowed") };
            return Ok(Cow::Borrowed(all.get(..most as usize).unwrap_or(all)));
        }
        if self.keeps_copies() {
            let mut all = self.read_true(path)?.into_owned();
            all.truncate(most as usize);
            return Ok(all.into());
        }
        self.note_read(path);
        let mut start = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut start));
        read.map(|_| start.into()).map_err(|cause| Error::new(path, cause, "check that this program may read the file"))
    }

    /// The true paths of all files read so far, sorted: what a game must ship with.
    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).0.iter().cloned().collect()
    }

    /// The same in the order of their first reading, without the first `count`.
    pub fn paths_read_after(&self, count: usize) -> Vec<PathBuf> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).1.get(count..).unwrap_or_default().into()
    }

    /// The absolute names by which the files read so far call others, each with the true path that it led to.
    pub fn absolute_names(&self) -> BTreeMap<String, PathBuf> {
        self.absolute_names.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A name for the file with this true path that holds on other computers, if the file is among the assets.
    pub fn name_of(&self, path: &Path) -> String {
        let name = self.source.roots.iter().find_map(|root| path.strip_prefix(tidy(root)).ok()).unwrap_or(path);
        name.to_string_lossy().replace('\\', "/")
    }

    fn note_read(&self, path: &Path) {
        let (set, order) = &mut *self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if set.insert(path.to_owned()) {
            order.push(path.to_owned());
        }
    }

    /// The files in the same folder as the one with this true path, sorted by name.
    pub(crate) fn beside(&self, path: &Path) -> Vec<PathBuf> {
        let Some(folder) = path.parent() else { return Vec::new() };
        if let Some(embedded) = self.embedded_at(path) {
            return embedded.in_folder(folder);
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
        paths.sort();
        paths
    }

    /// The files with this extension in the nearest folder that has any, from that of the true path `path` upwards.
    ///
    /// The search ends in the folder that holds its root, or outside all roots, in the one above its own.
    #[cfg_attr(not(feature = "maps"), expect(dead_code))]
    pub(crate) fn nearest_above(&self, path: &Path, extension: &str) -> Vec<PathBuf> {
        let depth = |root: &PathBuf| Some(path.strip_prefix(tidy(root)).ok()?.components().count());
        let folders = self.source.roots.iter().filter_map(depth).max().unwrap_or(1) + 1;
        let matches = |inside: &Path| -> Vec<PathBuf> {
            let ending = format!(".{extension}");
            let fits = |file: &&PathBuf| {
                let name = file.as_os_str().as_encoded_bytes();
                name[name.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
                    // macOS leaves a hidden `._` twin of each file on other systems' disks.
                    && file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"._"))
            };
            self.listing_beside(inside).iter().filter(fits).cloned().collect()
        };
        path.ancestors().take(folders).map(matches).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// [`Files::beside`], which reads the folder again only once it has changed.
    fn listing_beside(&self, path: &Path) -> Arc<[PathBuf]> {
        let Some(folder) = path.parent() else { return Arc::default() };
        let is_on_disk = self.embedded_at(path).is_none();
        let changed = is_on_disk.then(|| fs::metadata(folder).and_then(|facts| facts.modified()).ok()).flatten();
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if listings.get(folder).is_none_or(|listing| listing.0 != changed) {
            listings.insert(folder.to_owned(), (changed, self.beside(path).into()));
        }
        listings[folder].1.clone()
    }

    /// Adds a warning, unless it is already waiting.
    pub fn warn(&self, warning: Warning) {
        // Enough for anyone to read, and a bound for programs that never take them.
        const MOST_KEPT: usize = 1000;
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if warnings.len() < MOST_KEPT && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The warnings since the last call, oldest first.
    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn not_found(&self, asked: &Path) -> Error {
        let tried: Vec<_> = roots_for(asked, &self.source.roots).iter().map(|root| root.join(asked)).collect();
        if let Some(embedded) = tried.first().and_then(|path| self.embedded_at(path)) {
            const MOST_LISTED: usize = 20;
            let mut names: Vec<PathBuf> =
                embedded.files.keys().take(MOST_LISTED).map(|it| self.name_of(it).into()).collect();
            names.extend((embedded.files.len() > MOST_LISTED).then(|| "...".into()));
            let cause = format!("no such file among those embedded in the program:{}", listed(&names));
            return Error::new(asked, cause, "correct the name, or embed the file: a pack takes all in `assets`");
        }
        let cause = format!("no such file; tried:{}", listed(&tried));
        match tried.iter().find_map(|path| with_other_extension(path)) {
            Some(near) => Error::new(asked, cause, format_args!("did you mean {}?", near.display())),
            None => Error::new(asked, cause, "correct the name, or put the file in one of those places"),
        }
    }
}

fn read_from_disk(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::new(path, cause, "check that this program may read the file");
    let length = fs::metadata(path).map_err(unreadable)?.len();
    if length > MAX_FILE_BYTES {
        let cause = format!("the file has {length} bytes, and the limit is {MAX_FILE_BYTES}");
        return Err(Error::new(path, cause, "split it into smaller files"));
    }
    let mut bytes = backbuffer_draw::with_huge_pages(Vec::with_capacity(length as usize));
    fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map(|_| bytes).map_err(unreadable)
}

fn roots_for<'a>(asked: &Path, roots: &'a [PathBuf]) -> Cow<'a, [PathBuf]> {
    if asked.has_root() { vec![PathBuf::new()].into() } else { roots.into() }
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("\n    {}", path.display())).collect()
}
