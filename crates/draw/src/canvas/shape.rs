//! Drawing rectangles, circles, polygons and lines in one colour.

use super::{Canvas, State, blend_and_depth_options, box_corners, stroke};
use crate::list::{Area, Circle, Command, Edge, Kind};
use crate::{Argb, Blend, pixel};
use backbuffer_geom::math::sin_cos;
use backbuffer_geom::{DVec2, Place, Rect, Vec2, vec2};
use std::f32::consts::TAU;

/// A shape about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct ShapeDraw<'a> {
    canvas: &'a mut Canvas,
    figure: Figure<'a>,
    color: Argb,
    outline: Option<f32>,
    blend: Blend,
    depth: f32,
}

#[derive(Clone, Copy, Debug)]
enum Figure<'a> {
    Rect(Rect),
    Circle(Vec2, f32),
    Polygon(&'a [Vec2]),
    Line([Vec2; 2]),
}

impl Canvas {
    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: impl Into<Argb>) -> ShapeDraw<'_> {
        self.figure(Figure::Rect(rect), color.into())
    }

    /// Fills a circle round a point, or round the position of a moving thing.
    pub fn circle(&mut self, center: impl Place, radius: f32, color: impl Into<Argb>) -> ShapeDraw<'_> {
        self.figure(Figure::Circle(center.placement(self.moment).position, radius), color.into())
    }

    /// Fills a polygon, which may be concave or cross itself.
    pub fn polygon<'a>(&'a mut self, corners: &'a [Vec2], color: impl Into<Argb>) -> ShapeDraw<'a> {
        self.figure(Figure::Polygon(corners), color.into())
    }

    /// Draws a line that includes the pixels at both ends. It is one unit wide, or one pixel if that is more.
    pub fn line(&mut self, from: impl Place, to: impl Place, color: impl Into<Argb>) -> ShapeDraw<'_> {
        let ends = [from.placement(self.moment), to.placement(self.moment)].map(|end| end.position);
        self.figure(Figure::Line(ends), color.into())
    }

    fn figure<'a>(&'a mut self, figure: Figure<'a>, color: Argb) -> ShapeDraw<'a> {
        ShapeDraw { figure, color, outline: None, blend: Blend::Alpha, depth: self.state.depth, canvas: self }
    }
}

impl ShapeDraw<'_> {
    /// Draws only the outline, this wide: inside a rectangle or circle, and along a polygon's sides.
    pub fn outline(mut self, width: f32) -> Self {
        self.outline = Some(width);
        self
    }

    /// Sets the width of a line. It is [`outline`](Self::outline) by a better name.
    pub fn width(self, width: f32) -> Self {
        self.outline(width)
    }

    blend_and_depth_options!();

    fn push(&mut self, edges: [i32; 4], kind: Kind, detail: usize) {
        if let Some(bounds) = Area::within(self.canvas.state.clip, edges) {
            let command = Command::new(kind, detail, bounds, pixel::premultiply(self.color), self.blend);
            self.canvas.list.push(command, self.depth);
        }
    }

    fn rect(&mut self, rect: Rect) {
        let state = self.canvas.state;
        let hole = self.outline.filter(|width| 2.0 * width < rect.size().abs().min_element());
        let (outer, inner) = (box_corners(rect, 0.0), hole.map(|width| box_corners(rect, width.into())));
        let matrix = state.transform.matrix2;
        if matrix.x_axis.y != 0.0 || matrix.y_axis.x != 0.0 {
            return self.path(0.0, |contour| {
                contour(&mut outer.into_iter());
                contour(&mut inner.into_iter().flatten().rev());
            });
        }
        let edges_round =
            |corners: [DVec2; 4]| State::edges_round(&corners.map(|p| state.transform.transform_point2(p)));
        let [left, top, right, bottom] = edges_round(outer);
        let Some([hole_left, hole_top, hole_right, hole_bottom]) = inner.map(edges_round) else {
            return self.push([left, top, right, bottom], Kind::Rect, 0);
        };
        self.push([left, top, right, hole_top], Kind::Rect, 0);
        self.push([left, hole_top, hole_left, hole_bottom], Kind::Rect, 0);
        self.push([hole_right, hole_top, right, hole_bottom], Kind::Rect, 0);
        self.push([left, hole_bottom, right, bottom], Kind::Rect, 0);
    }

    fn circle(&mut self, center: Vec2, radius: f32) {
        if radius.is_nan() || radius <= 0.0 {
            return;
        }
        let hole = self.outline.map_or(0.0, |width| (radius - width).max(0.0));
        let transform = self.canvas.state.transform;
        let (x_axis, y_axis) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let scale = x_axis.length().max(y_axis.length()) as f32;
        if y_axis == x_axis.perp() || y_axis == -x_axis.perp() {
            let center = transform.transform_point2(center.as_dvec2()).as_vec2();
            let circle = Circle { center, radius: radius * scale, hole: hole * scale };
            let reach = [-circle.radius, circle.radius].map(|side| center.as_dvec2() + f64::from(side));
            self.canvas.list.circles.push(circle);
            return self.push(State::edges_round(&reach), Kind::Circle, self.canvas.list.circles.len() - 1);
        }
        // An ellipse becomes a polygon, with enough sides to stay within a twentieth of a pixel.
        let sides = (((radius * scale).sqrt() * 2.5).ceil() as u32).clamp(4, 512) * 4;
        let ring = |radius: f32| {
            (0..sides).map(move |side| {
                let (sin, cos) = sin_cos(side as f32 * TAU / sides as f32);
                center.as_dvec2() + (vec2(cos, sin) * radius).as_dvec2()
            })
        };
        self.path(0.0, |contour| {
            contour(&mut ring(radius));
            contour(&mut ring(hole).rev());
        });
    }

    /// Fills what the contours from `trace` enclose, moved by `nudge` target pixels on both axes.
    fn path(&mut self, nudge: f64, trace: impl FnOnce(&mut stroke::Contour)) {
        let Canvas { list, points, state, .. } = &mut *self.canvas;
        let first = list.edges.len();
        points.clear();
        trace(&mut |corners| {
            let start = points.len();
            points.extend(corners.map(|corner| state.transform.transform_point2(corner) + nudge));
            let corners = &points[start..];
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            list.edges.extend(sides.filter_map(|(&from, &to)| Edge::new(from, to)));
        });
        let (edges, polygon) = (State::edges_round(points), list.polygons.len());
        list.polygons.push(first..list.edges.len());
        self.push(edges, Kind::Polygon, polygon);
    }
}

impl Drop for ShapeDraw<'_> {
    fn drop(&mut self) {
        /// Strokes run through the centres of the pixels that their corners name.
        const TO_CENTER: f64 = 0.5;

        if self.outline.is_some_and(|width| width.is_nan() || width <= 0.0) {
            return;
        }
        match (self.figure, self.outline) {
            (Figure::Rect(rect), _) => self.rect(rect),
            (Figure::Circle(center, radius), _) => self.circle(center, radius),
            (Figure::Polygon(corners), None) => {
                self.path(0.0, |contour| contour(&mut corners.iter().map(|corner| corner.as_dvec2())))
            }
            (Figure::Polygon(corners), Some(width)) => {
                self.path(TO_CENTER, |to| stroke::ring(corners, width.into(), to))
            }
            (Figure::Line(ends), width) => {
                let width = width.map_or_else(|| stroke::hairline(ends, &self.canvas.state.transform), f64::from);
                self.path(TO_CENTER, |to| stroke::line(ends, width, to))
            }
        }
    }
}
