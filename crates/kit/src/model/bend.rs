//! Morphing and skinning.

use backbuffer_assets::model::{Influence, Normals, Part, set_face_normals};
use backbuffer_draw::Vertex;
use backbuffer_geom::glam::{Affine3A, Mat3A, Vec3A};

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
        let sets = part.influences.chunks_exact(part.influences.len() / vertices.len());
        for (vertex, influences) in vertices.iter_mut().zip(sets) {
            let [x, y, z, origin] = blended(influences, joints);
            vertex.position = (Mat3A::from_cols(x, y, z) * Vec3A::from(vertex.position) + origin).into();
            // The cofactors keep normals right under uneven scale. Their length does not matter.
            vertex.normal = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * vertex.normal;
        }
    }
    if part.normals == Normals::OfFaces {
        set_face_normals(vertices);
    }
}

/// The columns of the weighted sum of a vertex's joints.
#[inline]
fn blended(influences: &[Influence], joints: &[Affine3A]) -> [Vec3A; 4] {
    let mut sum = [Vec3A::ZERO; 4];
    for influence in influences {
        for at in 0..4 {
            let (joint, weight) = (&joints[usize::from(influence.joints[at])], influence.weights[at]);
            sum[0] += joint.matrix3.x_axis * weight;
            sum[1] += joint.matrix3.y_axis * weight;
            sum[2] += joint.matrix3.z_axis * weight;
            sum[3] += joint.translation * weight;
        }
    }
    sum
}
