//! What a frame cost.

use std::time::Duration;

/// The work of one frame, with the ticks and the `paint` calls since the frame before it. Only for show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Calls that made a graphics card draw. The other devices make none.
    pub draw_calls: u64,
    /// Pictures drawn, glyphs included. Shapes, tile layers and unturned pictures out of view do not count.
    pub sprites: u64,
    /// Triangles of the meshes in view, whichever way they face.
    pub triangles: u64,
    /// Bytes sent to a graphics card.
    pub bytes_uploaded: u64,
    /// Bytes that textures take on a graphics card.
    pub texture_bytes: u64,
    /// The time in ticks.
    pub update_time: Duration,
    /// The time in the scenes' `draw`.
    pub draw_time: Duration,
    /// The time that the device took to draw that, or to hand it to a graphics card.
    pub render_time: Duration,
    /// The time to show the frame or read it back, with any wait for the card or the display.
    pub present_time: Duration,
}
