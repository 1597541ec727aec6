//! Pictures that a shader colours: each band runs the program on batches of their rows.

use crate::band::BAND_ROWS;
use crate::kernel::{blended, dispatch, first_lanes, load};
use crate::workers::Workers;
use backbuffer_draw::list::{Command, ShadedPicture};
use backbuffer_draw::shader::{Machine, Program, Texels, input, output};
use backbuffer_draw::stage::Stage;
use backbuffer_draw::{DrawList, Pixels};
use fearless_simd::{Level, prelude::*};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// The images that shaders read, by number, as they were before the pass.
#[derive(Default)]
pub struct Sources(FxHashMap<u32, Arc<Pixels>>);

impl Sources {
    fn open(&mut self, list: &DrawList, numbers: impl Iterator<Item = u32>) {
        for number in numbers {
            self.0.entry(number).or_insert_with(|| list.images()[number as usize].pixels());
        }
    }

    pub fn open_for(&mut self, list: &DrawList, command: &Command) {
        for picture in list.shaded_pictures(command) {
            self.open(list, list.calls()[picture.call as usize].images().chain([picture.image]));
        }
    }

    pub fn open_for_stage(&mut self, list: &DrawList, stage: &Stage) {
        for finish in &stage.finishes {
            for call in stage.shader_of(finish).iter().flat_map(|it| it.vertex.iter().chain(&it.pixel)) {
                self.open(list, call.images().chain(finish.texture.map(|texture| texture.image)));
            }
        }
    }

    pub fn get(&self, number: u32) -> &Pixels {
        &self.0[&number]
    }
}

/// Runs a loaded program. It is a function of its own, so that all who need it share one copy of each level's code.
#[inline(never)]
pub fn run(level: Level, machine: &mut Machine, program: &Program, count: usize, textures: &[Texels]) {
    if cfg!(feature = "shaders") {
        dispatch!(level, _simd => machine.run(program, count, textures));
    } else {
        machine.run_plainly(program, count, textures);
    }
}

/// Draws commands that are all shaded.
pub fn draw(
    level: Level,
    workers: &mut Workers,
    list: &DrawList,
    commands: &[Command],
    sources: &Sources,
    target: &mut Pixels,
) {
    let pictures = || commands.iter().flat_map(|it| list.shaded_pictures(it).iter().map(move |picture| (it, picture)));
    let cost = |picture: &ShadedPicture| {
        let steps = list.calls()[picture.call as usize].program.steps.len();
        (picture.bounds.width() * picture.bounds.height()).saturating_mul(8 + steps)
    };
    let work = pictures().map(|it| cost(it.1)).fold(0, usize::saturating_add);
    let Some(all) = pictures().map(|it| it.1.bounds.rows()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    else {
        return;
    };
    let pitch = target.pitch();
    let bands =
        target.data_mut()[all.start * pitch..all.end * pitch].chunks_mut(pitch * BAND_ROWS).zip(all.step_by(BAND_ROWS));
    workers.run(work, bands, |(pixels, top), scratch| {
        let (machine, mut loaded) = (&mut scratch.machine, None);
        for (command, picture) in pictures() {
            let rows = picture.bounds.rows().start.max(top)..picture.bounds.rows().end.min(top + BAND_ROWS);
            if rows.is_empty() {
                continue;
            }
            let call = &list.calls()[picture.call as usize];
            if loaded.replace(picture.call) != Some(picture.call) {
                machine.load(&call.program, &call.values);
            }
            let textures = &call.texels(picture.texels(sources.get(picture.image)), |number| sources.get(number));
            let part = Part { level, command, picture, program: &call.program, textures, pitch };
            let pixels = &mut pixels[(rows.start - top) * pitch..];
            dispatch!(level, simd => part.draw(simd, machine, rows, pixels));
        }
    });
}

/// What is drawn of a picture in one band.
struct Part<'a> {
    level: Level,
    command: &'a Command,
    picture: &'a ShadedPicture,
    program: &'a Program,
    textures: &'a [Texels<'a>],
    pitch: usize,
}

/// A box of pixels that go through the machine together, row by row.
struct Batch {
    columns: Range<usize>,
    rows: Range<usize>,
    /// The lanes from one row to the next: whole vectors.
    stride: usize,
}

impl Part<'_> {
    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, machine: &mut Machine, rows: Range<usize>, pixels: &mut [u32]) {
        let all = self.picture.bounds.columns();
        let stride = all.len().next_multiple_of(S::u32s::LEN).min(Machine::BATCH);
        let (height, mut left_out) = (Machine::BATCH / stride, [0; Machine::BATCH]);
        for top in rows.clone().step_by(height) {
            for left in all.clone().step_by(stride) {
                let (columns, part) = (left..all.end.min(left + stride), top..rows.end.min(top + height));
                let batch = Batch { stride: columns.len().next_multiple_of(S::u32s::LEN), columns, rows: part };
                let count = batch.stride * batch.rows.len();
                if self.fill(simd, machine, &batch, &mut left_out) {
                    ShadedPicture::put_tint(machine, self.program, self.command.color, count);
                    run(self.level, machine, self.program, count, self.textures);
                    self.blend(simd, machine, &batch, &left_out, &mut pixels[(top - rows.start) * self.pitch..]);
                }
            }
        }
    }

    /// Gives the machine each pixel's coordinates, and notes those that are outside the picture. False if all are.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        machine: &mut Machine,
        batch: &Batch,
        left_out: &mut [u32; Machine::BATCH],
    ) -> bool {
        let (ShadedPicture { warp, per_texel, source, .. }, lanes) = (*self.picture, S::u32s::LEN);
        let across: S::f32s = crate::kernel::lane_numbers(simd).bitcast::<S::i32s>().to_float();
        // Runs `$body` for each vector of the batch, with its first lane and its pixels' place.
        macro_rules! each {
            (|$at:ident, $x:ident, $y:ident| $body:expr) => {
                for (row, $y) in batch.rows.clone().enumerate() {
                    for column in (0..batch.stride).step_by(lanes) {
                        let ($at, $x) = (row * batch.stride + column, across + (batch.columns.start + column) as f32);
                        $body;
                    }
                }
            };
        }
        // In the order of `Warp::texel_at`.
        macro_rules! texel {
            ($axis:expr, $x:expr, $y:expr) => {
                ($x - warp.origin.x as f32) * warp.step_x[$axis]
                    + warp.start[$axis]
                    + warp.step_y[$axis] * ($y as i32 - warp.origin.y) as f32
            };
        }
        if !warp.upright {
            let mut any = false;
            each!(|at, x, y| {
                let (u, v) = (texel!(0, x, y), texel!(1, x, y));
                let inside = u.simd_ge(0.0)
                    & v.simd_ge(0.0)
                    & u.simd_lt(source.width() as f32)
                    & v.simd_lt(source.height() as f32);
                any |= inside.any_true();
                (!inside).to_vector().bitcast::<S::u32s>().store_slice(&mut left_out[at..][..lanes]);
            });
            if !any {
                return false;
            }
        }
        for axis in 0..2 {
            if let Some(values) = machine.input(self.program, input::UV + axis) {
                each!(|at, x, y| (texel!(axis, x, y) * per_texel[axis]).store_slice(&mut values[at..][..lanes]));
            }
            if let Some(values) = machine.input(self.program, input::PIXEL + axis) {
                each!(|at, x, y| (if axis == 0 { x } else { S::f32s::splat(simd, y as f32) } + 0.5)
                    .store_slice(&mut values[at..][..lanes]));
            }
        }
        true
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, machine: &Machine, batch: &Batch, left_out: &[u32], pixels: &mut [u32]) {
        let (colors, discards) =
            (machine.output(self.program, output::COLOR), machine.output(self.program, output::DISCARDS));
        let (lanes, mode, pitch) = (S::u32s::LEN, self.command.blend, self.pitch);
        for row in 0..batch.rows.len() {
            for column in (0..batch.stride).step_by(lanes) {
                let (at, pixels) =
                    (row * batch.stride + column, &mut pixels[row * pitch + batch.columns.start + column..][..lanes]);
                let shows = (load(simd, discards, at) | load(simd, left_out, at)).simd_eq(0);
                let behind = load(simd, pixels, 0);
                let result = blended(simd, mode, load(simd, colors, at), behind);
                (shows & first_lanes(simd, batch.columns.len() - column)).select(result, behind).store_slice(pixels);
            }
        }
    }
}
