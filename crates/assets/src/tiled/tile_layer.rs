//! Reads the cells of a `<layer>`, finite or in chunks.

use std::collections::BTreeMap;

use backbuffer_draw::{Cell, TileLayer};
use backbuffer_geom::{IRect, IVec2, irect, ivec2};

use super::cell_data::{CellReader, Encoding};
use super::document::{Element, SAVE_AGAIN};
use super::loader::Loader;
use super::threads::side_by_side;
use crate::Result;
use crate::map::{Block, CHEAP_CELLS, MAX_CELLS, MAX_SIDE, cell_count, union};

/// What all tile layers of a map have in common.
pub(super) struct Common {
    /// None for an infinite map.
    pub area: Option<IRect>,
    /// A layer of no cells, with the map's tiles, grid and order.
    pub blank: TileLayer,
    /// For each tile number, whether a cell may hold it.
    pub known: Vec<bool>,
    pub first_unknown: u32,
}

/// The cells that a map, a layer or a chunk covers. Sides that it does not state are those of `default`.
pub(super) fn area(element: Element, default: Option<IRect>) -> Result<IRect> {
    let side = |name, default: Option<i32>| {
        let side = default.map_or_else(|| element.required(name), |default| element.or(name, i64::from(default)))?;
        within(element, name, side, 0)
    };
    let start = |name| within(element, name, element.or(name, 0)?, -MAX_SIDE);
    let size = default.map(IRect::size);
    Ok(irect(start("x")?, start("y")?, side("width", size.map(|s| s.x))?, side("height", size.map(|s| s.y))?))
}

fn within(element: Element, name: &str, value: i64, least: i32) -> Result<i32> {
    let fits = i32::try_from(value).ok().filter(|value| (least..=MAX_SIDE).contains(value));
    fits.ok_or_else(|| {
        element.bad_value(name, &value.to_string(), format_args!("{least} to {MAX_SIDE} cells, the limit"))
    })
}

/// The blocks of a layer, yet to be decoded.
pub(super) fn plan<'a>(loader: &mut Loader, layer: Element<'a>, common: &Common) -> Result<Vec<Plan<'a>>> {
    let Some(data) = layer.child("data") else {
        return if common.area.is_some() {
            Err(layer.error("the layer has no `data`", SAVE_AGAIN))
        } else {
            Ok(Vec::new())
        };
    };
    let encoding = Encoding::of(data)?;
    let mut pieces = Vec::new();
    for chunk in data.all("chunk") {
        pieces.push(Piece { owner: chunk, text: &chunk.node.text, area: area(chunk, None)? });
    }
    if pieces.is_empty() && (common.area.is_some() || !data.node.text.trim().is_empty()) {
        pieces.push(Piece { owner: layer, text: &data.node.text, area: area(layer, common.area)? });
    }
    pieces.retain(|piece| !piece.area.is_empty());
    let plan_block = |pieces: Vec<Piece<'a>>| {
        let area = bounding(&pieces);
        loader.cell_count += cell_count(area);
        if loader.cell_count > MAX_CELLS {
            let cause = format!("the layers have {} cells so far, and the limit is {MAX_CELLS}", loader.cell_count);
            return Err(layer.error(cause, "split the map into smaller ones"));
        }
        Ok(Plan { area, encoding, pieces })
    };
    islands(pieces).into_iter().map(plan_block).collect()
}

/// The data of one block.
pub(super) struct Plan<'a> {
    area: IRect,
    encoding: Encoding,
    pieces: Vec<Piece<'a>>,
}

/// A block, and what was seen on the way.
struct Decoded<'a> {
    block: Block,
    first_missing: Option<(Element<'a>, Cell)>,
    in_use: Option<IRect>,
}

/// A block for each plan. Those of a large map are decoded side by side.
pub(super) fn decode(loader: &mut Loader, plans: &[Plan], common: &Common) -> Result<Vec<Block>> {
    /// Fewer are done in the time that a thread takes to start.
    const CELLS_A_THREAD: u64 = 1 << 17;
    let threads = plans.iter().map(|plan| cell_count(plan.area)).sum::<u64>() / CELLS_A_THREAD;
    let report = |decoded: Result<Decoded>| {
        let Decoded { block, first_missing, in_use } = decoded?;
        first_missing.into_iter().for_each(|(at, cell)| warn_of_missing_tile(loader, at, cell));
        loader.cells_in_use = loader.cells_in_use.into_iter().chain(in_use).reduce(union);
        Ok(block)
    };
    side_by_side(plans.iter(), threads as usize, |plan| decode_block(plan, common)).map(report).collect()
}

fn decode_block<'a>(plan: &Plan<'a>, common: &Common) -> Result<Decoded<'a>> {
    let mut decoded = Decoded { block: Block::new(&common.blank, plan.area), first_missing: None, in_use: None };
    plan.pieces.iter().try_for_each(|piece| fill(&mut decoded, piece, plan.encoding, common))?;
    Ok(decoded)
}

/// A finite layer's data, or one chunk.
struct Piece<'a> {
    owner: Element<'a>,
    text: &'a str,
    area: IRect,
}

fn bounding(pieces: &[Piece]) -> IRect {
    pieces.iter().map(|piece| piece.area).reduce(union).unwrap_or_default()
}

/// All pieces together, unless the space between them would cost far more than they do.
fn islands(pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    const ISLAND_SIDE: i32 = 256;
    let filled: u64 = pieces.iter().map(|piece| cell_count(piece.area)).fold(0, u64::saturating_add);
    let together = cell_count(bounding(&pieces)) <= filled.saturating_mul(4).max(CHEAP_CELLS);
    let mut islands = BTreeMap::<_, Vec<_>>::new();
    for piece in pieces {
        let island = if together { IVec2::ZERO } else { piece.area.min().div_euclid(IVec2::splat(ISLAND_SIDE)) };
        islands.entry((island.y, island.x)).or_default().push(piece);
    }
    islands.into_values().collect()
}

/// Decodes a row at a time, so that memory is spent only on rows that exist and are not empty.
fn fill<'a>(decoded: &mut Decoded<'a>, piece: &Piece<'a>, encoding: Encoding, common: &Common) -> Result<()> {
    let Piece { owner, text, area } = *piece;
    let Decoded { block, first_missing, in_use } = decoded;
    let mut reader = CellReader::new(owner, encoding, text, cell_count(area))?;
    let (start, mut numbers) = (area.min() - block.corner, vec![0; area.w as usize]);
    let mut cells = Vec::new();
    for y in 0..area.h {
        reader.read(&mut numbers)?;
        let Some(first) = numbers.iter().position(|&number| number != 0) else { continue };
        cells.clear();
        cells.extend(numbers.iter().copied().map(Cell));
        block.cells.set_run(start.x as u32, (start.y + y) as u32, &cells);
        // With no early exit, this pass is vectorised. Most maps never need the second.
        if first_missing.is_none() && cells.iter().fold(false, |any, cell| any | (cell.tile() >= common.first_unknown))
        {
            let is_unknown = |cell: &&Cell| common.known.get(cell.tile() as usize) != Some(&true);
            *first_missing = cells.iter().find(is_unknown).map(|&cell| (owner, cell));
        }
        if common.area.is_none() {
            let last = numbers.iter().rposition(|&number| number != 0).unwrap_or(first);
            let corner = area.min() + ivec2(first as i32, y);
            let used = irect(corner.x, corner.y, (last - first) as i32 + 1, 1);
            *in_use = Some(in_use.map_or(used, |earlier| union(earlier, used)));
        }
    }
    reader.finish()
}

/// Warns only of a map's first such tile, since one lost tileset would otherwise give hundreds of warnings.
pub(super) fn warn_of_missing_tile(loader: &mut Loader, at: Element, cell: Cell) {
    if !std::mem::replace(&mut loader.has_missing_tiles, true) {
        let cause = format!("no tileset has tile number {}; it and any others like it draw nothing", cell.tile());
        loader.warn(at, cause, "erase it in Tiled, or restore its tileset's picture to its full size");
    }
}
