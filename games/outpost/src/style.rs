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

/// A menu in `area`, on a dark panel with a lit edge or on nothing.
pub fn menu(area: Rect, has_panel: bool) -> Menu {
    let panel = if has_panel { Skin::Framed(NIGHT, MAUVE) } else { Skin::None };
    let colors =
        MenuStyle { text: WHITE, focused_text: GOLD, accent: PEACH, shadow: Some(INK), ..MenuStyle::default() };
    let mut menu = Menu::styled(MenuStyle { panel, focused_item: Skin::Fill(INK.with_alpha(0.6)), ..colors });
    menu.area = Some(area);
    menu
}

/// Minutes and seconds.
pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
