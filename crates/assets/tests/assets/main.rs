//! The file readers, through their public API.

mod bad_maps;
mod files;
mod images;
mod map_objects;
mod maps;
mod samples;
