//! Outpost, the Backbuffer demo game.
