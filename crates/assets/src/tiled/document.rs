//! A Tiled file as a tree of nodes in TMX's vocabulary, whichever syntax it was saved in.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use backbuffer_draw::{Argb, Color};
use backbuffer_geom::{Vec2, vec2};

use super::{json, xml};
use crate::{Error, Result};

/// The mend for damage that only the editor can put right.
pub(super) const SAVE_AGAIN: &str = "restore the file, or save it again from Tiled";

/// An element of a file. It borrows from the file's text, so tile data is never copied.
#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    pub tag: Cow<'a, str>,
    /// Where it starts in the text, in bytes.
    pub offset: usize,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
    /// The objects of a layer in XML, which as nodes would take many times the memory.
    pub unread: Vec<xml::Unread>,
}

impl<'a> Node<'a> {
    pub fn new(tag: impl Into<Cow<'a, str>>, offset: usize) -> Self {
        Self { tag: tag.into(), offset, ..Self::default() }
    }

    #[inline(always)]
    pub fn attribute(&self, name: &str) -> Option<&Cow<'a, str>> {
        // Names are too short for a call that compares memory to pay.
        let is_named = |key: &str| key.len() == name.len() && key.bytes().zip(name.bytes()).all(|(a, b)| a == b);
        self.attributes.iter().find(|(key, _)| is_named(key)).map(|(_, value)| value)
    }
}

/// A file's name and text, for saying where things are.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl<'a> Source<'a> {
    /// Parses the text as XML or JSON, by its first character.
    pub fn parse(self) -> Result<Node<'a>> {
        match self.text.trim_start().as_bytes().first() {
            Some(b'<') => xml::parse(self),
            Some(b'{' | b'/') => json::parse(self),
            None => Err(Error::new(self.path, "the file is empty", SAVE_AGAIN)),
            _ => Err(self.error(0, "this is neither XML nor JSON", "name a file that Tiled saved as TMX or JSON")),
        }
    }

    pub fn error(self, offset: usize, cause: impl Display, mend: impl Display) -> Error {
        let before = &self.text.as_bytes()[..offset.min(self.text.len())];
        Error::new(self.path, cause, mend)
            .at(format_args!("line {}", 1 + before.iter().filter(|&&b| b == b'\n').count()))
    }

    /// Where `part` starts, if it is a slice of the text.
    pub fn offset_of(self, part: &str) -> Option<usize> {
        part.as_ptr().addr().checked_sub(self.text.as_ptr().addr()).filter(|&offset| offset <= self.text.len())
    }
}

/// A node together with its file, which reads typed values and reports their faults.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub source: Source<'a>,
    pub node: &'a Node<'a>,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        &self.node.tag
    }

    pub fn is_json(self) -> bool {
        self.source.text.as_bytes().get(self.node.offset) != Some(&b'<')
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children.iter().map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &str) -> Option<Self> {
        self.all(tag).next()
    }

    /// An attribute as written, even if empty.
    #[inline(always)]
    pub fn string(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).map(|value| &**value)
    }

    /// An attribute in which spaces mean nothing. An empty one counts as absent, as in Tiled.
    #[inline(always)]
    pub fn word(self, name: &str) -> Option<&'a str> {
        self.string(name).map(str::trim_ascii).filter(|word| !word.is_empty())
    }

    pub fn value<T: Attribute>(self, name: &str) -> Result<Option<T>> {
        self.word(name).map(|word| self.parsed(name, word)).transpose()
    }

    pub fn or<T: Attribute>(self, name: &str, default: T) -> Result<T> {
        Ok(self.value(name)?.unwrap_or(default))
    }

    pub fn required<T: Attribute>(self, name: &str) -> Result<T> {
        self.value(name)?.ok_or_else(|| self.error(format_args!("`{name}` is missing"), SAVE_AGAIN))
    }

    pub fn pair(self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.or(x, default.x)?, self.or(y, default.y)?))
    }

    /// `word`, which is the value of `name`, as a `T`.
    pub fn parsed<T: Attribute>(self, name: &str, word: &str) -> Result<T> {
        T::read(word).ok_or_else(|| self.bad_value(name, word, T::EXPECTED))
    }

    /// The value that goes with the attribute's word. The first is the default.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.word(name).unwrap_or(choices[0].0);
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(word)).map(|choice| choice.1).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            self.bad_value(name, word, format_args!("one of {}", words.join(", ")))
        })
    }

    pub fn bad_value(self, name: &str, word: &str, expected: impl Display) -> Error {
        self.error(format_args!("`{name}` is \"{word:.40}\""), format_args!("make it {expected}"))
    }

    /// A fault here. The place has the element's name and id too, since JSON may be all one line.
    pub fn error(self, cause: impl Display, mend: impl Display) -> Error {
        let error = self.source.error(self.node.offset, cause, mend);
        let id = self.word("id").map(|id| format!(" {id:.20}")).unwrap_or_default();
        let name = self.word("name").map(|name| format!(" \"{name:.60}\"")).unwrap_or_default();
        let place = format!("{}, {:.20}{id}{name}", error.place().unwrap_or_default(), self.tag());
        error.at(place)
    }
}

/// A type that an attribute can hold.
pub(super) trait Attribute: Sized {
    const EXPECTED: &str;
    fn read(word: &str) -> Option<Self>;
}

/// Some exporters write whole numbers as `16.0`.
fn whole<T: FromStr>(word: &str) -> Option<T> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    word.split_once('.')
        .filter(|(_, zeros)| zeros.bytes().all(|b| b == b'0'))
        .map_or(word, |split| split.0)
        .parse()
        .ok()
}

fn number(word: &str) -> Option<f32> {
    // Most are whole, and those parse far faster.
    word.parse().map(|whole: i32| whole as f32).or_else(|_| word.parse()).ok().filter(|number| number.is_finite())
}

macro_rules! attributes {
    ($($type:ty, $expected:literal, $read:expr;)*) => {$(
        impl Attribute for $type {
            const EXPECTED: &str = $expected;
            fn read(word: &str) -> Option<Self> {
                let read: fn(&str) -> Option<Self> = $read;
                read(word)
            }
        }
    )*};
}

attributes! {
    i16, "a whole number from -32768 to 32767", whole;
    u16, "a whole number from 0 to 65535", whole;
    u32, "a whole number from 0 to 4294967295", whole;
    i32, "a whole number within 2 billion of zero", whole;
    i64, "a whole number", whole;
    f32, "a number, such as 12.5", number;
    f64, "a number, such as 12.5", |word| word.parse().ok();
    bool, "true, false, 1 or 0", |word| word.to_lowercase().parse().ok().or(whole::<u8>(word).map(|n| n != 0));
    Color, "a colour, such as #ff8800 or #80ff8800", |word| Argb::from_hex(word).map(Color::from);
}
