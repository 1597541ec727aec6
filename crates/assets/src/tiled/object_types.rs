//! Reads the file in which Tiled kept the defaults of objects and tiles before 1.9.

use super::document::{Element, Node, SAVE_AGAIN, Source};
use super::project::Project;
use super::{json, properties};
use crate::{Error, Files, Result};

/// Adds the types in the file that `project` calls `name`.
pub(super) fn add_to(project: &mut Project, files: &Files, name: &str) -> Result<()> {
    let (path, warning) = match files.find_named(&project.path, name) {
        Ok(found) => found,
        // Tiled opens such a project too.
        Err(error) => {
            let cause = format!("the object types \"{name:.200}\" are missing, so their defaults are left out");
            files.warn(Error::new(&project.path, cause, error.mend()));
            return Ok(());
        }
    };
    warning.into_iter().for_each(|warning| files.warn(warning));
    let bytes = files.read(&path)?;
    let source = Source { path: &path, text: &crate::text::decode(&bytes).0 };
    let mut types = if source.text.trim_start().starts_with('[') {
        json::parse_all(source)?
    } else {
        let root = source.parse()?;
        if root.tag != "objecttypes" {
            return Err(source.error(root.offset, "these should be Tiled's object types, and are not", SAVE_AGAIN));
        }
        root.children
    };
    types.iter_mut().for_each(defaults_as_values);
    for node in &types {
        let entry = Element { source, node };
        let defaults = properties::members(Some(project), entry, None)?;
        project.add_object_type(entry.string("name").unwrap_or_default(), defaults);
    }
    Ok(())
}

/// Here alone, XML calls a property's value its `default`.
fn defaults_as_values(entry: &mut Node) {
    let attributes = entry.children.iter_mut().flat_map(|property| &mut property.attributes);
    attributes.filter(|(key, _)| key == "default").for_each(|(key, _)| *key = "value".into());
}
