//! From clusters to triangles on the target, listed by band: culling, cutting and widening.

#![allow(unsafe_code, reason = "a cluster's corners are in range by construction")]

use super::clusters::Cluster;
use super::lanes::{MOST_LANES, Quad, exact_cross, gather, scatter};
use super::lists::{Bands, Listed, Triangle, Which};
use super::vertices::{PLANES, Source};
use super::{Frame, TILE_HEIGHT, TILE_WIDTH, room};
use crate::kernel::{Floats, set_bits};
use backbuffer_draw::stage::{Corner, Faces, Instance, Lanes, MovedVertex, Outliner, Primitive, Stage, VertexLanes};
use fearless_simd::prelude::*;
use std::ops::Range;

/// One cluster of one instance.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub instance: &'a Instance,
    pub cluster: &'a Cluster,
    /// All its mesh's vertices, if a shader has moved them.
    pub moved: Option<&'a [MovedVertex]>,
}

impl Piece<'_> {
    /// Where its mesh's origin lands, from top to bottom.
    pub fn row(&self) -> f32 {
        self.instance.to_clip[1][3] / self.instance.to_clip[3][3]
    }
}

/// Where the vertices of a piece went.
pub struct Part {
    pub spots: Range<usize>,
    pub varyings: Range<usize>,
    pub finish: u32,
    pub faces: Faces,
}

/// What one thread makes of consecutive pieces.
#[derive(Default)]
pub struct Output {
    /// For each vertex: x, y, nearness and its code. Like the varyings, they stay for their memory.
    pub spots: Vec<Quad>,
    /// For each vertex, as many groups as its finish has, divided by w.
    pub varyings: Vec<Quad>,
    pub parts: Vec<Part>,
    pub bands: Bands,
    /// How many primitives it has listed.
    pub listed: usize,
    /// About how many pixels its triangles cover.
    pub covered: f32,
    fan: Vec<Corner>,
}

impl Output {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, stage: &Stage, frame: &Frame, pieces: &[Piece]) {
        self.parts.clear();
        self.bands.restart(frame.bands());
        (self.listed, self.covered) = (0, 0.0);
        for &Piece { instance, cluster, moved } in pieces {
            let (finish, geometry) =
                (&stage.finishes[instance.finish as usize], &stage.geometries[instance.geometry as usize]);
            let outliner = Outliner { kind: geometry.primitives().kind, faces: instance.faces, width: finish.width };
            let source = Source { stage, instance, finish, geometry, cluster, moved, outliner };
            let (spots, varyings) = self.parts.last().map_or((0, 0), |part| (part.spots.end, part.varyings.end));
            let (count, groups) = (cluster.numbers.len(), finish.groups());
            source.shade(simd, room(&mut self.spots, spots, count), room(&mut self.varyings, varyings, count * groups));
            self.parts.push(Part {
                spots: spots..spots + cluster.vertices,
                varyings: varyings..varyings + cluster.vertices * groups,
                finish: instance.finish,
                faces: outliner.faces_of_fan(),
            });
            match outliner.kind {
                Primitive::Triangle => self.list::<S, true>(simd, &source, frame, spots),
                Primitive::Point | Primitive::Line => self.list::<S, false>(simd, &source, frame, spots),
            }
        }
    }

    /// Lists the primitives of the latest part, whose first spot is `start`.
    #[inline(always)]
    fn list<S: Simd, const TRIANGLES: bool>(&mut self, simd: S, source: &Source, frame: &Frame, start: usize) {
        let (lanes, cluster, part) = (S::f32s::LEN, source.cluster, self.parts.len() as u16 - 1);
        let (zero, mut widened) = (Floats::<S>(S::f32s::splat(simd, 0.0)), [[0.0; 4]; 4 * MOST_LANES]);
        let mut covered = zero;
        for (run, first) in cluster.triangles.chunks_exact(lanes).zip((0..cluster.primitives).step_by(lanes)) {
            let (spots, mut corners) = (&self.spots[start..][..cluster.vertices], [[zero; 4]; 3]);
            for (which, corner) in corners.iter_mut().enumerate() {
                *corner = gather(
                    simd,
                    #[inline(always)]
                    // SAFETY: a cluster's corners are less than its number of vertices.
                    |lane| unsafe { spots.get_unchecked(run[lane].corner(which)) },
                );
            }
            let [a, b, c] = corners;
            let codes: [S::i32s; 3] = [a[3].0.bitcast(), b[3].0.bitcast(), c[3].0.bitcast()];
            let is_inside = (codes[0] | codes[1] | codes[2]).simd_eq(0);
            let may_show = (codes[0] & codes[1] & codes[2] & PLANES).simd_eq(0).to_bitmask();
            let may_show = may_show & ((1 << lanes.min(cluster.primitives - first)) - 1);

            let (second, third) = ([b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]);
            let (faces, (mut xs, mut ys)) =
                (source.outliner.faces, ([a[0], b[0], c[0], c[0]], [a[1], b[1], c[1], c[1]]));
            let faces_us = if faces == Faces::Both {
                S::mask32s::splat(simd, true)
            } else if TRIANGLES {
                // Rounding keeps the order of these products or makes them equal, and the setup settles ties.
                let (clockwise, against) = ((second[0] * third[1]).0, (third[0] * second[1]).0);
                if faces == Faces::Clockwise { clockwise.simd_ge(against) } else { against.simd_ge(clockwise) }
            } else {
                let area = exact_cross(second, third).0;
                if faces == Faces::Clockwise { area.simd_gt(0.0) } else { area.simd_lt(0.0) }
            };
            if !TRIANGLES {
                for (number, [x, y]) in source.outliner.widened([[a[0], a[1]], [b[0], b[1]]]).into_iter().enumerate() {
                    (xs[number], ys[number]) = (x, y);
                    scatter([x, y, corners[Outliner::ENDS[number]][2], zero], &mut widened[number..], 4);
                }
            }
            let used = if TRIANGLES { 3 } else { 4 };
            let [left, right] = pixel_span(&xs[..used], frame.first[0], frame.size[0]);
            let [top, bottom] = pixel_span(&ys[..used], frame.first[1], frame.size[1]);
            let plain = is_inside & faces_us & left.0.simd_lt(right.0) & top.0.simd_lt(bottom.0);
            covered = covered + Floats(plain.select(((right - left) * (bottom - top)).0, zero.0));

            let (tiles, bands) = (cells(left, right, TILE_WIDTH), cells(top, bottom, TILE_HEIGHT));
            let (to_cut, plain_lanes) = (may_show & (!is_inside).to_bitmask(), may_show & plain.to_bitmask());
            self.listed += plain_lanes.count_ones() as usize;
            if TRIANGLES
                && to_cut == 0
                && (plain_lanes == 0 || self.add_together(simd, [part, first as u16], plain_lanes, tiles, bands))
            {
                continue;
            }
            for lane in set_bits::<MOST_LANES>(plain_lanes | to_cut) {
                let [tiles, bands] =
                    [tiles, bands].map(|[first, last]| [first[lane % lanes] as u16, last[lane % lanes] as u16]);
                if to_cut >> lane & 1 != 0 {
                    self.cut(source, frame, run[lane]);
                } else if TRIANGLES {
                    self.bands.add(
                        Listed { part, which: Which::Own { first: (first + lane) as u16, lanes: 1 }, tiles },
                        bands,
                    );
                } else {
                    let (groups, own) = (source.finish.groups(), self.parts[usize::from(part)].varyings.start);
                    let [spots, varyings] = self.add_fan(4, groups, tiles, bands);
                    self.spots[spots..][..4].copy_from_slice(&widened[4 * lane..][..4]);
                    for group in 0..groups {
                        for (number, end) in Outliner::ENDS.into_iter().enumerate() {
                            let from = own + run[lane].corner(end) * groups;
                            self.varyings[varyings + number * groups + group] = self.varyings[from + group];
                        }
                    }
                }
            }
        }
        self.covered += covered.0.reduce_sum() / 2.0;
    }

    /// Lists some lanes of the vector of triangles that starts at `first`, unless they lie in more than two tiles each way.
    #[inline(always)]
    fn add_together<S: Simd>(
        &mut self,
        simd: S,
        [part, first]: [u16; 2],
        lanes: u64,
        tiles: [S::i32s; 2],
        bands: [S::i32s; 2],
    ) -> bool {
        // Each triangle is measured from the first, which is quicker to find than the least.
        let lane = lanes.trailing_zeros() as usize % S::i32s::LEN;
        let (Some((left, columns)), Some((top, rows))) =
            (two_cells(simd, tiles, lane, lanes), two_cells(simd, bands, lane, lanes))
        else {
            return false;
        };
        for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (lanes, tile) = ((rows[down] & columns[across]) as u16, left + across as u16);
            self.bands.add_if(
                Listed { part, which: Which::Own { first, lanes }, tiles: [tile; 2] },
                top + down as u16,
                lanes != 0,
            );
        }
        true
    }

    /// Lists the triangles of a polygon, whose corners join the latest part. Their spots and varyings are yet to be
    /// put at the two places that this gives.
    #[inline(always)]
    fn add_fan(&mut self, corners: usize, groups: usize, tiles: [u16; 2], bands: [u16; 2]) -> [usize; 2] {
        let number = self.parts.len() - 1;
        let Part { spots, varyings, .. } = &mut self.parts[number];
        let (first, places) = (spots.len() as u16, [spots.end, varyings.end]);
        spots.end += room(&mut self.spots, spots.end, corners).len();
        varyings.end += room(&mut self.varyings, varyings.end, corners * groups).len();
        let which = Which::Fan { first, corners: corners as u16 };
        self.bands.add(Listed { part: number as u16, which, tiles }, bands);
        places
    }

    /// Lists what is left of a primitive that reaches past a plane. Few do, so it is done as the reference does.
    #[inline(never)]
    fn cut(&mut self, source: &Source, frame: &Frame, triangle: Triangle) {
        let Source { stage, instance, finish, geometry, cluster, moved, outliner } = *source;
        let (mut fan, groups) = (std::mem::take(&mut self.fan), finish.groups());
        let vertex = |which: usize| {
            let number = cluster.numbers[triangle.corner(which)];
            moved.map_or_else(|| VertexLanes::of(geometry, number), |moved| VertexLanes::moved(moved[number as usize]))
        };
        outliner.outline(&[0, 1, 2].map(|which| stage.shade_vertex(instance, finish, vertex(which))), &mut fan);
        let span = |axis: usize| {
            let (low, high) = fan.iter().fold((f32::MAX, f32::MIN), |(low, high), corner| {
                (low.at_most(corner.spot[axis]), high.at_least(corner.spot[axis]))
            });
            // Dropping fractions is cheaper than rounding here, and only makes the span wider.
            [low, high + 1.0].map(|end| (end - frame.first[axis]).within(0.0, frame.size[axis]) as usize)
        };
        let ([left, right], [top, bottom]) = (span(0), span(1));
        if left < right && top < bottom {
            let tiles = [left, right - 1].map(|x| (x / TILE_WIDTH) as u16);
            let [spots, varyings] =
                self.add_fan(fan.len(), groups, tiles, [top, bottom - 1].map(|y| (y / TILE_HEIGHT) as u16));
            for (number, &Corner { spot: [x, y, nearness], varyings: values }) in fan.iter().enumerate() {
                self.spots[spots + number] = [x, y, nearness, 0.0];
                self.varyings[varyings + number * groups..][..groups].copy_from_slice(&values[..groups]);
            }
            self.covered += ((right - left) * (bottom - top) / 2) as f32;
        }
        self.fan = fan;
    }
}

/// The first pixel whose centre a polygon may cover along one axis, and the one after the last. They count from
/// `first`, and stop at `count`.
#[inline(always)]
pub fn pixel_span<S: Simd>(corners: &[Floats<S>], first: f32, count: f32) -> [Floats<S>; 2] {
    let (mut low, mut high) = (corners[0], corners[0]);
    for &corner in &corners[1..] {
        (low, high) = (low.at_most(corner), high.at_least(corner));
    }
    let (low, high) = (low - (first + 0.5), high - (first + 0.5));
    [Floats(low.0.ceil()).within(0.0, count), Floats(high.0.ceil()).within(0.0, count)]
}

/// The first and last cell of this size that a span touches.
#[inline(always)]
fn cells<S: Simd>(start: Floats<S>, end: Floats<S>, size: usize) -> [S::i32s; 2] {
    [start.whole() >> size.ilog2(), (end.whole() - 1) >> size.ilog2()]
}

/// If the spans of some `lanes` all lie in two neighbouring cells: the first of those, and the lanes that touch each.
#[inline(always)]
fn two_cells<S: Simd>(simd: S, [first, last]: [S::i32s; 2], lane: usize, lanes: u64) -> Option<(u16, [u64; 2])> {
    let known = S::i32s::splat(simd, first[lane]);
    let is_second = first.simd_lt(known).to_bitmask() & lanes != 0;
    let cell = known - i32::from(is_second);
    let fits = (first.simd_lt(cell) | last.simd_gt(cell + 1)).to_bitmask() & lanes == 0;
    fits.then_some((
        cell[0] as u16,
        [first.simd_eq(cell).to_bitmask() & lanes, last.simd_gt(cell).to_bitmask() & lanes],
    ))
}
