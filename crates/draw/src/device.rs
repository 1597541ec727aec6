//! What every renderer does.

use crate::{DrawList, Image};
use std::any::Any;

/// What a device has asked of a graphics card since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Calls that draw. A device with no card makes none.
    pub draw_calls: u64,
    /// Bytes sent to the card.
    pub bytes_uploaded: u64,
    /// Bytes of the card's memory that its textures take now.
    pub texture_bytes: u64,
}

/// Turns draw lists into pixels, as `docs/rendering.md` lays down.
///
/// Images own their contents, so a device can be dropped or swapped for another between any two lists.
pub trait Device: Any {
    /// The name that `--device` takes.
    fn name(&self) -> &'static str;

    /// Draws each pass of `list` into its target image. The pixels can be read when this returns.
    ///
    /// What an [`Image`] gives its readers is the same on every device, bit for bit. For that, a device with
    /// memory of its own keeps a [`Journal`](crate::Journal).
    fn render(&mut self, list: &DrawList);

    /// Like [`Self::render`], but what is drawn into `frame` may reach only [`Self::read_back`] and the window.
    fn render_frame(&mut self, list: &DrawList, frame: &Image) {
        let _ = frame;
        self.render(list);
    }

    /// The picture of `image` that this device has drawn, for screenshots and tests. It may wait for a card.
    ///
    /// The result may be `image` itself. There is none after a [failure](Self::failure).
    fn read_back(&mut self, image: &Image) -> Option<Image> {
        Some(image.clone())
    }

    /// Why it can show nothing more, if that is so. Images still take what it is told to render.
    fn failure(&self) -> Option<String> {
        None
    }

    /// Its work so far.
    fn counters(&self) -> Counters {
        Counters::default()
    }
}
