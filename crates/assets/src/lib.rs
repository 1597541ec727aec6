//! Backbuffer's file readers: files in, plain data out.

mod error;
mod files;

pub use error::{Error, Result, Warning};
pub use files::{Files, MAX_FILE_BYTES};
