//! Combining a strip of texels with the target.

#![allow(unsafe_code, reason = "a strip is checked once, not once a row")]

use super::arithmetic::{Channels, Factors, add, multiply, over};
use super::first_lanes;
use super::layer_modes::compose_layer;
use crate::stamp::Opacity;
use backbuffer_draw::Blend;
use backbuffer_draw::list::Command;
use backbuffer_draw::pixel::{ALPHA, WHITE};
use fearless_simd::prelude::*;

/// A blend mode, or a cheaper operation that gives the same pixels for some art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Copy,
    /// Copies the texels that are not empty.
    Cutout,
    Over,
    Add,
    Multiply,
    /// One of the modes of layers.
    Layer(Blend),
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

    /// Whether `command` replaces the pixels that it covers. It is quicker to ask than [`Op::of`].
    #[inline(always)]
    pub fn copies_untinted(command: &Command, opacity: Opacity) -> bool {
        command.color == WHITE
            && (command.blend == Blend::Opaque || (command.blend, opacity) == (Blend::Alpha, Opacity::Opaque))
    }
}

/// Where a strip's texels come from.
pub trait Texels<S: Simd>: Copy {
    /// Whether a strip of this many rows and vectors can be read.
    fn has(self, rows: usize, vectors: usize) -> bool;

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
    /// At most two vectors. The rest of the last one is read, and written back unchanged.
    pub columns: usize,
    /// At least 1.
    pub rows: usize,
}

/// Tints `source` and combines it with `target`.
#[inline(always)]
pub fn compose<S: Simd>(simd: S, op: Op, tint: u32, source: impl Texels<S>, target: Target) {
    match (tint != WHITE, target.columns > S::u32s::LEN) {
        (false, false) => compose_as::<S, false, 1>(simd, op, tint, source, target),
        (false, true) => compose_as::<S, false, 2>(simd, op, tint, source, target),
        (true, false) => compose_as::<S, true, 1>(simd, op, tint, source, target),
        (true, true) => compose_as::<S, true, 2>(simd, op, tint, source, target),
    }
}

#[inline(always)]
fn compose_as<S: Simd, const TINTED: bool, const VECTORS: usize>(
    simd: S,
    op: Op,
    tint: u32,
    source: impl Texels<S>,
    Target { pixels, pitch, columns, rows }: Target,
) {
    assert!(rows > 0 && source.has(rows, VECTORS) && Texels::<S>::has(Rows { values: pixels, pitch }, rows, VECTORS));
    let (lanes, empty) = (S::u32s::LEN, S::u32s::splat(simd, 0));
    let mut inside = [S::mask32s::splat(simd, true); VECTORS];
    inside[VECTORS - 1] = first_lanes(simd, columns - (VECTORS - 1) * lanes);

    // A macro, because a closure would not be compiled for the caller's instruction set unless inlined.
    // Only the bits of `$kept` are taken from the tinted texels.
    macro_rules! each_vector {
        ($kept:expr, |$texels:ident, $behind:ident, $inside:ident| $result:expr) => {{
            let mut kept = [S::u32s::splat(simd, $kept); VECTORS];
            kept[VECTORS - 1] = inside[VECTORS - 1].select(kept[0], empty);
            let mut tints = [Factors::<S>::of(kept[0] & tint); VECTORS];
            tints[VECTORS - 1] = Factors::of(kept[VECTORS - 1] & tint);
            for row in 0..rows {
                for vector in 0..VECTORS {
                    // SAFETY: the assertion above covers both strips, and any bits are valid in a vector.
                    let (texels, to, $behind) = unsafe {
                        let to = pixels.as_mut_ptr().add(row * pitch + vector * lanes).cast::<S::u32s>();
                        (source.read(row, vector), to, to.read_unaligned())
                    };
                    let $texels = match (TINTED, op) {
                        (true, _) => Channels::<S>::of(texels).times(tints[vector]).pixels(),
                        (false, Op::Copy | Op::Cutout) => texels,
                        (false, _) => texels & kept[vector],
                    };
                    let $inside = inside[vector];
                    let result: S::u32s = $result;
                    // SAFETY: as for reading it.
                    unsafe { to.write_unaligned(result) };
                }
            }
        }};
    }
    match op {
        // Without an operation on it, the compiler copies the vector through the stack.
        Op::Copy if columns == VECTORS * lanes => each_vector!(WHITE, |texels, _behind, _inside| texels | empty),
        Op::Copy => each_vector!(WHITE, |texels, behind, inside| inside.select(texels, behind)),
        Op::Cutout => each_vector!(WHITE, |texels, behind, inside| {
            (inside & texels.bitcast::<S::i32s>().simd_lt(0)).select(texels, behind)
        }),
        Op::Over => each_vector!(WHITE, |texels, behind, _inside| over::<S>(texels, behind)),
        Op::Add => each_vector!(!ALPHA, |texels, behind, _inside| add::<S>(texels, behind)),
        Op::Multiply => each_vector!(WHITE, |texels, behind, _inside| multiply::<S>(texels, behind)),
        Op::Layer(mode) => compose_layer(simd, mode, tint, source, Target { pixels, pitch, columns, rows }),
    }
}
