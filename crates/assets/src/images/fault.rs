//! What is wrong with a picture, in its user's words.

use std::error::Error as _;
use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;

use image::ImageError;
use image::error::{DecodingError, ImageFormatHint};

use super::ImageFormat;
use crate::Error;

pub(super) const SCALE_DOWN: &str = "scale the picture down, or split it; if it is not that large, export it again";
const EXPORT_AGAIN: &str = "restore the file, or export the picture again";

/// Damage, as a decoder reports it.
pub(super) fn damage(cause: impl Display) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormatHint::Unknown, cause.to_string()))
}

pub(super) fn ends_too_soon() -> ImageError {
    ImageError::IoError(ErrorKind::UnexpectedEof.into())
}

/// Packed data that holds more than its header says. Cutting it off would hide part of the picture.
pub(super) fn overrun(width: impl Display, height: impl Display) -> ImageError {
    damage(format_args!("its data inflates past the {width}x{height} pixels that its header declares"))
}

/// The error for a decoder's complaint. `size` is known once the header has been read.
pub(super) fn explain(
    file: &Path,
    format: ImageFormat,
    bytes: &[u8],
    size: Option<(u32, u32)>,
    error: &ImageError,
) -> Error {
    let (name, place) = (format.name(), if size.is_some() { "pixels" } else { "header" });
    let damaged = |cause: &dyn Display| format!("the {name} picture is damaged: {cause}");
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    let is_end = |cause: &std::io::Error| cause.kind() == ErrorKind::UnexpectedEof;
    let is_cut_short = matches!(error, ImageError::IoError(cause) if is_end(cause))
        || causes.any(|cause| cause.downcast_ref().is_some_and(is_end));
    if is_cut_short {
        let part = size.map_or("a header".to_owned(), |(width, height)| format!("{width}x{height} pixels"));
        let cause = damaged(&format_args!("its data ends too soon for {part}"));
        return Error::new(file, cause, "copy or download the whole file, or export the picture again")
            .at(format_args!("byte {}", bytes.len()));
    }
    let (cause, mend) = match error {
        ImageError::Unsupported(cause) => {
            (format!("this kind of {name} cannot be read: {cause}"), "save the picture as PNG")
        }
        ImageError::Limits(_) => (format!("the {name} picture declares more than fits in memory"), SCALE_DOWN),
        // WebP's decoder says no more than that the data is corrupt.
        _ if let (ImageFormat::WebP, Some((width, height))) = (format, size) => {
            (damaged(&format_args!("its data does not make the {width}x{height} pixels of its header")), EXPORT_AGAIN)
        }
        _ => (damaged(&error.source().unwrap_or(error)), EXPORT_AGAIN),
    };
    Error::new(file, cause, mend).at(place)
}

pub(super) fn no_picture(file: &Path, bytes: &[u8]) -> Error {
    let (cause, mend) = match bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes) {
        [] => ("the file is empty", "export it again"),
        [b'<' | b'{', ..] => (
            "this is XML or JSON, not a picture",
            "load a map as `Map` and an atlas as `Sheet`; export a drawing as PNG",
        ),
        _ if crate::sprite::is_aseprite(bytes) => ("this is an Aseprite file, not a picture", "load it as `Sheet`"),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            ("this is a Git LFS pointer, not the picture itself", "run `git lfs pull`")
        }
        _ => ("this is not a picture in a known format", "save the picture as PNG"),
    };
    Error::new(file, cause, mend).at("byte 0")
}
