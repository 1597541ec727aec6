//! The colours of the art's palette that code draws with, and the look of text and panels.

use backbuffer::prelude::*;

pub const INK: Color = Color::hex(0x17122b);
pub const NIGHT: Color = Color::hex(0x261d45);
pub const MAUVE: Color = Color::hex(0x7f4a86);
pub const PEACH: Color = Color::hex(0xf8ab84);
pub const WHITE: Color = Color::hex(0xfff8ec);
pub const GOLD: Color = Color::hex(0xffc445);
pub const ICE: Color = Color::hex(0xc2fbf2);

/// One line of text around `center`, with a shadow.
pub fn label(canvas: &mut Canvas, text: &str, center: Vec2, color: Color) {
    canvas.text(text, center).centered().color(color).shadow(INK);
}

/// A dark box with a lit edge and cut corners.
pub fn panel(canvas: &mut Canvas, area: Rect) {
    for (inset, color) in [(0.0, INK), (1.0, MAUVE), (2.0, NIGHT)] {
        let Rect { x, y, w, h } = area.grown(-inset);
        canvas.rect(rect(x + 1.0, y, w - 2.0, h), color);
        canvas.rect(rect(x, y + 1.0, w, h - 2.0), color);
    }
}

/// Minutes and seconds.
pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
