//! A folder of generated files, and the timing of their loads.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use backbuffer::assets::encode_png;
use backbuffer::prelude::*;
use flate2::write::ZlibEncoder;
use tempfile::TempDir;

use crate::table::{Job, Lacking};

pub fn example_assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/assets")
}

pub fn deflated(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// It goes when it is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Result<Self> {
        std::fs::write(self.path().join(name), contents)?;
        Ok(self)
    }

    pub fn with_png(self, name: &str, image: &Image) -> Result<Self> {
        self.with(name, encode_png(image))
    }

    /// Has FFmpeg write a format that Backbuffer only reads.
    pub fn converting(self, from: &str, options: &str, to: &str) -> Result<Self> {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-nostdin", "-i", from]).args(options.split_whitespace()).arg(to).current_dir(self.path());
        match ffmpeg.stderr(Stdio::null()).status() {
            Ok(status) if status.success() => Ok(self),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ => Err(Lacking(format!("an FFmpeg that writes {to}")).into()),
        }
    }

    /// Loads a file as a game does, with nothing cached.
    pub fn load<T: Asset>(&self, name: &str) -> Result<T> {
        Assets::new(Files::in_folders([self.path()])).load(name)
    }

    pub fn loading<T: Asset>(self, name: &'static str) -> Result<Job> {
        let bytes = self.path().join(name).metadata()?.len();
        Ok(Job::new(move || self.load::<T>(name))?.reading(bytes))
    }
}
