//! Backbuffer's file readers: files in, plain data out.

mod error;
mod files;
pub mod font;
mod images;
mod ldtk;
pub mod map;
pub mod model;
pub mod sprite;
mod text;
mod tiled;
mod xml_fault;

pub use error::{Error, Result, Warning};
pub use files::{Files, MAX_FILE_BYTES};
pub use images::{ImageFormat, decode_image, encode_png, image_size, save_png};
