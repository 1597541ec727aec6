//! One-topic Backbuffer programs.
