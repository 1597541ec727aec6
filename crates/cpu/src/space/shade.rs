//! Colouring blocks. Each step runs over several before the next starts, so that their long chains of work overlap.

use super::buffers::{Block, Buffers, SLOT_SHIFT, TILE_PIXELS, pixel_places};
use super::cells::CELL_PIXELS;
use super::colors::Colors;
use super::lanes::Quad;
use super::planes::{Footprint, Plan, Several, offsets};
use super::sample::sample;
use super::staged::{RUN, Staged};
use super::texture::Texture;
use super::{Batch, Frame};
use crate::kernel::{Floats, blended, dispatch};
use backbuffer_draw::pixel::WHITE;
use backbuffer_draw::shader::{Program, Texels, input, output};
use backbuffer_draw::stage::{Cover, Finish, Lit, PIXEL_INPUTS, Stage};
use backbuffer_draw::{Mipmaps, Sampling};
use fearless_simd::{Level, prelude::*};

/// What a list of blocks holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    /// Each stands for the whole cell that it starts, which is of one triangle.
    Cells,
    /// Each is of one triangle. If that is opaque, it has all the lanes.
    Plain,
    /// Each pixel has its own triangle, whose id is in the tile.
    Mixed,
}

/// Shades blocks of one finish.
pub struct Shader<'a> {
    stage: &'a Stage,
    finish: &'a Finish,
    texture: Option<(&'a Texture, &'a Sampling)>,
    /// A pixel function, which the machine has loaded, and its textures.
    function: Option<(&'a Program, Box<[Texels<'a>]>)>,
    /// The centre of the tile's first pixel, in the target.
    corner: [f32; 2],
    records: &'a [Quad],
    buffers: &'a mut Buffers,
    colors: Colors<'a>,
    staged: &'a mut Staged,
    /// The record of the latest cell, and what was found of its footprints.
    latest: Option<(u32, Footprint)>,
}

impl<'a> Shader<'a> {
    pub fn new(
        batch: &Batch<'a>,
        tile: &Frame,
        finish: u32,
        records: &'a [Quad],
        (buffers, colors): (&'a mut Buffers, Colors<'a>),
        staged: &'a mut Staged,
    ) -> Self {
        let (texture, finish) = (batch.textures[finish as usize], &batch.stage.finishes[finish as usize]);
        let texture = texture.zip(finish.texture.as_ref().map(|texture| &texture.sampling));
        let function = batch.stage.shader_of(finish).and_then(|shader| shader.pixel.as_ref()).map(|call| {
            staged.machine.load(&call.program, &call.values);
            (&*call.program, finish.texels_for(call, |number| batch.sources.get(number)).into())
        });
        let corner = [0, 1].map(|axis| batch.origin[axis] + tile.first[axis] + 0.5);
        Self { stage: batch.stage, finish, texture, function, corner, records, buffers, colors, staged, latest: None }
    }

    pub fn shade(&mut self, level: Level, blocks: &[Block], kind: Blocks) {
        let lanes = dispatch!(level, simd => crate::kernel::lane_numbers(simd).as_slice().len());
        let mut spelled_out = [Block { at: 0, lanes: 0, record: 0 }; RUN / 4];
        for mut run in blocks.chunks(RUN / if kind == Blocks::Cells { CELL_PIXELS } else { lanes }) {
            match kind {
                Blocks::Cells => run = dispatch!(level, simd => self.interpolate_cells(simd, run, &mut spelled_out)),
                Blocks::Plain => dispatch!(level, simd => self.interpolate_plain(simd, run)),
                Blocks::Mixed => dispatch!(level, simd => self.interpolate_mixed(simd, run)),
            }
            if self.finish.shades_pixels {
                dispatch!(level, simd => self.run_function(simd, level, run));
                dispatch!(level, simd => self.commit::<_, false, false>(simd, run));
                continue;
            }
            if self.finish.lit == Lit::AtPixels {
                dispatch!(level, simd => self.light(simd, run.len()));
            }
            match self.texture {
                Some((texture, &sampling)) => {
                    dispatch!(level, simd => sample(simd, texture.reader(), sampling, run.len(), self.staged));
                }
                None => dispatch!(level, _ => self.staged.texels.0[..run.len() * lanes].fill(WHITE)),
            }
            let is_plain = self.finish.cover == Cover::Opaque && !self.finish.is_shiny() && !self.finish.is_fogged;
            match (is_plain, kind) {
                (true, Blocks::Cells | Blocks::Plain) => {
                    dispatch!(level, simd => self.commit::<_, true, true>(simd, run))
                }
                (true, Blocks::Mixed) => dispatch!(level, simd => self.commit::<_, true, false>(simd, run)),
                _ => dispatch!(level, simd => self.commit::<_, false, false>(simd, run)),
            }
        }
    }

    /// It gives the blocks of those cells.
    #[inline(always)]
    fn interpolate_cells<'b, S: Simd>(&mut self, simd: S, cells: &[Block], blocks: &'b mut [Block]) -> &'b [Block] {
        let (mut plan, lanes) = (self.plan(), S::u32s::LEN);
        let has_mipmaps = matches!(plan.footprint, Footprint::In(_));
        let count = CELL_PIXELS / lanes;
        for (number, (cell, blocks)) in cells.iter().zip(blocks.chunks_exact_mut(count)).enumerate() {
            let (first, record) = (number * count, &self.records[cell.record as usize..]);
            if let (true, Some((texture, sampling))) = (has_mipmaps, self.texture) {
                let known = self.latest.take().filter(|latest| latest.0 == cell.record);
                let known = known.unwrap_or_else(|| (cell.record, Footprint::of(record, &texture.reader(), sampling)));
                plan.footprint = self.latest.insert(known).1;
            }
            plan.interpolate(simd, &record, cell, first..first + count, self.staged);
            for (down, block) in blocks.iter_mut().enumerate() {
                *block = Block { at: cell.at + (down * lanes) as u16, ..*cell };
            }
        }
        &blocks[..cells.len() * count]
    }

    #[inline(always)]
    fn interpolate_plain<S: Simd>(&mut self, simd: S, blocks: &[Block]) {
        let plan = self.plan();
        for (number, block) in blocks.iter().enumerate() {
            plan.interpolate(simd, &&self.records[block.record as usize..], block, number..number + 1, self.staged);
        }
    }

    #[inline(always)]
    fn interpolate_mixed<S: Simd>(&mut self, simd: S, blocks: &[Block]) {
        let (plan, lanes) = (self.plan(), S::u32s::LEN);
        for (number, block) in blocks.iter().enumerate() {
            let ids =
                S::u32s::from_slice(simd, &self.buffers.ids[usize::from(block.at) & (TILE_PIXELS - lanes)..][..lanes]);
            let is_ours = S::mask32s::from_bitmask(simd, block.lanes.into());
            self.staged
                .places
                .set(number, is_ours.select(ids & ((1 << SLOT_SHIFT) - 1), S::u32s::splat(simd, block.record)));
        }
        for (number, block) in blocks.iter().enumerate() {
            let mut records = Several([self.records.as_ptr(); _]);
            for (record, &place) in records.0.iter_mut().zip(&self.staged.places.0[number * lanes % RUN..][..lanes]) {
                *record = record.wrapping_add(place as usize);
            }
            plan.interpolate(simd, &records, block, number..number + 1, self.staged);
        }
    }

    #[inline(always)]
    fn plan(&self) -> Plan {
        Plan {
            groups: self.finish.groups(),
            needs_alpha: self.finish.cover != Cover::Opaque || self.finish.shades_pixels,
            is_fogged: self.finish.is_fogged,
            needs_uv: self.texture.is_some() || self.finish.shades_pixels,
            footprint: match self.texture {
                Some((texture, sampling)) if sampling.mipmaps != Mipmaps::None && !self.finish.shades_pixels => {
                    Footprint::In(texture.reader().size)
                }
                _ => Footprint::Like(1.0),
            },
        }
    }

    #[inline(always)]
    fn run_function<S: Simd>(&mut self, simd: S, level: Level, blocks: &[Block]) {
        let Some((program, textures)) = &self.function else { return };
        let (Staged { varyings, texels, discards, machine, .. }, lanes) = (&mut *self.staged, S::u32s::LEN);
        let count = blocks.len() * lanes;
        for (number, (group, part)) in PIXEL_INPUTS.into_iter().enumerate() {
            if let Some(values) = machine.input(program, number) {
                values[..RUN].copy_from_slice(&varyings[group][part].0[..RUN]);
            }
        }
        for axis in 0..2 {
            let values = machine.input(program, input::PIXEL + axis).unwrap_or_default();
            for (values, block) in values.chunks_exact_mut(lanes).zip(blocks) {
                let (column, row) = pixel_places(simd, block.at.into());
                (Floats::<S>::of(if axis == 0 { column } else { row }) + self.corner[axis]).0.store_slice(values);
            }
        }
        crate::shaded::run(level, machine, program, count, textures);
        texels.0[..RUN].copy_from_slice(&machine.output(program, output::COLOR)[..RUN]);
        discards.0[..RUN].copy_from_slice(&machine.output(program, output::DISCARDS)[..RUN]);
    }

    #[inline(always)]
    fn light<S: Simd>(&mut self, simd: S, count: usize) {
        for number in 0..count {
            let mut varyings = self.staged.varyings(simd, number);
            self.stage.light_pixel(self.finish, &mut varyings);
            for (group, part) in [(1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)] {
                self.staged.varyings[group][part].set(number, varyings[group][part].0);
            }
        }
    }

    /// A `PLAIN` finish is opaque, with no highlights or fog. `WHOLE` blocks have all their lanes.
    /// Knowing so lets the compiler drop the rest.
    #[inline(always)]
    fn commit<S: Simd, const PLAIN: bool, const WHOLE: bool>(&mut self, simd: S, blocks: &[Block]) {
        let (lanes, mut finish, mut colors) = (S::u32s::LEN, *self.finish, self.colors.reborrow());
        if PLAIN {
            (finish.cover, finish.lit, finish.is_fogged) = (Cover::Opaque, Lit::Nowhere, false);
            finish.shades_pixels = false;
        }
        for (number, block) in blocks.iter().enumerate() {
            let at = usize::from(block.at) & (TILE_PIXELS - lanes);
            let texel = Floats::channels(self.staged.texels.get::<S, S::u32s>(simd, number));
            let (mut varyings, mut shows) =
                (self.staged.varyings(simd, number), S::mask32s::from_bitmask(simd, block.lanes.into()));
            if finish.shades_pixels {
                varyings = Stage::plain_white(varyings);
                shows &= self.staged.discards.get::<S, S::u32s>(simd, number).simd_eq(0);
            }
            let ([r, g, b, a], lack) = self.stage.color(&finish, &varyings, texel);
            let color: S::u32s = (a.whole() << 24 | r.whole() << 16 | g.whole() << 8 | b.whole()).bitcast();
            if finish.cover != Cover::Opaque {
                // A cut-out may have come in between since this fragment was walked.
                let record = &self.records[block.record as usize..];
                let ([x, y], [first, across, down, _]) = (offsets(simd, &record, at), record[1]);
                let (nearness, depths) = (((x * across + first) + y * down).0, &mut self.buffers.depths[at..][..lanes]);
                let stored = S::f32s::from_slice(simd, depths);
                shows &= nearness.simd_ge(stored) & !lack.0.simd_gt(0.0);
                if let Cover::Cutout(_) = finish.cover {
                    shows.select(nearness, stored).store_slice(depths);
                }
            }
            if PLAIN && WHOLE {
                colors.store::<S>(at, color);
                continue;
            }
            let behind = colors.load(simd, at);
            let result = match finish.cover {
                Cover::Opaque | Cover::Cutout(_) => color,
                Cover::Blended(mode) => blended(simd, mode, color, behind),
            };
            colors.store::<S>(at, shows.select(result, behind));
        }
    }
}
