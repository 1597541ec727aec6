//! Bitmap fonts whose characters all have one size.

use std::collections::BTreeMap;
use std::sync::Arc;

use backbuffer_draw::{Image, Region};
use backbuffer_geom::{Vec2, vec2};
use backbuffer_runtime::{Error, Result};
use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

use crate::sheet::cut_grid;

/// A font in a grid of equal cells. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Font {
    glyphs: Option<Arc<BTreeMap<char, Region>>>,
    pub(crate) cell: Vec2,
    spacing: Vec2,
}

/// What a character looks like.
pub(crate) enum Glyph<'a> {
    Picture(&'a Region),
    /// Eight rows of eight bits, with the lowest bit at the left.
    Bits([u8; 8]),
}

impl Default for Font {
    fn default() -> Self {
        Self::BUILT_IN
    }
}

impl Font {
    /// The font that needs no loading: 8x8 pixels, with ASCII and Latin-1, and 2 pixels between lines.
    pub const BUILT_IN: Self = Self { glyphs: None, cell: vec2(8.0, 8.0), spacing: vec2(0.0, 2.0) };

    /// Cuts `image` into cells of this size, which hold `characters` in order along its rows.
    ///
    /// A line break in `characters` goes on to the next row. Draw the glyphs white, so that they take any colour.
    pub fn grid(image: &Image, width: u32, height: u32, characters: &str) -> Result<Self> {
        let cells: Vec<_> = cut_grid(image, width, height)?.collect();
        let (columns, mut next, mut glyphs) = ((image.width() / width) as usize, 0usize, BTreeMap::new());
        for line in characters.lines() {
            next = next.next_multiple_of(columns);
            for character in line.chars() {
                let cell = cells.get(next).ok_or_else(|| {
                    let cause =
                        format!("the font's image has {} cells, and none is left for {character:?}", cells.len());
                    Error::new(format!("{cause}\n  help: check the size of a cell and the list of characters"))
                })?;
                glyphs.entry(character).or_insert_with(|| cell.clone());
                next += 1;
            }
        }
        Ok(Self { glyphs: Some(Arc::new(glyphs)), cell: vec2(width as f32, height as f32), spacing: Vec2::ZERO })
    }

    /// This font with so many pixels between characters and between lines. Negative ones pull them together.
    #[must_use]
    pub fn with_spacing(self, between_characters: f32, between_lines: f32) -> Self {
        Self { spacing: vec2(between_characters, between_lines), ..self }
    }

    /// The width and height of `text` at scale 1.
    pub fn measure(&self, text: &str) -> Vec2 {
        let (mut width, mut count) = (0f32, 0f32);
        for line in text.lines() {
            (width, count) = (width.max(self.width_of(line)), count + 1.0);
        }
        vec2(width, (count * self.advance().y - self.spacing.y).max(0.0))
    }

    pub(crate) fn advance(&self) -> Vec2 {
        self.cell + self.spacing
    }

    pub(crate) fn width_of(&self, line: &str) -> f32 {
        columns(line).last().map_or(0.0, |(column, _)| column as f32 * self.advance().x + self.cell.x)
    }

    /// The font's own glyph, or that of the other case, or the built-in one, or a box.
    pub(crate) fn glyph(&self, character: char) -> Glyph<'_> {
        const MISSING: [u8; 8] = [0x7e, 0x42, 0x42, 0x42, 0x42, 0x42, 0x7e, 0];
        let mut cases = [character].into_iter().chain(character.to_uppercase()).chain(character.to_lowercase());
        if let Some(region) = self.glyphs.as_ref().and_then(|glyphs| cases.find_map(|case| glyphs.get(&case))) {
            return Glyph::Picture(region);
        }
        Glyph::Bits(match character {
            _ if character.is_whitespace() => [0; 8],
            '!'..='~' => BASIC_LEGACY[character as usize],
            '¡'..='ÿ' => LATIN_LEGACY[character as usize - 0xa0],
            _ => MISSING,
        })
    }
}

/// Each character of a line with its column. A tab reaches to the next multiple of four.
pub(crate) fn columns(line: &str) -> impl Iterator<Item = (usize, char)> {
    line.chars().scan(0, |next, character| {
        let column = if character == '\t' { *next | 3 } else { *next };
        *next = column + 1;
        Some((column, character))
    })
}
