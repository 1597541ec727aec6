//! Text. A string is shaped into glyphs, laid out in lines, and drawn as one sprite for each glyph.

mod built_in;
mod chain;
mod draw;
mod face;
mod font;
mod layout;
mod markup;
mod mask;
mod recent;
mod shape;
mod sprites;
#[cfg(feature = "truetype")]
mod truetype;

pub use draw::{Align, DrawText, TextDraw};
pub use font::Font;
pub use layout::TextLayout;
pub use markup::{escape_markup, strip_markup};
