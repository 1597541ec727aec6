//! Reads Tiled's files. `xml` and `json` both make one tree of nodes, and the other modules know only that tree.

mod cell_data;
mod class_defaults;
mod csv;
mod document;
mod json;
mod json_properties;
mod layers;
mod layout;
mod loader;
mod object_layer;
mod object_types;
mod objects;
mod project;
mod properties;
mod threads;
mod tile_layer;
mod tileset;
mod world;
mod xml;

use std::path::Path;

use backbuffer_draw::{Cell, TileLayer};
use backbuffer_geom::{IRect, Vec2, irect};
use class_defaults::Filler;
use document::Element;
use loader::Loader;
use tile_layer::Common;

use crate::map::{LoadImage, MapData, Object, Tileset, WorldData, drawable};
use crate::{Files, Result};

/// The furthest that a cell lies from the origin, in pixels, so that a map's size always fits an `i32`.
const MAX_REACH: f64 = (1 << 28) as f64;

pub(crate) fn load(files: &Files, path: &Path, load_image: LoadImage) -> Result<MapData> {
    Loader::new(files, load_image).open(&files.find(path)?, "map", read_map)
}

pub(crate) fn load_tileset(files: &Files, path: &Path, load_image: LoadImage) -> Result<Tileset> {
    let path = files.find(path)?;
    let tileset = Loader::new(files, load_image).open(&path, "tileset", |loader, root| {
        let mut tileset = tileset::read_content(loader, root)?;
        Filler::new(loader, root).tileset(&mut tileset)?;
        Ok(tileset)
    })?;
    Ok(Tileset { path: Some(path), ..tileset })
}

pub(crate) fn load_template(files: &Files, path: &Path, load_image: LoadImage) -> Result<Object> {
    Loader::new(files, load_image).open(&files.find(path)?, "template", |loader, template| {
        let draft = objects::read_template(loader, template)?;
        let mut object = objects::finish(loader, template, draft, Vec2::ZERO)?;
        Filler::new(loader, template).object(&mut object)?;
        Ok(object)
    })
}

pub(crate) fn load_world(files: &Files, path: &Path) -> Result<WorldData> {
    let no_pictures = &mut |_: &Path, _| unreachable!("a world names only maps");
    Loader::new(files, no_pictures).open(&files.find(path)?, "world", world::read)
}

fn read_map(loader: &mut Loader, map: Element) -> Result<MapData> {
    let cell_size = tileset::tile_size(map)?;
    let (grid, order) = (layout::grid(map, cell_size)?, layout::order(map)?);
    (loader.layout, loader.projection) = (grid.layout(), layout::projection(&grid));
    let declared = (!map.or("infinite", false)?).then(|| tile_layer::area(map, None)).transpose()?;
    for reference in map.all("tileset") {
        let tileset = tileset::read(loader, reference)?;
        loader.tilesets.push(tileset);
    }
    loader.tilesets.sort_by_key(|tileset| tileset.first_number);
    let (mut tiles, tileset_count) = (drawable(&loader.tilesets, cell_size.as_vec2()), loader.tilesets.len());
    let numbers = 0..loader.tilesets.last().map_or(1, Tileset::end_number);
    let known: Vec<_> = numbers.map(|number| number == 0 || tiles.art(Cell(number), 0).is_some()).collect();
    let common = Common {
        area: declared,
        blank: TileLayer::new(&tiles, cell_size.as_vec2(), 0, 0).with_grid(grid).with_order(order),
        first_unknown: known.iter().take_while(|&&is_known| is_known).count() as u32,
        known,
    };
    let layers = layers::read(loader, map, &common)?;
    // Templates may bring tilesets of their own.
    if loader.tilesets.len() > tileset_count {
        tiles = drawable(&loader.tilesets, cell_size.as_vec2());
    }
    let mut data = MapData {
        path: map.source.path.to_owned(),
        cell_size,
        grid,
        order,
        infinite: declared.is_none(),
        area: declared.unwrap_or_else(|| loader.cells_in_use.map_or(irect(0, 0, 1, 1), grown_to_chunks)),
        background: loader.color(map, "backgroundcolor")?,
        parallax_origin: map.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
        class: map.string("class").unwrap_or_default().to_owned(),
        properties: properties::read(loader, map)?,
        tilesets: std::mem::take(&mut loader.tilesets),
        tiles,
        layers,
        levels: Default::default(),
    };
    let reach = data.bounds().min().abs().max(data.bounds().max().abs()).max_element();
    if f64::from(reach) > MAX_REACH {
        let cause = format!("its cells reach {reach} pixels from the origin, and the limit is {MAX_REACH}");
        return Err(map.error(cause, "use fewer or smaller cells"));
    }
    Filler::new(loader, map).map(&mut data)?;
    Ok(data)
}

/// Tiled sizes an infinite map by its own chunks of 16 cells, whatever chunks the file has.
fn grown_to_chunks(area: IRect) -> IRect {
    IRect::from_edges(area.x & !15, area.y & !15, (area.right() + 15) & !15, (area.bottom() + 15) & !15)
}
