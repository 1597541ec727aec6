//! Atlases in the XML of Starling and Sparrow.

use std::fmt::Display;
use std::path::Path;

use backbuffer_geom::{ivec2, vec2};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::MAX_FRAMES;
use super::atlas::{Atlas, Cut, EXPORT_AGAIN, Entry, line_at, pixels};
use crate::{Error, Result, xml_fault};

/// The same depth at which the JSON parser stops.
const MAX_DEPTH: usize = 128;

pub(super) fn read(path: &Path, text: &str) -> Result<Atlas> {
    let fault = |at: u64, cause: &dyn Display| Error::new(path, cause, EXPORT_AGAIN).at(line_at(text, at as usize));
    let (mut reader, mut atlas, mut depth) = (Reader::from_str(text), Atlas::default(), 0);
    while atlas.entries.len() <= MAX_FRAMES {
        let at = reader.buffer_position();
        let event = reader.read_event().map_err(|error| {
            let at = reader.error_position() as usize;
            let (cause, mend) = xml_fault::explained(&error, text.get(at..).unwrap_or_default());
            Error::new(path, cause, mend.unwrap_or(EXPORT_AGAIN)).at(line_at(text, at))
        })?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            match (depth, tag.local_name().as_ref()) {
                (0, "TextureAtlas") => {
                    let picture = attribute(tag, "imagePath").map_err(|cause| fault(at, &cause))?;
                    atlas.pictures.push(picture.unwrap_or_default());
                }
                (0, other) => {
                    let cause = format!("this should be a <TextureAtlas>, but it is a <{other:.40}>");
                    return Err(Error::new(path, cause, "name an atlas in Starling's XML").at(line_at(text, at as _)));
                }
                (_, "SubTexture") => atlas.entries.push(entry(tag).map_err(|cause| fault(at, &cause))?),
                (MAX_DEPTH, _) => return Err(fault(at, &format!("elements are nested more than {MAX_DEPTH} deep"))),
                _ => {}
            }
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth > 1 => depth -= 1,
            Event::End(_) => break,
            Event::Empty(_) if depth == 0 => break,
            Event::Eof => return Err(fault(at, &"broken XML: the file ends before </TextureAtlas>")),
            _ => {}
        }
    }
    Ok(atlas)
}

fn attribute(tag: &BytesStart, name: &str) -> std::result::Result<Option<String>, String> {
    let read = || -> quick_xml::Result<_> {
        let Some(found) = tag.try_get_attribute(name)? else { return Ok(None) };
        Ok(Some(found.normalized_value(XmlVersion::Explicit1_0)?.into_owned()))
    };
    read().map_err(|error| xml_fault::explained(&error, "").0)
}

fn entry(tag: &BytesStart) -> std::result::Result<Entry, String> {
    let word = |name| Ok::<_, String>(attribute(tag, name)?.filter(|word| !word.trim().is_empty()));
    let number = |name| {
        let parse = |word: String| {
            let number = word.trim().parse().ok().filter(|&number| pixels(number).is_some());
            number.ok_or_else(|| format!("`{name}` is \"{word:.40}\", which is no number of pixels"))
        };
        word(name)?.map(parse).transpose()
    };
    let whole = |name| Ok::<_, String>(number(name)?.and_then(pixels));
    let required = |name| whole(name)?.ok_or_else(|| format!("<SubTexture> has no `{name}`"));
    let rotated = match word("rotated")?.map(|word| word.trim().to_ascii_lowercase()).as_deref() {
        None | Some("false" | "0") => false,
        Some("true" | "1") => true,
        Some(other) => return Err(format!("`rotated` is \"{other:.40}\", which is neither true nor false")),
    };
    let offset = -ivec2(whole("frameX")?.unwrap_or(0), whole("frameY")?.unwrap_or(0));
    let size = ivec2(whole("frameWidth")?.unwrap_or(0), whole("frameHeight")?.unwrap_or(0));
    let packed = [whole("x")?.unwrap_or(0), whole("y")?.unwrap_or(0), required("width")?, required("height")?];
    Ok(Entry {
        name: attribute(tag, "name")?.unwrap_or_default(),
        cut: Cut { picture: 0, packed, rotated, trim: (size.min_element() > 0).then_some((offset, size)) },
        milliseconds: None,
        pivot: number("pivotX")?.zip(number("pivotY")?).map(|(x, y)| vec2(x as f32, y as f32)),
    })
}
