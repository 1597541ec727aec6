//! The file readers, through their public API.

mod aseprite;
mod aseprite_file;
mod atlases;
mod bad_images;
mod bad_maps;
mod bad_models;
mod class_defaults;
mod files;
mod gltf;
mod gltf_file;
mod image_formats;
mod images;
mod map_objects;
mod map_properties;
mod maps;
mod mutants;
mod obj;
mod packs;
mod samples;
mod worlds;
