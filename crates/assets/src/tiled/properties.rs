//! Reads `<properties>`.

use std::path::PathBuf;

use backbuffer_draw::Color;

use super::document::{Attribute, Element};
use super::loader::beside;
use crate::Result;
use crate::map::{Properties, Value};

/// The custom properties of `owner`.
pub(super) fn read(owner: Element) -> Result<Properties> {
    let mut properties = Properties::default();
    // The oldest files have no list around them.
    for property in owner.all("properties").chain([owner]).flat_map(|list| list.all("property")) {
        properties.insert(property.string("name").unwrap_or_default(), value(property)?);
    }
    Ok(properties)
}

/// The class of an object or a tile, which only Tiled 1.9 wrote as `class`.
pub(super) fn class(owner: Element<'_>) -> Option<&str> {
    ["type", "class"].into_iter().find_map(|name| owner.string(name).filter(|class| !class.is_empty()))
}

fn value(property: Element) -> Result<Value> {
    // Text of several lines is the element's content.
    let text = property.string("value").unwrap_or(&property.node.text);
    Ok(match property.word("type").unwrap_or("string") {
        "string" => Value::Text(text.to_owned()),
        "bool" => Value::Bool(typed(property, text, false)?),
        "int" => Value::Int(typed(property, text, 0)?),
        "float" => Value::Float(typed(property, text, 0.0)?),
        "color" => Value::Color(typed(property, text, Color::TRANSPARENT)?),
        "object" => Value::Object(typed(property, text, 0)?),
        "file" if text.is_empty() => Value::File(PathBuf::new()),
        "file" => Value::File(beside(property, text)),
        "class" => Value::Class(read(property)?),
        "list" => Value::List(property.all("item").map(value).collect::<Result<_>>()?),
        other => {
            let known = "one of string, bool, int, float, color, object, file, class, list";
            return Err(property.bad_value("type", other, known));
        }
    })
}

fn typed<T: Attribute>(property: Element, text: &str, unset: T) -> Result<T> {
    if text.trim().is_empty() { Ok(unset) } else { property.parsed("value", text.trim()) }
}
