//! The tilesets of a level: those of its layers, one for each integer grid's values, and one for its backdrop.

use std::collections::BTreeMap;

use backbuffer_draw::Image;
use backbuffer_geom::{IRect, IVec2, Vec2, irect, ivec2};

use super::schema::{GridValue, TilesetDefinition};
use super::{Reader, SAVE_AGAIN};
use crate::Result;
use crate::map::{MAX_TILE_NUMBER, Properties, Tile, Tileset, Value};

/// What a tileset was made from: the id of a tileset or of a layer in the project, or the level's picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Picture(i64),
    Values(i64),
    Backdrop,
}

/// How a picture is cut into tiles. Unlike Tiled, LDtk keeps the partial ones at the right and the bottom.
#[derive(Clone, Copy)]
pub(super) struct Cutting {
    pub size: i32,
    first_number: u32,
    padding: i32,
    step: i32,
    count: IVec2,
}

impl Cutting {
    fn new(definition: &TilesetDefinition, image: &Image, first_number: u32) -> Self {
        let [size, spacing, padding] =
            [definition.tile_grid_size.max(1), definition.spacing, definition.padding].map(i32::from);
        let step = size + spacing;
        let count = ((image.bounds().size() - 2 * padding + step - 1) / step).max(IVec2::ZERO);
        Self { size, first_number, padding, step, count }
    }

    /// The number of the tile whose top left corner is at `corner` in the picture.
    pub fn number_at(self, corner: IVec2) -> Option<u32> {
        let place = corner.saturating_sub(IVec2::splat(self.padding)).div_euclid(IVec2::splat(self.step));
        let inside = irect(0, 0, self.count.x, self.count.y).contains(place);
        inside.then(|| self.first_number + (place.y * self.count.x + place.x) as u32)
    }

    fn rect(self, id: u32) -> IRect {
        let corner = self.padding + ivec2(id as i32 % self.count.x, id as i32 / self.count.x) * self.step;
        irect(corner.x, corner.y, self.size, self.size)
    }
}

impl Reader<'_> {
    /// The cutting of the project's tileset `uid`, unless it has no picture on the disk, as LDtk's own icons have not.
    pub(super) fn picture_tileset(&mut self, uid: i64) -> Result<Option<Cutting>> {
        let missing = || self.error(format_args!("the project has no tileset {uid}"), SAVE_AGAIN);
        let definition = self.defs.tilesets.iter().find(|tileset| tileset.uid == uid).ok_or_else(missing)?;
        let Some(name) = &definition.rel_path else { return Ok(None) };
        if let Some(known) = self.known(Origin::Picture(uid)) {
            return Ok(known.picture(0).map(|(image, _)| Cutting::new(definition, image, known.first_number)));
        }
        let path = self.find(name)?;
        let image = (self.load_image)(&path, None)?;
        let cutting = Cutting::new(definition, &image, self.next_number());
        let count = cutting.count.element_product() as u32;
        self.check_room(count)?;

        let mut tiles: BTreeMap<u32, Tile> = (0..count).map(|id| (id, tile(&image, cutting.rect(id)))).collect();
        for tag in &definition.enum_tags {
            for id in &tag.tile_ids {
                tiles.entry(*id).and_modify(|tile| tile.properties.insert(&tag.enum_value_id, Value::Bool(true)));
            }
        }
        for custom in &definition.custom_data {
            tiles
                .entry(custom.tile_id)
                .and_modify(|tile| tile.properties.insert("data", Value::Text(custom.data.clone())));
        }
        self.add(Origin::Picture(uid), &definition.identifier, tiles);
        Ok(Some(cutting))
    }

    /// The first number of a tileset in which the id of each of `values` is that value, and its picture a plain colour.
    pub(super) fn value_tileset(&mut self, uid: i64, name: &str, values: &[GridValue]) -> Result<u32> {
        if let Some(known) = self.known(Origin::Values(uid)) {
            return Ok(known.first_number);
        }
        let mut tiles = BTreeMap::new();
        for (value, order) in values.iter().zip(1..) {
            let (id, color) = (value.value.unwrap_or(order), self.color(&value.color)?);
            self.check_room(id.saturating_add(1))?;
            let image = Image::from_argb(1, 1, &[color]).map_err(|cause| self.error(cause, SAVE_AGAIN))?;
            let mut tile = Tile { class: value.identifier.clone().unwrap_or_default(), ..tile(&image, image.bounds()) };
            tile.properties.insert("value", Value::Int(id.into()));
            tiles.insert(id, tile);
        }
        Ok(self.add(Origin::Values(uid), name, tiles))
    }

    /// The number of a tile that is the rectangle `crop` of a picture.
    pub(super) fn backdrop_tile(&mut self, name: &str, crop: IRect) -> Result<u32> {
        let path = self.find(name)?;
        let image = (self.load_image)(&path, None)?;
        Ok(self.add(Origin::Backdrop, "background", [(0, tile(&image, crop))].into()))
    }

    fn known(&self, origin: Origin) -> Option<&Tileset> {
        self.tilesets.iter().find(|pair| pair.0 == origin).map(|pair| &pair.1)
    }

    fn next_number(&self) -> u32 {
        self.tilesets.last().map_or(1, |pair| pair.1.end_number())
    }

    fn check_room(&self, count: u32) -> Result<()> {
        if self.next_number().saturating_add(count) > MAX_TILE_NUMBER {
            let cause = format!("its tilesets and values number more than the limit of {MAX_TILE_NUMBER}");
            return Err(self.error(cause, "check the tileset's grid size, and the layer's values"));
        }
        Ok(())
    }

    fn add(&mut self, origin: Origin, name: &str, tiles: BTreeMap<u32, Tile>) -> u32 {
        let first_number = self.next_number();
        let tileset = Tileset {
            name: name.to_owned(),
            class: String::new(),
            path: None,
            first_number,
            offset: Vec2::ZERO,
            object_anchor: Vec2::ZERO,
            fits_cells: matches!(origin, Origin::Values(_)),
            keeps_aspect: false,
            properties: Properties::default(),
            tiles,
            sheet: None,
        };
        self.tilesets.push((origin, tileset));
        first_number
    }
}

fn tile(image: &Image, rect: IRect) -> Tile {
    Tile { picture: Some((image.clone(), rect)), ..Tile::default() }
}
