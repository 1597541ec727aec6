//! The fields of levels and entities, as properties.

use serde_json::Value as Json;

use super::schema::Field;
use super::{Reader, SAVE_AGAIN};
use crate::Result;
use crate::files::tidy;
use crate::map::{Properties, Value};

/// A field that is null is left out, and so is a null in an array.
pub(super) fn read(reader: &Reader, fields: &[Field]) -> Result<Properties> {
    let mut properties = Properties::default();
    for Field { name, kind, value } in fields {
        let kind = kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')).unwrap_or(kind);
        if let Some(value) = convert(reader, kind, value)? {
            properties.insert(name, value);
        }
    }
    Ok(properties)
}

/// Adds what LDtk itself says about a thing. The user's fields keep their names.
pub(super) fn add_missing<'a>(properties: &mut Properties, extra: impl IntoIterator<Item = (&'a str, Value)>) {
    for (name, value) in extra {
        if properties.get(name).is_none() {
            properties.insert(name, value);
        }
    }
}

fn convert(reader: &Reader, kind: &str, json: &Json) -> Result<Option<Value>> {
    Ok(Some(match (kind, json) {
        (_, Json::Null) => return Ok(None),
        (_, Json::Bool(truth)) => Value::Bool(*truth),
        (_, Json::Number(number)) => match number.as_i64().filter(|_| kind != "Float") {
            Some(whole) => Value::Int(whole),
            None => Value::Float(number.as_f64().ok_or_else(|| reader.error("a number is out of range", SAVE_AGAIN))?),
        },
        ("Color", Json::String(text)) => Value::Color(reader.color(text)?.into()),
        ("FilePath", Json::String(name)) if name.is_empty() => return Ok(None),
        ("FilePath", Json::String(name)) => {
            Value::File(tidy(&reader.project.with_file_name("").join(tidy(name.as_ref()))))
        }
        (_, Json::String(text)) => Value::Text(text.clone()),
        (_, Json::Array(items)) => {
            Value::List(items.iter().filter_map(|item| convert(reader, kind, item).transpose()).collect::<Result<_>>()?)
        }
        // A point, a tile or a reference to an entity.
        (_, Json::Object(members)) => {
            let mut class = Properties::default();
            for (name, member) in members {
                convert(reader, "", member)?.into_iter().for_each(|value| class.insert(name, value));
            }
            Value::Class(class)
        }
    }))
}
