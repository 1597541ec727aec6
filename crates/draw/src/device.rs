//! What every renderer does.

use crate::DrawList;

/// Turns draw lists into pixels, as `docs/rendering.md` lays down.
pub trait Device {
    /// The name that `--device` takes.
    fn name(&self) -> &'static str;

    /// Draws each pass of `list` into its target image. The pixels can be read when this returns.
    fn render(&mut self, list: &DrawList);
}
