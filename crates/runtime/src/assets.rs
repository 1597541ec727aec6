//! Loads each file once, and shares it for as long as anything uses it.

use std::any::{Any, TypeId};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backbuffer_assets::map::{Object, Tileset};
use backbuffer_assets::{Files, decode_image};
use backbuffer_draw::{Argb, Image};
use backbuffer_geom::UVec2;
use rustc_hash::FxHashMap;

use crate::Result;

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
        Ok(decode_image(path, &assets.files().read(path)?)?)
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

/// A game's files, and what it has loaded from them.
pub struct Assets {
    files: Files,
    shared: FxHashMap<Identity, Box<dyn Any>>,
    loading: Vec<Identity>,
    warnings: Vec<String>,
    prints_warnings: bool,
}

impl Assets {
    /// An empty cache over `files`.
    pub fn new(files: Files) -> Self {
        Self { files, shared: FxHashMap::default(), loading: Vec::new(), warnings: Vec::new(), prints_warnings: true }
    }

    /// Whether warnings go to standard error, as by default. [`Assets::warnings`] lists them either way.
    pub fn print_warnings(&mut self, print: bool) {
        self.prints_warnings = print;
    }

    /// Where the files come from.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Loads a file, or shares the value that is already in use. The last user to drop it frees it.
    pub fn load<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<T> {
        self.cached(path.as_ref(), None, T::load)
    }

    /// Loads an image in which every pixel of the colour `key` is transparent.
    pub fn load_keyed(&mut self, path: impl AsRef<Path>, key: impl Into<Argb>) -> Result<Image> {
        let key = key.into();
        self.cached(path.as_ref(), Some(key.0), |assets, path| {
            Ok(<Image as Asset>::load(assets, path)?.with_color_key(key))
        })
    }

    /// The width and height of a picture, without decoding it.
    pub fn image_size(&mut self, path: impl AsRef<Path>) -> Result<UVec2> {
        let path = self.files.find(path)?;
        self.print_file_warnings();
        Ok(self.files.image_size(path)?)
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

    pub(crate) fn print_file_warnings(&mut self) {
        for warning in self.files.take_warnings() {
            self.warn(warning);
        }
    }

    fn cached<T: Asset>(
        &mut self,
        path: &Path,
        color_key: Option<u32>,
        load: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Result<T> {
        let path = self.files.find_asset(path)?;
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
        let loaded = load(self, &path);
        self.loading.pop();
        self.print_file_warnings();
        let asset = loaded?;
        if let Some(weak) = asset.downgrade() {
            self.shared.insert(identity, Box::new(weak));
        }
        Ok(asset)
    }
}
