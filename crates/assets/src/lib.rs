//! Backbuffer's file readers: files in, plain data out.

mod error;
mod files;
pub mod font;
mod images;
#[cfg(feature = "maps")]
mod ldtk;
#[cfg(feature = "maps")]
pub mod map;
pub mod model;
pub mod sprite;
mod text;
#[cfg(feature = "maps")]
mod tiled;
mod xml_fault;

pub use error::{Error, Result, Warning};
pub use files::{Files, MAX_FILE_BYTES};
pub use images::{ImageFormat, decode_image, encode_png, image_size, save_png};
