//! Cuts an object's outline into the upright rectangles that solids are made of.

use backbuffer_assets::map::{Object, Shape};
use backbuffer_geom::{Rect, Vec2, rect};

/// Steps are a pixel high, except on a shape that would need more than this many.
const MOST_STEPS: f32 = 1024.0;

/// The edges of an object, in the world.
pub(super) struct Outline {
    edges: Vec<[Vec2; 2]>,
    filled: bool,
}

impl Outline {
    pub fn new(object: &Object) -> Self {
        let corners = if matches!(object.shape, Shape::Text(_)) { Vec::new() } else { object.outline() };
        let corners = if corners.len() == 1 { Vec::new() } else { corners };
        let closed = !matches!(object.shape, Shape::Polyline(_));
        let ends = corners.iter().cycle().skip(1).take(corners.len().saturating_sub(usize::from(!closed)));
        let edges = corners.iter().zip(ends).map(|(&from, &to)| [from, to]).collect();
        // A shape with no height is still a floor.
        Self { edges, filled: closed && object.bounds().h > 0.0 }
    }

    /// Whether [`Outline::rects`] is exact, with no steps.
    pub fn is_upright(&self) -> bool {
        self.edges.iter().all(|[from, to]| from.cmpeq(*to).any())
    }

    pub fn rects(&self) -> Vec<Rect> {
        if self.filled {
            return self.rows();
        }
        let steps = |&[from, to]: &[Vec2; 2]| {
            let points: Vec<_> = shares((to - from).abs().min_element()).map(|share| from.lerp(to, share)).collect();
            points.windows(2).map(|ends| Rect::from_corners(ends[0], ends[1])).collect::<Vec<_>>()
        };
        self.edges.iter().flat_map(steps).collect()
    }

    /// The inside by the even-odd rule, as Tiled fills it, in rows that part at every corner.
    fn rows(&self) -> Vec<Rect> {
        let mut levels: Vec<_> = self.edges.iter().map(|edge| edge[0].y).collect();
        levels.sort_by(f32::total_cmp);
        if let (false, &[top, .., bottom]) = (self.is_upright(), &*levels) {
            levels.extend(shares(bottom - top).map(|share| top + (bottom - top) * share));
            levels.sort_by(f32::total_cmp);
        }
        levels.dedup();
        let mut crossings = vec![Vec::new(); levels.len()];
        for &[from, to] in &self.edges {
            let row_at = |y| levels.partition_point(|&level| level < y);
            for row in row_at(from.y.min(to.y))..row_at(from.y.max(to.y)) {
                let middle = levels[row].midpoint(levels[row + 1]);
                crossings[row].push(from.x + (to.x - from.x) * ((middle - from.y) / (to.y - from.y)));
            }
        }
        let mut rects = Vec::new();
        for (ys, mut xs) in levels.windows(2).zip(crossings) {
            xs.sort_by(f32::total_cmp);
            rects.extend(xs.as_chunks().0.iter().map(|&[left, right]| rect(left, ys[0], right - left, ys[1] - ys[0])));
        }
        rects
    }
}

/// From 0 to 1 inclusive, a step for each pixel of `length`.
fn shares(length: f32) -> impl Iterator<Item = f32> {
    let steps = length.ceil().clamp(1.0, MOST_STEPS);
    (0..=steps as u32).map(move |step| step as f32 / steps)
}
