//! Editing one line of text, by whole characters as a reader sees them.

use backbuffer_geom::IVec2;
use backbuffer_runtime::Typed;
use unicode_segmentation::UnicodeSegmentation;

use super::item::FieldView;

/// What a gamepad's up and down go through.
const WHEEL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-_ ";
/// Marks can be heaped on one letter without end. The longest emoji has 35 bytes.
const LONGEST_CHARACTER: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Editor {
    /// What cancelling brings back.
    pub original: String,
    pub caret: usize,
    /// The input method's unfinished text, and its caret in that.
    composing: (String, usize),
}

fn stops(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.grapheme_indices(true).map(|found| found.0).chain([text.len()])
}

impl Editor {
    pub fn new(text: &str) -> Self {
        Self { original: text.to_owned(), caret: text.len(), ..Self::default() }
    }

    pub fn is_composing(&self) -> bool {
        !self.composing.0.is_empty()
    }

    /// Puts the caret between two characters. The game may have changed the text, and an edit may join two.
    pub fn settle(&mut self, text: &str) {
        self.caret = stops(text).find(|&stop| stop >= self.caret).unwrap_or(text.len());
    }

    fn before(&self, text: &str) -> usize {
        stops(text).rfind(|&stop| stop < self.caret).unwrap_or(0)
    }

    fn after(&self, text: &str) -> usize {
        stops(text).find(|&stop| stop > self.caret).unwrap_or(text.len())
    }

    pub fn apply(&mut self, typed: &Typed, text: &mut String, limit: usize) {
        match typed {
            Typed::Text(new) => {
                self.composing = Default::default();
                new.graphemes(true).all(|character| self.insert(character, text, limit));
            }
            Typed::Composing { text, caret } => self.composing = (text.clone(), *caret),
            Typed::Backspace => {
                let from = self.before(text);
                text.drain(from..std::mem::replace(&mut self.caret, from));
            }
            Typed::Delete => drop(text.drain(self.caret..self.after(text))),
            Typed::Left => self.caret = self.before(text),
            Typed::Right => self.caret = self.after(text),
            Typed::Home => self.caret = 0,
            Typed::End => self.caret = text.len(),
            _ => {}
        }
        self.settle(text);
    }

    /// Whether there was room. A mark that joins a letter needs none.
    fn insert(&mut self, character: &str, text: &mut String, limit: usize) -> bool {
        let longer = [&text[..self.caret], character, &text[self.caret..]].concat();
        let most = limit.max(text.graphemes(true).count());
        let fits = longer.graphemes(true).count() <= most && longer.len() <= most.saturating_mul(LONGEST_CHARACTER);
        if fits {
            (*text, self.caret) = (longer, self.caret + character.len());
        }
        fits
    }

    /// As at an arcade: up and down change the character before the caret, and right at the end adds one.
    pub fn steer(&mut self, direction: IVec2, text: &mut String, limit: usize) {
        let from = self.before(text);
        let typed = match direction {
            IVec2::NEG_X => Typed::Left,
            IVec2::X if self.caret < text.len() => Typed::Right,
            _ if direction.y == 0 || from == self.caret => Typed::Text(WHEEL[..1].to_owned()),
            _ => {
                let place = WHEEL.find(&text[from..self.caret]).map_or(0, |place| place as i32 + direction.y);
                self.apply(&Typed::Backspace, text, limit);
                Typed::Text(WHEEL[place.rem_euclid(WHEEL.len() as i32) as usize..][..1].to_owned())
            }
        };
        self.apply(&typed, text, limit);
    }

    pub fn view(&self, text: &str) -> FieldView {
        let (at, (composed, caret)) = (self.caret, &self.composing);
        let text = [&text[..at], composed, &text[at..]].concat();
        FieldView { text, caret: Some(at + caret), composed: at..at + composed.len(), scroll: 0.0 }
    }
}
