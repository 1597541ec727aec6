//! JSON's custom properties, old and new, as TMX's `<properties>`.

use serde_json::{Map, Value};

use super::document::Node;

/// The members that hold users' own names and values, in which no word is Tiled's.
pub(super) const KEYS: [&str; 4] = ["properties", "propertytypes", "tileproperties", "tilepropertytypes"];

/// Adds to `node` what its members named in [`KEYS`] hold.
pub(super) fn add(node: &mut Node, members: &Map<String, Value>) {
    let offset = node.offset;
    node.children
        .extend(members.get("properties").map(|values| properties(values, members.get("propertytypes"), offset)));
    // Before Tiled 1.2, a tileset kept its tiles' properties apart from its tiles.
    for (id, values) in members.get("tileproperties").and_then(Value::as_object).into_iter().flatten() {
        let types = members.get("tilepropertytypes").and_then(|types| types.get(id));
        let mut tile = Node::new("tile", offset);
        tile.attributes.push(("id".into(), id.clone().into()));
        tile.children.push(properties(values, types, offset));
        node.children.push(tile);
    }
}

fn properties(values: &Value, types: Option<&Value>, offset: usize) -> Node<'static> {
    let children = match values {
        Value::Array(list) => list.iter().map(|entry| described("property", entry, offset)).collect(),
        Value::Object(by_name) => {
            let kind = |name: &str| types?.get(name)?.as_str();
            by_name.iter().map(|(name, value)| property("property", name, kind(name), value, offset)).collect()
        }
        _ => Vec::new(),
    };
    Node { children, ..Node::new("properties", offset) }
}

/// A property from `{"name": ..., "type": ..., "value": ...}`.
pub(super) fn described(tag: &'static str, entry: &Value, offset: usize) -> Node<'static> {
    let name = entry["name"].as_str().unwrap_or_default();
    let mut node = property(tag, name, entry["type"].as_str(), &entry["value"], offset);
    // Maps spell it one way, and projects the other.
    let class = entry["propertytype"].as_str().or(entry["propertyType"].as_str());
    node.attributes.extend(class.map(|class| ("propertytype".into(), class.to_owned().into())));
    node
}

fn property(tag: &'static str, name: &str, kind: Option<&str>, value: &Value, offset: usize) -> Node<'static> {
    let mut node = Node::new(tag, offset);
    // The members of a class state no types.
    let (natural_kind, text) = match value {
        Value::Null => ("string", String::new()),
        Value::String(text) => ("string", text.clone()),
        Value::Bool(truth) => ("bool", truth.to_string()),
        Value::Number(number) => (if number.is_i64() { "int" } else { "float" }, number.to_string()),
        Value::Object(_) => {
            node.children.push(properties(value, None, offset));
            ("class", String::new())
        }
        Value::Array(items) => {
            node.children.extend(items.iter().map(|item| described("item", item, offset)));
            ("list", String::new())
        }
    };
    let attributes = [("name", name.to_owned()), ("type", kind.unwrap_or(natural_kind).to_owned()), ("value", text)];
    node.attributes.extend(attributes.map(|(key, value)| (key.into(), value.into())));
    node
}
