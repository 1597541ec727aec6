//! Shaping with parley, word by word, so that a text which changes costs only its new words.

use std::borrow::Cow;
use std::hash::BuildHasher;

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName, Layout, LayoutContext, StyleProperty};
use rustc_hash::FxBuildHasher;
use unicode_normalization::UnicodeNormalization;

use super::fill::Filler;
use super::no_words::NoWords;
use super::{EM, OutlineFace};
use crate::text::face::{Face, GlyphId};
use crate::text::recent::{Recent, Weigh};
use crate::text::shape::{Glyph, add_grapheme, find, kern};
use crate::text::sprites::Ink;

pub(in crate::text) struct OutlineShaper {
    engine: Engine,
    words: Recent<Word, { 1 << 20 }>,
    /// An ASCII character as it is before another, unless the two change each other's glyphs.
    pairs: Vec<Option<Glyph>>,
    /// For each two codes, their place in `pairs`. A second code of 0 is the end of the word.
    pair_places: Vec<u16>,
    is_contextual: bool,
}

struct Word {
    text: Box<str>,
    glyphs: Box<[Glyph]>,
}

impl Weigh for Word {
    fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&*self.glyphs)
    }
}

struct Engine {
    fonts: FontContext,
    context: LayoutContext<()>,
    layout: Layout<()>,
    /// Each face is a family, named by its place in the chain.
    families: Vec<FontFamilyName<'static>>,
    filler: Filler,
}

fn outlines(faces: &[Face]) -> impl Iterator<Item = (usize, &OutlineFace)> {
    faces.iter().enumerate().filter_map(|(index, face)| match face {
        Face::Outlines(face) => Some((index, &**face)),
        _ => None,
    })
}

impl OutlineShaper {
    pub fn new(faces: &[Face]) -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let register = |(index, face): (usize, &OutlineFace)| {
            let name = index.to_string();
            let named = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            collection.register_fonts(face.bytes.clone(), Some(named));
            FontFamilyName::Named(name.into())
        };
        let families = outlines(faces).map(register).collect();
        let fonts = FontContext { collection, source_cache: SourceCache::default() };
        let engine =
            Engine { fonts, context: LayoutContext::new(), layout: Layout::new(), families, filler: Filler::default() };
        let is_contextual = outlines(faces).any(|(_, face)| face.is_contextual);
        Self {
            engine,
            words: Recent::default(),
            pairs: Vec::new(),
            pair_places: vec![u16::MAX; 1 << 14],
            is_contextual,
        }
    }

    pub fn shape(&mut self, faces: &[Face], line: &str, mut start: usize, glyphs: &mut Vec<Glyph>) {
        // The order of words that run leftwards depends on the whole line.
        let is_whole = !line.is_ascii() && line.chars().any(may_run_leftwards);
        for word in line.split_inclusive(|character| character == ' ' && !is_whole) {
            if !self.add_number(faces, word.as_bytes(), start, glyphs) {
                let make = || Word { text: word.into(), glyphs: self.engine.shape(faces, word, is_whole).into() };
                let shaped = self.words.get(FxBuildHasher.hash_one(word), |known| *known.text == *word, make);
                glyphs.extend(shaped.glyphs.iter().map(|glyph| Glyph { byte: glyph.byte + start as u32, ..*glyph }));
            }
            start += word.len();
        }
    }

    /// Scores and clocks never repeat, so a word with digits is put together from shaped pairs where that is the same.
    fn add_number(&mut self, faces: &[Face], word: &[u8], start: usize, glyphs: &mut Vec<Glyph>) -> bool {
        let is_plain = |code: &u8| matches!(code, b'0'..=b'9' | b' ') || !self.is_contextual && code.is_ascii_graphic();
        if !word.iter().any(u8::is_ascii_digit) || !word.iter().all(is_plain) {
            return false;
        }
        let first = glyphs.len();
        for (at, &code) in word.iter().enumerate() {
            let next = word.get(at + 1).copied();
            let place = &mut self.pair_places[usize::from(code) << 7 | usize::from(next.unwrap_or(0))];
            if *place == u16::MAX {
                *place = self.pairs.len() as u16;
                self.pairs.push(self.engine.pair(faces, code, next));
            }
            let Some(glyph) = self.pairs[usize::from(*place)] else {
                glyphs.truncate(first);
                return false;
            };
            glyphs.push(Glyph { byte: (start + at) as u32, ..glyph });
        }
        true
    }

    pub fn fill(&mut self, face: &OutlineFace, id: GlyphId, size: f32, is_crisp: bool) -> Option<Ink> {
        self.engine.filler.fill(face, id, size, is_crisp)
    }
}

/// Hebrew, Arabic and the other scripts that run from right to left, and the marks that turn text that way.
fn may_run_leftwards(character: char) -> bool {
    let code = u32::from(character);
    matches!(code, 0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x1_0800..=0x1_0fff | 0x1_e800..=0x1_efff)
        || matches!(code, 0x200f | 0x202b | 0x202e | 0x2067)
}

impl Engine {
    #[cold]
    fn pair(&mut self, faces: &[Face], code: u8, next: Option<u8>) -> Option<Glyph> {
        let mut shape = |codes: &[u8]| self.shape(faces, str::from_utf8(codes).unwrap_or_default(), false);
        let [alone] = shape(&[code])[..] else { return None };
        let Some(next) = next else { return Some(alone) };
        let ([first, second], [next]) = (&shape(&[code, next])[..], &shape(&[next])[..]) else { return None };
        (first.id == alone.id && Glyph { byte: 0, ..*second } == *next).then_some(*first)
    }

    fn shape(&mut self, faces: &[Face], text: &str, keeps_order: bool) -> Vec<Glyph> {
        let mut builder = self.context.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(Cow::Borrowed(&self.families))));
        builder.push_default(StyleProperty::FontSize(EM));
        // Thai is the first script that needs a dictionary.
        if text.chars().any(|character| character >= '\u{e00}') {
            builder.set_dictionary_provider(Some(&NoWords));
        }
        builder.build_into(&mut self.layout, text);
        self.layout.break_all_lines(None);
        let (mut glyphs, mut shaped, mut place) = (Vec::<Glyph>::with_capacity(text.len()), Vec::new(), 0);
        for run in self.layout.lines().flat_map(|line| line.runs()) {
            let face = outlines(faces).find(|(_, face)| face.bytes.id() == run.font().data.id()).map_or(0, |it| it.0);
            let member = self.filler.member(face, &run);
            // How far the glyphs' pen is ahead of the characters'. A ligature shares its advance among its letters.
            let (mut lead, mut previous) = (0.0, None::<usize>);
            for cluster in run.visual_clusters() {
                let (byte, first) = (cluster.text_range().start, glyphs.len());
                let grapheme = &text[cluster.text_range()];
                shaped.clear();
                shaped.extend(cluster.glyphs());
                let is_missing = grapheme == "\t" || shaped.iter().any(|glyph| glyph.id == 0);
                let has_earlier =
                    face > 0 && grapheme.nfc().next().and_then(|it| find(&faces[..face], it, byte)).is_some();
                if is_missing || has_earlier {
                    add_grapheme(faces, grapheme, byte, &mut glyphs);
                    (lead, previous) = (0.0, None);
                } else {
                    // Old `kern` tables move a pair's second glyph. As part of the first's advance, that is rounded once.
                    let mut moved = 0.0;
                    if let ([glyph], Some(previous), false) = (&shaped[..], previous, lead != 0.0 || run.is_rtl()) {
                        moved = glyph.x;
                        glyphs[previous].advance += moved;
                    }
                    for glyph in &shaped {
                        let offset = [lead + glyph.x - moved, glyph.y].map(|length| length.round() as i16);
                        glyphs.push(Glyph {
                            offset,
                            ..Glyph::new(GlyphId::new(face, member | glyph.id & 0xffff), byte, 0.0)
                        });
                        lead += glyph.advance;
                    }
                    if glyphs.len() == first {
                        glyphs.push(Glyph::new(GlyphId::new(face, GlyphId::BLANK), byte, 0.0));
                    }
                    let advance = cluster.advance();
                    glyphs[first].advance = advance - moved;
                    (lead, previous) = (lead - advance, Some(first));
                }
                place += 2;
                let order = if keeps_order { place + u32::from(run.is_rtl()) } else { 0 };
                glyphs[first..].iter_mut().for_each(|glyph| glyph.order = order);
            }
        }
        glyphs.sort_by_key(|glyph| glyph.byte);
        kern(faces, &mut glyphs);
        glyphs
    }
}
