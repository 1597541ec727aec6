//! Parts that Backbuffer games are made of: animators, cameras, maps and fonts.
