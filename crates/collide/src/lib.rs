//! Solids, and bodies that run and jump among them. No graphics.

mod aabb;
mod body;
mod grid;
mod quadtree;
mod ray;
mod rect_index;
mod solids;
mod sweep;

pub use body::{Body, Contacts};
pub use quadtree::{Found, Handle, Pairs, QuadTree, QuadTreeError, Search};
pub use ray::{Ray, RayHit};
pub use solids::Solids;
