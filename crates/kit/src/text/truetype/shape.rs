//! Shaping with parley, word by word, so that a text which changes costs only its new words.

use std::borrow::Cow;
use std::hash::BuildHasher;

use parley::fontique::{Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName, Layout, LayoutContext, StyleProperty};
use rustc_hash::FxBuildHasher;
use unicode_normalization::UnicodeNormalization;

use super::fill::Filler;
use super::no_words::NoWords;
use super::pairs::Pairs;
use super::{EM, OutlineFace};
use crate::text::face::{Face, GlyphId};
use crate::text::recent::{Recent, Weigh};
use crate::text::shape::{Glyph, add_grapheme, find, kern};
use crate::text::sprites::Ink;

pub(in crate::text) struct OutlineShaper {
    engine: Engine,
    words: Recent<Word, { 1 << 20 }>,
    pairs: Pairs,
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

pub(super) struct Engine {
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
        Self { engine, words: Recent::default(), pairs: Pairs::default() }
    }

    pub fn shape(&mut self, faces: &[Face], line: &str, mut start: usize, glyphs: &mut Vec<Glyph>) {
        // The order of words that run leftwards depends on the whole line.
        let is_whole = !line.is_ascii() && line.chars().any(may_run_leftwards);
        for word in line.split_inclusive(|character| character == ' ' && !is_whole) {
            if is_whole || !self.pairs.add(&mut self.engine, faces, word, start, glyphs) {
                let make = || Word { text: word.into(), glyphs: self.engine.shape(faces, word, is_whole).into() };
                let shaped = self.words.get(FxBuildHasher.hash_one(word), |known| *known.text == *word, make);
                glyphs.extend(shaped.glyphs.iter().map(|glyph| Glyph { byte: glyph.byte + start as u32, ..*glyph }));
            }
            start += word.len();
        }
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
    pub fn shape(&mut self, faces: &[Face], text: &str, keeps_order: bool) -> Vec<Glyph> {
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
