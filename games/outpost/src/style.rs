//! The colours of the art's palette that code draws with, and the look of text.

use backbuffer::prelude::*;

pub const INK: Color = Color::hex(0x17122b);
pub const NIGHT: Color = Color::hex(0x261d45);
pub const MAUVE: Color = Color::hex(0x7f4a86);
pub const PEACH: Color = Color::hex(0xf8ab84);
pub const WHITE: Color = Color::hex(0xfff8ec);
pub const GOLD: Color = Color::hex(0xffc445);
pub const ORANGE: Color = Color::hex(0xf2782f);
pub const RED: Color = Color::hex(0xea3a55);
pub const PINK: Color = Color::hex(0xff3fc8);
pub const GREEN: Color = Color::hex(0x58b86e);
pub const STEEL: Color = Color::hex(0xa6b5d0);
pub const AQUA: Color = Color::hex(0x47d0e0);
pub const ICE: Color = Color::hex(0xc2fbf2);

/// Each player's colour.
pub const SUITS: [Color; 2] = [ORANGE, GREEN];

/// One line of text in the middle of the screen, at the height `y`.
pub fn caption(canvas: &mut Canvas, text: &str, y: f32, color: Color) {
    canvas.text(text, vec2(canvas.size().x / 2.0, y)).centered().color(color).outline(1.0, INK);
}

/// The same at twice the size.
pub fn headline(canvas: &mut Canvas, text: &str, y: f32, color: Color) {
    canvas.text(text, vec2(canvas.size().x / 2.0, y)).centered().scale(2.0).color(color).outline(1.0, INK);
}

/// A bar that is filled to `share`.
pub fn bar(canvas: &mut Canvas, area: Rect, share: f32, color: Color) {
    canvas.rect(area.grown(2.0), INK);
    canvas.rect(area.grown(1.0), MAUVE).outline(1.0);
    canvas.rect(Rect { w: (area.w * share).ceil(), ..area }, color);
}

/// Whether something that blinks every so many ticks is on.
pub fn blink(time: Time, ticks: u64) -> bool {
    (time.tick / ticks).is_multiple_of(2)
}

/// A score, at the width of the highest.
pub fn digits(score: u32) -> String {
    format!("{score:06}")
}
