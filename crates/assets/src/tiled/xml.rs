//! XML into nodes.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use quick_xml::{Error as XmlError, Reader, XmlVersion};

use super::document::{Node, SAVE_AGAIN, Source};
use crate::{Error, Result, xml_fault};

/// The same depth at which the JSON parser stops.
const MAX_DEPTH: usize = 128;

pub(super) fn parse(source: Source<'_>) -> Result<Node<'_>> {
    let mut reader = Reader::from_str(source.text);
    let mut open: Vec<Node> = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|cause| explained(source, reader.error_position() as usize, &cause))?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            if open.len() == MAX_DEPTH {
                let cause = format!("elements are nested more than {MAX_DEPTH} deep");
                return Err(source.error(start, cause, "use fewer groups inside groups"));
            }
            // The event lends its text only briefly, but the same text is in the source.
            let content = source.offset_of(tag).and_then(|at| source.text.get(at..at + tag.len())).unwrap_or_default();
            let sibling = open.last().and_then(|parent| parent.children.last());
            let likely_count = sibling.map_or(0, |sibling| sibling.attributes.len());
            open.push(element(content, start, likely_count).map_err(|cause| explained(source, start, &cause))?);
        }
        let text = match event {
            Event::Empty(_) | Event::End(_) => {
                let node = open.pop().unwrap_or_default();
                match open.last_mut() {
                    Some(parent) => adopt(parent, node),
                    None => return Ok(node),
                }
                continue;
            }
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => unescape(&format!("&{};", &*name))
                .map_err(|cause| explained(source, start, &cause.into()))?
                .into_owned()
                .into(),
            Event::Eof => {
                let cause = open.last().map(|node| format!("the file ends inside <{:.20}>", node.tag));
                return Err(broken(source, start, cause.as_deref().unwrap_or("the file has no element")));
            }
            _ => continue,
        };
        // Among child elements, text is only layout.
        if let Some(node) = open.last_mut().filter(|node| node.children.is_empty()) {
            node.text += text;
        }
    }
}

fn broken(source: Source, at: usize, cause: impl Display) -> Error {
    source.error(at, format_args!("broken XML: {cause}"), SAVE_AGAIN)
}

fn explained(source: Source, at: usize, error: &XmlError) -> Error {
    let (cause, mend) = xml_fault::explained(error, source.text.get(at..).unwrap_or_default());
    source.error(at, cause, mend.unwrap_or(SAVE_AGAIN))
}

/// A node from the text between `<` and `>`.
fn element(content: &str, offset: usize, likely_count: usize) -> quick_xml::Result<Node<'_>> {
    let tag = content.split(|c: char| c.is_ascii_whitespace()).next().unwrap_or_default();
    let mut node = Node::new(tag, offset);
    // With no early exit, this pass is vectorised.
    let is_plain = content.bytes().fold(true, |is_plain, byte| is_plain & (byte != b'&') & (byte >= b' '));
    node.attributes.reserve_exact(likely_count.min(16));
    // Looking for repeats takes time in the square of their number. The first of a name counts.
    for attribute in Attributes::new(content, tag.len()).with_checks(false) {
        let attribute = attribute?;
        let key = attribute.key.0.into();
        let value = if is_plain { attribute.value } else { attribute.normalized_value(XmlVersion::Explicit1_0)? };
        node.attributes.push((key, value));
    }
    Ok(node)
}

fn adopt<'a>(parent: &mut Node<'a>, child: Node<'a>) {
    // A node for each cell would cost a hundred bytes, so `<tile>` cells become CSV as they arrive.
    if child.tag == "tile" && matches!(&*parent.tag, "data" | "chunk") {
        parent.text += child.attribute("gid").cloned().unwrap_or(Cow::Borrowed("0"));
        parent.text += ",";
    } else {
        parent.children.push(child);
    }
}
