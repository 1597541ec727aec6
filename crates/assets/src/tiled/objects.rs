//! Reads `<object>`, and merges it with its template and its tile.

use std::rc::Rc;

use backbuffer_draw::Cell;
use backbuffer_geom::{Rect, Vec2, vec2};

use super::document::{Element, SAVE_AGAIN};
use super::loader::{Loader, beside};
use super::tile_layer::warn_of_missing_tile;
use super::{properties, tileset};
use crate::Result;
use crate::map::{MAX_TILE_NUMBER, Object, Shape, locate};

/// An object as the file states it, before its tile and its layer have their say.
#[derive(Clone)]
pub(super) struct Draft {
    object: Object,
    size: Vec2,
    /// In the map's numbering. Empty unless it is a tile object.
    cell: Cell,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            object: Object { opacity: 1.0, visible: true, ..Object::default() },
            size: Vec2::ZERO,
            cell: Cell::EMPTY,
        }
    }
}

/// An object of a layer that is moved by `offset`.
pub(super) fn read(loader: &mut Loader, element: Element, offset: Vec2) -> Result<Object> {
    let base = match element.string("template").filter(|name| !name.is_empty()) {
        Some(name) => Draft::clone(&*template(loader, element, name)?),
        None => Draft::default(),
    };
    let Draft { mut object, mut size, cell } = overlay(base, element)?;
    let mut anchor = Vec2::ZERO;
    if cell.tile() != 0 {
        (object.shape, anchor) = (Shape::Tile(cell), vec2(0.0, 1.0));
        if let Some((tileset, id)) = locate(&loader.tilesets, cell.tile()) {
            anchor = tileset.object_anchor;
            // Old files give no size for a tile that is not scaled.
            let natural = tileset.picture(id).map_or(size, |(_, rect)| rect.size().as_vec2());
            size = Vec2::select(size.cmpeq(Vec2::ZERO), natural, size);
            if let Some(tile) = tileset.tiles.get(&id) {
                object.properties.inherit(&tile.properties);
                if object.class.is_empty() {
                    object.class.clone_from(&tile.class);
                }
            }
        } else {
            warn_of_missing_tile(loader, element, cell);
        }
    }
    object.position += offset;
    Ok(boxed(object, size, anchor))
}

/// One of a tile's collision shapes.
pub(super) fn read_tile_shape(element: Element) -> Result<Object> {
    let Draft { object, size, .. } = overlay(Draft::default(), element)?;
    Ok(boxed(object, size, Vec2::ZERO))
}

fn boxed(object: Object, size: Vec2, anchor: Vec2) -> Object {
    let has_box = !matches!(object.shape, Shape::Point | Shape::Polygon(_) | Shape::Polyline(_));
    let size = if has_box { size } else { Vec2::ZERO };
    Object { rect: Rect::new(object.position - anchor * size, size), ..object }
}

/// `base` with all that `element` states in place of its own.
fn overlay(base: Draft, element: Element) -> Result<Draft> {
    let Draft { object: base, size, cell } = base;
    let mut properties = properties::read(element)?;
    properties.inherit(&base.properties);
    let object = Object {
        id: element.or("id", 0)?,
        name: element.string("name").filter(|name| !name.is_empty()).map_or(base.name, str::to_owned),
        class: properties::class(element).map_or(base.class, str::to_owned),
        position: element.pair("x", "y", Vec2::ZERO)?,
        rect: Rect::default(),
        rotation: element.value("rotation")?.map_or(base.rotation, f32::to_radians),
        opacity: element.or("opacity", base.opacity)?.clamp(0.0, 1.0),
        visible: element.or("visible", base.visible)?,
        shape: shape(element)?.unwrap_or(base.shape),
        properties,
    };
    Ok(Draft { object, size: element.pair("width", "height", size)?, cell: Cell(element.or("gid", cell.0)?) })
}

fn shape(object: Element) -> Result<Option<Shape>> {
    for child in object.children() {
        return Ok(Some(match child.tag() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "text" => Shape::Text(child.node.text.to_string()),
            _ => continue,
        }));
    }
    Ok(None)
}

fn points(outline: Element) -> Result<Vec<Vec2>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').ok_or_else(|| outline.bad_value("points", pair, "pairs such as 0,0 16,8"))?;
        Ok(vec2(outline.parsed("points", x)?, outline.parsed("points", y)?))
    };
    outline.string("points").unwrap_or_default().split_whitespace().map(point).collect()
}

fn template(loader: &mut Loader, instance: Element, name: &str) -> Result<Rc<Draft>> {
    let written = beside(instance, name);
    if let Some(draft) = loader.templates.get(&written) {
        return Ok(draft.clone());
    }
    let path = loader.find(instance, name)?;
    let draft = Rc::new(loader.open(&path, "template", read_template)?);
    loader.templates.insert(written, draft.clone());
    Ok(draft)
}

fn read_template(loader: &mut Loader, template: Element) -> Result<Draft> {
    let object = template.child("object").ok_or_else(|| template.error("the template has no object", SAVE_AGAIN))?;
    if object.string("template").is_some() {
        return Err(object.error("a template's object names another template, or its own", SAVE_AGAIN));
    }
    let mut draft = overlay(Draft::default(), object)?;
    if draft.cell.tile() != 0 {
        // A template numbers tiles by its own tileset, not by the map's.
        let no_tileset = || object.error("the template has a tile but no tileset for it", SAVE_AGAIN);
        let reference = template.child("tileset").ok_or_else(no_tileset)?;
        let id = draft.cell.tile().checked_sub(reference.or("firstgid", 1)?).ok_or_else(no_tileset)?;
        let number = (first_number_in_map(loader, reference)? + id).min(MAX_TILE_NUMBER + 1);
        draft.cell = Cell::new(number, draft.cell.orientation());
    }
    Ok(draft)
}

/// Where the map's numbers for this tileset start. One that the map lacks is added.
fn first_number_in_map(loader: &mut Loader, reference: Element) -> Result<u32> {
    let path = reference.string("source").map(|name| loader.find(reference, name)).transpose()?;
    if let Some(known) = loader.tilesets.iter().find(|tileset| path.is_some() && tileset.path == path) {
        return Ok(known.first_number);
    }
    let first_number = loader.tilesets.last().map_or(1, |last| last.end_number());
    let tileset = tileset::read_numbered(loader, reference, first_number)?;
    loader.tilesets.push(tileset);
    Ok(first_number)
}
