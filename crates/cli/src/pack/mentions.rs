//! The files that a map's properties name. Loading the map does not read them, but the game will.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use backbuffer::assets::map::{Content, MapData, Properties, Tileset, Value};
use backbuffer::prelude::*;

use crate::kind::Kind;
use crate::subject::{Levels, Subject};

/// Loads `file` wholly, whatever its kind.
pub fn mentions(assets: &mut Assets, file: &Path) -> Result<BTreeSet<PathBuf>> {
    let mut found = Mentions::default();
    if Kind::of(file, &assets.files().read(file)?) == Some(Kind::Ldtk) {
        MapData::for_each_level(assets.files(), file, |level| found.in_map(&level))?;
        return Ok(found.0);
    }
    match Subject::load(assets, file, Levels::All)? {
        Subject::Map(map) => found.in_map(map.data()),
        Subject::World(world) => found.in_properties(&world.data().properties),
        Subject::Tileset(tileset) => found.in_tileset(&tileset),
        Subject::Template(object) => found.in_properties(&object.properties),
        _ => {}
    }
    Ok(found.0)
}

#[derive(Default)]
struct Mentions(BTreeSet<PathBuf>);

impl Mentions {
    fn in_map(&mut self, map: &MapData) {
        self.in_properties(&map.properties);
        map.tilesets.iter().for_each(|tileset| self.in_tileset(tileset));
        for layer in &map.layers {
            self.in_properties(&layer.properties);
            if let Content::Objects { objects, .. } = &layer.content {
                objects.iter().for_each(|object| self.in_properties(&object.properties));
            }
        }
    }

    fn in_tileset(&mut self, tileset: &Tileset) {
        self.in_properties(&tileset.properties);
        for tile in tileset.tiles.values() {
            self.in_properties(&tile.properties);
            tile.shapes.iter().for_each(|shape| self.in_properties(&shape.properties));
        }
    }

    fn in_properties(&mut self, properties: &Properties) {
        properties.iter().for_each(|(_, value)| self.in_value(value));
    }

    fn in_value(&mut self, value: &Value) {
        match value {
            Value::File(path) if !path.as_os_str().is_empty() => _ = self.0.insert(path.clone()),
            Value::Class(members) => self.in_properties(members),
            Value::List(items) => items.iter().for_each(|item| self.in_value(item)),
            _ => {}
        }
    }
}
