//! What a scene tells the debug overlay.

use std::fmt::Debug;

use backbuffer_collide::{Body, QuadTree, Solids};
use backbuffer_draw::{Color, Viewpoint};
use backbuffer_geom::{DAffine2, Moment, Rect, Vec2};

const BODY: Color = Color::hex(0x3cff5a);
const CONTACT: Color = Color::hex(0xff3c3c);
const SOLID: Color = Color::hex(0x30d5ff);
const ONE_WAY: Color = Color::hex(0xffe030);
const SENSOR: Color = Color::hex(0xff50ff);
const CELL: Color = Color::hex(0xff9a30);

/// Takes the values and shapes that [`Scene::inspect`](crate::Scene::inspect) wants the overlay to show.
///
/// Shapes are in the game's own pixels until [`Inspector::camera`].
#[derive(Clone, Debug)]
pub struct Inspector {
    watched: Vec<(String, String)>,
    strokes: Vec<Stroke>,
    size: Vec2,
    pixel_art: bool,
    moment: Moment,
    viewport: Rect,
    to_picture: DAffine2,
}

/// A line that an [`Inspector`] was asked to show, in the game's own pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Its ends.
    pub ends: [Vec2; 2],
    /// Its colour.
    pub color: Color,
    /// The part of the picture that it keeps to.
    pub viewport: Rect,
}

impl Inspector {
    /// Lists a value beside its name. For a format of your own, pass `format_args!("{speed:.1}")`.
    pub fn watch(&mut self, name: &str, value: impl Debug) {
        self.watched.push((name.into(), format!("{value:?}")));
    }

    /// Places later shapes in the world, as `camera` sees it.
    pub fn camera(&mut self, camera: &impl Viewpoint) {
        let size = self.viewport.size();
        self.screen();
        self.to_picture *= camera.view(size, self.moment).to_screen(size, self.pixel_art);
    }

    /// Places later shapes in the viewport's own pixels.
    pub fn screen(&mut self) {
        self.to_picture = DAffine2::from_translation(self.viewport.min().as_dvec2());
    }

    /// Treats this part of the picture as the whole screen from here on, as for a split screen.
    pub fn viewport(&mut self, viewport: Rect) {
        self.viewport = viewport;
        self.screen();
    }

    /// Shows a body's box in green, and the sides that touch something in red.
    pub fn body(&mut self, body: &Body) {
        let (corners, touches) = (body.rect().corners(), body.contacts());
        for (side, touches) in [touches.ceiling, touches.right, touches.ground, touches.left].into_iter().enumerate() {
            self.line(corners[side], corners[(side + 1) % 4], if touches { CONTACT } else { BODY });
        }
    }

    /// Shows the pieces that are in view: solid ones in blue, one-way ones in yellow and sensors in magenta.
    pub fn solids(&mut self, solids: &Solids) {
        let to_world = self.to_picture.inverse();
        let seen = self.viewport.corners().map(|corner| to_world.transform_point2(corner.as_dvec2()).as_vec2());
        let [low, high] = [Vec2::min, Vec2::max].map(|pick| seen.into_iter().fold(seen[0], pick));
        for part in solids.outlines_in(Rect::from_corners(low, high)) {
            let color = match (part.is_sensor, part.is_one_way) {
                (true, _) => SENSOR,
                (_, true) => ONE_WAY,
                _ => SOLID,
            };
            self.polygon(&part.points, color);
        }
    }

    /// Shows a quadtree's cells in orange.
    pub fn quadtree<T>(&mut self, tree: &QuadTree<T>) {
        tree.cells().into_iter().for_each(|cell| self.rect(cell, CELL));
    }

    /// Shows the outline of a rectangle, such as a hit box.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.polygon(&rect.corners(), color);
    }

    /// Shows the outline of a polygon.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        corners.iter().zip(corners.iter().cycle().skip(1)).for_each(|(&from, &to)| self.line(from, to, color));
    }

    /// Shows a line.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        let ends = [from, to].map(|end| self.to_picture.transform_point2(end.as_dvec2()).as_vec2());
        if Rect::from_corners(ends[0], ends[1]).grown(1.0).overlaps(self.viewport) {
            self.strokes.push(Stroke { ends, color, viewport: self.viewport });
        }
    }

    /// Each watched name, and its value as text.
    pub fn watched(&self) -> &[(String, String)] {
        &self.watched
    }

    /// The lines of all shapes that are in view.
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    pub(crate) fn new(size: Vec2, pixel_art: bool) -> Self {
        let (watched, strokes, moment, viewport, to_picture) = Default::default();
        Self { watched, strokes, size, pixel_art, moment, viewport, to_picture }
    }

    pub(crate) fn begin_scene(&mut self, moment: Moment) {
        self.moment = moment;
        self.viewport(Rect::new(Vec2::ZERO, self.size));
    }
}
