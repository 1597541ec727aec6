//! Aseprite's own files, with each frame's layers merged as the editor shows them.

mod blend;
mod compose;
mod document;
mod over;
mod parse;
mod tilesets;

use std::path::Path;

use super::{Frame, SheetData};
use crate::{Error, Files, Result};

/// Whether a file that starts with these bytes is one of Aseprite's own.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, _, 0, ..])
}

pub(super) fn read(files: &Files, path: &Path, bytes: &[u8]) -> Result<SheetData> {
    let error = |fault: Fault| fault.in_file(path);
    let document = parse::parse(bytes).map_err(error)?;
    let area = document.size.x as u64 * document.size.y as u64;
    super::check_frame_pixels(path, area * document.frames.len() as u64).map_err(|error| error.at("header"))?;
    let pictures = compose::frames(&document, &tilesets::load(files, path, &document)?).map_err(error)?;
    let frames = pictures.into_iter().zip(&document.frames).map(|(picture, frame)| Frame {
        name: String::new(),
        picture: picture.into(),
        milliseconds: Some(frame.milliseconds),
        pivot: None,
    });
    Ok(SheetData { frames: frames.collect(), tags: document.tags, slices: document.slices })
}

/// What is wrong, and at which byte.
struct Fault {
    at: usize,
    cause: String,
    mend: &'static str,
}

type Outcome<T> = std::result::Result<T, Fault>;

impl Fault {
    fn in_file(self, path: &Path) -> Error {
        Error::new(path, self.cause, self.mend).at(format_args!("byte {}", self.at))
    }

    fn damage(at: usize, cause: impl ToString) -> Self {
        Self { at, cause: cause.to_string(), mend: "restore the file, or save it again from Aseprite" }
    }

    fn limit(at: usize, cause: impl ToString) -> Self {
        Self { mend: "make the sprite smaller, or merge its layers", ..Self::damage(at, cause) }
    }
}
