//! Backbuffer's file readers: images and Tiled maps.
