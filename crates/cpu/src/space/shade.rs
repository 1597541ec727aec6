//! Colouring blocks. Each step runs over several before the next starts, so that their long chains of work overlap.

#![allow(unsafe_code, reason = "the places of records and texels are known to be in range")]

use super::cells::CELL_PIXELS;
use super::colors::Colors;
use super::lanes::{MOST_LANES, Quad, gather};
use super::raster::HEADER;
use super::texture::{Reader, Texture};
use super::tile::{Block, Buffers, SLOT_SHIFT, TILE_PIXELS, pixel_places};
use super::{BLOCK_WIDTH, Batch, Frame};
use crate::kernel::{Floats, Channels, Factors, add, multiply, over, dispatch};
use backbuffer_draw::pixel::{ALPHA, WHITE};
use backbuffer_draw::shader::{Machine, Program, Texels, input, output};
use backbuffer_draw::stage::{Cover, Finish, Lanes, Lit, PIXEL_INPUTS, Stage, Varyings, footprint};
use backbuffer_draw::{Blend, Filter, Mipmaps, Sampling};
use fearless_simd::prelude::*;
use fearless_simd::Level;

/// The pixels that go through each step together.
const RUN: usize = 256;

/// One value for each pixel of a run. The line after it keeps values of one pixel in different sets of the cache.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line<T>([T; RUN + MOST_LANES]);

impl<T: Copy + Default> Default for Line<T> {
    fn default() -> Self {
        Self([T::default(); _])
    }
}

impl<T> Line<T> {
    #[inline(always)]
    fn get<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, block: usize) -> V {
        V::from_slice(simd, &self.0[block * V::LEN % RUN..][..V::LEN])
    }

    #[inline(always)]
    fn set<S: Simd, V: SimdBase<S, Element = T>>(&mut self, block: usize, vector: V) {
        vector.store_slice(&mut self.0[block * V::LEN % RUN..][..V::LEN]);
    }
}

/// What the steps hand on.
#[derive(Default)]
pub struct Staged {
    varyings: Varyings<Line<f32>>,
    /// First the footprint, and then the level that it comes to.
    level: Line<f32>,
    of_next_level: Line<f32>,
    places: Line<u32>,
    weights: [Line<u32>; 2],
    texels: Line<u32>,
    discards: Line<u32>,
    machine: Machine,
}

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
}

/// Where the records of a block's pixels are.
trait Records<S: Simd> {
    /// The quad at this offset in each lane's record.
    fn quad(&self, simd: S, offset: usize) -> [Floats<S>; 4];
}

impl<S: Simd> Records<S> for &[Quad] {
    #[inline(always)]
    fn quad(&self, simd: S, offset: usize) -> [Floats<S>; 4] {
        let ([a, b, c, d], any) = (self[offset], Floats(S::f32s::splat(simd, 0.0)));
        [any.splat(a), any.splat(b), any.splat(c), any.splat(d)]
    }
}

/// For each lane, the start of a record of the finish at work.
struct Several([*const Quad; MOST_LANES]);

impl<S: Simd> Records<S> for Several {
    #[inline(always)]
    fn quad(&self, simd: S, offset: usize) -> [Floats<S>; 4] {
        gather(
            simd,
            #[inline(always)]
            // SAFETY: each record is whole, and only the groups that its finish has are asked for.
            |lane| unsafe { &*self.0[lane].add(offset) },
        )
    }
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
        Self { stage: batch.stage, finish, texture, function, corner, records, buffers, colors, staged }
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
            dispatch!(level, simd => self.sample(simd, run.len()));
            let is_plain = self.finish.cover == Cover::Opaque && !self.finish.is_shiny() && !self.finish.is_fogged;
            match (is_plain, kind) {
                (true, Blocks::Cells | Blocks::Plain) => dispatch!(level, simd => self.commit::<_, true, true>(simd, run)),
                (true, Blocks::Mixed) => dispatch!(level, simd => self.commit::<_, true, false>(simd, run)),
                _ => dispatch!(level, simd => self.commit::<_, false, false>(simd, run)),
            }
        }
    }

    /// It gives the blocks of those cells.
    #[inline(always)]
    fn interpolate_cells<'b, S: Simd>(&mut self, simd: S, cells: &[Block], blocks: &'b mut [Block]) -> &'b [Block] {
        let (plan, lanes) = (self.plan(), S::u32s::LEN);
        let count = CELL_PIXELS / lanes;
        for (number, (cell, blocks)) in cells.iter().zip(blocks.chunks_exact_mut(count)).enumerate() {
            let first = number * count;
            plan.interpolate(simd, &&self.records[cell.record as usize..], cell, first..first + count, self.staged);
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
            texture_size: self
                .texture
                .map(|(texture, _)| texture.size)
                .or(self.finish.shades_pixels.then_some([1.0; 2])),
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

    #[inline(always)]
    fn sample<S: Simd>(&mut self, simd: S, count: usize) {
        let Staged { varyings: [[_, u, v, _], ..], level, of_next_level, places, weights, texels, .. } =
            &mut *self.staged;
        let Some((texture, &sampling)) = self.texture else { return texels.0[..RUN].fill(WHITE) };
        let (lanes, texture) = (S::u32s::LEN, texture.reader());
        // Nearly always, all the pixels of a run read one mipmap. Positive floats are in the order of their bits.
        let (mut least, mut most) = (S::i32s::splat(simd, i32::MAX), S::i32s::splat(simd, 0));
        for footprints in level.0[..count * lanes].chunks_exact(lanes) {
            let bits: S::i32s = S::f32s::from_slice(simd, footprints).bitcast();
            (least, most) = (least.min(bits), most.max(bits));
        }
        let lowest = sampling.level(Floats::<S>(least.bitcast()), texture.last).0.0.reduce_min();
        let is_blended = sampling.mipmaps == Mipmaps::Blended;
        let is_even = !is_blended && sampling.level(Floats::<S>(most.bitcast()), texture.last).0.0.simd_eq(lowest).all_true();
        for number in 0..if is_even { 0 } else { count } {
            let (nearest, of_next) = sampling.level(Floats::<S>(level.get(simd, number)), texture.last);
            level.set(number, nearest.0);
            of_next_level.set(number, of_next.0);
        }
        for next in 0..1 + u8::from(is_blended) {
            macro_rules! locate {
                ($sampling:expr, |$number:ident| $level:expr) => {
                    for $number in 0..count {
                        let uv = [Floats(u.get(simd, $number)), Floats(v.get(simd, $number))];
                        let [at, across, down] = texture.locate($sampling, uv, $level);
                        places.set($number, at);
                        weights[0].set($number, across);
                        weights[1].set($number, down);
                    }
                };
            }
            let even = Floats::<S>(S::f32s::splat(simd, lowest));
            if is_even && (sampling.wrap, sampling.filter) == (Sampling::SMOOTH.wrap, Sampling::SMOOTH.filter) {
                locate!(&Sampling::SMOOTH, |number| even);
            } else {
                locate!(&sampling, |number| match (is_even, next) {
                    (true, _) => even,
                    (_, 0) => Floats(level.get(simd, number)),
                    _ => (Floats(level.get(simd, number)) + 1.0).at_most(even.splat(texture.last)),
                });
            }
            let (places, weights) = (&*places, &*weights);
            // SAFETY: this texture has just located those places.
            unsafe {
                match (sampling.filter, next) {
                    (Filter::Bilinear, 0) => fetch::<S, true, false>(simd, texture, count, places, weights, of_next_level, texels),
                    (Filter::Bilinear, _) => fetch::<S, true, true>(simd, texture, count, places, weights, of_next_level, texels),
                    (Filter::Nearest, 0) => fetch::<S, false, false>(simd, texture, count, places, weights, of_next_level, texels),
                    (Filter::Nearest, _) => fetch::<S, false, true>(simd, texture, count, places, weights, of_next_level, texels),
                }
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
                Cover::Blended(Blend::Add) => add::<S>(color & !ALPHA, behind),
                Cover::Blended(Blend::Multiply) => multiply::<S>(color, behind),
                Cover::Blended(_) => over::<S>(color, behind),
            };
            colors.store::<S>(at, shows.select(result, behind));
        }
    }
}

/// Reads the texels of so many blocks. If they are `MIXED`, it moves those in `texels` towards them by `shares`.
///
/// # Safety
/// The texture must have located the places.
#[inline(always)]
unsafe fn fetch<S: Simd, const BILINEAR: bool, const MIXED: bool>(
    simd: S,
    texture: Reader,
    count: usize,
    places: &Line<u32>,
    [across, down]: &[Line<u32>; 2],
    shares: &Line<f32>,
    texels: &mut Line<u32>,
) {
    let (lanes, filter) = (S::u32s::LEN, if BILINEAR { Filter::Bilinear } else { Filter::Nearest });
    for number in 0..count.min(RUN / lanes) {
        let weights = [across.get(simd, number), down.get(simd, number)];
        // SAFETY: the caller has located them.
        let mut sample = unsafe { texture.fetch::<S>(filter, &places.0[number * lanes..], weights) };
        if MIXED {
            let share = Floats::<S>(shares.get(simd, number)).whole();
            sample = Channels::<S>::of(texels.get(simd, number)).mix(sample, Factors::weights(share.bitcast()));
        }
        texels.set(number, sample.pixels());
    }
}

impl Staged {
    /// Those that are never used are never loaded.
    #[inline(always)]
    fn varyings<S: Simd>(&self, simd: S, block: usize) -> Varyings<Floats<S>> {
        let mut all = [[Floats(S::f32s::splat(simd, 0.0)); 4]; 5];
        for (value, line) in all.as_flattened_mut().iter_mut().zip(self.varyings.as_flattened()) {
            *value = Floats(line.get(simd, block));
        }
        all
    }
}

/// How far each pixel of a block is from the first corner of its triangle.
#[inline(always)]
fn offsets<S: Simd>(simd: S, records: &impl Records<S>, at: usize) -> [Floats<S>; 2] {
    let ((column, row), [x, y, ..]) = (pixel_places(simd, at), records.quad(simd, 0));
    [Floats::of(column) - x, Floats::of(row) - y]
}

/// What a finish needs interpolated.
struct Plan {
    groups: usize,
    needs_alpha: bool,
    is_fogged: bool,
    texture_size: Option<[f32; 2]>,
}

/// The value at the first corner, and the steps across and down, for each part of a group.
struct Planes<S: Simd>([[Floats<S>; 4]; 3]);

impl<S: Simd> Planes<S> {
    #[inline(always)]
    fn of(simd: S, records: &impl Records<S>, group: usize) -> Self {
        let at = HEADER + 3 * group;
        let down = records.quad(simd, at + 2);
        Self([records.quad(simd, at), records.quad(simd, at + 1), down])
    }

    #[inline(always)]
    fn at(&self, part: usize, [x, y]: [Floats<S>; 2]) -> Floats<S> {
        (self.0[0][part] + self.0[1][part] * x) + self.0[2][part] * y
    }
}

impl Plan {
    /// Stages `block` and those below it in its cell, as these numbers.
    #[inline(always)]
    fn interpolate<S: Simd>(
        &self,
        simd: S,
        records: &impl Records<S>,
        block: &Block,
        numbers: std::ops::Range<usize>,
        staged: &mut Staged,
    ) {
        let (planes, [x, y]) = (Planes::of(simd, records, 0), offsets(simd, records, block.at.into()));
        let (first, count) = (numbers.start, numbers.end - numbers.start);
        let (mut offsets, mut ws) = ([[x, y]; CELL_PIXELS / 4], [x; CELL_PIXELS / 4]);
        for down in 0..count {
            if down > 0 {
                offsets[down][1] = y + (down * S::f32s::LEN / BLOCK_WIDTH) as f32;
            }
            ws[down] = x.splat(1.0) / planes.at(0, offsets[down]);
        }
        if let Some(size) = self.texture_size {
            let [_, across, down] = planes.0;
            let slopes = [[across[0], across[1], across[2]], [down[0], down[1], down[2]]];
            for down in 0..count {
                let uv = [planes.at(1, offsets[down]) * ws[down], planes.at(2, offsets[down]) * ws[down]];
                staged.varyings[0][1].set(first + down, uv[0].0);
                staged.varyings[0][2].set(first + down, uv[1].0);
                staged.level.set(first + down, footprint(size, uv, ws[down], slopes).0);
            }
        }
        // A macro, so that each group is unrolled and its planes stay in registers.
        macro_rules! stage {
            ($planes:expr, $group:literal, $part:expr) => {
                for down in 0..count {
                    staged.varyings[$group][$part].set(first + down, ($planes.at($part, offsets[down]) * ws[down]).0);
                }
            };
        }
        macro_rules! stage_group {
            ($group:literal, $has_fourth:expr) => {{
                let planes = Planes::of(simd, records, $group);
                stage!(planes, $group, 0);
                stage!(planes, $group, 1);
                stage!(planes, $group, 2);
                if $has_fourth {
                    stage!(planes, $group, 3);
                }
            }};
        }
        if self.is_fogged {
            stage!(planes, 0, 3);
        }
        stage_group!(1, self.needs_alpha);
        if self.groups > 2 {
            stage_group!(2, false);
        }
        if self.groups > 3 {
            stage_group!(3, false);
        }
        if self.groups > 4 {
            stage_group!(4, true);
        }
    }
}
