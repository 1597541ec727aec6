//! What an image holds, and how that has lately changed.

use super::Pixels;
use super::journal::Entry;
use backbuffer_geom::IRect;
use std::sync::Arc;

/// How many changes are remembered. A device that is further behind takes the whole image.
const REMEMBERED: usize = 16;

#[derive(Clone)]
pub(super) enum Content {
    Ready(Arc<Pixels>),
    /// A graphics card has drawn it, and the processor will when somebody reads it.
    Owed(Arc<Entry>),
}

#[derive(Clone)]
pub(super) struct State {
    pub content: Content,
    pub version: u64,
    /// The rectangle that each of the latest versions changed.
    changes: [IRect; REMEMBERED],
}

impl State {
    pub fn new(pixels: Pixels) -> Self {
        Self { version: pixels.version, content: Content::Ready(Arc::new(pixels)), changes: Default::default() }
    }

    pub fn pixels(&mut self) -> &mut Arc<Pixels> {
        if let Content::Owed(entry) = &self.content {
            self.content = Content::Ready(entry.pixels());
        }
        let Content::Ready(pixels) = &mut self.content else { unreachable!("it has just been drawn") };
        pixels
    }

    /// Counts a change of `rect`, and returns the new version.
    pub fn note_change(&mut self, rect: IRect) -> u64 {
        self.version += 1;
        self.changes[self.version as usize % REMEMBERED] = rect;
        self.version
    }

    pub fn modify(&mut self, rect: IRect, change: impl FnOnce(&mut Pixels)) {
        let version = self.note_change(rect);
        let pixels = Arc::make_mut(self.pixels());
        pixels.version = version;
        change(pixels);
    }

    pub fn changed_since(&self, version: u64, bounds: IRect) -> Option<IRect> {
        if self.version.wrapping_sub(version) > REMEMBERED as u64 {
            return Some(bounds);
        }
        (version + 1..=self.version).map(|later| self.changes[later as usize % REMEMBERED]).reduce(IRect::union)
    }
}
