//! From a primitive in clip space to triangles on the target: cutting, and giving points and lines their width.

use super::vertex::snapped;
use super::{Faces, Lanes, Primitive, Shaded, Varyings};
use backbuffer_geom::glam::{DMat3, DVec3};

/// A vertex on the target.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// Its x and y in pixels, and its nearness.
    pub spot: [f32; 3],
    /// Divided by w, which makes them vary evenly over the target.
    pub varyings: Varyings<f32>,
}

impl Corner {
    fn of(vertex: &Shaded<f32>) -> Self {
        let [x, y, nearness, per_w] = vertex.projected();
        Self { spot: [x, y, nearness], varyings: vertex.varyings.map(|group| group.map(|value| value * per_w)) }
    }
}

/// How the primitives of one instance become triangles.
#[derive(Clone, Copy, Debug)]
pub struct Outliner {
    /// What they are.
    pub kind: Primitive,
    /// Which are drawn.
    pub faces: Faces,
    /// That of a point or a line.
    pub width: f32,
}

impl Outliner {
    /// Gives `fan` the corners of a convex polygon, if any of the primitive shows. Its triangles share the first.
    pub fn outline(self, vertices: &[Shaded<f32>; 3], fan: &mut Vec<Corner>) {
        fan.clear();
        if !vertices.iter().flat_map(Shaded::margins).all(f32::is_finite) {
            return;
        }
        if vertices.iter().flat_map(Shaded::margins).all(|margin| margin >= 0.0) {
            let corners = vertices.each_ref().map(Corner::of);
            if self.faces.include(area(corners.map(|corner| corner.spot))) {
                self.widen(&corners, fan);
            }
            return;
        }
        // This has the sign of the area of whatever part is ahead of the eye.
        let [a, b, c] = vertices.map(|Shaded { clip: [x, y, _, w], .. }| DVec3::new(x.into(), y.into(), w.into()));
        if self.kind != Primitive::Triangle && !self.faces.include(DMat3::from_cols(a, b, c).determinant()) {
            return;
        }
        let used = self.kind as usize + 1;
        let kept =
            (0..6).fold(vertices[..used].iter().map(Precise::of).collect(), |all, plane| cut(all, plane, used == 3));
        let corners: Vec<_> = kept.iter().map(|vertex| Corner::of(&vertex.rounded())).collect();
        if corners.len() >= used {
            self.widen(&corners, fan);
        }
        // Values are measured from the first corner. Those on the near plane are so large that they would swamp the rest.
        let per_w = |number: &usize| fan[*number].varyings[0][0];
        let farthest = (0..fan.len()).min_by(|a, b| per_w(a).total_cmp(&per_w(b)));
        fan.rotate_left(farthest.unwrap_or(0));
    }

    fn widen(self, corners: &[Corner], fan: &mut Vec<Corner>) {
        if self.kind == Primitive::Triangle {
            return fan.extend_from_slice(corners);
        }
        let ends = [corners[0], corners[self.kind as usize]];
        let spots = self.widened(ends.map(|end| [end.spot[0], end.spot[1]]));
        let corner = |([x, y], end): ([f32; 2], usize)| Corner { spot: [x, y, ends[end].spot[2]], ..ends[end] };
        fan.extend(spots.into_iter().zip(Self::ENDS).map(corner));
    }

    /// The end of a line that each corner of its [polygon](Self::widened) takes its nearness and varyings from.
    pub const ENDS: [usize; 4] = [0, 1, 1, 0];

    /// The x and y of the corners of a line between two places on the target, or of a point, whose ends are the same.
    #[inline(always)]
    pub fn widened<F: Lanes>(self, [[from_x, from_y], [to_x, to_y]]: [[F; 2]; 2]) -> [[F; 2]; 4] {
        let (zero, half) = (from_x.splat(0.0), from_x.splat(self.width / 2.0));
        let (from_x, to_x, right, down) = if self.kind == Primitive::Point {
            (from_x - half, to_x + half, zero, half)
        } else {
            // Widening along an axis gives each column, or each row, the same number of pixels.
            let (rise, run) = ((to_y - from_y).abs(), (to_x - from_x).abs());
            (from_x, to_x, rise.if_above(run, half, zero), rise.if_above(run, zero, half))
        };
        [
            [snapped(from_x - right), snapped(from_y - down)],
            [snapped(to_x - right), snapped(to_y - down)],
            [snapped(to_x + right), snapped(to_y + down)],
            [snapped(from_x + right), snapped(from_y + down)],
        ]
    }

    /// Which triangles of a fan are drawn. Rounding may turn a sliver of a cut triangle over.
    #[inline]
    pub fn faces_of_fan(self) -> Faces {
        if self.kind == Primitive::Triangle { self.faces } else { Faces::Both }
    }
}

/// Twice the area of a triangle on the target, exactly. It is positive for a clockwise one.
#[inline]
pub fn area([a, b, c]: [[f32; 3]; 3]) -> f64 {
    f64::from(b[0] - a[0]) * f64::from(c[1] - a[1]) - f64::from(c[0] - a[0]) * f64::from(b[1] - a[1])
}

/// A vertex's clip position and varyings. A cut may be a tiny part of a long side, which `f32` would misplace.
#[derive(Clone, Copy)]
struct Precise([[f64; 4]; 6]);

impl Precise {
    fn of(&Shaded { clip, varyings: [a, b, c, d, e] }: &Shaded<f32>) -> Self {
        Self([clip, a, b, c, d, e].map(|group| group.map(f64::from)))
    }

    fn rounded(&self) -> Shaded<f32> {
        let [clip, varyings @ ..] = self.0.map(|group| group.map(|value| value as f32));
        Shaded { clip, varyings }
    }

    fn margin(&self, plane: usize) -> f64 {
        let ([x, y, z, w], guard) = (self.0[0], f64::from(super::GUARD));
        [w - z, z, w * guard - x, w * guard + x, w * guard - y, w * guard + y][plane]
    }
}

/// The part of a point, a line or a closed polygon that is inside a plane.
fn cut(vertices: Vec<Precise>, plane: usize, is_closed: bool) -> Vec<Precise> {
    let is_inside = |vertex: &Precise| vertex.margin(plane) >= 0.0;
    if vertices.iter().all(is_inside) {
        return vertices;
    }
    let mut kept = Vec::with_capacity(vertices.len() + 1);
    for (number, from) in vertices.iter().enumerate() {
        kept.extend(is_inside(from).then_some(*from));
        let to = vertices.get(number + 1).or(is_closed.then_some(&vertices[0]));
        if let Some(to) = to.filter(|to| is_inside(to) != is_inside(from)) {
            // Measuring from the inside gives neighbours the same point on a shared side.
            let (inner, outer) = if is_inside(from) { (from, to) } else { (to, from) };
            let share = inner.margin(plane) / (inner.margin(plane) - outer.margin(plane));
            let mut crossing = *inner;
            for (value, end) in crossing.0.as_flattened_mut().iter_mut().zip(outer.0.as_flattened()) {
                *value += (end - *value) * share;
            }
            kept.push(crossing);
        }
    }
    kept
}
