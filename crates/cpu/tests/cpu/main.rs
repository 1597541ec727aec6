//! The CPU device against the reference device.

mod caching;
mod conformance;
mod random;
mod settings;
