//! Fills in the defaults of classes, which Tiled leaves out of maps. They come last, after templates and tiles.

use std::collections::HashMap;

use super::document::Element;
use super::loader::Loader;
use super::project::Usage;
use crate::map::{Content, MapData, Object, Properties, Shape, Tileset, Value};
use crate::{Error, Result};

/// Classes within classes, and the values in all the classes that a file uses, with those within written out.
const MAX_DEPTH: usize = 128;
const MAX_VALUES: usize = 1 << 20;

pub(super) struct Filler<'a, 'b> {
    loader: &'a mut Loader<'b>,
    root: Element<'a>,
    /// By class, with all that is within filled in.
    defaults: HashMap<usize, Properties>,
    /// The classes whose defaults are being worked out.
    open: Vec<usize>,
    depth: usize,
    values_left: usize,
    /// What shared properties became under a class, so that they stay shared. The first keeps its address in use.
    shared: HashMap<(usize, Option<usize>), (Properties, Properties)>,
}

impl<'a, 'b> Filler<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, root: Element<'a>) -> Self {
        let (defaults, open, shared) = Default::default();
        Self { loader, root, defaults, open, depth: 0, values_left: MAX_VALUES, shared }
    }

    pub fn map(&mut self, map: &mut MapData) -> Result<()> {
        self.owner(&mut map.properties, &map.class, &[Usage::Map])?;
        map.tilesets.iter_mut().try_for_each(|tileset| self.tileset(tileset))?;
        for layer in &mut map.layers {
            self.owner(&mut layer.properties, &layer.class, &[Usage::Layer])?;
            if let Content::Objects { objects, .. } = &mut layer.content {
                objects.iter_mut().try_for_each(|object| self.object(object))?;
            }
        }
        Ok(())
    }

    pub fn tileset(&mut self, tileset: &mut Tileset) -> Result<()> {
        self.owner(&mut tileset.properties, &tileset.class, &[Usage::Tileset])?;
        for tile in tileset.tiles.values_mut() {
            self.owner(&mut tile.properties, &tile.class, &[Usage::Tile])?;
            tile.shapes.iter_mut().try_for_each(|shape| self.object(shape))?;
        }
        Ok(())
    }

    pub fn object(&mut self, object: &mut Object) -> Result<()> {
        let is_tile = matches!(object.shape, Shape::Tile(_));
        let usages: &[Usage] = if is_tile { &[Usage::Object, Usage::Tile] } else { &[Usage::Object] };
        self.owner(&mut object.properties, &object.class, usages)
    }

    /// Fills the properties of something whose class has the first of these uses that the project knows.
    pub fn owner(&mut self, properties: &mut Properties, class: &str, usages: &[Usage]) -> Result<()> {
        let project = if class.is_empty() { None } else { Some(self.loader.project()?) };
        let class = project.and_then(|it| usages.iter().find_map(|&usage| Some(it.class(class, usage)?.number)));
        if class.is_none() && !properties.iter().any(|(_, value)| lacks_defaults(value)) {
            return Ok(());
        }
        let key = properties.shared_address().map(|address| (address, class));
        if let Some((_, filled)) = key.and_then(|key| self.shared.get(&key)) {
            properties.clone_from(filled);
            return Ok(());
        }
        let before = key.map(|key| (key, properties.clone()));
        let defaults = class.map(|class| self.defaults_of(class)).transpose()?.unwrap_or_default();
        self.fill(properties, &defaults)?;
        self.shared.extend(before.map(|(key, before)| (key, (before, properties.clone()))));
        Ok(())
    }

    fn fill(&mut self, properties: &mut Properties, defaults: &Properties) -> Result<()> {
        self.loader.count_copy(self.root, properties.cost_of_change())?;
        properties.set_unfilled(None);
        let is_incomplete = |&(name, value): &(&str, &Value)| lacks_defaults(value) || defaults.class(name).is_some();
        let incomplete = properties.iter().filter(is_incomplete).map(|(name, value)| (name.to_owned(), value.clone()));
        for (name, mut value) in incomplete.collect::<Vec<_>>() {
            self.loader.count_copy(self.root, name.len() + value.weight())?;
            self.fill_value(&mut value, defaults.class(&name))?;
            properties.insert(&name, value);
        }
        self.loader.count_copy(self.root, properties.inherit(defaults))
    }

    /// `outer` is what the class around the value has for it, which comes before the value's own class.
    fn fill_value(&mut self, value: &mut Value, outer: Option<&Properties>) -> Result<()> {
        self.depth += 1;
        match value {
            Value::Class(members) => {
                let defaults = match (outer, members.unfilled()) {
                    (Some(outer), _) => outer.clone(),
                    (None, Some(class)) => self.defaults_of(class)?,
                    (None, None) => Properties::default(),
                };
                self.fill(members, &defaults)?;
            }
            Value::List(items) => items.iter_mut().try_for_each(|item| self.fill_value(item, None))?,
            _ => {}
        }
        self.depth -= 1;
        Ok(())
    }

    fn defaults_of(&mut self, number: usize) -> Result<Properties> {
        if let Some(known) = self.defaults.get(&number) {
            return Ok(known.clone());
        }
        let project = self.loader.project()?;
        let class = &project.classes[number];
        let fault = |cause: &str| {
            Error::new(&project.path, cause, "take members out of it").at(format_args!("class \"{:.60}\"", class.name))
        };
        if self.open.contains(&number) {
            return Err(fault("the class includes itself"));
        }
        let too_large = || fault(&format!("classes pass the limit of {MAX_DEPTH} levels or of {MAX_VALUES} values"));
        if self.depth > MAX_DEPTH {
            return Err(too_large());
        }
        let mut defaults = class.defaults.clone();
        self.open.push(number);
        self.fill(&mut defaults, &Properties::default())?;
        self.open.pop();
        if !defaults.iter().all(|(_, value)| fits(value, MAX_DEPTH, &mut self.values_left)) {
            return Err(too_large());
        }
        self.defaults.insert(number, defaults.clone());
        Ok(defaults)
    }
}

fn lacks_defaults(value: &Value) -> bool {
    match value {
        Value::Class(members) => members.unfilled().is_some() || members.iter().any(|(_, it)| lacks_defaults(it)),
        Value::List(items) => items.iter().any(lacks_defaults),
        _ => false,
    }
}

/// Counts a value as a game would meet it: classes share their members, so that a few may hold billions.
fn fits(value: &Value, levels: usize, values_left: &mut usize) -> bool {
    if levels == 0 || *values_left == 0 {
        return false;
    }
    *values_left -= 1;
    match value {
        Value::Class(members) => members.iter().all(|(_, member)| fits(member, levels - 1, values_left)),
        Value::List(items) => items.iter().all(|item| fits(item, levels - 1, values_left)),
        _ => true,
    }
}
