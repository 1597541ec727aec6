//! A font, with the text that shows it.

use std::path::Path;

use backbuffer::assets::font::FontData;
use backbuffer::prelude::*;

const COLUMNS: usize = 32;
/// A font for Chinese has more characters than a picture can show.
const MOST_CHARACTERS: usize = 1024;
const OUTLINE_SIZE: f32 = 32.0;

pub struct Specimen {
    pub font: Font,
    /// What a BMFont holds.
    pub data: Option<FontData>,
    text: String,
}

impl Specimen {
    pub fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let font: Font = assets.load(path)?;
        if Font::has_outlines(&assets.files().read(path)?) {
            return Ok(Self { font: font.with_size(OUTLINE_SIZE), data: None, text: in_rows(' '..='~') });
        }
        let data = FontData::load(assets.files(), path)?;
        Ok(Self { font, text: in_rows(data.glyphs.keys().copied()), data: Some(data) })
    }

    pub fn area(&self) -> IRect {
        // Glyphs may reach outside their lines.
        let margin = (self.font.size() / 2.0).ceil();
        let size = self.font.measure(&self.text).ceil() + 2.0 * margin;
        irect(-margin as i32, -margin as i32, size.x as i32, size.y as i32)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.text(&self.text, Vec2::ZERO).font(&self.font);
    }
}

fn in_rows(characters: impl Iterator<Item = char>) -> String {
    let shown: Vec<_> = characters.filter(|character| !character.is_control()).take(MOST_CHARACTERS).collect();
    shown.chunks(COLUMNS).map(String::from_iter).collect::<Vec<_>>().join("\n")
}
