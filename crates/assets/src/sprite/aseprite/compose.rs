//! Merges the cels of each frame into one picture.

use std::collections::HashMap;

use backbuffer_draw::{Argb, Image, pixel};
use backbuffer_geom::{IRect, IVec2, irect, ivec2};

use super::blend::{Mode, Rgba};
use super::document::{Cel, Document, Frame, Layer, TileBits};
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
    /// Blends `color(point)` over each point of `area`.
    fn paint(&mut self, area: IRect, mode: Mode, opacity: u8, color: impl Fn(IVec2) -> Rgba) {
        for y in area.y..area.bottom() {
            let start = self.index(ivec2(area.x, y));
            for (below, x) in self.pixels[start..][..area.w as usize].iter_mut().zip(area.x..) {
                *below = mode.blend(*below, color(ivec2(x, y)), opacity);
            }
        }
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
            for (colors, y) in patch.pixels.chunks(patch.area.w.max(1) as usize).zip(patch.area.y as usize..) {
                for (value, &[r, g, b, a]) in pixels.row_mut(y)[patch.area.x as usize..].iter_mut().zip(colors) {
                    *value = pixel::premultiply(Argb::new(a, r, g, b));
                }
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
        let mut patch = Patch { area, pixels: vec![[0; 4]; area_of(area) as usize] };
        for part in parts {
            if let Some(group) = group_of(&part[0]).map(|number| &self.document.layers[number]) {
                let inner = self.merge(frame, part, depth + 1)?;
                patch.paint(inner.area, group.mode, group.opacity, |point| inner.pixels[inner.index(point)]);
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
        let color = |texels: &[u8], index: usize| match texels.get(index * pixel_bytes..(index + 1) * pixel_bytes) {
            Some(&[r, g, b, a]) => [r, g, b, a],
            Some(&[grey, a]) => [grey, grey, grey, a],
            Some(&[index]) if index != transparent_index || layer.is_background => frame.palette[usize::from(index)],
            _ => [0; 4],
        };
        let Some((bits, (id, tile_size))) = cel.tiles.zip(shown.tiles) else {
            patch.paint(area, layer.mode, opacity, |point| color(&data, index_in(point - cel.position, cel.size.x)));
            return Ok(());
        };
        let texels = &self.tilesets[&id];
        patch.paint(area, layer.mode, opacity, |point| {
            let point = point - cel.position;
            let bytes = &data[index_in(point / tile_size, cel.size.x) * bits.bytes..][..bits.bytes];
            let cell = bytes.iter().rfold(0, |cell, &byte| cell << 8 | u32::from(byte));
            let texel = texel_of(cell, bits, point % tile_size, tile_size).filter(|&texel| texel < texels.len() as u64);
            texel.map_or([0; 4], |texel| color(texels, texel as usize))
        });
        Ok(())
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
