//! Reads `<object>`, and merges it with its template and its tile.

use std::rc::Rc;

use backbuffer_draw::{Cell, Color};
use backbuffer_geom::{Affine2, Mat2, Rect, Vec2, vec2};

use super::document::{Element, SAVE_AGAIN};
use super::loader::Loader;
use super::tile_layer::warn_of_missing_tile;
use super::{properties, tileset};
use crate::map::{MAX_TILE_NUMBER, Object, Properties, Shape, Text, Tileset, locate};
use crate::{Error, Result};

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
    let draft = draft(loader, element)?;
    finish(loader, element, draft, offset)
}

/// As [`read`], with the bytes that it copies. `None` if it needs another file, or gives a warning.
#[inline]
pub(super) fn read_alone(
    tilesets: &[Tileset],
    projection: Affine2,
    element: Element,
    offset: Vec2,
) -> Result<Option<(Object, usize)>> {
    if element.string("template").is_some() || properties::needs_project(element) {
        return Ok(None);
    }
    let mut is_flawed = false;
    let (properties, shape) = (properties::members(None, element, None)?, shape(element, &mut |_| is_flawed = true)?);
    let placed = place(
        tilesets,
        projection,
        element,
        stated(Draft::default(), element, properties, shape)?,
        offset,
        &mut |_| is_flawed = true,
    );
    Ok((!is_flawed).then_some(placed))
}

/// What is wrong with an object that loads all the same.
enum Flaw<'a> {
    UnknownPart(&'a str),
    NoSize,
    NoTile(Cell),
}

fn warn(loader: &mut Loader, object: Element, flaw: Flaw) {
    match flaw {
        Flaw::UnknownPart(tag) => {
            loader.warn(object, format_args!("`{tag:.40}` is unknown in an object, and left out"), "remove it")
        }
        Flaw::NoSize => {
            let cause = "a tile object has no size, so it draws nothing, as in Tiled";
            loader.warn(object, cause, "give it a width and a height, or export its tileset to a file");
        }
        Flaw::NoTile(cell) => warn_of_missing_tile(loader, object, cell),
    }
}

/// Gives a draft its tile's say, and puts it in the world.
pub(super) fn finish(loader: &mut Loader, element: Element, draft: Draft, offset: Vec2) -> Result<Object> {
    let mut flaw = None;
    let (object, copied) =
        place(&loader.tilesets, loader.projection, element, draft, offset, &mut |it| flaw = Some(it));
    flaw.into_iter().for_each(|flaw| warn(loader, element, flaw));
    loader.count_copy(element, copied).map(|()| object)
}

/// The object, and the bytes that it copied from its tile.
#[inline(always)]
fn place(
    tilesets: &[Tileset],
    projection: Affine2,
    element: Element,
    draft: Draft,
    offset: Vec2,
    flag: &mut dyn FnMut(Flaw<'static>),
) -> (Object, usize) {
    let Draft { mut object, mut size, cell } = draft;
    let (mut anchor, mut copied) = (Vec2::ZERO, 0);
    if cell.tile() != 0 {
        (object.shape, anchor) = (Shape::Tile(cell), vec2(0.0, 1.0));
        if let Some((tileset, id)) = locate(tilesets, cell.tile()) {
            anchor = tileset.object_anchor;
            if let Some(tile) = tileset.tiles.get(&id) {
                copied += object.properties.inherit(&tile.properties);
                if object.class.is_empty() {
                    object.class.clone_from(&tile.class);
                    copied += tile.class.len();
                }
            }
            // Old files give no size for a tile that is not scaled, and Tiled takes the tile's. But it reads
            // the objects of a JSON map before the sheets that are embedded in it, and so shows nothing for these.
            if size.cmpeq(Vec2::ZERO).any() {
                if tileset.path.is_none() && tileset.is_sheet() && element.is_json() {
                    flag(Flaw::NoSize);
                } else if let Some((_, natural)) = tileset.picture(id) {
                    size = Vec2::select(size.cmpeq(Vec2::ZERO), natural.size().as_vec2(), size);
                }
            }
        } else {
            flag(Flaw::NoTile(cell));
        }
    }
    set_box(&mut object, size, anchor);
    project(&mut object, Affine2 { translation: projection.translation + offset, ..projection });
    (object, copied)
}

/// One of a tile's collision shapes. One whose template is lost is left out, since many maps share a tileset.
pub(super) fn read_tile_shape(loader: &mut Loader, element: Element) -> Result<Option<Object>> {
    if let Some(name) = element.word("template")
        && loader.is_lost(element, name)
    {
        let cause = format!("the template \"{name:.200}\" is missing, so this collision shape is left out");
        loader.warn(element, cause, "restore the template, or draw the shape again in Tiled");
        return Ok(None);
    }
    let was_in_tileset = std::mem::replace(&mut loader.is_in_tileset, true);
    let Draft { mut object, size, .. } = draft(loader, element)?;
    loader.is_in_tileset = was_in_tileset;
    set_box(&mut object, size, Vec2::ZERO);
    Ok(Some(object))
}

/// Moves an object from a file's coordinates to the world. Pictures and words stay upright, and rotation comes after.
pub(super) fn project(object: &mut Object, projection: Affine2) {
    let position = projection.transform_point2(object.position);
    object.rect = Rect::new(position + (object.rect.min() - object.position), object.rect.size());
    object.position = position;
    if projection.matrix2 != Mat2::IDENTITY && !matches!(object.shape, Shape::Tile(_) | Shape::Text(_) | Shape::Point) {
        object.set_slant(projection.matrix2);
    }
}

/// What `element` and its template say.
fn draft(loader: &mut Loader, element: Element) -> Result<Draft> {
    let Some(name) = element.string("template").filter(|name| !name.is_empty()) else {
        return overlay(loader, Draft::default(), element);
    };
    let base = template(loader, element, name)?;
    let held = match &base.object.shape {
        Shape::Polygon(corners) | Shape::Polyline(corners) => size_of_val(&corners[..]),
        Shape::Text(text) => text.words.len() + text.font.len(),
        _ => 0,
    };
    loader.count_copy(element, held + base.object.name.len() + base.object.class.len())?;
    overlay(loader, Draft::clone(&base), element)
}

/// A fault inside an object or its template, as the object's own, so that the message has its id.
fn within(object: Element, error: &Error) -> Error {
    let place = error.place().unwrap_or("its start");
    if error.file() == object.source.path {
        return object.error(format_args!("at {place}: {}", error.cause()), error.mend());
    }
    object.error(format_args!("in {}, {place}: {}", error.file().display(), error.cause()), error.mend())
}

fn set_box(object: &mut Object, size: Vec2, anchor: Vec2) {
    let has_box = !matches!(object.shape, Shape::Point | Shape::Polygon(_) | Shape::Polyline(_));
    let size = if has_box { size } else { Vec2::ZERO };
    object.rect = Rect::new(object.position - anchor * size, size);
}

/// `base` with all that `element` states in place of its own.
fn overlay(loader: &mut Loader, base: Draft, element: Element) -> Result<Draft> {
    let mut properties = properties::read(loader, element).map_err(|error| within(element, &error))?;
    loader.count_copy(element, properties.inherit(&base.object.properties))?;
    let shape = shape(element, &mut |flaw| warn(loader, element, flaw)).map_err(|error| within(element, &error))?;
    stated(base, element, properties, shape)
}

#[inline(always)]
fn stated(base: Draft, element: Element, properties: Properties, shape: Option<Shape>) -> Result<Draft> {
    let Draft { object: base, size, cell } = base;
    let object = Object {
        id: element.or("id", 0)?,
        name: element.string("name").filter(|name| !name.is_empty()).map_or(base.name, str::to_owned),
        class: properties::class(element).map_or(base.class, str::to_owned),
        position: element.pair("x", "y", Vec2::ZERO)?,
        rect: Rect::default(),
        slant: Mat2::IDENTITY,
        rotation: element.value("rotation")?.map_or(base.rotation, f32::to_radians),
        opacity: element.or("opacity", base.opacity)?.clamp(0.0, 1.0),
        visible: element.or("visible", base.visible)?,
        shape: shape.unwrap_or(base.shape),
        properties,
    };
    Ok(Draft { object, size: element.pair("width", "height", size)?, cell: Cell(element.or("gid", cell.0)?) })
}

#[inline]
fn shape(object: Element, flag: &mut dyn FnMut(Flaw)) -> Result<Option<Shape>> {
    let mut shape = None;
    for child in object.children() {
        shape = Some(match child.tag() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "text" => Shape::Text(Box::new(text(child)?)),
            "properties" | "property" => continue,
            other => {
                flag(Flaw::UnknownPart(other));
                continue;
            }
        });
    }
    Ok(shape)
}

fn text(element: Element) -> Result<Text> {
    let across = element.choice("halign", &[("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)])?;
    Ok(Text {
        words: element.node.text.to_string(),
        font: element.string("fontfamily").unwrap_or("sans-serif").to_owned(),
        size: element.value("pixelsize")?.filter(|&size| size > 0.0).unwrap_or(16.0),
        color: element.or("color", Color::BLACK)?,
        anchor: vec2(across, element.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?),
        wrap: element.or("wrap", false)?,
        bold: element.or("bold", false)?,
        italic: element.or("italic", false)?,
        underline: element.or("underline", false)?,
        strikeout: element.or("strikeout", false)?,
    })
}

fn points(outline: Element) -> Result<Vec<Vec2>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').ok_or_else(|| outline.bad_value("points", pair, "pairs such as 0,0 16,8"))?;
        Ok(vec2(outline.parsed("points", x)?, outline.parsed("points", y)?))
    };
    outline.string("points").unwrap_or_default().split_whitespace().map(point).collect()
}

fn template(loader: &mut Loader, instance: Element, name: &str) -> Result<Rc<Draft>> {
    let key = (loader.find(instance, name)?, loader.is_in_tileset);
    if let Some(draft) = loader.templates.get(&key) {
        return Ok(draft.clone());
    }
    loader.check_inclusion(instance, &key.0)?;
    let draft = Rc::new(loader.open(&key.0, "template", read_template).map_err(|error| within(instance, &error))?);
    loader.templates.insert(key, draft.clone());
    Ok(draft)
}

pub(super) fn read_template(loader: &mut Loader, template: Element) -> Result<Draft> {
    let object = template.child("object").ok_or_else(|| template.error("the template has no object", SAVE_AGAIN))?;
    if object.string("template").is_some() {
        return Err(object.error("a template's object names another template, or its own", SAVE_AGAIN));
    }
    let mut draft = overlay(loader, Draft::default(), object)?;
    if draft.cell.tile() != 0 && loader.is_in_tileset {
        // A collision shape has no use for a tile, but its tileset must not lead back here.
        let reference = template.child("tileset");
        if let Some(reference) =
            reference.filter(|it| it.string("source").is_none_or(|name| !loader.is_lost(*it, name)))
        {
            tileset::read_numbered(loader, reference, 1)?;
        }
    } else if draft.cell.tile() != 0 {
        // A template numbers tiles by its own tileset, not by the map's.
        let no_tileset = || object.error("the template has a tile but no tileset for it", SAVE_AGAIN);
        let reference = template.child("tileset").ok_or_else(no_tileset)?;
        let id = draft.cell.tile().checked_sub(reference.or("firstgid", 1)?).ok_or_else(no_tileset)?;
        let number = (first_number_in_map(loader, reference)? + id).min(MAX_TILE_NUMBER + 1);
        draft.cell = Cell(draft.cell.0 - draft.cell.tile() + number);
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
