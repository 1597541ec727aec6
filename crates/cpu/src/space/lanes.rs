//! Moving records of floats in and out of vectors.

use crate::kernel::{Floats, zip_in_fours};
use fearless_simd::{f32x4, prelude::*};

/// The most lanes that any level has.
pub const MOST_LANES: usize = 16;

/// Four floats of one vertex or triangle.
pub type Quad = [f32; 4];

/// The cross product, rounded only once.
#[inline(always)]
pub fn exact_cross<S: Simd>([ax, ay]: [Floats<S>; 2], [bx, by]: [Floats<S>; 2]) -> Floats<S> {
    let (ax, ay, bx, by) = (ax.0.widen(), ay.0.widen(), bx.0.widen(), by.0.widen());
    Floats((ax.0 * by.0 - bx.0 * ay.0).narrow(ax.1 * by.1 - bx.1 * ay.1))
}

/// Swaps rows and columns within each four lanes.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: [S::f32s; 4]) -> [S::f32s; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_in_fours::<S>(a, c), zip_in_fours::<S>(b, d));
    let ((first, second), (third, fourth)) = (zip_in_fours::<S>(ac_low, bd_low), zip_in_fours::<S>(ac_high, bd_high));
    [first, second, third, fourth]
}

/// The four parts of the quad that `quad` gives for each lane.
#[inline(always)]
pub fn gather<'a, S: Simd>(simd: S, quad: impl Fn(usize) -> &'a Quad) -> [Floats<S>; 4] {
    let mut rows = [S::f32s::splat(simd, 0.0); 4];
    for (row, vector) in rows.iter_mut().enumerate() {
        // Only whole vectors are moved. Given single floats, the compiler loads and shuffles them one at a time.
        macro_rules! two {
            ($block:literal) => {
                f32x4::from_slice(simd, quad(4 * $block + row))
                    .combine(f32x4::from_slice(simd, quad(4 * $block + 4 + row)))
            };
        }
        *vector = match S::f32s::LEN {
            4 => S::f32s::from_slice(simd, quad(row)),
            8 => S::f32s::from_slice(simd, two!(0).as_slice()),
            _ => S::f32s::from_slice(simd, two!(0).combine(two!(2)).as_slice()),
        };
    }
    let [a, b, c, d] = transposed::<S>(rows);
    [Floats(a), Floats(b), Floats(c), Floats(d)]
}

/// Puts each lane's quad in `quads`, `stride` apart.
#[inline(always)]
pub fn scatter<S: Simd>([a, b, c, d]: [Floats<S>; 4], quads: &mut [Quad], stride: usize) {
    let quads = &mut quads[..(S::f32s::LEN - 1) * stride + 1];
    for (row, vector) in transposed::<S>([a.0, b.0, c.0, d.0]).iter().enumerate() {
        for (block, part) in vector.as_slice().chunks_exact(4).enumerate() {
            f32x4::from_slice(a.0.token(), part).store_slice(&mut quads[(4 * block + row) * stride]);
        }
    }
}
