//! Solids, and bodies that run and jump among them. No graphics.

mod aabb;
mod body;
mod grid;
mod rect_index;
mod solids;
mod sweep;

pub use body::{Body, Contacts};
pub use solids::Solids;
