//! The layers of a level.

use std::collections::HashMap;

use backbuffer_draw::{Blend, Cell, Color, Orientation, TileLayer};
use backbuffer_geom::{IRect, IVec2, Rect, Vec2, irect, ivec2, vec2};

use super::schema::{self, Kind, LayerDefinition, Level};
use super::{Reader, SAVE_AGAIN, fields};
use crate::Result;
use crate::map::{Block, Content, Layer, MAX_SIDE, Object, Properties, Shape, Tileset, Value, cell_count, drawable};

const MAX_LAYERS: usize = 1000;
const MAX_GRID_SIZES: usize = 16;

/// Tiles become objects where they are stacked deeper than this, or where their grids would hold more
/// empty cells than this in all.
const DEEPEST_STACK: usize = 16;
const SPARE_CELLS: u64 = 1 << 24;

/// A layer's contents, before the level's tilesets are all known.
enum Draft {
    /// The grid size, the cells that the layer covers, and its cells in each level of stacking.
    Cells(u16, IRect, Vec<Vec<(IVec2, Cell)>>),
    Objects(Vec<Object>),
}

struct Layers<'a, 'b> {
    reader: &'a mut Reader<'b>,
    drafts: Vec<(Layer, Draft)>,
    spare_cells: u64,
    entities: u32,
}

/// The layers from back to front.
pub(super) fn read(reader: &mut Reader, level: &Level, instances: &[schema::Layer]) -> Result<Vec<Layer>> {
    if instances.len() > MAX_LAYERS {
        return Err(reader.error(format_args!("it has more than the limit of {MAX_LAYERS} layers"), "merge some"));
    }
    let level_place = reader.place.clone();
    let mut layers = Layers { reader, drafts: Vec::new(), spare_cells: SPARE_CELLS, entities: 0 };
    layers.add_backdrop(level)?;
    for instance in instances.iter().rev() {
        layers.reader.place = format!("{level_place}, layer \"{:.60}\"", instance.name);
        layers.add(instance)?;
    }
    layers.reader.place = level_place;
    layers.finish()
}

fn plain_layer(name: &str) -> Layer {
    Layer {
        name: name.to_owned(),
        class: String::new(),
        group: None,
        visible: true,
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        parallax_scale: None,
        tint: Color::WHITE,
        blend: Blend::Alpha,
        properties: Properties::default(),
        content: Content::Tiles(Vec::new()),
    }
}

fn tile_object(cell: Cell, rect: Rect, opacity: f32) -> Object {
    Object { position: rect.min(), rect, opacity, visible: true, shape: Shape::Tile(cell), ..Object::default() }
}

impl Layers<'_, '_> {
    fn add_backdrop(&mut self, level: &Level) -> Result<()> {
        let (Some(name), Some(backdrop)) = (&level.bg_rel_path, &level.backdrop) else { return Ok(()) };
        let [x, y, w, h] = backdrop.crop_rect;
        let crop =
            IRect::from_edges(x.round() as i32, y.round() as i32, (x + w).round() as i32, (y + h).round() as i32);
        let cell = Cell(self.reader.backdrop_tile(name, crop)?);
        let rect = Rect::new(backdrop.top_left_px.into(), vec2(w, h) * Vec2::from(backdrop.scale));
        self.drafts.push((plain_layer("background"), Draft::Objects(vec![tile_object(cell, rect, 1.0)])));
        Ok(())
    }

    fn add(&mut self, instance: &schema::Layer) -> Result<()> {
        let reader = &*self.reader;
        let missing = || reader.error("the project does not define it", SAVE_AGAIN);
        let definition = reader.defs.layers.iter().find(|it| it.uid == instance.layer_def_uid).ok_or_else(missing)?;
        if instance.grid == 0 || instance.columns.max(instance.rows) > MAX_SIDE as u32 {
            let cause = format!("it has {}x{} cells of {} pixels", instance.columns, instance.rows, instance.grid);
            return Err(reader.error(cause, format_args!("use at most {MAX_SIDE} cells a side, of at least a pixel")));
        }
        let parallax = vec2(definition.parallax_factor_x, definition.parallax_factor_y);
        // LDtk takes the scale of both axes from the horizontal factor.
        let is_scaled = definition.parallax_scaling != Some(false) && parallax != Vec2::ZERO;
        let layer = Layer {
            visible: instance.visible.unwrap_or(true),
            offset: ivec2(instance.offset_x, instance.offset_y).as_vec2(),
            parallax: Vec2::ONE - parallax,
            parallax_scale: is_scaled.then(|| (1.0 - parallax.x).max(0.01)),
            tint: Color::WHITE.with_alpha(instance.opacity.unwrap_or(1.0).clamp(0.0, 1.0)),
            ..plain_layer(&instance.name)
        };
        if let Some((cause, mend)) = layer.offset_fault() {
            return Err(reader.error(cause, mend));
        }
        let area = irect(0, 0, instance.columns as i32, instance.rows as i32);

        if instance.kind == Kind::Entities {
            let entities = instance.entity_instances.iter().map(|entity| self.entity(entity, layer.offset));
            let draft = Draft::Objects(entities.collect::<Result<_>>()?);
            self.drafts.push((layer, draft));
        } else if instance.kind != Kind::IntGrid {
            let draft = self.tiles(instance, definition, area, layer.offset)?;
            self.drafts.push((layer, draft));
        } else {
            // As in LDtk, the values show as colours only where no rules turn them into tiles.
            let (values, has_rules) = (self.values(instance, definition, area)?, instance.tileset.is_some());
            self.drafts.push((Layer { visible: layer.visible && !has_rules, ..layer.clone() }, values));
            if has_rules {
                let tiles = self.tiles(instance, definition, area, layer.offset)?;
                self.drafts.push((Layer { name: format!("{} tiles", layer.name), ..layer }, tiles));
            }
        }
        Ok(())
    }

    fn entity(&mut self, entity: &schema::Entity, offset: Vec2) -> Result<Object> {
        let definition = || self.reader.defs.entities.iter().find(|it| it.uid == entity.def_uid);
        let size = entity.width.zip(entity.height).or_else(|| definition().map(|it| (it.width, it.height)));
        let pivot = entity.pivot.or_else(|| definition().map(|it| [it.pivot_x, it.pivot_y]));
        let (size, pivot) = (IVec2::from(size.unwrap_or_default()).as_vec2(), Vec2::from(pivot.unwrap_or_default()));
        let position = offset + IVec2::from(entity.px).as_vec2();

        let mut properties = fields::read(self.reader, &entity.field_instances)?;
        let tags = Value::List(entity.tags.iter().cloned().map(Value::Text).collect());
        fields::add_missing(&mut properties, entity.iid.clone().map(|iid| ("iid", Value::Text(iid))));
        fields::add_missing(&mut properties, [("tags", tags)]);
        self.entities += 1;
        Ok(Object {
            id: self.entities,
            class: entity.name.clone(),
            position,
            rect: Rect::new(position - pivot * size, size),
            opacity: 1.0,
            visible: true,
            properties,
            ..Object::default()
        })
    }

    fn values(&mut self, instance: &schema::Layer, definition: &LayerDefinition, area: IRect) -> Result<Draft> {
        let first = self.reader.value_tileset(definition.uid, &instance.name, &definition.int_grid_values)?;
        let (reader, count) = (&*self.reader, cell_count(area));
        let values: Vec<(u64, u32)> = match (&instance.int_grid_csv, &instance.int_grid) {
            (Some(all), _) if all.len() as u64 == count => {
                (0..).zip(all.iter().copied()).filter(|it| it.1 != 0).collect()
            }
            (None, Some(some)) if count <= self.spare_cells && some.iter().all(|cell| cell.coord_id < count) => {
                self.spare_cells -= count;
                some.iter().map(|cell| (cell.coord_id, cell.v.saturating_add(1))).collect()
            }
            (all, _) => {
                let cause = format!("it has {} values for {count} cells", all.as_ref().map_or(0, Vec::len));
                return Err(reader.error(cause, SAVE_AGAIN));
            }
        };
        let known = reader.tilesets.iter().find(|pair| pair.1.first_number == first && !pair.1.tiles.is_empty());
        let is_known = |value: &u32| known.is_some_and(|pair| pair.1.tiles.contains_key(value));
        if let Some((_, value)) = values.iter().find(|it| !is_known(&it.1)) {
            let cause =
                format!("the project does not define the value {value}; it and any others like it are left out");
            reader.files.warn(reader.error(cause, "erase it in LDtk"));
        }
        let place = |index: u64| ivec2((index % area.w as u64) as i32, (index / area.w as u64) as i32);
        let cells =
            values.iter().filter(|it| is_known(&it.1)).map(|&(index, value)| (place(index), Cell(first + value)));
        Ok(Draft::Cells(instance.grid, area, vec![cells.collect()]))
    }

    fn tiles(
        &mut self,
        instance: &schema::Layer,
        definition: &LayerDefinition,
        area: IRect,
        offset: Vec2,
    ) -> Result<Draft> {
        let given = if instance.kind == Kind::Tiles { &instance.grid_tiles } else { &instance.auto_layer_tiles };
        let cutting = instance.tileset.map(|uid| self.reader.picture_tileset(uid)).transpose()?.flatten();
        let with_cell = |tile: &schema::Tile| {
            let orientation =
                Orientation { flip_x: tile.flips & 1 != 0, flip_y: tile.flips & 2 != 0, transpose: false };
            let cell = Cell::new(cutting?.number_at(tile.src.into())?, orientation);
            Some((IVec2::from(tile.px), cell, tile.opacity.unwrap_or(1.0).clamp(0.0, 1.0)))
        };
        let tiles: Vec<(IVec2, Cell, f32)> = given.iter().filter_map(with_cell).collect();
        if tiles.len() < given.len() {
            let cause = "some tiles are in no picture of its tileset, and draw nothing";
            self.reader.files.warn(self.reader.error(cause, "give the tileset its picture, at its full size"));
        }

        let (grid, size) = (i32::from(instance.grid), cutting.map_or(instance.grid.into(), |cutting| cutting.size));
        let fits = |&(at, _, opacity): &(IVec2, Cell, f32)| {
            opacity == 1.0 && at % grid == IVec2::ZERO && area.contains(at / grid)
        };
        if size == grid && tiles.iter().all(fits) {
            let (mut stacks, mut depths) = (vec![Vec::new()], HashMap::<IVec2, usize>::new());
            for &(at, cell, _) in &tiles {
                let depth = *depths.entry(at).and_modify(|depth| *depth += 1).or_default();
                stacks.resize_with(stacks.len().max(depth + 1), Vec::new);
                stacks[depth].push((at / grid, cell));
            }
            let empty =
                (cell_count(area) * stacks.len().min(DEEPEST_STACK) as u64).saturating_sub(16 * tiles.len() as u64);
            if stacks.len() <= DEEPEST_STACK && empty <= self.spare_cells {
                self.spare_cells -= empty;
                return Ok(Draft::Cells(instance.grid, area, stacks));
            }
        }
        // A tile of another size than the grid shares its pivot with its cell.
        let shift = offset + vec2(definition.tile_pivot_x, definition.tile_pivot_y) * (grid - size) as f32;
        let object = |(at, cell, opacity): (IVec2, Cell, f32)| {
            tile_object(cell, Rect::new(shift + at.as_vec2(), Vec2::splat(size as f32)), opacity)
        };
        Ok(Draft::Objects(tiles.into_iter().map(object).collect()))
    }

    fn finish(self) -> Result<Vec<Layer>> {
        let tilesets: Vec<Tileset> = self.reader.tilesets.iter().map(|pair| pair.1.clone()).collect();
        let (mut blanks, mut layers) = (HashMap::new(), Vec::new());
        for (layer, draft) in self.drafts {
            let content = match draft {
                Draft::Objects(objects) => Content::Objects { objects, top_down: false },
                Draft::Cells(grid, ..) if blanks.len() == MAX_GRID_SIZES && !blanks.contains_key(&grid) => {
                    let cause = format!("its layers have more than the limit of {MAX_GRID_SIZES} grid sizes");
                    return Err(self.reader.error(cause, "use fewer"));
                }
                Draft::Cells(grid, area, stacks) => {
                    let size = Vec2::splat(grid.into());
                    let blank =
                        blanks.entry(grid).or_insert_with(|| TileLayer::new(&drawable(&tilesets, size), size, 0, 0));
                    let block = |cells: Vec<(IVec2, Cell)>| {
                        let mut block = Block::new(blank, area);
                        cells.into_iter().for_each(|(place, cell)| _ = block.cells.set(place.x, place.y, cell));
                        block
                    };
                    Content::Tiles(stacks.into_iter().map(block).collect())
                }
            };
            layers.push(Layer { content, ..layer });
        }
        Ok(layers)
    }
}
