//! What happens to each vertex.

use super::lanes::Triple;
use super::{Finish, Geometry, Instance, Lanes, Lit, Stage};

/// Triangles are cut this many pixels from a stage's origin, which is outside any target. Nearer sides need no cut,
/// since only the stage's own pixels are visited. It keeps differences within 23 bits, at 256 steps to a pixel.
pub const GUARD: f32 = 16_383.875;

/// What is interpolated across a triangle, in up to five [groups](Finish::groups):
///
/// 0. 1, u, v, and the distance ahead;
/// 1. red, green, blue and alpha;
/// 2. the highlight, or the normal if pixels are lit;
/// 3. the position in eye space, if pixels are lit;
/// 4. what a vertex function passes on, if a shader colours the pixels.
pub type Varyings<F> = [[F; 4]; 5];

/// A [`Vertex`](crate::Vertex) as floats.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "they are those of a vertex")]
pub struct VertexLanes<F> {
    pub position: [F; 3],
    /// Its [centre](Geometry::centers), or else its position.
    pub lit_at: [F; 3],
    pub normal: [F; 3],
    pub uv: [F; 2],
    /// Red, green, blue and alpha, from 0 to 255.
    pub color: [F; 4],
    /// What a vertex function passes on.
    pub passed: [F; 4],
}

impl VertexLanes<f32> {
    /// One vertex of `geometry`.
    #[inline]
    pub fn of(geometry: &Geometry, number: u32) -> Self {
        let vertex = geometry.vertices()[number as usize];
        let (position, color) = (vertex.position.to_array(), vertex.color);
        Self {
            position,
            lit_at: geometry.centers().get(number as usize).map_or(position, |&[x, y, z, _]| [x, y, z]),
            normal: vertex.normal.to_array(),
            uv: vertex.uv.to_array(),
            color: [color.r(), color.g(), color.b(), color.a()].map(f32::from),
            passed: [0.0; 4],
        }
    }
}

/// A vertex in clip space.
#[derive(Clone, Copy, Debug)]
pub struct Shaded<F> {
    /// x, y, z and w.
    pub clip: [F; 4],
    /// What it passes on.
    pub varyings: Varyings<F>,
}

#[inline(always)]
fn turned<F: Lanes>(row: &[f32], [x, y, z]: [F; 3]) -> F {
    x * row[0] + y * row[1] + z * row[2]
}

#[inline(always)]
fn moved<F: Lanes>(row: &[f32; 4], point: [F; 3]) -> F {
    turned(row, point) + row[3]
}

impl Stage {
    /// Transforms and lights a vertex.
    #[inline(always)]
    pub fn shade_vertex<F: Lanes>(&self, instance: &Instance, finish: &Finish, vertex: VertexLanes<F>) -> Shaded<F> {
        let (Instance { to_clip, to_eye, normals, tint, .. }, VertexLanes { position, lit_at, .. }) =
            (instance, vertex);
        let (zero, [r, g, b, a], [mut u, mut v]) = (position[0].splat(0.0), vertex.color, vertex.uv);
        if let Some(texture) = &finish.texture {
            let [ux, vx, uy, vy, u0, v0] = texture.sampling.transform.to_cols_array();
            (u, v) = (u * ux + v * uy + u0, u * vx + v * vy + v0);
        }
        let mut color = Triple(r * (tint[0] / 255.0), g * (tint[1] / 255.0), b * (tint[2] / 255.0));
        let mut extras = [[zero; 4]; 2];
        if finish.lit == Lit::Nowhere {
            color =
                (Triple::splat(zero, finish.emissive) + color * Triple::splat(zero, finish.diffuse)).within(0.0, 1.0);
        } else {
            let normal = vertex.normal;
            let normal =
                Triple(turned(&normals[0], normal), turned(&normals[1], normal), turned(&normals[2], normal)).unit();
            let at = Triple(moved(&to_eye[0], lit_at), moved(&to_eye[1], lit_at), moved(&to_eye[2], lit_at));
            if finish.lit == Lit::AtVertices {
                let highlight;
                (color, highlight) = self.light(finish, color, at, normal);
                extras[0] = highlight.extend(zero);
            } else {
                extras = [normal.extend(zero), at.extend(zero)];
            }
        }
        let [x, y, z, w] = to_clip;
        let first = [zero.splat(1.0), u, v, moved(&to_eye[2], position)];
        Shaded {
            clip: [moved(x, position), moved(y, position), moved(z, position), moved(w, position)],
            varyings: [first, color.extend(a * (tint[3] / 255.0)), extras[0], extras[1], vertex.passed],
        }
    }
}

impl<F: Lanes> Shaded<F> {
    /// How far it is inside each of the planes that cut triangles, in no particular unit.
    #[inline(always)]
    pub fn margins(&self) -> [F; 6] {
        let [x, y, z, w] = self.clip;
        [w - z, z, w * GUARD - x, w * GUARD + x, w * GUARD - y, w * GUARD + y]
    }

    /// Its x and y in pixels, to the nearest 256th, its nearness, and one over w.
    #[inline(always)]
    pub fn projected(&self) -> [F; 4] {
        let [x, y, z, w] = self.clip;
        let per_w = w.splat(1.0) / w;
        [snapped(x * per_w), snapped(y * per_w), z * per_w, per_w]
    }
}

#[inline(always)]
pub(super) fn snapped<F: Lanes>(pixels: F) -> F {
    (pixels.within(-GUARD, GUARD) * 256.0 + 0.5).floor() * (1.0 / 256.0)
}
