//! BMFont's text and XML forms, which have the same tags and attributes.

use std::borrow::Cow;
use std::path::Path;

use backbuffer_geom::{irect, ivec2};
use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::{Character, Description, EXPORT_AGAIN, character_sets};
use crate::{Error, Result, text, xml_fault};

type Outcome<T> = std::result::Result<T, String>;

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Description> {
    let (text, mut font) = (decode(bytes), Description::default());
    if text.trim_start().starts_with('<') {
        return read_xml(path, &text);
    }
    let lines = text.lines().zip(1..).flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    for (line, number) in lines {
        let (name, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let tag = Tag { name, attributes: attributes(rest).collect() };
        tag.add_to(&mut font).map_err(|cause| Error::new(path, cause, EXPORT_AGAIN).at(format!("line {number}")))?;
    }
    Ok(font)
}

/// BMFont writes names in the system's code page.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match text::decode(bytes) {
        (text, false) => text,
        _ => encoding_rs::WINDOWS_1252.decode(bytes).0,
    }
}

/// The pairs of `key=value key="some value"`. Quotes are never escaped, so one ends a value only before a space.
fn attributes(mut rest: &str) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    std::iter::from_fn(move || {
        let (key, after) = rest.split_once('=')?;
        let value;
        (value, rest) = match after.strip_prefix('"') {
            Some(quoted) => {
                let ends = |&at: &usize| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace);
                let end = quoted.match_indices('"').map(|found| found.0).find(ends);
                end.map_or((quoted, ""), |end| (&quoted[..end], &quoted[end + 1..]))
            }
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        Some((key.split_whitespace().next_back().unwrap_or_default(), value.into()))
    })
}

fn read_xml(path: &Path, text: &str) -> Result<Description> {
    let (mut reader, mut font, mut depth) = (Reader::from_str(text), Description::default(), 0usize);
    let fault = |at: u64, (cause, mend): (String, Option<&str>)| {
        let line = text.bytes().take(at as usize).filter(|&byte| byte == b'\n').count() + 1;
        Error::new(path, cause, mend.unwrap_or(EXPORT_AGAIN)).at(format!("line {line}"))
    };
    loop {
        let at = reader.buffer_position();
        let broken = |error| fault(at, xml_fault::explained(&error, text.get(at as usize..).unwrap_or_default()));
        let event = reader.read_event().map_err(broken)?;
        if let Event::Start(element) | Event::Empty(element) = &event {
            let mut tag = Tag { name: element.local_name().into_inner(), attributes: Vec::new() };
            for attribute in element.attributes().with_checks(false) {
                let attribute = attribute.map_err(|error| broken(error.into()))?;
                // Exporters write `letter="&"` and names with `&` unescaped.
                let value = attribute.normalized_value(XmlVersion::Explicit1_0).unwrap_or(attribute.value.clone());
                tag.attributes.push((attribute.key.into_inner(), value));
            }
            tag.add_to(&mut font).map_err(|cause| fault(at, (cause, None)))?;
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth > 1 => depth -= 1,
            Event::Eof if depth > 0 => {
                return Err(fault(at, ("broken XML: the file ends before </font>".into(), None)));
            }
            Event::End(_) | Event::Eof => return Ok(font),
            _ => {}
        }
    }
}

struct Tag<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
}

impl Tag<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|attribute| attribute.0.eq_ignore_ascii_case(key));
        found.map(|attribute| attribute.1.trim()).filter(|value| !value.is_empty())
    }

    /// Some exporters write fractions.
    fn optional(&self, key: &str) -> Outcome<Option<i32>> {
        const LARGEST: f64 = char::MAX as u32 as f64;
        let parse = |word: &str| match word.parse::<f64>() {
            Ok(number) if number.abs() <= LARGEST => Ok(number.round() as i32),
            Ok(number) if number == f64::from(u32::MAX) => Ok(-1),
            _ => Err(format!("`{key}` is \"{word:.40}\", which is no number that a font can have")),
        };
        self.text(key).map(parse).transpose()
    }

    fn number(&self, key: &str) -> Outcome<i32> {
        self.optional(key)?.ok_or_else(|| format!("`{}` has no `{key}`", self.name))
    }

    fn flag(&self, key: &str) -> bool {
        self.text(key).is_some_and(|word| word != "0" && !word.eq_ignore_ascii_case("false"))
    }

    fn add_to(&self, font: &mut Description) -> Outcome<()> {
        let or_zero = |key| self.optional(key).map(Option::unwrap_or_default);
        match self.name.to_ascii_lowercase().as_str() {
            "info" => {
                font.name = self.text("face").unwrap_or_default().to_owned();
                (font.size, font.smooth) = (or_zero("size")?, self.flag("smooth"));
                let name = self.text("charset").filter(|_| !self.flag("unicode")).unwrap_or_default();
                font.code_page = character_sets().iter().find(|set| set.0.eq_ignore_ascii_case(name)).map(|set| set.2);
            }
            "common" => {
                let height = self.number("lineHeight")?;
                (font.common, font.packed) =
                    (Some((height, self.optional("base")?.unwrap_or(height))), self.flag("packed"));
            }
            "page" => {
                drop(font.pages.insert(or_zero("id")?, self.text("file").ok_or("`page` has no `file`")?.to_owned()))
            }
            "char" => font.characters.push(Character {
                id: self.number("id")?,
                source: irect(self.number("x")?, self.number("y")?, self.number("width")?, self.number("height")?),
                offset: ivec2(or_zero("xoffset")?, or_zero("yoffset")?),
                advance: self.number("xadvance")?,
                page: or_zero("page")?,
                channel: or_zero("chnl")?,
            }),
            "kerning" => font.kerning.push([self.number("first")?, self.number("second")?, self.number("amount")?]),
            _ => {}
        }
        Ok(())
    }
}
