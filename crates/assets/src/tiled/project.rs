//! Reads the classes of a `.tiled-project` file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::document::{Element, SAVE_AGAIN, Source};
use super::{json_properties, object_types, properties};
use crate::map::Properties;
use crate::{Error, Files, Result};

/// What a class may be given to.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Usage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
    #[serde(other)]
    Other,
}

/// Empty where a map has no project.
#[derive(Default)]
pub(super) struct Project {
    pub path: PathBuf,
    pub classes: Vec<Class>,
    /// Classes of different uses may share a name.
    numbers: HashMap<Usage, HashMap<String, usize>>,
}

pub(super) struct Class {
    /// Its place among the project's classes.
    pub number: usize,
    pub name: String,
    pub members: HashMap<String, Member>,
    /// As the project states them: a member that is a class has only what differs from that class.
    pub defaults: Properties,
}

pub(super) struct Member {
    pub kind: String,
    /// The name of its class or enum, if it is one.
    pub class: String,
}

#[derive(Deserialize)]
struct Saved<'a> {
    #[serde(borrow, default, rename = "propertyTypes")]
    types: Vec<SavedType<'a>>,
    #[serde(default, rename = "objectTypesFile")]
    object_types: String,
}

#[derive(Deserialize)]
struct SavedType<'a> {
    name: String,
    #[serde(default, rename = "type")]
    kind: String,
    /// Tiled 1.8 has none, and then any use is allowed.
    #[serde(rename = "useAs")]
    usages: Option<Vec<Usage>>,
    #[serde(borrow, default)]
    members: Vec<&'a RawValue>,
}

impl Project {
    /// The nearest project in the folder of `file` or above it.
    pub fn above(files: &Files, file: &Path) -> Result<Self> {
        let found = files.nearest_above(file, "tiled-project");
        let [path, others @ ..] = &found[..] else { return Ok(Self::default()) };
        if let Some(other) = others.first() {
            let cause = format!("the defaults of classes come from this project, and not from {}", other.display());
            files.warn(Error::new(path, cause, "keep one project in the folder"));
        }
        Self::read(files, Source { path, text: &crate::text::decode(&files.read(path)?).0 })
    }

    pub fn class(&self, name: &str, usage: Usage) -> Option<&Class> {
        Some(&self.classes[*self.numbers.get(&usage)?.get(name)?])
    }

    fn read(files: &Files, source: Source) -> Result<Self> {
        use Usage::{Layer, Map, Object, Property, Tile, Tileset};
        let saved: Saved =
            serde_json::from_str(source.text).map_err(|it| Error::json(source.path, source.text, &it, SAVE_AGAIN))?;
        let (mut project, mut member_nodes) = (Self { path: source.path.to_owned(), ..Self::default() }, Vec::new());
        for (number, class) in saved.types.into_iter().filter(|it| it.kind == "class").enumerate() {
            for usage in class.usages.unwrap_or_else(|| vec![Property, Map, Layer, Object, Tile, Tileset]) {
                project.numbers.entry(usage).or_default().entry(class.name.clone()).or_insert(number);
            }
            let mut members = HashMap::new();
            for text in class.members.iter().map(|member| member.get()) {
                let offset = source.offset_of(text).unwrap_or(0);
                let entry = serde_json::from_str(text).map_err(|cause| source.error(offset, cause, SAVE_AGAIN))?;
                let node = json_properties::described("member", &entry, offset);
                let text = |key| node.attribute(key).map(ToString::to_string).unwrap_or_default();
                members.insert(text("name"), Member { kind: text("type"), class: text("propertytype") });
                member_nodes.push((number, node));
            }
            project.classes.push(Class { number, name: class.name, members, defaults: Properties::default() });
        }
        // Only now, since a member may be of a class that comes later.
        for (number, node) in &member_nodes {
            let member = Element { source, node };
            let value = properties::value(Some(&project), member, None)?;
            project.classes[*number].defaults.insert(member.string("name").unwrap_or_default(), value);
        }
        if !saved.object_types.is_empty() {
            object_types::add_to(&mut project, files, &saved.object_types)?;
        }
        Ok(project)
    }

    /// Adds a class for objects and tiles, where none has its name.
    pub fn add_object_type(&mut self, name: &str, defaults: Properties) {
        let number = self.classes.len();
        for usage in [Usage::Object, Usage::Tile] {
            self.numbers.entry(usage).or_default().entry(name.to_owned()).or_insert(number);
        }
        self.classes.push(Class { number, name: name.to_owned(), members: HashMap::new(), defaults });
    }
}
