//! Morphing and skinning.

use backbuffer_assets::model::{Influence, Normals, Part, Shift, set_face_normals};
use backbuffer_draw::Vertex;
use backbuffer_geom::glam::{Affine3A, Vec3, Vec3A};
use fearless_simd::{Level, dispatch, f32x4, f32x8, f32x16, mask32x8, prelude::*};

/// So many vertices go through all steps while they are in the first cache.
const RUN: usize = 256;

/// Sets `vertices` to those of `part`, morphed by `weights` and then moved by `joints` if there are any.
pub(super) fn bend(part: &Part, weights: &[f32], joints: &[Affine3A], vertices: &mut [Vertex]) {
    dispatch!(Level::new(), simd => bend_with(simd, part, weights, joints, vertices));
    if part.normals == Normals::OfFaces {
        set_face_normals(vertices);
    }
}

/// Each lane is worked out alone and nothing is fused, so every processor gives the same vertices.
#[inline(always)]
fn bend_with<S: Simd>(simd: S, part: &Part, weights: &[f32], joints: &[Affine3A], vertices: &mut [Vertex]) {
    // With x in the fourth lane too, `turned` needs only the shuffles that every processor has.
    let lanes = |column: Vec3A| [column.x, column.y, column.z, column.x];
    let columns = |Affine3A { matrix3: axes, translation }: &Affine3A| {
        [axes.x_axis, axes.y_axis, axes.z_axis, *translation].map(lanes)
    };
    let joints: Vec<_> = joints.iter().map(|joint| f32x16::from_slice(simd, columns(joint).as_flattened())).collect();
    let morphs = part.morphs.iter().map(Vec::as_slice).zip(weights.iter().copied());
    let mut morphs: Vec<_> = morphs.filter(|morph| morph.1 != 0.0).collect();
    let sets = part.influences.len() / vertices.len().max(1);
    for (run, first) in vertices.chunks_mut(RUN).zip((0..).step_by(RUN)) {
        run.copy_from_slice(&part.mesh.vertices()[first..][..run.len()]);
        for (shifts, weight) in &mut morphs {
            *shifts = morph(simd, shifts, *weight, first, run);
        }
        if !joints.is_empty() {
            for (vertex, influences) in run.iter_mut().zip(part.influences[first * sets..].chunks_exact(sets)) {
                skin(blended(simd, influences, &joints), vertex);
            }
        }
    }
}

/// Moves a run of vertices that starts at number `first`, and returns the shifts of later ones.
#[inline(always)]
fn morph<'a, S: Simd>(simd: S, mut shifts: &'a [Shift], weight: f32, first: usize, run: &mut [Vertex]) -> &'a [Shift] {
    // A vertex starts with its position, its colour and its normal.
    let moves = mask32x8::from_bitmask(simd, 0b0111_0111);
    while let [Shift { vertex, position, normal }, rest @ ..] = shifts
        && let Some(vertex) = run.get_mut((*vertex as usize).wrapping_sub(first))
    {
        let numbers = &mut bytemuck::cast_mut::<_, [f32; 9]>(vertex)[..8];
        let shift =
            f32x8::load_array(simd, [position.x, position.y, position.z, 0.0, normal.x, normal.y, normal.z, 0.0]);
        let old = f32x8::from_slice(simd, numbers);
        moves.select(old + shift * weight, old).store_slice(numbers);
        shifts = rest;
    }
    shifts
}

/// The columns of the weighted sum of a vertex's joints.
#[inline(always)]
fn blended<S: Simd>(simd: S, influences: &[Influence], joints: &[f32x16<S>]) -> f32x16<S> {
    let mut sum = f32x16::splat(simd, 0.0);
    for influence in influences {
        for at in 0..4 {
            sum += joints[usize::from(influence.joints[at])] * influence.weights[at];
        }
    }
    sum
}

#[inline(always)]
fn skin<S: Simd>(columns: f32x16<S>, vertex: &mut Vertex) {
    let ((x, y), (z, origin)) = (columns.split().0.split(), columns.split().1.split());
    let position = combined([x, y, z], vertex.position) + origin;
    // The cofactors keep normals right under uneven scale. Their length does not matter.
    let normal = combined([cross(y, z), cross(z, x), cross(x, y)], vertex.normal);
    vertex.position = Vec3::new(position[0], position[1], position[2]);
    vertex.normal = Vec3::new(normal[1], normal[2], normal[0]);
}

#[inline(always)]
fn combined<S: Simd>([x, y, z]: [f32x4<S>; 3], shares: Vec3) -> f32x4<S> {
    x * shares.x + y * shares.y + z * shares.z
}

/// The cross product, as z, x and y.
#[inline(always)]
fn cross<S: Simd>(first: f32x4<S>, second: f32x4<S>) -> f32x4<S> {
    first * turned(second) - second * turned(first)
}

/// A column as y, z and x.
#[inline(always)]
fn turned<S: Simd>(column: f32x4<S>) -> f32x4<S> {
    column.unzip_high(column).zip_low(column.zip_high(column))
}
