//! Loads each file once, and shares it for as long as anything uses it.

use std::any::{Any, TypeId};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

#[cfg(feature = "maps")]
use backbuffer_assets::map::{Object, Tileset};
use backbuffer_assets::{Files, decode_image};
use backbuffer_draw::{Argb, Image, WeakImage};
use backbuffer_geom::UVec2;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::loading::Job;
use crate::reload::{Load, Loads};

/// Gives another handle to an asset while one still exists, and does not keep the asset alive.
pub type WeakAsset<T> = Box<dyn Fn() -> Option<T>>;

/// Something that [`Assets::load`] can make from a file.
pub trait Asset: Sized + 'static {
    /// Whether it only keeps the assets that it loads, and takes nothing from their contents.
    ///
    /// Hot reload then leaves it alone when one of them is swapped in place.
    const ONLY_HOLDS_PARTS: bool = false;

    /// Whether a game may keep something that it made from this, after it has dropped it.
    #[doc(hidden)]
    const LEAVES_TRACES: bool = true;

    /// Reads the file at `path` through [`Assets::files`], and loads what it refers to through `assets`.
    fn load(assets: &mut Assets, path: &Path) -> Result<Self>;

    /// How the cache shares this value. By default it does not: each load makes a value for its owner to change.
    ///
    /// Any asset can be shared by loading it as an `Arc`.
    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        None
    }

    /// For hot reload of a shared asset: gives this and all its clones the contents of `new`, if it can.
    ///
    /// By default it cannot, and the game starts afresh.
    fn swap_in(&self, new: &Self) -> bool {
        let _ = new;
        false
    }
}

impl Asset for Image {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        assets.common.image(path, None, || Ok(decode_image(path, &assets.files().read(path)?)?))
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let weak = Image::downgrade(self);
        Some(Box::new(move || weak.upgrade()))
    }

    fn swap_in(&self, new: &Self) -> bool {
        let (fits, new) = (self.bounds() == new.bounds(), new.pixels());
        if fits && self.pixels() != new {
            self.modify(|old| new.rows().enumerate().for_each(|(y, row)| old.row_mut(y).copy_from_slice(row)));
        }
        fits
    }
}

#[cfg(feature = "maps")]
impl Asset for Tileset {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        Ok(Self::load(assets.files(), path)?)
    }
}

#[cfg(feature = "maps")]
impl Asset for Object {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        Ok(Self::load_template(assets.files(), path)?)
    }
}

impl Asset for Vec<u8> {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        Ok(assets.files().read(path)?.into_owned())
    }
}

impl<T: Asset> Asset for Arc<T> {
    const ONLY_HOLDS_PARTS: bool = true;

    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        assets.load(path).map(Arc::new)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let weak = Arc::downgrade(self);
        Some(Box::new(move || weak.upgrade()))
    }
}

/// One file gives different assets as different types, and with different colour keys.
pub(crate) type Identity = (PathBuf, TypeId, Option<u32>);

/// What the game's thread has in common with those that load in the background.
#[derive(Clone)]
pub(crate) struct Common {
    files: Files,
    /// Maps, sheets, fonts and models all hold images, and must share them whichever thread loads them.
    images: Arc<Mutex<FxHashMap<Identity, WeakImage>>>,
    /// Empty unless hot reload is on.
    loads: Arc<Mutex<Loads>>,
}

impl Common {
    pub fn loads(&self) -> MutexGuard<'_, Loads> {
        self.loads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn images(&self) -> MutexGuard<'_, FxHashMap<Identity, WeakImage>> {
        self.images.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn image(&self, path: &Path, color_key: Option<u32>, load: impl FnOnce() -> Result<Image>) -> Result<Image> {
        let identity = (path.to_owned(), TypeId::of::<Image>(), color_key);
        if let Some(image) = self.images().get(&identity).and_then(WeakImage::upgrade) {
            return Ok(image);
        }
        let (loaded, mut images) = (load()?, self.images());
        // Another thread may have been quicker.
        let image = images.get(&identity).and_then(WeakImage::upgrade).unwrap_or(loaded);
        images.insert(identity, image.downgrade());
        Ok(image)
    }
}

/// A game's files, and what it has loaded from them.
pub struct Assets {
    common: Common,
    shared: FxHashMap<Identity, Box<dyn Any>>,
    /// What has loaded in the background, and waits for its first user.
    offered: FxHashMap<Identity, Weak<Job>>,
    loading: Vec<Identity>,
    /// For hot reload: what the innermost of those has loaded so far.
    parts: Vec<Identity>,
    is_background: bool,
    warnings: Vec<String>,
    prints_warnings: bool,
    reload_errors: Vec<String>,
}

impl Assets {
    /// An empty cache over `files`.
    pub fn new(files: Files) -> Self {
        let common = Common { files, images: Arc::default(), loads: Arc::default() };
        Self { prints_warnings: true, is_background: false, ..Self::for_thread(common) }
    }

    pub(crate) fn for_thread(common: Common) -> Self {
        let (shared, offered, loading, parts, warnings, reload_errors) = Default::default();
        Self {
            common,
            shared,
            offered,
            loading,
            parts,
            is_background: true,
            warnings,
            prints_warnings: false,
            reload_errors,
        }
    }

    /// Makes each file load afresh, even if something still holds what it gave.
    pub(crate) fn forget(&mut self) {
        (self.shared, self.offered, self.loading, self.common.images) = Default::default();
    }

    pub(crate) fn common(&self) -> &Common {
        &self.common
    }

    pub(crate) fn offer(&mut self, path: &Path, kind: TypeId, job: Weak<Job>) -> Result {
        self.offered.insert((self.find(path)?, kind, None), job);
        Ok(())
    }

    /// Whether warnings go to standard error, as by default. [`Assets::warnings`] lists them either way.
    pub fn print_warnings(&mut self, print: bool) {
        self.prints_warnings = print;
    }

    /// Where the files come from.
    pub fn files(&self) -> &Files {
        &self.common.files
    }

    /// Loads a file, or shares the value that is already in use. The last user to drop it frees it.
    pub fn load<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<T> {
        self.cached(path.as_ref(), None, T::load)
    }

    /// Loads an image in which every pixel of the colour `key` is transparent.
    pub fn load_keyed(&mut self, path: impl AsRef<Path>, key: impl Into<Argb>) -> Result<Image> {
        let key = key.into();
        self.cached(path.as_ref(), Some(key.0), |assets, path| {
            let common = &assets.common;
            common.image(path, Some(key.0), || Ok(decode_image(path, &common.files.read(path)?)?.with_color_key(key)))
        })
    }

    /// The width and height of a picture, without decoding it.
    pub fn image_size(&mut self, path: impl AsRef<Path>) -> Result<UVec2> {
        let path = self.files().find(path)?;
        self.print_file_warnings();
        Ok(self.files().image_size(path)?)
    }

    /// Prints a warning to standard error, unless this game has printed it before.
    pub fn warn(&mut self, warning: impl Display) {
        // A warning that differs on each tick would otherwise fill the terminal and the memory.
        const MOST: usize = 1000;
        let warning = warning.to_string();
        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            if self.prints_warnings {
                crate::print_line(format_args!("warning: {warning}"));
            }
            self.warnings.push(warning);
        }
    }

    /// The warnings so far, oldest first.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What is wrong with each file that hot reload has refused, until it is mended.
    pub fn reload_errors(&self) -> &[String] {
        &self.reload_errors
    }

    pub(crate) fn set_reload_errors(&mut self, errors: Vec<String>) {
        for error in errors.iter().filter(|error| self.prints_warnings && !self.reload_errors.contains(error)) {
            eprintln!("warning: {error}\n  note: the last good version stays in use");
        }
        self.reload_errors = errors;
    }

    /// Tells hot reload that the pixels of a loaded image were copied or measured, so that swapping it is not enough.
    pub fn note_copied(&mut self, image: &Image) {
        let images = self.common.images();
        for (identity, load) in self.common.loads().iter_mut() {
            load.is_copied |= images.get(identity).and_then(WeakImage::upgrade).is_some_and(|it| it == *image);
        }
    }

    /// The value that loading this would share.
    pub(crate) fn in_use<T: Asset>(&self, identity: &Identity) -> Option<T> {
        let image = || (Box::new(self.common.images().get(identity)?.upgrade()?) as Box<dyn Any>).downcast().ok();
        self.shared(identity).or_else(|| image().map(|image| *image))
    }

    fn find(&self, path: &Path) -> Result<PathBuf> {
        // Only with maps can a path name a level in a file.
        Ok(cfg_select! {
            feature = "maps" => self.files().find_asset(path)?,
            _ => self.files().find(path)?,
        })
    }

    fn shared<T: Asset>(&self, identity: &Identity) -> Option<T> {
        self.shared.get(identity)?.downcast_ref::<WeakAsset<T>>()?()
    }

    pub(crate) fn print_file_warnings(&mut self) {
        for warning in self.files().take_warnings() {
            self.warn(warning);
        }
    }

    fn cached<T: Asset>(
        &mut self,
        path: &Path,
        color_key: Option<u32>,
        load: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Result<T> {
        let path = self.find(path)?;
        self.print_file_warnings();
        let identity = (path, TypeId::of::<T>(), color_key);
        let asset = self.shared(&identity).map_or_else(|| self.load_afresh(&identity, load), Ok);
        if self.files().keeps_copies() {
            if !self.loading.is_empty() {
                self.parts.push(identity);
            } else if let Some(load) = self.common.loads().get_mut(&identity) {
                load.is_direct = true;
            }
        }
        asset
    }

    fn load_afresh<T: Asset>(
        &mut self,
        identity: &Identity,
        load: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Result<T> {
        if self.loading.contains(identity) {
            let (cause, mend) = ("loading this file loads it again", "remove the reference that leads back to it");
            return Err(backbuffer_assets::Error::new(&identity.0, cause, mend).into());
        }
        self.loading.push(identity.clone());
        let ready = self.offered.remove(identity).and_then(|job| job.upgrade()?.claim());
        let loaded = ready.map_or_else(|| self.noted(identity, load), Ok);
        self.loading.pop();
        self.print_file_warnings();
        let asset = loaded?;
        if let Some(weak) = asset.downgrade() {
            self.shared.insert(identity.clone(), Box::new(weak));
        }
        Ok(asset)
    }

    /// Runs `load`, and notes for hot reload what it used.
    fn noted<T: Asset>(&mut self, identity: &Identity, load: impl FnOnce(&mut Self, &Path) -> Result<T>) -> Result<T> {
        if !self.files().keeps_copies() {
            return load(self, &identity.0);
        }
        let traced = self.files().traced();
        let outer = (std::mem::replace(&mut self.common.files, traced), std::mem::take(&mut self.parts));
        let loaded = load(self, &identity.0);
        let mut files = std::mem::replace(&mut self.common.files, outer.0).trace();
        // An image that another thread has loaded is not read again.
        files.extend((identity.1 == TypeId::of::<Image>()).then(|| identity.0.clone()));
        let mut loads = self.common.loads();
        let note = loads.entry(identity.clone()).or_insert_with(Load::of::<T>);
        (note.files, note.parts) = (files, std::mem::replace(&mut self.parts, outer.1));
        (note.has_failed, note.is_background) = (loaded.is_err(), self.is_background);
        loaded
    }
}
