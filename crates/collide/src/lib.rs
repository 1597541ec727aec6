//! Solids and platformer bodies for Backbuffer.
