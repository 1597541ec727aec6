//! Transforming and lighting a cluster's vertices, a vector at a time.

use super::clusters::Cluster;
use super::lanes::{Quad, gather, scatter};
use crate::kernel::Floats;
use backbuffer_draw::stage::{Finish, Geometry, Instance, Lit, MovedVertex, Outliner, Stage, VertexLanes};
use fearless_simd::prelude::*;

/// The bits of a vertex's code that say which planes it is outside. The next says that it is enormous.
pub const PLANES: i32 = 63;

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
            let zero = Floats(S::f32s::splat(simd, 0.0));
            let vertex = if let Some(moved) = self.moved {
                let quads = [read!(moved, 0), read!(moved, 4), read!(moved, 8), read!(moved, 12)];
                VertexLanes::moved(quads.as_flattened().as_chunks().0[0])
            } else {
                let [x, y, z, color] = read!(vertices, 0);
                let [normal_y, normal_z, u, v] = read!(vertices, 5);
                let normal_x = if finish.lit == Lit::Nowhere { u } else { read!(vertices, 4)[0] };
                let [lit_x, lit_y, lit_z, _] = if centers.is_empty() { [x, y, z, z] } else { read!(centers, 0) };
                VertexLanes {
                    position: [x, y, z],
                    lit_at: [lit_x, lit_y, lit_z],
                    normal: [normal_x, normal_y, normal_z],
                    uv: [u, v],
                    color: Floats::channels(color.0.bitcast()),
                    passed: [zero; 4],
                }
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
