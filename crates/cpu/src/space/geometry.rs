//! From clusters to triangles on the target, listed by band: transforming, lighting, culling and cutting.

#![allow(unsafe_code, reason = "a cluster's corners are in range by construction")]

use super::clusters::Cluster;
use super::lanes::{Floats, MOST_LANES, Quad, gather, scatter, set_bits};
use super::{Frame, TILE_HEIGHT, TILE_WIDTH, room};
use backbuffer_draw::stage::{
    Corner, Faces, Finish, Geometry, Instance, Lanes, Lit, Outliner, Primitive, Stage, VertexLanes, area,
};
use fearless_simd::prelude::*;
use std::ops::Range;

/// The bits of a vertex's code that say which planes it is outside. The next says that it is enormous.
const PLANES: i32 = 63;

/// One cluster of one instance.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub instance: &'a Instance,
    pub cluster: &'a Cluster,
}

/// Where the vertices of a piece went.
pub struct Part {
    pub spots: Range<usize>,
    pub varyings: Range<usize>,
    pub finish: u32,
    pub faces: Faces,
}

/// The number of a part, and three of its vertices. It is one word, so that it moves in one step.
#[derive(Clone, Copy)]
pub struct Triangle(u64);

impl Triangle {
    #[inline(always)]
    fn new(part: usize, [a, b, c]: [u16; 3]) -> Self {
        Self(u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32).after(part)
    }

    /// With so many more parts before its own.
    #[inline(always)]
    pub fn after(self, parts: usize) -> Self {
        Self(self.0 + ((parts as u64) << 48))
    }

    #[inline(always)]
    pub fn part(self) -> usize {
        (self.0 >> 48) as usize
    }

    #[inline(always)]
    pub fn corner(self, which: usize) -> usize {
        usize::from((self.0 >> (16 * which)) as u16)
    }
}

/// A triangle that may touch a band.
#[derive(Clone, Copy)]
pub struct Listed {
    pub triangle: Triangle,
    /// The first and last tile of the band that it may touch.
    pub tiles: [u16; 2],
}

/// What one thread makes of consecutive pieces.
#[derive(Default)]
pub struct Output {
    /// For each vertex: x, y, nearness and its code. Like the varyings, they stay for their memory.
    pub spots: Vec<Quad>,
    /// For each vertex, as many groups as its finish has, divided by w.
    pub varyings: Vec<Quad>,
    pub parts: Vec<Part>,
    pub bands: Vec<Vec<Listed>>,
    /// About how many pixels its triangles cover.
    pub covered: f32,
    fan: Vec<Corner>,
}

/// The piece at work.
#[derive(Clone, Copy)]
struct Source<'a> {
    stage: &'a Stage,
    instance: &'a Instance,
    finish: &'a Finish,
    geometry: &'a Geometry,
    cluster: &'a Cluster,
    outliner: Outliner,
}

impl Output {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, stage: &Stage, frame: &Frame, pieces: &[Piece]) {
        self.parts.clear();
        self.bands.resize_with(frame.bands(), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        self.covered = 0.0;
        for &Piece { instance, cluster } in pieces {
            let (finish, geometry) =
                (&stage.finishes[instance.finish as usize], &stage.geometries[instance.geometry as usize]);
            let outliner = Outliner { kind: geometry.primitives().kind, faces: instance.faces, width: finish.width };
            let source = Source { stage, instance, finish, geometry, cluster, outliner };
            let (spots, varyings) = self.parts.last().map_or((0, 0), |part| (part.spots.end, part.varyings.end));
            let (count, groups) = (cluster.numbers.len(), finish.groups());
            source.shade(simd, room(&mut self.spots, spots, count), room(&mut self.varyings, varyings, count * groups));
            self.parts.push(Part {
                spots: spots..spots + cluster.vertices,
                varyings: varyings..varyings + cluster.vertices * groups,
                finish: instance.finish,
                faces: outliner.faces_of_fan(),
            });
            self.list(simd, &source, frame, spots);
        }
    }

    /// Lists the primitives of the latest part, whose first spot is `start`.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, source: &Source, frame: &Frame, start: usize) {
        let (lanes, cluster, part) = (S::f32s::LEN, source.cluster, self.parts.len() - 1);
        let (zero, are_triangles) =
            (Floats::<S>(S::f32s::splat(simd, 0.0)), source.outliner.kind == Primitive::Triangle);
        let mut covered = zero;
        for (run, first) in cluster.corners.chunks_exact(lanes).zip((0..cluster.primitives).step_by(lanes)) {
            let (spots, mut corners) = (&self.spots[start..][..cluster.vertices], [[zero; 4]; 3]);
            for (which, corner) in corners.iter_mut().enumerate() {
                *corner = gather(
                    simd,
                    #[inline(always)]
                    // SAFETY: a cluster's corners are less than its number of vertices.
                    |lane| unsafe { spots.get_unchecked(usize::from(run[lane][which])) },
                );
            }
            let [a, b, c] = corners;
            let codes: [S::i32s; 3] = [a[3].0.bitcast(), b[3].0.bitcast(), c[3].0.bitcast()];
            let is_inside = (codes[0] | codes[1] | codes[2]).simd_eq(0);
            let may_show = (codes[0] & codes[1] & codes[2] & PLANES).simd_eq(0).to_bitmask();
            let may_show = may_show & ((1 << lanes.min(cluster.primitives - first)) - 1);

            // Rounding keeps the order of these products or makes them equal, so no triangle is wrongly culled.
            let (clockwise, against) = ((b[0] - a[0]) * (c[1] - a[1]), (c[0] - a[0]) * (b[1] - a[1]));
            let faces_us = match source.outliner.faces {
                Faces::Clockwise => clockwise.0.simd_ge(against.0),
                Faces::CounterClockwise => against.0.simd_ge(clockwise.0),
                Faces::Both => S::mask32s::splat(simd, true),
            };
            let [left, right] = pixel_span([a[0], b[0], c[0]], frame.first[0], frame.size[0]);
            let [top, bottom] = pixel_span([a[1], b[1], c[1]], frame.first[1], frame.size[1]);
            let has_pixels = left.0.simd_lt(right.0) & top.0.simd_lt(bottom.0);
            let plain = if are_triangles { is_inside & faces_us & has_pixels } else { S::mask32s::splat(simd, false) };
            let others = if are_triangles { !is_inside } else { !is_inside | faces_us }.to_bitmask();
            covered = covered + Floats(plain.select(((right - left) * (bottom - top)).0, zero.0));

            let (tiles, bands) = (cells(left, right, TILE_WIDTH), cells(top, bottom, TILE_HEIGHT));
            for lane in set_bits(may_show & (plain.to_bitmask() | others)) {
                if others >> lane & 1 != 0 {
                    self.outline(source, frame, run[lane]);
                } else {
                    let tiles = [tiles[lane] as u16, (tiles[lane] >> 16) as u16];
                    self.add(
                        Listed { triangle: Triangle::new(part, run[lane]), tiles },
                        [bands[lane] as u16, (bands[lane] >> 16) as u16],
                    );
                }
            }
        }
        self.covered += covered.0.reduce_sum() / 2.0;
    }

    #[inline(always)]
    fn add(&mut self, triangle: Listed, [first, last]: [u16; 2]) {
        self.bands[usize::from(first)].push(triangle);
        for band in first..last {
            self.bands[usize::from(band) + 1].push(triangle);
        }
    }

    /// Lists a point, a line, or a triangle that must be cut. Its polygon's vertices join the latest part.
    #[inline(never)]
    fn outline(&mut self, source: &Source, frame: &Frame, corners: [u16; 3]) {
        let (Source { stage, instance, finish, geometry, cluster, outliner }, groups) =
            (source, source.finish.groups());
        let (number, mut fan) = (self.parts.len() - 1, std::mem::take(&mut self.fan));
        let part = &mut self.parts[number];
        let spots = corners.map(|corner| self.spots[part.spots.start + usize::from(corner)]);
        fan.clear();
        if spots.iter().any(|spot| spot[3].to_bits() != 0) {
            let vertex = |corner: u16| VertexLanes::of(geometry, cluster.numbers[usize::from(corner)]);
            outliner.outline(&corners.map(|corner| stage.shade_vertex(instance, finish, vertex(corner))), &mut fan);
        } else if outliner.faces.include(area(spots.map(|[x, y, z, _]| [x, y, z]))) {
            let ends = [0, 1].map(|end| {
                let ([x, y, z, _], mut varyings) = (spots[end], [[0.0; 4]; 4]);
                let stored = &self.varyings[part.varyings.start + usize::from(corners[end]) * groups..][..groups];
                varyings.iter_mut().zip(stored).for_each(|(group, stored)| *group = *stored);
                Corner { spot: [x, y, z], varyings }
            });
            outliner.widen(&ends, &mut fan);
        }

        let span = |axis: usize| {
            let (low, high) = fan.iter().fold((f32::MAX, f32::MIN), |(low, high), corner| {
                (low.at_most(corner.spot[axis]), high.at_least(corner.spot[axis]))
            });
            // Dropping fractions is cheaper than rounding here, and only makes the span wider.
            [low, high + 1.0].map(|end| (end - frame.first[axis]).within(0.0, frame.size[axis]) as usize)
        };
        let ([left, right], [top, bottom], first) = (span(0), span(1), part.spots.len() as u16);
        if left < right && top < bottom {
            let varyings = room(&mut self.varyings, part.varyings.end, fan.len() * groups).chunks_exact_mut(groups);
            for ((corner, spot), varyings) in
                fan.iter().zip(room(&mut self.spots, part.spots.end, fan.len())).zip(varyings)
            {
                *spot = [corner.spot[0], corner.spot[1], corner.spot[2], 0.0];
                varyings.iter_mut().zip(corner.varyings).for_each(|(stored, group)| *stored = group);
            }
            (part.spots.end, part.varyings.end) = (part.spots.end + fan.len(), part.varyings.end + fan.len() * groups);
            let tiles = [left, right - 1].map(|x| (x / TILE_WIDTH) as u16);
            for last in first + 2..first + fan.len() as u16 {
                let triangle = Listed { triangle: Triangle::new(number, [first, last - 1, last]), tiles };
                self.add(triangle, [top, bottom - 1].map(|y| (y / TILE_HEIGHT) as u16));
            }
            self.covered += ((right - left) * (bottom - top) / 2) as f32;
        }
        self.fan = fan;
    }
}

/// The first pixel whose centre a triangle may cover along one axis, and the one after the last. They count from
/// `first`, and stop at `count`.
#[inline(always)]
pub fn pixel_span<S: Simd>([a, b, c]: [Floats<S>; 3], first: f32, count: f32) -> [Floats<S>; 2] {
    let (low, high) = (a.at_most(b).at_most(c) - (first + 0.5), a.at_least(b).at_least(c) - (first + 0.5));
    [Floats(low.0.ceil()).within(0.0, count), Floats(high.0.ceil()).within(0.0, count)]
}

/// The first and last cell of this size that a span touches, in the low and high half.
#[inline(always)]
fn cells<S: Simd>(start: Floats<S>, end: Floats<S>, size: usize) -> [i32; MOST_LANES] {
    let mut cells = [0; MOST_LANES];
    (start.whole() >> size.ilog2() | (end.whole() - 1) >> size.ilog2() << 16).store_slice(&mut cells[..S::i32s::LEN]);
    cells
}

impl Source<'_> {
    /// Transforms and lights the cluster's vertices.
    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, spots: &mut [Quad], varyings: &mut [Quad]) {
        let (Self { stage, instance, finish, geometry, cluster, .. }, lanes) = (*self, S::f32s::LEN);
        // Copies cannot change under the stores below, so what follows from them is worked out once.
        let (instance, finish, groups) = (&{ *instance }, &{ *finish }, finish.groups());
        let (vertices, centers): (&[[f32; 9]], _) = (bytemuck::cast_slice(geometry.vertices()), geometry.centers());
        let outputs = spots.chunks_exact_mut(lanes).zip(varyings.chunks_exact_mut(lanes * groups));
        for (numbers, (spots, varyings)) in
            cluster.numbers[..cluster.vertices.next_multiple_of(lanes)].chunks_exact(lanes).zip(outputs)
        {
            macro_rules! read {
                ($records:expr, $at:literal) => {
                    gather(
                        simd,
                        #[inline(always)]
                        |lane| &$records[numbers[lane] as usize][$at..].as_chunks().0[0],
                    )
                };
            }
            let [x, y, z, color] = read!(vertices, 0);
            let [normal_y, normal_z, u, v] = read!(vertices, 5);
            let normal_x = if finish.lit == Lit::Nowhere { u } else { read!(vertices, 4)[0] };
            let [lit_x, lit_y, lit_z, _] = if centers.is_empty() { [x, y, z, z] } else { read!(centers, 0) };
            let vertex = VertexLanes {
                position: [x, y, z],
                lit_at: [lit_x, lit_y, lit_z],
                normal: [normal_x, normal_y, normal_z],
                uv: [u, v],
                color: Floats::channels(color.0.bitcast()),
            };
            let shaded = stage.shade_vertex(instance, finish, vertex);

            let (none, mut sum) = (S::i32s::splat(simd, 0), x.splat(0.0));
            let mut code = none;
            for (plane, margin) in shaded.margins().into_iter().enumerate() {
                (code, sum) =
                    (code | !margin.0.simd_ge(0.0).to_vector().bitcast::<S::i32s>() & 1 << plane, sum + margin);
            }
            code |= sum.0.simd_lt(f32::INFINITY).select(none, none + (PLANES + 1));
            let [x, y, nearness, per_w] = shaded.projected();
            scatter([x, y, nearness, Floats(code.bitcast())], spots, 1);
            for group in 0..4 {
                if group < groups {
                    let [a, b, c, d] = shaded.varyings[group];
                    scatter([a * per_w, b * per_w, c * per_w, d * per_w], &mut varyings[group..], groups);
                }
            }
        }
    }
}
