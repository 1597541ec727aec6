//! Shaping: which glyphs show a line of text, and how far each moves the pen.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::built_in;
use super::face::{Face, GlyphId};

/// A glyph of a text. Those of one character follow each other, and the first has the whole advance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glyph {
    pub id: GlyphId,
    /// Where its character starts in the text.
    pub byte: u32,
    /// In its face's units when shaped, and in pixels when laid out. So is the offset.
    pub advance: f32,
    pub offset: [i16; 2],
    /// From the start of its line, once laid out.
    pub x: f32,
    /// In text of both directions, twice its place from the left, and one more if it runs leftwards. Else 0.
    pub order: u32,
}

impl Glyph {
    pub fn new(id: GlyphId, byte: usize, advance: f32) -> Self {
        Self { id, byte: byte as u32, advance, offset: [0; 2], x: 0.0, order: 0 }
    }

    pub fn runs_leftwards(&self) -> bool {
        self.order & 1 == 1
    }
}

#[derive(Default)]
pub(super) struct Shaper {
    #[cfg(feature = "truetype")]
    pub outlines: Option<Box<super::truetype::OutlineShaper>>,
}

impl Shaper {
    /// Adds the glyphs of `line`, which starts at byte `start` of its text, in the order of reading.
    pub fn shape(&mut self, faces: &[Face], line: &str, start: usize, glyphs: &mut Vec<Glyph>) {
        #[cfg(feature = "truetype")]
        if faces.iter().any(|face| matches!(face, Face::Outlines(_))) {
            let new = || Box::new(super::truetype::OutlineShaper::new(faces));
            return self.outlines.get_or_insert_with(new).shape(faces, line, start, glyphs);
        }
        let first = glyphs.len();
        if line.is_ascii() {
            glyphs.extend(line.bytes().zip(start..).map(|(code, byte)| glyph_or_box(faces, code.into(), byte)));
        } else {
            line.grapheme_indices(true).for_each(|(at, grapheme)| add_grapheme(faces, grapheme, start + at, glyphs));
        }
        kern(faces, &mut glyphs[first..]);
    }
}

/// The glyph of the first face of pixels that has `character`.
#[inline]
pub(super) fn find(faces: &[Face], character: char, byte: usize) -> Option<Glyph> {
    faces.iter().enumerate().find_map(|(index, face)| {
        face.find(character).map(|(shown, advance)| Glyph::new(GlyphId::new(index, shown.into()), byte, advance))
    })
}

#[inline]
fn glyph_or_box(faces: &[Face], character: char, byte: usize) -> Glyph {
    let last = |number: u32, advance| Glyph::new(GlyphId::new(faces.len() - 1, number), byte, advance);
    if is_invisible(character) {
        return last(GlyphId::BLANK, 0.0);
    }
    find(faces, character, byte)
        .or_else(|| find(faces, ' ', byte).filter(|_| character.is_whitespace()))
        .unwrap_or_else(|| last(char::REPLACEMENT_CHARACTER.into(), built_in::CELL))
}

/// Adds what faces of pixels make of one character as a reader sees it. Marks that none has are left off.
pub(super) fn add_grapheme(faces: &[Face], grapheme: &str, byte: usize, glyphs: &mut Vec<Glyph>) {
    let mut parts = grapheme.nfc();
    let letter = glyph_or_box(faces, parts.next().unwrap_or(' '), byte);
    let first = glyphs.len();
    glyphs.push(letter);
    for mut mark in parts.filter_map(|mark| find(&faces[..=letter.id.face()], mark, byte)) {
        if mark.id.face() == letter.id.face() {
            mark.offset[0] = glyphs[first].advance as i16;
            glyphs[first].advance += std::mem::take(&mut mark.advance);
            glyphs.push(mark);
        }
    }
}

/// Soft hyphens, joiners, direction marks, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    matches!(u32::from(character), 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff)
}

pub(super) fn kern(faces: &[Face], glyphs: &mut [Glyph]) {
    for (index, face) in faces.iter().enumerate() {
        let Face::Pictures(face) = face else { continue };
        for at in (1..glyphs.len()).take_while(|_| !face.kerning.is_empty()) {
            let (left, right) = (glyphs[at - 1].id, glyphs[at].id);
            if left.face() == index && right.face() == index {
                glyphs[at - 1].advance +=
                    *face.kerning.get(&(left.character(), right.character())).unwrap_or(&0) as f32;
            }
        }
    }
}
