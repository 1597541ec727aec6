//! Reads `<properties>`.

use std::path::PathBuf;

use backbuffer_draw::Color;

use super::document::{Attribute, Element};
use super::loader::{Loader, beside};
use super::project::{Class, Member, Project, Usage};
use crate::Result;
use crate::map::{Properties, Value};

/// The custom properties of `owner`.
pub(super) fn read(loader: &mut Loader, owner: Element) -> Result<Properties> {
    let project = if needs_project(owner) { Some(loader.project()?) } else { None };
    members(project.as_deref(), owner, None)
}

pub(super) fn needs_project(owner: Element) -> bool {
    !owner.node.children.is_empty() && listed(owner).any(names_a_class)
}

fn listed(owner: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    // The oldest files have no list around them.
    owner.all("properties").chain([owner]).flat_map(|list| list.all("property"))
}

fn names_a_class(property: Element) -> bool {
    (property.word("type") == Some("class") && property.word("propertytype").is_some())
        || property.children().any(names_a_class)
}

pub(super) fn members(project: Option<&Project>, owner: Element, class: Option<&Class>) -> Result<Properties> {
    let mut properties = Properties::default();
    if owner.node.children.is_empty() {
        return Ok(properties);
    }
    for property in listed(owner) {
        let name = property.string("name").unwrap_or_default();
        properties.insert(name, value(project, property, class.and_then(|class| class.members.get(name)))?);
    }
    Ok(properties)
}

/// The class of an object or a tile, which only Tiled 1.9 wrote as `class`.
pub(super) fn class(owner: Element<'_>) -> Option<&str> {
    ["type", "class"].into_iter().find_map(|name| owner.string(name).filter(|class| !class.is_empty()))
}

/// A property's value. `declared` is what the project says of it, if it is a member of a class.
pub(super) fn value(project: Option<&Project>, property: Element, declared: Option<&Member>) -> Result<Value> {
    let kind = property.word("type").unwrap_or("string");
    // JSON saves a member with no type, so these pass for text or whole numbers.
    if let Some(Member { kind: true_kind, .. }) = declared
        && matches!((kind, &**true_kind), ("string", "color" | "file") | ("int", "float" | "object"))
        && let Ok(value) = value_as(true_kind, project, property, declared)
    {
        return Ok(value);
    }
    value_as(kind, project, property, declared)
}

fn value_as(kind: &str, project: Option<&Project>, property: Element, declared: Option<&Member>) -> Result<Value> {
    // Text of several lines is the element's content.
    let text = property.string("value").unwrap_or(&property.node.text);
    Ok(match kind {
        "string" => Value::Text(text.to_owned()),
        "bool" => Value::Bool(typed(property, text, false)?),
        "int" => Value::Int(typed(property, text, 0)?),
        "float" => Value::Float(typed(property, text, 0.0)?),
        "color" => Value::Color(typed(property, text, Color::TRANSPARENT)?),
        "object" => Value::Object(typed(property, text, 0)?),
        "file" if text.is_empty() => Value::File(PathBuf::new()),
        "file" => Value::File(beside(property, text)),
        "class" => {
            let name = property.string("propertytype").or(declared.map(|member| &*member.class));
            let class = project.zip(name).and_then(|(project, name)| project.class(name, Usage::Property));
            let mut members = members(project, property, class)?;
            members.set_unfilled(class.map(|class| class.number));
            Value::Class(members)
        }
        "list" => Value::List(property.all("item").map(|item| value(project, item, None)).collect::<Result<_>>()?),
        other => {
            let known = "one of string, bool, int, float, color, object, file, class, list";
            return Err(property.bad_value("type", other, known));
        }
    })
}

fn typed<T: Attribute>(property: Element, text: &str, unset: T) -> Result<T> {
    if text.trim().is_empty() { Ok(unset) } else { property.parsed("value", text.trim()) }
}
