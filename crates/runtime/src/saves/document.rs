//! A save's file: JSON, with the version of the format and that of the game's value.

use std::path::Path;

use backbuffer_assets::Error as FileError;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::Result;

const FORMAT: u32 = 1;
const MEND: &str = "restore the file from a copy, or delete it to start again";

/// A value that can be saved. Derive serde's two traits, and write `impl Save for Progress {}`.
pub trait Save: Serialize + DeserializeOwned {
    /// Raise this when the type changes, so that older saves go through [`Save::upgrade`].
    const VERSION: u32 = 1;

    /// Makes today's value from a save of a lower version. By default it is read as it is, which suits new fields
    /// with `#[serde(default)]`.
    fn upgrade(old: &OldSave) -> Result<Self> {
        old.read()
    }
}

macro_rules! plain_saves {
    ($($kind:ty),*) => {$(impl Save for $kind {})*};
}
plain_saves!(bool, i32, i64, u32, u64, usize, f32, f64, String);

/// A save from an earlier version of the game.
pub struct OldSave<'a> {
    /// The [`Save::VERSION`] that wrote it.
    pub version: u32,
    path: &'a Path,
    text: &'a str,
}

impl OldSave<'_> {
    /// The saved value, as the type that it had then.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(parse::<Document<T>>(self.path, self.text)?.data)
    }
}

#[derive(Serialize, Deserialize)]
struct Document<T> {
    format: u32,
    version: u32,
    data: T,
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    Ok(serde_json::from_str(text).map_err(|error| FileError::json(path, text, &error, MEND))?)
}

pub(super) fn decode<T: Save>(path: &Path, bytes: &[u8]) -> Result<T> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err(FileError::new(path, "the save is damaged: it is not UTF-8 text", MEND).into());
    }
    let Document { format, version, data: IgnoredAny } = parse(path, &text)?;
    if format > FORMAT || version > T::VERSION {
        let cause = format!("the save is from a newer game (format {format}, version {version})");
        return Err(FileError::new(path, cause, "update the game").into());
    }
    let save = OldSave { version, path, text: &text };
    if version == T::VERSION { save.read() } else { T::upgrade(&save) }
}

pub(super) fn encode<T: Save>(path: &Path, value: &T) -> Result<Vec<u8>> {
    let fault = |cause: &dyn std::fmt::Display| {
        let mend = "keep NaN and infinity out of it, and give maps keys that are text or numbers";
        FileError::new(path, format_args!("the value cannot be saved: {cause}"), mend)
    };
    let document = Document { format: FORMAT, version: T::VERSION, data: value };
    let bytes = serde_json::to_vec_pretty(&document).map_err(|cause| fault(&cause))?;
    // A save that would not load must not replace one that does.
    serde_json::from_slice::<Document<T>>(&bytes).map_err(|cause| fault(&cause))?;
    Ok(bytes)
}
