//! XML into nodes.

use std::borrow::Cow;
use std::fmt::Display;
use std::num::NonZeroUsize;

use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::{Attribute, Attributes};
use quick_xml::{Error as XmlError, Reader, XmlVersion};

use super::document::{Node, SAVE_AGAIN, Source};
use crate::{Error, Result, xml_fault};

/// The same depth at which the JSON parser stops.
const MAX_DEPTH: usize = 128;

/// An element that has been passed over, to be read later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unread {
    offset: usize,
    /// The length of what is between `<` and `/>`, if the element is no more than that.
    length: Option<NonZeroUsize>,
}

impl Unread {
    /// Reads it into `node`, whose memory is used again.
    pub fn read<'a>(self, source: Source<'a>, node: &mut Node<'a>) -> Result<()> {
        let Some(length) = self.length else { return parse_from(source, self.offset, false).map(|read| *node = read) };
        let content = &source.text[self.offset + 1..][..length.get()];
        refill(node, content, self.offset).map_err(|cause| explained(source, self.offset, &cause))
    }
}

pub(super) fn parse(source: Source<'_>) -> Result<Node<'_>> {
    // Passing over an object does not tell where in it a fault is.
    parse_from(source, 0, true).or_else(|_| parse_from(source, 0, false))
}

/// The first element from byte `first` on. If it `hurries`, it passes over objects, and its errors are not exact.
fn parse_from(source: Source<'_>, first: usize, hurries: bool) -> Result<Node<'_>> {
    let mut reader = Reader::from_str(&source.text[first..]);
    let (mut open, mut cell) = (Vec::<Node>::new(), Node::default());
    loop {
        let start = first + reader.buffer_position() as usize;
        let event = reader.read_event();
        // Between objects and between cells, where this is set, there is only layout.
        let was_trimmed = std::mem::take(&mut reader.config_mut().trim_text_start);
        let event = match &event {
            Ok(event) => event,
            Err(cause) => return Err(explained(source, first + reader.error_position() as usize, cause)),
        };
        if let Event::Start(tag) | Event::Empty(tag) = event {
            let start = source.offset_of(tag).filter(|_| was_trimmed).map_or(start, |name| name - 1);
            if open.len() == MAX_DEPTH {
                let cause = format!("elements are nested more than {MAX_DEPTH} deep");
                return Err(source.error(start, cause, "use fewer groups inside groups"));
            }
            // The event lends its text only briefly, but the same text is in the source.
            let content = source.offset_of(tag).and_then(|at| source.text.get(at..at + tag.len())).unwrap_or_default();
            if let [.., owner, layer] = &mut open[..]
                && hurries
                && (tag.name().0, &*layer.tag) == ("object", "objectgroup")
                && matches!(&*owner.tag, "map" | "group")
            {
                let length = NonZeroUsize::new(content.len()).filter(|_| matches!(event, Event::Empty(_)));
                if length.is_none() {
                    reader.read_to_end(tag.name()).map_err(|cause| explained(source, start, &cause))?;
                }
                layer.unread.push(Unread { offset: start, length });
                reader.config_mut().trim_text_start = true;
                continue;
            }
            if let (Event::Empty(_), Some(parent)) = (event, open.last_mut())
                && holds_cell(parent, tag.name().0)
            {
                refill(&mut cell, content, start).map_err(|cause| explained(source, start, &cause))?;
                add_cell(parent, &cell);
                reader.config_mut().trim_text_start = hurries;
                continue;
            }
            let sibling = open.last().and_then(|parent| parent.children.last());
            let attributes = Vec::with_capacity(sibling.map_or(0, |sibling| sibling.attributes.len().min(16)));
            let node = open.push_mut(Node { attributes, ..Node::default() });
            refill(node, content, start).map_err(|cause| explained(source, start, &cause))?;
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
            Event::GeneralRef(name) => unescape(&format!("&{};", &**name))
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

/// Makes `node` from the text between `<` and `>`. It keeps its memory.
fn refill<'a>(node: &mut Node<'a>, content: &'a str, offset: usize) -> quick_xml::Result<()> {
    let tag = &content[..content.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(content.len())];
    (node.tag, node.offset, node.text) = (tag.into(), offset, Cow::Borrowed(""));
    node.attributes.clear();
    node.children.clear();
    // With no early exit, this pass is vectorised.
    let is_plain = content.bytes().fold(true, |is_plain, byte| is_plain & (byte != b'&') & (byte >= b' '));
    // Looking for repeats takes time in the square of their number. The first of a name counts.
    for attribute in Attributes::new(content, tag.len()).with_checks(false) {
        // Moving it whole, just after its parts were written, would stall the processor.
        let slot = node.attributes.push_mut(Default::default());
        match attribute {
            Ok(Attribute { key, value: Cow::Borrowed(value) }) if is_plain => {
                (slot.0, slot.1) = (key.0.into(), value.into())
            }
            Ok(attribute) => *slot = (attribute.key.0.into(), attribute.normalized_value(XmlVersion::Explicit1_0)?),
            Err(cause) => return Err(cause.into()),
        }
    }
    Ok(())
}

fn adopt<'a>(parent: &mut Node<'a>, child: Node<'a>) {
    if holds_cell(parent, &child.tag) { add_cell(parent, &child) } else { parent.children.push(child) }
}

fn holds_cell(parent: &Node, tag: &str) -> bool {
    tag == "tile" && matches!(&*parent.tag, "data" | "chunk")
}

/// A node for each cell would cost a hundred bytes, so `<tile>` cells become CSV as they arrive.
fn add_cell(parent: &mut Node, cell: &Node) {
    let text = parent.text.to_mut();
    text.push_str(cell.attribute("gid").map_or("0", |number| number));
    text.push(',');
}
