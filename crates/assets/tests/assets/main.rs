//! The file readers, through their public API.

mod files;
mod images;
