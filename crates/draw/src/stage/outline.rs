//! From a primitive in clip space to triangles on the target: cutting, and giving points and lines their width.

use super::vertex::snapped;
use super::{Faces, Primitive, Shaded, Varyings};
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

    #[inline]
    fn moved(self, right: f32, down: f32) -> Self {
        let [x, y, nearness] = self.spot;
        Self { spot: [snapped(x + right), snapped(y + down), nearness], ..self }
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
    }

    /// Gives `fan` the polygon of a primitive that needs no cut, and that faces the right way.
    #[inline]
    pub fn widen(self, corners: &[Corner], fan: &mut Vec<Corner>) {
        let (half, from) = (self.width / 2.0, corners[0]);
        match self.kind {
            Primitive::Triangle => fan.extend_from_slice(corners),
            Primitive::Point => {
                fan.extend([(-half, -half), (half, -half), (half, half), (-half, half)].map(|(x, y)| from.moved(x, y)));
            }
            Primitive::Line => {
                // Widening along an axis gives each column, or each row, the same number of pixels.
                let to = corners[1];
                let is_steep = (to.spot[1] - from.spot[1]).abs() > (to.spot[0] - from.spot[0]).abs();
                let (x, y) = if is_steep { (half, 0.0) } else { (0.0, half) };
                fan.extend([from.moved(-x, -y), to.moved(-x, -y), to.moved(x, y), from.moved(x, y)]);
            }
        }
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
struct Precise([[f64; 4]; 5]);

impl Precise {
    fn of(&Shaded { clip, varyings: [a, b, c, d] }: &Shaded<f32>) -> Self {
        Self([clip, a, b, c, d].map(|group| group.map(f64::from)))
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
