//! Backbuffer's multi-threaded SIMD renderer.
