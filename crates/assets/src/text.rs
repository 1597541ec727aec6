//! A file's bytes as text.

use std::borrow::Cow;

use quick_xml::events::Event;

/// The text by its byte order mark, its XML declaration or else as UTF-8, and whether any bytes made no sense.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, malformed) = declared_encoding(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
    (text, malformed)
}

/// The encoding that an XML declaration names. Early versions of Tiled saved in that of the system.
fn declared_encoding(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(bytes).read_event() else { return None };
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Some(encoding_rs::Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?.output_encoding())
}
