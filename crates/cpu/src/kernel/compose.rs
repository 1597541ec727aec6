//! Combining a strip of texels with the target.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::arithmetic::{Channels, Factors, add, multiply, over};
use super::intrinsics::prefetch;
use super::layer_modes::compose_layer;
use super::{STRIP_VECTORS, first_lanes};
use crate::stamp::Opacity;
use backbuffer_draw::list::Command;
use backbuffer_draw::pixel::{ALPHA, WHITE};
use backbuffer_draw::{Blend, Pixels};
use fearless_simd::prelude::*;

/// A blend mode, or a cheaper operation that gives the same pixels for some art.
///
/// They are in the order of their loops, so that finding one takes no jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Op {
    Copy,
    /// Copies the texels that are not empty.
    Cutout,
    Over,
    Add,
    Multiply,
    /// One of the modes of layers.
    Layer(Blend),
    /// Copies the tint, as if the texels were white.
    Fill,
}

impl Op {
    /// The cheapest operation that blends such art as `command` asks.
    #[inline(always)]
    pub fn of(command: &Command, opacity: Opacity) -> Self {
        // A table, as which of these comes next cannot be predicted.
        const OPS: [[Op; 3]; 4] = [[Op::Copy, Op::Cutout, Op::Over], [Op::Add; 3], [Op::Multiply; 3], [Op::Copy; 3]];
        let opacity = if command.color >= ALPHA { opacity } else { Opacity::Translucent };
        OPS.get(command.blend as usize).map_or(Op::Layer(command.blend), |ops| ops[opacity as usize])
    }

    /// The same for a rectangle, whose colour tints white texels.
    #[inline(always)]
    pub fn of_rect(command: &Command) -> Self {
        if command.may_hide() { Self::Fill } else { Self::of(command, Opacity::Opaque) }
    }

    /// A blend mode that gives the same pixels.
    #[inline(always)]
    pub fn blend(self) -> Blend {
        match self {
            Self::Copy | Self::Fill => Blend::Opaque,
            Self::Cutout | Self::Over => Blend::Alpha,
            Self::Add => Blend::Add,
            Self::Multiply => Blend::Multiply,
            Self::Layer(mode) => mode,
        }
    }

    /// The number of its loop.
    #[inline(always)]
    pub(super) fn number<S: Simd>(self, columns: usize) -> usize {
        let plain = match self {
            Self::Copy => COPY,
            Self::Fill => FILL,
            Self::Cutout => CUTOUT,
            Self::Over => OVER,
            Self::Add => ADD,
            Self::Multiply => MULTIPLY,
            // It has a loop of its own, and never uses this.
            Self::Layer(_) => COPY_WHOLE,
        };
        std::hint::select_unpredictable((plain == COPY) & columns.is_multiple_of(S::u32s::LEN), COPY_WHOLE, plain)
    }
}

/// Where a strip's texels come from.
pub trait Texels<S: Simd>: Copy {
    /// Whether a strip of this many rows and vectors can be read.
    fn has(self, rows: usize, vectors: usize) -> bool;

    /// Whether a row is the same as the one before it, and need not be read.
    #[inline(always)]
    fn repeats(self, _row: usize) -> bool {
        false
    }

    /// One vector of the strip.
    ///
    /// # Safety
    /// It must be inside a strip that [`has`](Self::has) allows.
    unsafe fn read(self, row: usize, vector: usize) -> S::u32s;
}

/// Texels in memory: the first row starts at `values[0]`. A pitch of 0 repeats that row.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub values: &'a [u32],
    pub pitch: usize,
}

impl<S: Simd> Texels<S> for Rows<'_> {
    #[inline(always)]
    fn has(self, rows: usize, vectors: usize) -> bool {
        (rows - 1) * self.pitch + vectors * S::u32s::LEN <= self.values.len()
    }

    #[inline(always)]
    unsafe fn read(self, row: usize, vector: usize) -> S::u32s {
        const { assert!(size_of::<S::u32s>() == S::u32s::LEN * size_of::<u32>()) };
        // SAFETY: the caller keeps it inside `values`. A vector is an array of lanes, in which any bits are valid.
        unsafe { self.values.as_ptr().add(row * self.pitch + vector * S::u32s::LEN).cast::<S::u32s>().read_unaligned() }
    }
}

/// Pixels to change: the first row starts at `pixels[0]`.
pub struct Target<'a> {
    pub pixels: &'a mut [u32],
    pub pitch: usize,
    /// At most [`STRIP_VECTORS`] vectors. The rest of the last one is read, and written back unchanged.
    pub columns: usize,
    /// At least 1.
    pub rows: usize,
}

/// The loops that an [`Op`] comes to. They are numbers so that they can be generic parameters.
const COPY: usize = 0;
pub(super) const CUTOUT: usize = 1;
pub(super) const OVER: usize = 2;
pub(super) const ADD: usize = 3;
pub(super) const MULTIPLY: usize = 4;
/// A copy of whole vectors, which need not read the target.
const COPY_WHOLE: usize = 5;
const FILL: usize = 6;

/// Copies mostly come from left to right, on pixels that are in no near cache yet. This many ahead are asked for.
const AHEAD: usize = 64;

/// One loop for each width of strip.
pub(super) type Loops<S, T> = [unsafe fn(S, &Job<S, T>); STRIP_VECTORS];

const fn loops<S: Simd, T: Texels<S>, const LOOP: usize, const TINTED: bool>() -> Loops<S, T> {
    [
        run::<S, T, LOOP, TINTED, 1>,
        run::<S, T, LOOP, TINTED, 2>,
        run::<S, T, LOOP, TINTED, 3>,
        run::<S, T, LOOP, TINTED, 4>,
    ]
}

/// The loops for texels in memory. Which comes next cannot be predicted, so a table makes that one jump and not several.
#[inline(always)]
pub(super) fn loops_for<'a, S: Simd>(op: Op, tint: u32, columns: usize) -> &'a Loops<S, Rows<'a>> {
    let table = &const {
        [
            [loops::<S, Rows, COPY, false>(), loops::<S, Rows, COPY, true>()],
            [loops::<S, Rows, CUTOUT, false>(), loops::<S, Rows, CUTOUT, true>()],
            [loops::<S, Rows, OVER, false>(), loops::<S, Rows, OVER, true>()],
            [loops::<S, Rows, ADD, false>(), loops::<S, Rows, ADD, true>()],
            [loops::<S, Rows, MULTIPLY, true>(); 2],
            [loops::<S, Rows, COPY_WHOLE, false>(), loops::<S, Rows, COPY, true>()],
            [loops::<S, Rows, FILL, false>(); 2],
        ]
    };
    &table[op.number::<S>(columns)][usize::from(tint != WHITE)]
}

/// Tints `source` and combines it with `target`.
#[inline(always)]
pub fn compose<S: Simd>(simd: S, op: Op, tint: u32, source: Rows, target: Target) {
    match op {
        Op::Layer(mode) => compose_layer(simd, mode, tint, source, target),
        // SAFETY: the target is borrowed until it has run.
        _ => unsafe { Job::new(loops_for(op, tint, target.columns), tint, source, target).run(simd) },
    }
}

/// What [`compose`] does for [`Op::Copy`] and [`Op::Cutout`] with no tint, from any source.
#[inline(always)]
pub fn copy<S: Simd, T: Texels<S>>(simd: S, op: Op, source: T, target: Target) {
    let table =
        &const { [loops::<S, T, COPY, false>(), loops::<S, T, CUTOUT, false>(), loops::<S, T, COPY_WHOLE, false>()] };
    // SAFETY: the target is borrowed until it has run.
    unsafe { Job::new(&table[op.number::<S>(target.columns).min(2)], WHITE, source, target).run(simd) }
}

/// A strip whose bounds have been checked, and the loop for it.
pub(super) struct Job<S, T> {
    run: unsafe fn(S, &Self),
    source: T,
    pixels: *mut u32,
    pitch: usize,
    columns: u16,
    rows: u16,
    tint: u32,
}

impl<S: Simd, T: Texels<S>> Job<S, T> {
    #[inline(always)]
    fn new(loops: &Loops<S, T>, tint: u32, source: T, Target { pixels, pitch, columns, rows }: Target) -> Self {
        Self::on(loops, tint, source, pixels, [pitch, columns, rows])
    }

    #[inline(always)]
    pub fn on(
        loops: &Loops<S, T>,
        tint: u32,
        source: T,
        pixels: *mut [u32],
        [pitch, columns, rows]: [usize; 3],
    ) -> Self {
        let (vectors, rows) = (columns.wrapping_sub(1) / S::u32s::LEN % STRIP_VECTORS + 1, rows as u16);
        let last_row = usize::from(rows.wrapping_sub(1));
        assert!(source.has(last_row + 1, vectors) & (last_row * pitch + vectors * S::u32s::LEN <= pixels.len()));
        Self { run: loops[vectors - 1], source, pixels: pixels.cast(), pitch, columns: columns as u16, rows, tint }
    }

    /// # Safety
    /// Its pixels must still be there to change.
    #[inline(always)]
    pub unsafe fn run(&self, simd: S) {
        // SAFETY: the assertion above covers both strips, at the width of this loop.
        unsafe { (self.run)(simd, self) }
    }
}

/// # Safety
/// The job's source and pixels must have its rows, at this width.
unsafe fn run<S: Simd, T: Texels<S>, const LOOP: usize, const TINTED: bool, const VECTORS: usize>(
    simd: S,
    job: &Job<S, T>,
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let Job { source, pixels, pitch, tint, .. } = *job;
            let (columns, rows) = (usize::from(job.columns), usize::from(job.rows));
            let (lanes, empty) = (S::u32s::LEN, S::u32s::splat(simd, 0));
            let mut inside = [S::mask32s::splat(simd, true); VECTORS];
            inside[VECTORS - 1] = first_lanes(simd, columns - (VECTORS - 1) * lanes);
            // Only these bits are taken from the tinted texels.
            let mut kept = [S::u32s::splat(simd, if LOOP == ADD { !ALPHA } else { WHITE }); VECTORS];
            kept[VECTORS - 1] = inside[VECTORS - 1].select(kept[0], empty);
            let mut tints = [Factors::<S>::of(kept[0] & tint); VECTORS];
            tints[VECTORS - 1] = Factors::of(kept[VECTORS - 1] & tint);
            let mut line = [S::u32s::splat(simd, tint); VECTORS];
            for row in 0..rows {
                if LOOP != FILL && !source.repeats(row) {
                    for (vector, texels) in line.iter_mut().enumerate() {
                        // SAFETY: the caller has checked the source.
                        let read = unsafe { source.read(row, vector) };
                        *texels = match (TINTED, LOOP) {
                            (true, _) => Channels::<S>::of(read).times(tints[vector]).pixels(),
                            (false, COPY | COPY_WHOLE | CUTOUT) => read,
                            (false, _) => read & kept[vector],
                        };
                    }
                }
                for (vector, &texels) in line.iter().enumerate() {
                    let to = pixels.wrapping_add(row * pitch + vector * lanes).cast::<S::u32s>();
                    // SAFETY: the caller has checked the pixels, and any bits are valid in a vector.
                    let behind = unsafe { to.read_unaligned() };
                    if matches!(LOOP, COPY_WHOLE | FILL) && vector * lanes % Pixels::SLACK == 0 {
                        prefetch(to.cast::<u32>().wrapping_add(AHEAD));
                    }
                    let result = match LOOP {
                        // Without an operation on it, the compiler copies the vector through the stack.
                        COPY_WHOLE => texels | empty,
                        COPY | FILL => inside[vector].select(texels, behind),
                        CUTOUT => (inside[vector] & is_opaque::<S>(texels)).select(texels, behind),
                        _ => blend::<S, LOOP>(texels, behind),
                    };
                    // SAFETY: as for reading it.
                    unsafe { to.write_unaligned(result) };
                }
            }
        },
    );
}

/// For the texels of a cut-out.
#[inline(always)]
fn is_opaque<S: Simd>(texels: S::u32s) -> S::mask32s {
    texels.bitcast::<S::i32s>().simd_lt(0)
}

/// One of the loops in which an empty texel changes nothing. For [`ADD`], the texels must have no alpha.
#[inline(always)]
pub(super) fn blend<S: Simd, const LOOP: usize>(texels: S::u32s, behind: S::u32s) -> S::u32s {
    match LOOP {
        CUTOUT => is_opaque::<S>(texels).select(texels, behind),
        OVER => over::<S>(texels, behind),
        ADD => add::<S>(texels, behind),
        _ => multiply::<S>(texels, behind),
    }
}

/// What one vector of pixels becomes when `colors` are drawn on it.
#[inline(always)]
pub fn blended<S: Simd>(simd: S, mode: Blend, colors: S::u32s, behind: S::u32s) -> S::u32s {
    match mode {
        Blend::Opaque => colors,
        Blend::Alpha => over::<S>(colors, behind),
        Blend::Add => add::<S>(colors & !ALPHA, behind),
        Blend::Multiply => multiply::<S>(colors, behind),
        _ => {
            let (source, mut result) = (Rows { values: colors.as_slice(), pitch: 0 }, behind);
            let target = Target { pixels: result.as_mut_slice(), pitch: 0, columns: S::u32s::LEN, rows: 1 };
            compose_layer(simd, mode, WHITE, source, target);
            result
        }
    }
}
