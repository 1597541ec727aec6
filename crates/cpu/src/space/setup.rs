//! Getting a vector of triangles ready to be walked over one tile.

use super::geometry::pixel_span;
use super::lanes::{MOST_LANES, exact_cross, gather};
use super::lists::Triangle;
use super::{BLOCK_WIDTH, Frame, PartView};
use crate::kernel::Floats;
use backbuffer_draw::stage::{Faces, Lanes};
use fearless_simd::prelude::*;

/// See [`Setup::small`].
const SMALL: i32 = 256;

type Each<T> = [T; MOST_LANES];

/// The side of a triangle as a number that is not negative at the centres of the pixels inside it.
#[derive(Default)]
pub struct Sides {
    /// At the first pixel of the triangle's box.
    pub first: Each<i32>,
    pub across: Each<i32>,
    pub down: Each<i32>,
    /// The steps for a whole strip across, and a block down.
    pub strip: Each<i32>,
    pub block: Each<i32>,
    /// For a small triangle, `across` in the low half and `down` in the high.
    pub steps: Each<i32>,
}

/// One value of each kind for each lane's triangle.
#[derive(Default)]
#[repr(align(64))]
pub struct Setup {
    pub sides: [Sides; 3],
    /// The left, top, right and bottom of its box in the tile. The box starts with a block.
    edges: [Each<i32>; 4],
    /// Its first corner, from the centre of the tile's first pixel.
    pub corner: [Each<f32>; 2],
    /// The first pixel of its box, from that corner.
    pub start: [Each<f32>; 2],
    /// Its nearness at that corner, and the steps for a pixel across and down.
    depth: [Each<f32>; 3],
    /// What the differences at its second and third corner count in any value's steps across and down.
    pub weights: [[Each<f32>; 2]; 2],
    /// A bit for each triangle whose steps fit in 16 bits, and whose box has at most [`SMALL`] pixels.
    pub small: u64,
}

#[inline(always)]
fn keep<S: Simd, V: SimdBase<S>>(vector: V, each: &mut Each<V::Element>) {
    vector.store_slice(&mut each[..V::LEN]);
}

impl Setup {
    /// The left, top, right and bottom of one triangle's box.
    #[inline(always)]
    pub fn edges_of(&self, lane: usize) -> [i32; 4] {
        [self.edges[0][lane], self.edges[1][lane], self.edges[2][lane], self.edges[3][lane]]
    }

    /// One triangle's nearness at its first corner, and its steps.
    #[inline(always)]
    pub fn depth_of(&self, lane: usize) -> [f32; 3] {
        [self.depth[0][lane], self.depth[1][lane], self.depth[2][lane]]
    }

    /// Sets up at most a vector of `triangles`, and gives a bit for each that may cover a pixel of `tile`.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, parts: &[PartView], triangles: &[Triangle], tile: &Frame) -> u64 {
        let (lanes, zero) = (S::f32s::LEN, Floats::<S>(S::f32s::splat(simd, 0.0)));
        let (mut spots, mut corners) = ([&[0.0; 4]; 3 * MOST_LANES], [[zero; 4]; 3]);
        let (mut faces, last) = ([0; MOST_LANES], triangles.len() - 1);
        for lane in 0..lanes {
            let triangle = triangles[lane.min(last)];
            let part = &parts[triangle.part()];
            for which in 0..3 {
                spots[3 * lane + which] = &part.spots[triangle.corner(which)];
            }
            faces[lane] = part.faces as i32;
        }
        for (which, corner) in corners.iter_mut().enumerate() {
            *corner = gather(
                simd,
                #[inline(always)]
                |lane| spots[3 * lane + which],
            );
        }
        let [a, b, c] = corners;
        let (second, third) = ([b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]);
        let area = exact_cross(second, third);
        let is_clockwise = area.0.simd_gt(0.0);
        let faces = S::i32s::from_slice(simd, &faces[..lanes]);
        let drawn = is_clockwise & !faces.simd_eq(Faces::CounterClockwise as i32)
            | area.0.simd_lt(0.0) & !faces.simd_eq(Faces::Clockwise as i32);

        let [left, right] = pixel_span(&[a[0], b[0], c[0]], tile.first[0], tile.size[0]);
        let [top, bottom] = pixel_span(&[a[1], b[1], c[1]], tile.first[1], tile.size[1]);
        let mut may_cover = left.0.simd_lt(right.0) & top.0.simd_lt(bottom.0);
        let (left, top) = (left.whole() & -(BLOCK_WIDTH as i32), top.whole() & -((lanes / BLOCK_WIDTH) as i32));
        let (right, bottom) = (right.whole(), bottom.whole());
        for (edge, each) in [left, top, right, bottom].into_iter().zip(&mut self.edges) {
            keep(edge, each);
        }

        let start = [Floats::of(left) + (tile.first[0] + 0.5), Floats::of(top) + (tile.first[1] + 0.5)];
        let steps = Floats(is_clockwise.select(zero.0 + 256.0, zero.0 - 256.0));
        let size = (right - left) * (bottom - top);
        let mut steepest = S::i32s::splat(simd, 0);
        for ([from, to], sides) in [[a, b], [b, c], [c, a]].into_iter().zip(&mut self.sides) {
            let (across, down) = ((from[1] - to[1]) * steps, (to[0] - from[0]) * steps);
            let first = side_at(across, down, [start[0] - from[0], start[1] - from[1]]);
            let (across, down) = (across.whole(), down.whole());
            may_cover &= (first + across.max(0) * (right - left - 1) + down.max(0) * (bottom - top - 1)).simd_ge(0);
            keep(first, &mut sides.first);
            keep(across, &mut sides.across);
            keep(down, &mut sides.down);
            keep(across << BLOCK_WIDTH.ilog2(), &mut sides.strip);
            keep(down << (lanes / BLOCK_WIDTH).ilog2(), &mut sides.block);
            keep(across & 0xffff | down << 16, &mut sides.steps);
            steepest |= across.abs() | down.abs();
        }
        self.small = (steepest.simd_lt(1 << 15) & size.simd_le(SMALL)).to_bitmask();

        let per_area = zero.splat(1.0) / area;
        let weights =
            [[third[1] * per_area, (a[1] - b[1]) * per_area], [(a[0] - c[0]) * per_area, second[0] * per_area]];
        keep(a[2].0, &mut self.depth[0]);
        for axis in 0..2 {
            keep((a[axis] - (tile.first[axis] + 0.5)).0, &mut self.corner[axis]);
            keep((start[axis] - a[axis]).0, &mut self.start[axis]);
            keep(((b[2] - a[2]) * weights[axis][0] + (c[2] - a[2]) * weights[axis][1]).0, &mut self.depth[1 + axis]);
            keep(weights[axis][0].0, &mut self.weights[axis][0]);
            keep(weights[axis][1].0, &mut self.weights[axis][1]);
        }
        (drawn & may_cover).to_bitmask() & ((2 << last) - 1)
    }
}

/// The number of a side with these steps, at an offset in pixels from a point on it.
///
/// The exact product has 47 bits. Its low eight never matter, as pixels are whole steps apart. Where the rest does
/// not fit, the side is so far away that only the sign matters in this tile.
#[inline(always)]
fn side_at<S: Simd>(across: Floats<S>, down: Floats<S>, [x, y]: [Floats<S>; 2]) -> S::i32s {
    const FAR: f32 = (1 << 30) as f32;

    let estimate = across * x + down * y;
    let (across, down, x, y) = (across.whole(), down.whole(), (x * 256.0).whole(), (y * 256.0).whole());
    let (whole_x, whole_y) = ((x + 128) >> 8, (y + 128) >> 8);
    // A centre on a left or top side is inside, and one on any other is not.
    let is_left_or_top = across.simd_gt(0) | across.simd_eq(0) & down.simd_gt(0);
    let tie = is_left_or_top.select(S::i32s::splat(x.token(), 0), S::i32s::splat(x.token(), -1));
    let rest = across * (x - (whole_x << 8)) + down * (y - (whole_y << 8)) + tie;
    let exact = across * whole_x + down * whole_y + (rest >> 8);
    estimate.abs().0.simd_lt(FAR).select(exact, estimate.within(-FAR, FAR).whole())
}
