//! The other files that a model names, and its textures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use backbuffer_draw::{Channels, Image};

use crate::images::{decode_with, make_opaque};
use crate::{Error, Files, Result};

/// The most pixels in all of a model's textures.
const MAX_PIXELS: u64 = 1 << 30;

pub(super) struct Sources<'a> {
    pub files: &'a Files,
    picture: &'a mut dyn FnMut(&Path) -> Result<Image>,
    /// By true path, and whether alpha is kept.
    textures: HashMap<(PathBuf, bool), Image>,
    pixels: u64,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a Files, picture: &'a mut dyn FnMut(&Path) -> Result<Image>) -> Self {
        Self { files, picture, textures: HashMap::new(), pixels: 0 }
    }

    /// The true path of the file that `by` calls `name`.
    pub fn find(&self, by: &Path, name: &str) -> Result<PathBuf> {
        // Windows would ask another computer for such a path.
        let is_remote = matches!(name.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..]);
        let name = if is_remote { name.rsplit(['/', '\\']).next().unwrap_or_default() } else { name };
        let (path, warning) = self.files.find_named(by, name)?;
        warning.into_iter().for_each(|warning| self.files.warn(warning));
        Ok(path)
    }

    /// The picture with this true path. Without its alpha, its transparent pixels show their colours.
    pub fn texture(&mut self, path: &Path, keeps_alpha: bool) -> Result<Image> {
        let key = (path.to_owned(), keeps_alpha);
        if let Some(known) = self.textures.get(&key) {
            return Ok(known.clone());
        }
        let mut image = (self.picture)(path)?;
        if keeps_alpha || is_opaque(&image) {
            self.count(path, image.width(), image.height())?;
        } else {
            image = self.decode(path, &self.files.read(path)?, false)?;
        }
        self.textures.insert(key, image.clone());
        Ok(image)
    }

    /// Like [`Sources::texture`], from bytes in `file`.
    pub fn decode(&mut self, file: &Path, bytes: &[u8], keeps_alpha: bool) -> Result<Image> {
        let image = decode_with(file, bytes, &|pixels, y| {
            if !keeps_alpha {
                make_opaque(pixels, y);
            }
            pixels.premultiply_row(y, Channels::Rgba);
        })?;
        self.count(file, image.width(), image.height()).map(|()| image)
    }

    pub fn count(&mut self, file: &Path, width: u32, height: u32) -> Result<()> {
        self.pixels += u64::from(width) * u64::from(height);
        if self.pixels > MAX_PIXELS {
            let cause = format!("the model's textures have more than {MAX_PIXELS} pixels in all");
            return Err(Error::new(file, cause, "scale them down"));
        }
        Ok(())
    }
}

fn is_opaque(image: &Image) -> bool {
    let pixels = image.pixels();
    (0..pixels.height()).all(|y| pixels.row(y).iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255)
}
