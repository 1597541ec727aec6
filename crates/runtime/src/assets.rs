//! Loads each file once, and shares it for as long as anything uses it.

use std::any::{Any, TypeId};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use backbuffer_assets::map::{Object, Tileset};
use backbuffer_assets::{Files, decode_image};
use backbuffer_draw::{Argb, Image, WeakImage};
use backbuffer_geom::UVec2;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::loading::Job;

/// Gives another handle to an asset while one still exists, and does not keep the asset alive.
pub type WeakAsset<T> = Box<dyn Fn() -> Option<T>>;

/// Something that [`Assets::load`] can make from a file.
pub trait Asset: Sized + 'static {
    /// Reads the file at `path` through [`Assets::files`], and loads what it refers to through `assets`.
    fn load(assets: &mut Assets, path: &Path) -> Result<Self>;

    /// How the cache shares this value. By default it does not: each load makes a value for its owner to change.
    ///
    /// Any asset can be shared by loading it as an `Arc`.
    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        None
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
}

impl Asset for Tileset {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        Ok(Self::load(assets.files(), path)?)
    }
}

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
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        assets.load(path).map(Arc::new)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let weak = Arc::downgrade(self);
        Some(Box::new(move || weak.upgrade()))
    }
}

/// One file gives different assets as different types, and with different colour keys.
type Identity = (PathBuf, TypeId, Option<u32>);

/// What the game's thread has in common with those that load in the background.
#[derive(Clone)]
pub(crate) struct Common {
    files: Files,
    /// Maps, sheets, fonts and models all hold images, and must share them whichever thread loads them.
    images: Arc<Mutex<FxHashMap<Identity, WeakImage>>>,
}

impl Common {
    fn image(&self, path: &Path, color_key: Option<u32>, load: impl FnOnce() -> Result<Image>) -> Result<Image> {
        let identity = (path.to_owned(), TypeId::of::<Image>(), color_key);
        let images = || self.images.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(image) = images().get(&identity).and_then(WeakImage::upgrade) {
            return Ok(image);
        }
        let (loaded, mut images) = (load()?, images());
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
    warnings: Vec<String>,
    prints_warnings: bool,
    reload_errors: Vec<String>,
}

impl Assets {
    /// An empty cache over `files`.
    pub fn new(files: Files) -> Self {
        Self { prints_warnings: true, ..Self::for_thread(Common { files, images: Arc::default() }) }
    }

    pub(crate) fn for_thread(common: Common) -> Self {
        let (shared, offered, loading, warnings) = Default::default();
        Self { common, shared, offered, loading, warnings, prints_warnings: false, reload_errors: Vec::new() }
    }

    /// Makes each file load afresh, even if something still holds what it gave.
    pub(crate) fn forget(&mut self) {
        (self.shared, self.offered, self.loading, self.common.images) = Default::default();
    }

    pub(crate) fn common(&self) -> &Common {
        &self.common
    }

    pub(crate) fn offer(&mut self, path: &Path, kind: TypeId, job: Weak<Job>) -> Result {
        self.offered.insert((self.files().find_asset(path)?, kind, None), job);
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
                eprintln!("warning: {warning}");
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
        let path = self.files().find_asset(path)?;
        self.print_file_warnings();
        let identity = (path.clone(), TypeId::of::<T>(), color_key);
        if let Some(asset) = self.shared.get(&identity).and_then(|weak| weak.downcast_ref::<WeakAsset<T>>()?()) {
            return Ok(asset);
        }
        if self.loading.contains(&identity) {
            let (cause, mend) = ("loading this file loads it again", "remove the reference that leads back to it");
            return Err(backbuffer_assets::Error::new(path, cause, mend).into());
        }
        self.loading.push(identity.clone());
        let ready = self.offered.remove(&identity).and_then(|job| job.upgrade()?.claim());
        let loaded = ready.map_or_else(|| load(self, &path), Ok);
        self.loading.pop();
        self.print_file_warnings();
        let asset = loaded?;
        if let Some(weak) = asset.downgrade() {
            self.shared.insert(identity, Box::new(weak));
        }
        Ok(asset)
    }
}
