//! Colours, images, the canvas, draw lists and the reference device of Backbuffer.
