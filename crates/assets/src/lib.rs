//! Backbuffer's file readers: files in, plain data out.
//!
//! A game reaches them through `ctx.load`. An [`Error`] names the file, the place and the mend.
//!
//! ```
//! # use backbuffer_draw::{Color, Image};
//! use backbuffer_assets::{decode_image, encode_png};
//!
//! let file = encode_png(&Image::from_fn(4, 2, |_, _| Color::RED)?);
//! assert_eq!(decode_image("red.png", &file)?.width(), 4);
//! let error = decode_image("red.png", &file[..40]).unwrap_err();
//! assert!(error.to_string().contains("red.png"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
pub use files::{Files, MAX_FILE_BYTES, MAX_PACK_BYTES, Pack, PackList};
pub use images::{ImageFormat, decode_image, encode_png, image_size, save_png};
