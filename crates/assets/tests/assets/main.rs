//! The file readers, through their public API.

mod bad_maps;
mod files;
mod images;
mod map_objects;
mod map_properties;
mod maps;
mod samples;
mod worlds;
