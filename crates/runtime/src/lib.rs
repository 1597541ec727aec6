//! A Backbuffer game without a window: ticks, scenes, input and the asset cache.
