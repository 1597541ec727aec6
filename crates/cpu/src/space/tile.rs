//! Drawing one band of a stage, a tile at a time.

use super::buffers::{Buffers, NO_ID, TILE_PIXELS, list_blocks};
use super::cells::fill_cells;
use super::colors::Colors;
use super::lists::{Tiles, Triangle};
use super::raster::{FEW, Found, Raster};
use super::shade::{Blocks, Shader};
use super::staged::Staged;
use super::{Batch, Frame, TILE_HEIGHT, TILE_WIDTH};
use crate::kernel::{dispatch, prefetch};
use backbuffer_draw::stage::FARTHEST;
use fearless_simd::{Level, prelude::*};

/// Past any of these, what shows so far is shaded, and ids start again.
const MOST_SLOTS: usize = FEW;
const MOST_QUADS: usize = 1 << 16;
const MOST_FRAGMENTS: usize = 256;

/// What one thread needs to draw a band.
pub struct Tiler {
    tiles: Tiles,
    buffers: Box<Buffers>,
    raster: Box<Raster>,
    staged: Box<Staged>,
}

impl Default for Tiler {
    fn default() -> Self {
        let buffers = Box::new(Buffers { depths: [0.0; _], ids: [NO_ID; _] });
        Self { tiles: Tiles::default(), buffers, raster: Box::default(), staged: Box::default() }
    }
}

/// The rows of a stage that one thread takes.
pub struct Band<'a> {
    pub number: usize,
    /// Its rows of the target, from the stage's first column.
    pub pixels: &'a mut [u32],
    pub pitch: usize,
    /// Those of its tiles, if they must last from one batch to the next. Otherwise there are none.
    pub depths: &'a mut [[f32; TILE_PIXELS]],
}

impl Tiler {
    pub fn draw(&mut self, level: Level, batch: &Batch, band: Band) {
        dispatch!(level, simd => self.sort_into_tiles(simd, batch, band.number));
        for number in 0..batch.frame.tiles() {
            let tile = batch.frame.tile(number, band.number);
            let [width, height] = tile.size.map(|side| side as usize);
            let (pixels, kept) = (&mut band.pixels[number * TILE_WIDTH..], band.depths.get_mut(number));
            if self.tiles.of(number).is_empty() {
                if let Some(color) = batch.background {
                    dispatch!(level, _ => pixels.chunks_mut(band.pitch).take(height).for_each(|row| row[..width].fill(color)));
                }
            } else if [width, height] == [TILE_WIDTH, TILE_HEIGHT] {
                self.draw_tile(level, batch, &tile, number, Colors::new(pixels, band.pitch), kept);
            } else {
                // Blocks may reach past the stage, so they are drawn on a copy.
                let mut copy = [0; TILE_PIXELS];
                let rows = pixels.chunks(band.pitch).take(height);
                rows.zip(copy.chunks_mut(TILE_WIDTH))
                    .for_each(|(row, own)| own[..width].copy_from_slice(&row[..width]));
                self.draw_tile(level, batch, &tile, number, Colors::new(&mut copy, TILE_WIDTH), kept);
                let rows = pixels.chunks_mut(band.pitch).take(height);
                rows.zip(copy.chunks(TILE_WIDTH)).for_each(|(row, own)| row[..width].copy_from_slice(&own[..width]));
            }
        }
    }

    #[inline(always)]
    fn sort_into_tiles<S: Simd>(&mut self, _: S, batch: &Batch, band: usize) {
        self.tiles.restart(batch.frame.tiles());
        let mut earlier_parts = 0;
        for output in batch.outputs {
            self.tiles.add(output.bands.of(band), batch.parts, earlier_parts, S::u32s::LEN);
            earlier_parts += output.parts.len();
        }
    }

    #[inline(never)]
    fn draw_tile(
        &mut self,
        level: Level,
        batch: &Batch,
        tile: &Frame,
        number: usize,
        mut colors: Colors,
        kept: Option<&mut [f32; TILE_PIXELS]>,
    ) {
        let (Self { tiles, buffers, raster, staged }, parts) = (self, batch.parts);
        let (mut opaque, mut others) =
            tiles.of(number).split_at(tiles.of(number).partition_point(|it| parts[it.part()].is_opaque));
        let are_few = opaque.len() <= FEW && others.is_empty() && kept.is_none();
        let clear = |colors: &mut Colors, cells: u64| {
            batch.background.into_iter().for_each(|color| dispatch!(level, _ => colors.fill(cells, color)));
        };
        if !are_few {
            clear(&mut colors, u64::MAX);
            match &kept {
                Some(kept) => buffers.depths = **kept,
                None => buffers.depths.fill(FARTHEST),
            }
        }
        while !opaque.is_empty() {
            let walked = if are_few {
                let all = std::mem::take(&mut opaque);
                let (touched, shared) = dispatch!(level, simd => raster.walk_few(simd, parts, all, tile, buffers));
                clear(&mut colors, !touched | shared);
                shared
            } else {
                dispatch!(level, simd => walk_some::<_, true>(simd, batch, &mut opaque, tile, raster, buffers));
                u64::MAX
            };
            let Found { slots, records, used, .. } = &mut raster.found;
            dispatch!(level, simd => list_blocks(simd, walked, slots, buffers));
            for slot in &mut slots.all[..std::mem::take(&mut slots.used)] {
                let mut shader = Shader::new(batch, tile, slot.finish, records, (buffers, colors.reborrow()), staged);
                for (blocks, kind) in [
                    (&mut slot.cells, Blocks::Cells),
                    (&mut slot.of_one_triangle, Blocks::Plain),
                    (&mut slot.of_several, Blocks::Mixed),
                ] {
                    shader.shade(level, blocks, kind);
                    blocks.clear();
                }
            }
            dispatch!(level, _ => fill_cells(&mut buffers.ids, walked, NO_ID));
            *used = 0;
        }
        while !others.is_empty() {
            dispatch!(level, simd => walk_some::<_, false>(simd, batch, &mut others, tile, raster, buffers));
            let Found { records, used, fragments, runs, .. } = &mut raster.found;
            let mut left = &fragments[..];
            for (finish, end) in runs.drain(..) {
                let blocks;
                (blocks, left) = left.split_at(left.partition_point(|block| (block.record as usize) < end));
                Shader::new(batch, tile, finish, records, (buffers, colors.reborrow()), staged).shade(
                    level,
                    blocks,
                    Blocks::Plain,
                );
            }
            fragments.clear();
            *used = 0;
        }
        if let Some(kept) = kept {
            *kept = buffers.depths;
        }
    }
}

/// Walks as many of `triangles` as ids can tell apart, or enough to make shading their fragments worth a call.
#[inline(always)]
fn walk_some<S: Simd, const OPAQUE: bool>(
    simd: S,
    batch: &Batch,
    triangles: &mut &[Triangle],
    tile: &Frame,
    raster: &mut Raster,
    buffers: &mut Buffers,
) {
    let is_enough =
        |it: &Found| it.slots.used >= MOST_SLOTS || it.used >= MOST_QUADS || it.fragments.len() >= MOST_FRAGMENTS;
    while !triangles.is_empty() && !is_enough(&raster.found) {
        let run;
        (run, *triangles) = triangles.split_at(S::u32s::LEN.min(triangles.len()));
        // Another thread may have shaded the next vertices, and long ago. Neighbours share their lines.
        for triangle in triangles.iter().take(S::u32s::LEN).step_by(4) {
            let part = &batch.parts[triangle.part()];
            for corner in [triangle.corner(0), triangle.corner(2)] {
                prefetch(part.spots.as_ptr().wrapping_add(corner));
                prefetch(part.varyings.as_ptr().wrapping_add(corner * part.groups));
            }
        }
        raster.walk::<S, OPAQUE>(simd, batch.parts, run, tile, buffers);
    }
}
