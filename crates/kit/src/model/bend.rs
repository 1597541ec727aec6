//! Morphing and skinning.

use backbuffer_assets::model::{Influence, Normals, Part, set_face_normals};
use backbuffer_draw::Vertex;
use backbuffer_geom::glam::{Affine3A, Vec3, Vec3A};
use fearless_simd::{Level, dispatch, f32x4, prelude::*};

/// Sets `vertices` to those of `part`, morphed by `weights` and then moved by `joints` if there are any.
pub(super) fn bend(part: &Part, weights: &[f32], joints: &[Affine3A], vertices: &mut [Vertex]) {
    vertices.copy_from_slice(part.mesh.vertices());
    for (shifts, &weight) in part.morphs.iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        for shift in shifts {
            let vertex = &mut vertices[shift.vertex as usize];
            vertex.position += shift.position * weight;
            vertex.normal += shift.normal * weight;
        }
    }
    if !joints.is_empty() {
        dispatch!(Level::baseline(), simd => skin(simd, &part.influences, joints, vertices));
    }
    if part.normals == Normals::OfFaces {
        set_face_normals(vertices);
    }
}

/// Each lane is worked out alone and nothing is fused, so every processor gives the same vertices.
#[inline(always)]
fn skin<S: Simd>(simd: S, influences: &[Influence], joints: &[Affine3A], vertices: &mut [Vertex]) {
    // With x in the fourth lane too, `turned` needs only the shuffles that every processor has.
    let lanes = |column: Vec3A| f32x4::load_array(simd, [column.x, column.y, column.z, column.x]);
    let joints: Vec<_> = joints
        .iter()
        .map(|Affine3A { matrix3: axes, translation }| [axes.x_axis, axes.y_axis, axes.z_axis, *translation].map(lanes))
        .collect();
    let sets = influences.chunks_exact(influences.len() / vertices.len());
    let combined = |[x, y, z]: [f32x4<S>; 3], shares: Vec3| x * shares.x + y * shares.y + z * shares.z;
    // A column as y, z and x.
    let turned = |column: f32x4<S>| column.unzip_high(column).zip_low(column.zip_high(column));
    // The cross product, as z, x and y.
    let cross = |first: f32x4<S>, second: f32x4<S>| first * turned(second) - second * turned(first);
    for (vertex, influences) in vertices.iter_mut().zip(sets) {
        let [x, y, z, origin] = blended(simd, influences, &joints);
        let position = combined([x, y, z], vertex.position) + origin;
        // The cofactors keep normals right under uneven scale. Their length does not matter.
        let normal = combined([cross(y, z), cross(z, x), cross(x, y)], vertex.normal);
        vertex.position = Vec3::new(position[0], position[1], position[2]);
        vertex.normal = Vec3::new(normal[1], normal[2], normal[0]);
    }
}

/// The columns of the weighted sum of a vertex's joints.
#[inline(always)]
fn blended<S: Simd>(simd: S, influences: &[Influence], joints: &[[f32x4<S>; 4]]) -> [f32x4<S>; 4] {
    let mut sum = [f32x4::splat(simd, 0.0); 4];
    for influence in influences {
        for (joint, weight) in influence.joints.into_iter().zip(influence.weights) {
            for (sum, column) in sum.iter_mut().zip(&joints[usize::from(joint)]) {
                *sum += *column * weight;
            }
        }
    }
    sum
}
