//! Merges the cels of each frame into one picture.

use std::collections::HashMap;

use backbuffer_draw::{Channels, Image, pixel};
use backbuffer_geom::{IRect, IVec2, irect, ivec2};

use super::blend::{Mode, Rgba};
use super::document::{Cel, Document, Frame, Layer, TileBits};
use super::over::{LANES, lay};
use super::{Fault, Outcome};
use crate::sprite::MAX_FRAME_PIXELS;

/// The most pixels of cels and groups, over all frames. Links let a small file ask for any amount of work.
const MAX_WORK: u64 = 1 << 32;

/// A cel that shows.
struct Shown<'a> {
    number: usize,
    layer: &'a Layer,
    cel: &'a Cel<'a>,
    /// The part of the canvas that it covers.
    area: IRect,
    /// The id of its tileset, and the size of a tile.
    tiles: Option<(u32, IVec2)>,
}

/// Pixels over a part of the canvas.
struct Patch {
    area: IRect,
    /// With [`LANES`] to spare at the end.
    pixels: Vec<Rgba>,
}

struct Composer<'a> {
    document: &'a Document<'a>,
    tilesets: &'a HashMap<u32, Vec<u8>>,
}

/// `tilesets` has the pixels of each tileset that shows.
pub(super) fn frames(document: &Document, tilesets: &HashMap<u32, Vec<u8>>) -> Outcome<Vec<Image>> {
    let plans = document.frames.iter().map(|frame| plan(document, frame)).collect::<Outcome<Vec<_>>>()?;
    let (composer, mut work) = (Composer { document, tilesets }, 0);
    for plan in &plans {
        let frame_area = area_of(bounds(plan));
        for shown in plan {
            let in_groups = frame_area * shown.layer.merged_groups.len() as u64;
            work += shown.cel.data.length / 4 + area_of(shown.area) + in_groups;
            if work > MAX_WORK || in_groups > MAX_FRAME_PIXELS {
                return Err(Fault::limit(shown.cel.data.at, "the cels and groups have too many pixels to merge"));
            }
        }
    }
    document.frames.iter().zip(&plans).map(|(frame, plan)| composer.picture(frame, plan)).collect()
}

/// The cels of a frame that show, by layer.
fn plan<'a>(document: &'a Document, frame: &'a Frame) -> Outcome<Vec<Shown<'a>>> {
    let mut plan = Vec::new();
    for (&number, cel) in frame.cels.iter().filter(|(number, _)| document.layers[**number].visible) {
        let layer = &document.layers[number];
        let tileset = layer.tileset.and_then(|id| Some((id, document.tilesets.get(&id)?.tile_size)));
        let no_tileset = || Fault::damage(cel.data.at, "a tilemap has no tileset");
        let tiles = cel.tiles.map(|_| tileset.ok_or_else(no_tileset)).transpose()?;
        // Nothing this far from a cel's corner is on the canvas.
        let size = cel.size.saturating_mul(tiles.map_or(IVec2::ONE, |tiles| tiles.1)).min(IVec2::splat(1 << 17));
        let covered = irect(cel.position.x, cel.position.y, size.x, size.y);
        if let Some(area) = covered.intersection(irect(0, 0, document.size.x, document.size.y)) {
            plan.push(Shown { number, layer, cel, area, tiles });
        }
    }
    Ok(plan)
}

fn area_of(rect: IRect) -> u64 {
    rect.w as u64 * rect.h as u64
}

fn bounds(cels: &[Shown]) -> IRect {
    let edges = cels.iter().map(|shown| (shown.area.min(), shown.area.min() + shown.area.size()));
    let (min, max) = edges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    IRect::from_edges(min.x, min.y, max.x, max.y)
}

impl Patch {
    /// Blends rows over `area`. `colors` fills the one that starts at a point.
    fn paint(&mut self, area: IRect, mode: Mode, opacity: u8, colors: impl Fn(IVec2, &mut [Rgba])) {
        let mut above = vec![[0; 4]; (area.w as usize).next_multiple_of(LANES)];
        let mut mixed = above.clone();
        for point in (area.y..area.bottom()).map(|y| ivec2(area.x, y)) {
            colors(point, &mut above[..area.w as usize]);
            let start = self.index(point);
            let below = &mut self.pixels[start..][..above.len()];
            mode.0.iter().for_each(|mix| mix(below, &above, &mut mixed));
            lay(below, &above, mode.0.map(|_| &mixed[..]), opacity);
        }
    }

    fn copy(&self, start: IVec2, row: &mut [Rgba]) {
        row.copy_from_slice(&self.pixels[self.index(start)..][..row.len()]);
    }

    fn index(&self, point: IVec2) -> usize {
        index_in(point - self.area.min(), self.area.w)
    }
}

fn index_in(point: IVec2, width: i32) -> usize {
    point.y as usize * width as usize + point.x as usize
}

impl Composer<'_> {
    fn picture(&self, frame: &Frame, plan: &[Shown]) -> Outcome<Image> {
        let (patch, size) = (self.merge(frame, plan, 0)?, self.document.size.as_uvec2());
        let picture = Image::new(size.x, size.y).expect("the size was checked");
        picture.modify(|pixels| {
            let IRect { x, w, .. } = patch.area;
            for y in patch.area.y..patch.area.bottom() {
                let row = &mut pixels.row_mut(y as usize)[x as usize..][..w as usize];
                patch.copy(ivec2(x, y), bytemuck::cast_slice_mut(row));
                pixels.premultiply_row(y as usize, Channels::Rgba);
            }
        });
        Ok(picture)
    }

    /// Merges cels that all lie in the same `depth` groups.
    fn merge(&self, frame: &Frame, cels: &[Shown], depth: usize) -> Outcome<Patch> {
        let group_of = |shown: &Shown| shown.layer.merged_groups.get(depth).copied();
        let mut parts: Vec<_> = cels.chunk_by(|a, b| group_of(a).is_some() && group_of(a) == group_of(b)).collect();
        parts.sort_by_key(|part| {
            let (number, z_index) = group_of(&part[0]).map_or((part[0].number, part[0].cel.z_index), |it| (it, 0));
            (number as i32 + i32::from(z_index), z_index)
        });
        let area = bounds(cels);
        let mut patch = Patch { area, pixels: vec![[0; 4]; area_of(area) as usize + LANES] };
        for part in parts {
            if let Some(group) = group_of(&part[0]).map(|number| &self.document.layers[number]) {
                let inner = self.merge(frame, part, depth + 1)?;
                patch.paint(inner.area, group.mode, group.opacity, |start, row| inner.copy(start, row));
            } else {
                self.paint_cel(&mut patch, frame, &part[0])?;
            }
        }
        Ok(patch)
    }

    fn paint_cel(&self, patch: &mut Patch, frame: &Frame, shown: &Shown) -> Outcome<()> {
        let Shown { layer, cel, area, .. } = *shown;
        let (data, opacity) = (cel.data.unpack()?, pixel::multiply(cel.opacity, layer.opacity));
        let Document { pixel_bytes, transparent_index, .. } = *self.document;
        let mut palette = *frame.palette;
        if !layer.is_background {
            palette[usize::from(transparent_index)] = [0; 4];
        }
        // What lies past the end of the texels is clear.
        let colors = |texels: &[u8], first: u64, row: &mut [Rgba]| {
            let start = first.saturating_mul(pixel_bytes as u64).min(texels.len() as u64) as usize;
            let (row, rest) = row.split_at_mut(row.len().min((texels.len() - start) / pixel_bytes));
            expand(&texels[start..][..row.len() * pixel_bytes], pixel_bytes, &palette, row);
            rest.fill([0; 4]);
        };
        let Some((bits, (id, tile_size))) = cel.tiles.zip(shown.tiles) else {
            let first = |start: IVec2| index_in(start - cel.position, cel.size.x) as u64;
            patch.paint(area, layer.mode, opacity, |start, row| colors(&data, first(start), row));
            return Ok(());
        };
        let texels = &self.tilesets[&id];
        patch.paint(area, layer.mode, opacity, |start, mut row| {
            let mut point = start - cel.position;
            while !row.is_empty() {
                let bytes = &data[index_in(point / tile_size, cel.size.x) * bits.bytes..][..bits.bytes];
                let (cell, inside) =
                    (bytes.iter().rfold(0, |cell, &byte| cell << 8 | u32::from(byte)), point % tile_size);
                let run;
                (run, row) = row.split_at_mut(row.len().min((tile_size.x - inside.x) as usize));
                let is_forwards = cell & (bits.flip_x | bits.flip_diagonal) == 0;
                for (part, x) in run.chunks_mut(if is_forwards { usize::MAX } else { 1 }).zip(inside.x..) {
                    colors(texels, texel_of(cell, bits, inside.with_x(x), tile_size).unwrap_or(u64::MAX), part);
                }
                point.x += run.len() as i32;
            }
        });
        Ok(())
    }
}

#[inline]
fn expand(texels: &[u8], pixel_bytes: usize, palette: &[Rgba; 256], row: &mut [Rgba]) {
    match pixel_bytes {
        4 => row.copy_from_slice(texels.as_chunks().0),
        2 => row
            .iter_mut()
            .zip(texels.as_chunks().0)
            .for_each(|(color, &[grey, alpha])| *color = [grey, grey, grey, alpha]),
        _ => row.iter_mut().zip(texels).for_each(|(color, &index)| *color = palette[usize::from(index)]),
    }
}

/// Which pixel of the tileset a tilemap's cell shows at `point`.
fn texel_of(cell: u32, bits: TileBits, point: IVec2, size: IVec2) -> Option<u64> {
    let x = if cell & bits.flip_x != 0 { size.x - 1 - point.x } else { point.x };
    let y = if cell & bits.flip_y != 0 { size.y - 1 - point.y } else { point.y };
    let point = if cell & bits.flip_diagonal != 0 { ivec2(y, x) } else { ivec2(x, y) };
    let first = u64::from(cell & bits.number) * size.x as u64 * size.y as u64;
    point.cmplt(size).all().then(|| first + index_in(point, size.x) as u64)
}
