//! Reads `<tileset>`, embedded or in a file of its own.

use std::collections::BTreeMap;

use backbuffer_draw::{Grid, Image, Layout};
use backbuffer_geom::{Affine2, IRect, IVec2, Vec2, irect, ivec2, vec2};

use super::document::{Element, SAVE_AGAIN};
use super::loader::Loader;
use super::{layout, objects, properties};
use crate::Result;
use crate::map::{Frame, MAX_TILE_NUMBER, Sheet, Tile, Tileset};

const OBJECT_ANCHORS: [(&str, Vec2); 9] = [
    ("topleft", vec2(0.0, 0.0)),
    ("top", vec2(0.5, 0.0)),
    ("topright", vec2(1.0, 0.0)),
    ("left", vec2(0.0, 0.5)),
    ("center", vec2(0.5, 0.5)),
    ("right", vec2(1.0, 0.5)),
    ("bottomleft", vec2(0.0, 1.0)),
    ("bottom", vec2(0.5, 1.0)),
    ("bottomright", vec2(1.0, 1.0)),
];

/// The tileset that a map's `<tileset>` holds or names.
pub(super) fn read(loader: &mut Loader, reference: Element) -> Result<Tileset> {
    match reference.or("firstgid", 1)? {
        0 => Err(reference.bad_value("firstgid", "0", "1 or more")),
        first_number => read_numbered(loader, reference, first_number),
    }
}

/// Like [`read`], but with tiles numbered from `first_number`.
pub(super) fn read_numbered(loader: &mut Loader, reference: Element, first_number: u32) -> Result<Tileset> {
    let tileset = match reference.string("source") {
        None => read_content(loader, reference)?,
        Some(name) => {
            let path = loader.find(reference, name)?;
            loader.check_inclusion(reference, &path)?;
            Tileset { path: Some(path.clone()), ..loader.open(&path, "tileset", read_content)? }
        }
    };
    loader.count_copy(reference, 0)?;
    let tileset = Tileset { first_number, ..tileset };
    if tileset.end_number() - 1 > MAX_TILE_NUMBER {
        let cause = format!("its tile numbers reach {}, and the limit is {MAX_TILE_NUMBER}", tileset.end_number() - 1);
        return Err(reference.error(cause, "use fewer or larger tiles, or a lower `firstgid`"));
    }
    Ok(tileset)
}

/// The `tilewidth` and `tileheight` of a map or a tileset.
pub(super) fn tile_size(element: Element) -> Result<IVec2> {
    let side = |name| match element.required::<u16>(name)? {
        0 => Err(element.bad_value(name, "0", "1 or more")),
        side => Ok(i32::from(side)),
    };
    Ok(ivec2(side("tilewidth")?, side("tileheight")?))
}

pub(super) fn read_content(loader: &mut Loader, element: Element) -> Result<Tileset> {
    if element.string("source").is_some() {
        return Err(element.error("a tileset's file names another in its `source`, or itself", SAVE_AGAIN));
    }
    // Before Tiled 0.8, a collection could list its pictures by id, for its tiles to name.
    let mut shared = BTreeMap::new();
    for image in element.all("image").filter(|image| image.word("id").is_some()) {
        shared.insert(image.required::<u32>("id")?, loader.image(image)?);
    }
    let sheet = match loader.image_of(element)?.filter(|_| shared.is_empty()) {
        Some(image) => {
            let (margin, spacing) = (element.or("margin", 0u16)?.into(), element.or("spacing", 0u16)?.into());
            Some(Sheet { image, tile_size: tile_size(element)?, margin, spacing })
        }
        None => None,
    };
    let mut tiles = BTreeMap::new();
    for tile in element.all("tile") {
        read_tile(loader, tile, &shared, tiles.entry(tile.required("id")?).or_default())?;
    }
    let mut tileset = Tileset {
        name: element.string("name").unwrap_or_default().to_owned(),
        class: element.string("class").unwrap_or_default().to_owned(),
        path: None,
        first_number: 1,
        offset: element.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair("x", "y", Vec2::ZERO))?,
        object_anchor: object_anchor(element, loader.layout)?,
        fits_cells: element.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
        keeps_aspect: element.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
        properties: properties::read(loader, element)?,
        tiles,
        sheet,
    };
    drop_broken_animations(loader, element, &mut tileset);
    project_shapes(element, &mut tileset)?;
    Ok(tileset)
}

fn object_anchor(tileset: Element, layout: Layout) -> Result<Vec2> {
    let usual = vec2(if layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0);
    tileset.choice("objectalignment", &[&[("unspecified", usual)], &OBJECT_ANCHORS[..]].concat())
}

/// An isometric tileset's collision shapes are drawn on one cell of its own grid, at the bottom of each picture.
fn project_shapes(element: Element, tileset: &mut Tileset) -> Result<()> {
    let Some(grid) = element.child("grid").filter(|grid| grid.word("orientation") == Some("isometric")) else {
        return Ok(());
    };
    let size = grid.pair("width", "height", Vec2::ONE)?.max(Vec2::ONE);
    let projection = layout::projection(&Grid::new(Layout::Isometric, size).moved(vec2((size.x / 2.0).floor(), 0.0)));
    let heights: Vec<_> = tileset.tiles.keys().map(|&id| tileset.picture(id).map_or(0, |(_, rect)| rect.h)).collect();
    for (tile, height) in tileset.tiles.values_mut().zip(heights) {
        let lowered = Affine2::from_translation(vec2(0.0, height as f32 - size.y)) * projection;
        tile.shapes.iter_mut().for_each(|shape| objects::project(shape, lowered));
    }
    Ok(())
}

/// Adds to `tile`, since old JSON describes one tile in two places.
fn read_tile(
    loader: &mut Loader,
    element: Element,
    shared: &BTreeMap<u32, Option<Image>>,
    tile: &mut Tile,
) -> Result<()> {
    tile.class.extend(properties::class(element));
    tile.properties.inherit(&properties::read(loader, element)?);
    for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
        tile.animation.push(Frame { id: frame.required("tileid")?, milliseconds: frame.required("duration")? });
    }
    for shape in element.all("objectgroup").flat_map(|group| group.all("object")) {
        tile.shapes.extend(objects::read_tile_shape(loader, shape)?);
    }
    let shared_id = element.child("image").map(|image| image.value::<u32>("id")).transpose()?.flatten();
    if let Some(image) = loader.image_of(element)?.or_else(|| shared.get(&shared_id?)?.clone()) {
        let whole = irect(0, 0, image.width() as i32, image.height() as i32);
        tile.picture = part_of(element, whole)?.map(|part| (image, part));
        if tile.picture.is_none() {
            loader.warn(
                element,
                "a tile's rectangle lies outside its picture",
                "correct the tile's Image Rect in Tiled",
            );
        }
    }
    Ok(())
}

fn part_of(tile: Element, whole: IRect) -> Result<Option<IRect>> {
    let part = irect(tile.or("x", 0)?, tile.or("y", 0)?, tile.or("width", whole.w)?, tile.or("height", whole.h)?);
    Ok(if part.is_empty() { Some(whole) } else { part.intersection(whole) })
}

fn drop_broken_animations(loader: &mut Loader, element: Element, tileset: &mut Tileset) {
    let is_broken = |tile: &Tile| tile.animation.iter().any(|frame| tileset.picture(frame.id).is_none());
    let broken: Vec<u32> = tileset.tiles.iter().filter(|(_, tile)| is_broken(tile)).map(|(&id, _)| id).collect();
    for id in broken {
        let cause = format!("tile {id} of \"{}\" stays still: its animation has a frame that is no tile", tileset.name);
        loader.warn(element, cause, "remove the frame in Tiled's animation editor");
        tileset.tiles.entry(id).or_default().animation.clear();
    }
}
