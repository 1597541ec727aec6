//! Transforming and lighting a cluster's vertices, a vector at a time.

use super::clusters::Cluster;
use super::lanes::{Quad, gather, scatter};
use crate::kernel::Floats;
use backbuffer_draw::stage::{Finish, Geometry, Instance, Lit, MovedVertex, Outliner, Stage, VertexLanes};
use fearless_simd::prelude::*;

/// The bits of a vertex's code that say which planes it is outside. The next says that it is enormous.
pub const PLANES: i32 = 63;

/// Four floats from this place in the record of each lane's number.
macro_rules! read {
    ($simd:expr, $records:expr, $numbers:expr, $at:literal) => {
        gather(
            $simd,
            #[inline(always)]
            |lane| &$records[$numbers[lane] as usize][$at..].as_chunks().0[0],
        )
    };
}

/// The vertices with a vector of `numbers`. Their normals mean nothing unless they are asked for.
#[inline(always)]
pub fn read_vertices<S: Simd>(
    simd: S,
    geometry: &Geometry,
    numbers: &[u32],
    with_normals: bool,
) -> VertexLanes<Floats<S>> {
    let (vertices, centers): (&[[f32; 9]], _) = (bytemuck::cast_slice(geometry.vertices()), geometry.centers());
    let [x, y, z, color] = read!(simd, vertices, numbers, 0);
    let [normal_y, normal_z, u, v] = read!(simd, vertices, numbers, 5);
    let normal_x = if with_normals { read!(simd, vertices, numbers, 4)[0] } else { u };
    let [lit_x, lit_y, lit_z, _] = if centers.is_empty() { [x, y, z, z] } else { read!(simd, centers, numbers, 0) };
    VertexLanes {
        position: [x, y, z],
        lit_at: [lit_x, lit_y, lit_z],
        normal: [normal_x, normal_y, normal_z],
        uv: [u, v],
        color: Floats::channels(color.0.bitcast()),
        passed: [Floats(S::f32s::splat(simd, 0.0)); 4],
    }
}

/// The piece at work.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub stage: &'a Stage,
    pub instance: &'a Instance,
    pub finish: &'a Finish,
    pub geometry: &'a Geometry,
    pub cluster: &'a Cluster,
    pub moved: Option<&'a [MovedVertex]>,
    pub outliner: Outliner,
}

impl Source<'_> {
    /// Transforms and lights the cluster's vertices.
    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, spots: &mut [Quad], varyings: &mut [Quad]) {
        let (Self { stage, instance, finish, geometry, cluster, .. }, lanes) = (*self, S::f32s::LEN);
        // Copies cannot change under the stores below, so what follows from them is worked out once.
        let (instance, finish, groups) = (&{ *instance }, &{ *finish }, finish.groups());
        let outputs = spots.chunks_exact_mut(lanes).zip(varyings.chunks_exact_mut(lanes * groups));
        for (numbers, (spots, varyings)) in
            cluster.numbers[..cluster.vertices.next_multiple_of(lanes)].chunks_exact(lanes).zip(outputs)
        {
            let zero = Floats(S::f32s::splat(simd, 0.0));
            let vertex = if let Some(moved) = self.moved {
                let quads = [
                    read!(simd, moved, numbers, 0),
                    read!(simd, moved, numbers, 4),
                    read!(simd, moved, numbers, 8),
                    read!(simd, moved, numbers, 12),
                ];
                VertexLanes::moved(quads.as_flattened().as_chunks().0[0])
            } else {
                read_vertices(simd, geometry, numbers, finish.lit != Lit::Nowhere)
            };
            let shaded = stage.shade_vertex(instance, finish, vertex);

            let (none, mut sum) = (S::i32s::splat(simd, 0), zero);
            let mut code = none;
            for (plane, margin) in shaded.margins().into_iter().enumerate() {
                (code, sum) =
                    (code | !margin.0.simd_ge(0.0).to_vector().bitcast::<S::i32s>() & 1 << plane, sum + margin);
            }
            code |= sum.0.simd_lt(f32::INFINITY).select(none, none + (PLANES + 1));
            let [x, y, nearness, per_w] = shaded.projected();
            scatter([x, y, nearness, Floats(code.bitcast())], spots, 1);
            for group in 0..5 {
                if group < groups {
                    let [a, b, c, d] = shaded.varyings[group];
                    scatter([a * per_w, b * per_w, c * per_w, d * per_w], &mut varyings[group..], groups);
                }
            }
        }
    }
}
