//! Backbuffer's file readers: files in, plain data out.

mod error;
mod files;
mod images;
pub mod map;
mod tiled;

pub use error::{Error, Result, Warning};
pub use files::{Files, MAX_FILE_BYTES};
pub use images::{decode_image, encode_png, save_png};
