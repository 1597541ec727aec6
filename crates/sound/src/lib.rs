//! Sound files and the mixer.
