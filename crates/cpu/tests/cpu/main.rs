//! The CPU device's caches, its settings, and frames that take its own shortcuts. The conformance crate checks the rest.

mod caching;
mod frames;
mod oracle;
mod settings;
mod spaces;
