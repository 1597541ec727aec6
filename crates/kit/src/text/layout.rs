//! Laying shaped glyphs out in lines, and finding carets among them.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use backbuffer_geom::math::snap;
use backbuffer_geom::{Rect, Vec2, rect, vec2};
use rustc_hash::FxBuildHasher;

use super::face::{Face, scale_of};
use super::recent::{Recent, Weigh};
use super::shape::{Glyph, Shaper};

/// A tab reaches the next multiple of so many spaces.
const TAB: f32 = 4.0;

/// All besides the text and the faces that decides a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Setting {
    pub size: f32,
    pub spacing: Vec2,
    pub wrap: f32,
}

impl Setting {
    /// From the top of a line to its baseline, and to its bottom.
    pub fn line(self, faces: &[Face]) -> (f32, f32) {
        let metrics = faces[0].metrics();
        let (ascent, height) = (metrics.ascent * self.size / metrics.size, metrics.height * self.size / metrics.size);
        (if faces[0].is_smooth() { ascent.round() } else { ascent }, height.round())
    }
}

/// The layouts of recent texts.
#[derive(Default)]
pub(super) struct Layouts {
    kept: Recent<TextLayout, { 2 << 20 }>,
    /// Whether each text has come before. One that changes every frame allocates nothing, and pushes no other out.
    seen: Recent<Cell<bool>, { 1 << 19 }>,
    latest: Arc<Lines>,
    pub shaper: Shaper,
}

impl Weigh for Cell<bool> {
    fn bytes(&self) -> usize {
        0
    }
}

impl Layouts {
    pub fn get(&mut self, faces: &[Face], text: &str, setting: Setting) -> TextLayout {
        let numbers = [setting.size, setting.spacing.x, setting.spacing.y, setting.wrap].map(f32::to_bits);
        let key = FxBuildHasher.hash_one((text, numbers));
        if self.seen.get(key, |_| true, Cell::default).replace(true) {
            let fits = |layout: &TextLayout| layout.0.text == text && layout.0.setting == setting;
            return self.kept.get(key, fits, || TextLayout::new(faces, &mut self.shaper, text, setting)).clone();
        }
        Arc::make_mut(&mut self.latest).set(faces, &mut self.shaper, text, setting);
        TextLayout(self.latest.clone())
    }
}

/// Where the characters of a text go, from its top left corner, when it is aligned to the left. Clones are cheap.
#[derive(Clone, Debug)]
pub struct TextLayout(pub(super) Arc<Lines>);

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    text: String,
    setting: Setting,
    /// In the order of reading.
    pub glyphs: Vec<Glyph>,
    pub lines: Vec<Line>,
    pub size: Vec2,
    pub baseline: f32,
    /// From one line to the next.
    pub pitch: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub glyphs: Range<usize>,
    pub width: f32,
    /// Its text, without the line break.
    bytes: Range<usize>,
}

impl Weigh for TextLayout {
    fn bytes(&self) -> usize {
        let Lines { text, glyphs, lines, .. } = &*self.0;
        size_of::<Lines>() + text.len() + glyphs.capacity() * size_of::<Glyph>() + lines.capacity() * size_of::<Line>()
    }
}

impl TextLayout {
    pub(super) fn new(faces: &[Face], shaper: &mut Shaper, text: &str, setting: Setting) -> Self {
        let mut lines = Lines::default();
        lines.set(faces, shaper, text, setting);
        Self(Arc::new(lines))
    }

    /// The width of the widest line, and the height of all.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// The text of each line, after wrapping.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.lines.iter().map(|line| &self.0.text[line.bytes.clone()])
    }

    /// The caret before the character at this byte of the text, or after the last: a line high, and with no width.
    pub fn caret(&self, byte: usize) -> Rect {
        let Lines { text, lines, glyphs, pitch, setting, .. } = &*self.0;
        let at = |x: f32, row: usize| rect(x, row as f32 * pitch, 0.0, pitch - setting.spacing.y);
        if lines.is_empty() || byte >= text.len() && text.ends_with('\n') {
            return at(0.0, lines.len());
        }
        let row = lines.partition_point(|line| line.bytes.start <= byte) - 1;
        let stops = lines[row].stops(glyphs).take_while(|stop| stop.0 <= byte);
        at(stops.last().map_or(0.0, |stop| stop.1), row)
    }

    /// The byte of the text whose caret is nearest to `point`.
    pub fn byte_at(&self, point: Vec2) -> usize {
        let Lines { text, lines, glyphs, pitch, .. } = &*self.0;
        let row = (point.y / pitch) as usize;
        if lines.is_empty() || row >= lines.len() && text.ends_with('\n') {
            return text.len();
        }
        let row = row.min(lines.len() - 1);
        // The end of a wrapped line is the start of the next.
        let next = lines.get(row + 1).map(|line| line.bytes.start);
        let stops = lines[row].stops(glyphs).filter(|stop| Some(stop.0) != next);
        stops.min_by(|a, b| (a.1 - point.x).abs().total_cmp(&(b.1 - point.x).abs())).map_or(0, |stop| stop.0)
    }
}

/// Whole advances keep each pair of letters equally far apart wherever it stands, and make measures the same in
/// pixel-art mode and out of it.
fn to_pixels(faces: &[Face], setting: Setting, glyphs: &mut [Glyph]) {
    let (mut face, mut scale) = (0, scale_of(faces, 0, setting.size));
    for glyph in glyphs {
        if glyph.id.face() != face {
            (face, scale) = (glyph.id.face(), scale_of(faces, glyph.id.face(), setting.size));
        }
        if glyph.advance != 0.0 {
            glyph.advance = snap((glyph.advance * scale.x).into()) as f32 + setting.spacing.x;
        }
        if glyph.offset != [0; 2] {
            glyph.offset = (Vec2::from(glyph.offset.map(f32::from)) * scale).round().to_array().map(|it| it as i16);
        }
    }
}

impl Line {
    /// Each byte at which a caret can stand, with its distance from the left.
    fn stops<'a>(&self, glyphs: &'a [Glyph]) -> impl Iterator<Item = (usize, f32)> + 'a {
        let characters = glyphs[self.glyphs.clone()].chunk_by(|a, b| a.byte == b.byte).map(|glyphs| &glyphs[0]);
        let edge = |glyph: &Glyph, far: bool| glyph.x + if far == glyph.runs_leftwards() { 0.0 } else { glyph.advance };
        let end = (self.bytes.end, characters.clone().next_back().map_or(0.0, |last| edge(last, true)));
        characters.map(move |glyph| (glyph.byte as usize, edge(glyph, false))).chain([end])
    }
}

impl Lines {
    /// Lays out another text in the same memory.
    fn set(&mut self, faces: &[Face], shaper: &mut Shaper, text: &str, setting: Setting) {
        let (baseline, height) = setting.line(faces);
        (self.setting, self.size, self.baseline, self.pitch) =
            (setting, Vec2::ZERO, baseline, height + setting.spacing.y);
        text.clone_into(&mut self.text);
        self.lines.clear();
        self.glyphs.clear();
        self.glyphs.reserve(text.len());
        let (mut start, mut tab) = (0, 0.0);
        if text.contains('\t') {
            shaper.shape(faces, " ", 0, &mut self.glyphs);
            to_pixels(faces, setting, &mut self.glyphs);
            tab = TAB * self.glyphs.drain(..).map(|space| space.advance).sum::<f32>();
        }
        for with_break in text.split_inclusive('\n') {
            let paragraph = with_break.strip_suffix("\r\n").or(with_break.strip_suffix('\n')).unwrap_or(with_break);
            let first = self.glyphs.len();
            shaper.shape(faces, paragraph, start, &mut self.glyphs);
            to_pixels(faces, setting, &mut self.glyphs[first..]);
            self.add_paragraph(paragraph, start, first, tab);
            start += with_break.len();
        }
        self.size.y = self.lines.len().checked_sub(1).map_or(0.0, |more| (height + more as f32 * self.pitch).max(0.0));
    }

    /// Breaks the glyphs from `first` on into lines. They show `paragraph`, which starts at byte `start`.
    fn add_paragraph(&mut self, paragraph: &str, start: usize, mut first: usize, tab: f32) {
        let Setting { wrap, spacing, .. } = self.setting;
        let (mut at, mut from) = (first, start);
        if wrap < f32::INFINITY || tab > 0.0 {
            let mut breaks = unicode_linebreak::linebreaks(paragraph).map(|found| start + found.0).peekable();
            let (mut chance, mut x) = (first, 0.0);
            while let Some(&Glyph { byte, mut advance, .. }) = self.glyphs.get(at) {
                let byte = byte as usize;
                while let Some(next) = breaks.next_if(|&next| next <= byte) {
                    chance = if next == byte { at } else { chance };
                }
                if self.text.as_bytes()[byte] == b'\t' && tab > 0.0 {
                    advance = tab - x % tab;
                    self.glyphs[at].advance = advance;
                }
                if x + advance - spacing.x > wrap && byte > from && advance > 0.0 && !self.is_space(at) {
                    // A word that is too long for any line breaks between its letters.
                    at = if chance > first { chance } else { at };
                    let to = self.glyphs[at].byte as usize;
                    while at > first && self.glyphs[at - 1].byte as usize == to {
                        at -= 1;
                    }
                    self.hang_spaces(first..at);
                    self.add_line(first..at, from..to);
                    (first, from, x) = (at, to, 0.0);
                } else {
                    (at, x) = (at + 1, x + advance);
                }
            }
            if x - spacing.x > wrap {
                self.hang_spaces(first..at);
            }
        }
        self.add_line(first..self.glyphs.len(), from..start + paragraph.len());
    }

    /// Spaces at the end of a full line take no room.
    fn hang_spaces(&mut self, line: Range<usize>) {
        let shown = line.clone().rfind(|&at| !self.is_space(at) && self.glyphs[at].advance > 0.0);
        self.glyphs[shown.map_or(line.start, |last| last + 1)..line.end].iter_mut().for_each(|it| it.advance = 0.0);
    }

    fn is_space(&self, glyph: usize) -> bool {
        self.text[self.glyphs[glyph].byte as usize..].starts_with([' ', '\t', '\u{3000}'])
    }

    fn add_line(&mut self, range: Range<usize>, bytes: Range<usize>) {
        let glyphs = &mut self.glyphs[range.clone()];
        let is_mixed = glyphs.first().is_some_and(|glyph| glyph.order != 0);
        if is_mixed {
            glyphs.sort_by_key(|glyph| glyph.order);
        }
        let (mut pen, mut previous) = (0.0, (u32::MAX, 0.0));
        for glyph in glyphs.iter_mut() {
            previous = if glyph.byte == previous.0 { previous } else { (glyph.byte, pen) };
            glyph.x = previous.1;
            pen += glyph.advance;
        }
        if is_mixed {
            glyphs.sort_by_key(|glyph| glyph.byte);
        }
        let width = if pen > 0.0 { pen - self.setting.spacing.x } else { 0.0 };
        self.size = self.size.max(vec2(width, 0.0));
        self.lines.push(Line { glyphs: range, width, bytes });
    }
}
