//! How a menu looks.

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, Vec2, vec2};

use super::{DrawNineSlice, NineSlice};
use crate::{Align, Font};

/// What lies behind a menu, or behind one of its items.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Skin {
    /// Nothing.
    #[default]
    None,
    /// One colour.
    Fill(Color),
    /// The first colour, in a line of the second.
    Framed(Color, Color),
    /// A picture.
    Panel(NineSlice),
}

impl Skin {
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::None => {}
            Self::Fill(color) => drop(canvas.rect(area, *color)),
            Self::Framed(fill, line) => {
                canvas.rect(area.grown(-1.0), *fill);
                canvas.rect(area, *line).outline(1.0);
            }
            Self::Panel(panel) => drop(canvas.nine_slice(panel, area)),
        }
    }
}

/// How a menu looks. Change any field at any time. Lengths are in pixels before `scale`.
#[derive(Clone, Debug)]
pub struct MenuStyle {
    /// The font of all but headings.
    pub font: Font,
    /// The font of headings, if it is another.
    pub heading_font: Option<Font>,
    /// Enlarges everything. The default suits a picture 180 pixels high.
    pub scale: f32,
    /// The point of its area that the menu keeps to: (0, 0) is the top left, and (0.5, 0.5) the centre.
    pub anchor: Vec2,
    /// How labels, headings and buttons line up.
    pub align: Align,
    /// Between the panel's edge and the items.
    pub margin: Vec2,
    /// Between an item's edge and its text.
    pub padding: Vec2,
    /// Between items.
    pub gap: Vec2,
    /// The least width of the items together.
    pub min_width: f32,
    /// The width of a slider or a text field, and the least for any other value.
    pub value_width: f32,
    /// Behind the whole menu.
    pub panel: Skin,
    /// Behind an item that can take the focus.
    pub item: Skin,
    /// Behind the item that has it.
    pub focused_item: Skin,
    /// Behind a text field, a toggle's box and a slider's track.
    pub well: Skin,
    /// The colour of text.
    pub text: Color,
    /// The colour of the focused item's text.
    pub focused_text: Color,
    /// The colour of disabled items, and of the scroll bar.
    pub dim: Color,
    /// The colour of headings, carets and all that is switched on.
    pub accent: Color,
    /// The colour of the text's shadow, if it has one.
    pub shadow: Option<Color>,
    /// What a binding row shows while it waits.
    pub prompt: String,
}

impl Default for MenuStyle {
    fn default() -> Self {
        Self {
            font: Font::BUILT_IN,
            heading_font: None,
            scale: 1.0,
            anchor: Vec2::splat(0.5),
            align: Align::Center,
            margin: vec2(6.0, 6.0),
            padding: vec2(4.0, 3.0),
            gap: vec2(2.0, 1.0),
            min_width: 96.0,
            value_width: 88.0,
            panel: Skin::Framed(Color::hex(0x161c2c), Color::hex(0x4a5878)),
            item: Skin::None,
            focused_item: Skin::Fill(Color::hex(0x34446a)),
            well: Skin::Fill(Color::hex(0x06080e)),
            text: Color::hex(0xc3cde2),
            focused_text: Color::WHITE,
            dim: Color::hex(0x66728e),
            accent: Color::hex(0xffcc55),
            shadow: None,
            prompt: "Press...".to_owned(),
        }
    }
}

impl MenuStyle {
    pub(super) fn font_for(&self, is_heading: bool) -> &Font {
        self.heading_font.as_ref().filter(|_| is_heading).unwrap_or(&self.font)
    }

    /// The height of one line of text, with no gap under it.
    pub(super) fn line(&self) -> f32 {
        self.font.measure(" ").y
    }
}
