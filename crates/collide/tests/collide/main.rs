//! Solids and bodies, through their public API.

mod body;
mod quadtree;
mod random;
