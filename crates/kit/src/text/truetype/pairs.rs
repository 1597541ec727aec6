//! Puts words together from shaped pairs of characters, where that gives what shaping the word would.
//!
//! Scores and prose seldom repeat, but their pairs do, and a word costs a hundredth as much this way.

use rustc_hash::FxHashMap;

use super::shape::Engine;
use crate::text::face::{Face, GlyphId};
use crate::text::shape::Glyph;

/// All pairs are forgotten when there are so many.
const MOST_PAIRS: usize = 14_000;

/// The alphabets in which a letter is one glyph. A font may kern punctuation differently in each.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Any,
    Latin,
    Greek,
    Cyrillic,
}

impl Script {
    #[inline]
    fn of(character: char) -> Option<Self> {
        Some(match character {
            'a'..='z' | 'A'..='Z' => Self::Latin,
            ' '..='~' | '¡' | '«' | '°' | '»' | '¿' | '×' | '÷' | '–' | '—' | '‘'..='„' | '…' => {
                Self::Any
            }
            'À'..='ɏ' | 'Ḁ'..='ỿ' => Self::Latin,
            'Ά' | 'Έ'..='ώ' => Self::Greek,
            'Ѐ'..='ҁ' | 'Ҋ'..='ӿ' => Self::Cyrillic,
            _ => return None,
        })
    }

    #[inline]
    fn of_word(word: &str) -> Option<Self> {
        if word.is_ascii() {
            let kinds = |(printable, letter), code: u8| {
                (printable & (32..127).contains(&code), letter | code.is_ascii_alphabetic())
            };
            let (is_printable, has_letter) = word.bytes().fold((true, false), kinds);
            return is_printable.then_some(if has_letter { Self::Latin } else { Self::Any });
        }
        word.chars().try_fold(Self::Any, |script, character| match Self::of(character)? {
            Self::Any => Some(script),
            own => (script == Self::Any || script == own).then_some(own),
        })
    }

    /// Text after this is shaped as in that script.
    fn opening(self) -> &'static str {
        ["", "o ", "ο ", "о "][self as usize]
    }
}

/// A character as it is before another, or at the end of a word. `None` if there is more to the two than kerning.
#[derive(Default)]
pub(super) struct Pairs(FxHashMap<u32, Option<Glyph>>);

impl Pairs {
    /// Adds the glyphs of a word that starts at byte `start`, if it can.
    pub fn add(
        &mut self,
        engine: &mut Engine,
        faces: &[Face],
        word: &str,
        start: usize,
        glyphs: &mut Vec<Glyph>,
    ) -> bool {
        let Some(script) = Script::of_word(word) else { return false };
        let (first, mut rest) = (glyphs.len(), word.chars());
        let (mut byte, mut next) = (start, rest.next());
        while let Some(character) = next {
            next = rest.next();
            let Some(glyph) = self.get(engine, faces, script, character, next) else {
                glyphs.truncate(first);
                return false;
            };
            glyphs.push(Glyph { byte: byte as u32, ..glyph });
            byte += character.len_utf8();
        }
        true
    }

    #[inline(always)]
    fn get(
        &mut self,
        engine: &mut Engine,
        faces: &[Face],
        script: Script,
        own: char,
        next: Option<char>,
    ) -> Option<Glyph> {
        // The characters of these scripts take 14 bits.
        let key = (script as u32) << 28 | next.map_or(0, u32::from) << 14 | u32::from(own);
        if let Some(known) = self.0.get(&key) {
            return *known;
        }
        let glyph = self.shape(engine, faces, script, own, next);
        if self.0.len() == MOST_PAIRS {
            self.0.clear();
        }
        self.0.insert(key, glyph);
        glyph
    }

    #[cold]
    fn shape(
        &mut self,
        engine: &mut Engine,
        faces: &[Face],
        script: Script,
        own: char,
        next: Option<char>,
    ) -> Option<Glyph> {
        let opening = script.opening();
        let text: String = opening.chars().chain([own]).chain(next).collect();
        let mut shaped = engine.shape(faces, &text, false);
        shaped.retain(|glyph| glyph.byte as usize >= opening.len());
        shaped.iter_mut().for_each(|glyph| glyph.byte = 0);
        // A font's rules join digits only in fractions and the like, which are off, and scores must be quick in any font.
        let is_figure = |character: char| script == Script::Any && matches!(character, '0'..='9' | ' ');
        let Some(next) = next else {
            let [alone] = shaped[..] else { return None };
            let is_plain = outlines_of(faces, alone.id).is_none_or(|face| face.is_plain(own, alone.id));
            return ((is_plain || is_figure(own)) && alone.advance > 0.0).then_some(alone);
        };
        let [first, second] = shaped[..] else { return None };
        let [own_alone, next_alone] = [own, next].map(|character| self.get(engine, faces, script, character, None));
        let same_face = outlines_of(faces, first.id).filter(|_| first.id.face() == second.id.face());
        let may_join =
            !(is_figure(own) && is_figure(next)) && same_face.is_some_and(|face| face.may_join(first.id, second.id));
        (Glyph { advance: first.advance, ..own_alone? } == first && next_alone? == second && !may_join).then_some(first)
    }
}

fn outlines_of(faces: &[Face], glyph: GlyphId) -> Option<&super::OutlineFace> {
    if let Face::Outlines(face) = &faces[glyph.face()] { Some(face) } else { None }
}
