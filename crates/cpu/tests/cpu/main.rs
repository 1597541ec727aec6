//! The CPU device's caches and settings. Its pixels are checked by the conformance crate.

mod caching;
mod settings;
mod spaces;
