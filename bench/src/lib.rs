//! Backbuffer's benchmark programs.
