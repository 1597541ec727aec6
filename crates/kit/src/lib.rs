//! Parts that Backbuffer games are made of.

/// The parts that most games use.
pub mod prelude {
    pub use backbuffer_collide::{Body, Solids};
}
