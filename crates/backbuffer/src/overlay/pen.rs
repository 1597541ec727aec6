//! The overlay's colours, and its panels of text. Lengths are in the font's pixels.

use std::ops::Range;

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, Vec2};
use backbuffer_kit::{DrawText, Font};

pub const TEXT: Color = Color::WHITE;
pub const DIM: Color = Color::hex(0xaab4c8);
pub const WARNING: Color = Color::hex(0xffd75a);
pub const BAD: Color = Color::hex(0xff8c82);
pub const SHADE: Color = Color { a: 0.88, ..Color::hex(0x0c0e14) };
pub const MARGIN: f32 = 4.0;

/// Lines of coloured text, on a shade that makes them legible over any game.
#[derive(Default)]
pub struct Panel {
    text: String,
    spans: Vec<(Range<usize>, Color)>,
}

impl Panel {
    pub fn line(&mut self, parts: impl IntoIterator<Item = (String, Color)>) {
        if !self.is_empty() {
            self.text.push('\n');
        }
        for (part, color) in parts {
            self.spans.push((self.text.len()..self.text.len() + part.len(), color));
            self.text += &part;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Draws it in the corner of `room` that `anchor` names, wrapped and cut to fit, and gives its place.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect, anchor: Vec2) -> Rect {
        let wrap = room.w - 2.0 * MARGIN;
        if self.is_empty() || wrap < 8.0 || room.h <= 0.0 {
            return Rect::new(room.min(), Vec2::ZERO);
        }
        let size = (Font::BUILT_IN.layout(&self.text, wrap).size() + 2.0 * MARGIN).min(room.size());
        let place = Rect::new(room.min() + (room.size() - size) * anchor, size);
        canvas.scoped(|canvas| {
            canvas.rect(place, SHADE);
            canvas.clip(place);
            let text = canvas.text(&self.text, place.min() + MARGIN).wrap(wrap);
            self.spans.iter().fold(text, |text, (bytes, color)| text.span(bytes.clone(), *color));
        });
        place
    }
}
