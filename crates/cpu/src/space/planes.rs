//! Interpolating a triangle's varyings over blocks of pixels.

#![allow(unsafe_code, reason = "the places of records are known to be in range")]

use super::buffers::{Block, pixel_places};
use super::cells::CELL_PIXELS;
use super::lanes::{MOST_LANES, Quad, gather};
use super::raster::HEADER;
use super::staged::Staged;
use super::texture::Reader;
use super::{BLOCK_WIDTH, TILE_HEIGHT, TILE_WIDTH};
use crate::kernel::Floats;
use backbuffer_draw::stage::{Lanes, footprint, footprint_limits};
use backbuffer_draw::{Mipmaps, Sampling};
use fearless_simd::prelude::*;

/// Where the records of a block's pixels are.
pub trait Records<S: Simd> {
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
pub struct Several(pub [*const Quad; MOST_LANES]);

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

/// How far each pixel of a block is from the first corner of its triangle.
#[inline(always)]
pub fn offsets<S: Simd>(simd: S, records: &impl Records<S>, at: usize) -> [Floats<S>; 2] {
    let ((column, row), [x, y, ..]) = (pixel_places(simd, at), records.quad(simd, 0));
    [Floats::of(column) - x, Floats::of(row) - y]
}

/// What a finish needs interpolated.
pub struct Plan {
    pub groups: usize,
    pub needs_alpha: bool,
    pub is_fogged: bool,
    pub needs_uv: bool,
    pub footprint: Footprint,
}

/// What to stage as each pixel's [`footprint`].
#[derive(Clone, Copy)]
pub enum Footprint {
    /// One that chooses the same mipmap as its own would.
    Like(f32),
    /// Its own, in a texture of this size.
    In([f32; 2]),
}

impl Footprint {
    /// The cheapest that serves for all of a triangle's plane in the tile.
    #[inline(always)]
    pub fn of(record: &[Quad], texture: &Reader, sampling: &Sampling) -> Self {
        let ([x, y, ..], [first, across, down]) = (record[0], [record[HEADER], record[HEADER + 1], record[HEADER + 2]]);
        let (xs, ys) = ([0.0 - x, (TILE_WIDTH - 1) as f32 - x], [0.0 - y, (TILE_HEIGHT - 1) as f32 - y]);
        // Each is worked out as a pixel's is, and rounding keeps order, so no pixel's goes past these.
        let [per_w, u, v] = [0, 1, 2].map(|part| {
            let (x, y) = (ends(xs.map(|x| first[part] + across[part] * x)), ends(ys.map(|y| down[part] * y)));
            [x[0] + y[0], x[1] + y[1]]
        });
        let w = [1.0 / per_w[1], 1.0 / per_w[0]];
        let uv = [u, v].map(|[low, high]| ends([low * w[0], low * w[1], high * w[0], high * w[1]]));
        let slopes = [across, down].map(|[per_w, u, v, _]| [per_w, u, v]);
        let is_tame = w[0] > 1e-9
            && w[1] > 0.0
            && [w, u, v].as_flattened().iter().chain(slopes.as_flattened()).all(|it| it.abs() < 1e9);
        let [least, most] = footprint_limits(texture.size, uv, w, slopes);
        let is_even = sampling.mipmaps != Mipmaps::Blended || most == 1.0;
        let is_even = is_even && sampling.level(least, texture.last) == sampling.level(most, texture.last);
        if is_tame && is_even { Self::Like(least) } else { Self::In(texture.size) }
    }
}

/// The least and the greatest.
#[inline(always)]
fn ends<const N: usize>(values: [f32; N]) -> [f32; 2] {
    values.into_iter().fold([values[0]; 2], |[low, high], value| [value.at_most(low), value.at_least(high)])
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
    pub fn interpolate<S: Simd>(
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
        if self.needs_uv {
            let ([_, across, down], mut uvs) = (planes.0, offsets);
            let slopes = [[across[0], across[1], across[2]], [down[0], down[1], down[2]]];
            for down in 0..count {
                let uv = [planes.at(1, offsets[down]) * ws[down], planes.at(2, offsets[down]) * ws[down]];
                staged.varyings[0][1].set(first + down, uv[0].0);
                staged.varyings[0][2].set(first + down, uv[1].0);
                uvs[down] = uv;
            }
            match self.footprint {
                Footprint::Like(known) => numbers.for_each(
                    #[inline(always)]
                    |number| staged.level.set(number, x.splat(known).0),
                ),
                Footprint::In(size) => {
                    for down in 0..count {
                        staged.level.set(first + down, footprint(size, uvs[down], ws[down], slopes).0);
                    }
                }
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
