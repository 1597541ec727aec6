//! What the tests of drawing share. The suite that every device passes is in `tests`.

#![allow(missing_docs, reason = "only tests use it")]

mod artist;
mod samples;
mod sculptor;

pub use artist::{Artist, LAYER_MODES, random_image};
pub use samples::*;
pub use sculptor::{Sculptor, TOPOLOGIES};
