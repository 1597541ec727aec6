//! The canvas: where and how draws land.

mod shading;
mod shape;
mod sprite;
mod stroke;
mod tiles;

pub use shape::ShapeDraw;
pub use sprite::SpriteDraw;
pub use tiles::TilesDraw;

use crate::list::quad::edges_of;
use crate::list::tile_run::preimage;
use crate::list::{Area, Command, Kind};
use crate::view::rotation;
use crate::{Argb, Blend, DrawList, Image, Space, Viewpoint, Viewpoint3d, pixel};
use backbuffer_geom::math::snap;
use backbuffer_geom::{Affine2, DAffine2, DVec2, IRect, Moment, Rect, Vec2};
use std::sync::Arc;

/// What scenes draw on. Drawing cannot fail: what has no size, or is not a number, draws nothing.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*;
/// # fn draw(canvas: &mut Canvas, hero: &Image) {
/// canvas.rect(rect(0.0, 160.0, 320.0, 20.0), Color::GREEN);
/// canvas.sprite(hero, vec2(40.0, 160.0)).anchor(vec2(0.5, 1.0)).flip_x(true);
/// canvas.scoped(|canvas| {
///     canvas.translate(vec2(280.0, 30.0));
///     canvas.circle(Vec2::ZERO, 12.0, Color::YELLOW).outline(2.0);
/// });
/// # }
/// ```
#[derive(Debug)]
pub struct Canvas {
    list: DrawList,
    target: Image,
    moment: Moment,
    state: State,
    saved: Vec<State>,
    /// The corners of the polygon being recorded.
    points: Vec<DVec2>,
}

/// What [`Canvas::push`] saves.
#[derive(Clone, Copy, Debug)]
struct State {
    /// In `f64`, so that far from the origin things still keep their spacing.
    transform: DAffine2,
    /// Whether the transform is only a translation.
    only_moves: bool,
    /// The zoom and the clip rectangle, if the transform neither turns nor skews and anything is left to draw on.
    upright: Option<(Vec2, Area)>,
    viewport: IRect,
    /// Left, top, right and bottom, in target pixels and inside the target.
    clip: [i32; 4],
    depth: f32,
    pixel_art: bool,
}

impl State {
    fn over(target: &Image, pixel_art: bool) -> Self {
        let viewport = target.bounds();
        Self {
            transform: DAffine2::IDENTITY,
            only_moves: true,
            upright: Area::exactly(viewport, viewport).map(|clip| (Vec2::ONE, clip)),
            viewport,
            clip: edges_of(viewport),
            depth: 0.0,
            pixel_art,
        }
    }

    fn apply(&mut self, transform: DAffine2) {
        self.transform *= transform;
        self.classify();
    }

    /// Follows a change of the clip rectangle, or of more than the transform's translation.
    fn classify(&mut self) {
        let [across, skew_x, skew_y, down] = self.transform.matrix2.to_cols_array();
        self.only_moves = self.transform.matrix2 == DAffine2::IDENTITY.matrix2;
        let clip = Area::within(self.clip, self.clip).filter(|_| skew_x == 0.0 && skew_y == 0.0);
        self.upright = clip.map(|clip| (Vec2::new(across as f32, down as f32), clip));
    }

    /// The edges of the pixels in the upright box round `points`, which are in target pixels.
    fn edges_round(points: &[DVec2]) -> [i32; 4] {
        if !points.iter().all(|point| point.is_finite()) {
            return [0; 4];
        }
        let low = points.iter().copied().fold(DVec2::INFINITY, DVec2::min);
        let high = points.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max);
        [low.x, low.y, high.x, high.y].map(snap)
    }

    fn edges_of(&self, rect: Rect) -> [i32; 4] {
        Self::edges_round(&box_corners(rect, 0.0).map(|corner| self.transform.transform_point2(corner)))
    }
}

/// The corners of `rect`, clockwise from the top left, each moved inwards by `inset`.
fn box_corners(rect: Rect, inset: f64) -> [DVec2; 4] {
    let (from, to) = (rect.min().as_dvec2(), rect.min().as_dvec2() + rect.size().as_dvec2());
    // Unlike `min` and `max`, a swap keeps NaN.
    let ordered = |a: f64, b: f64| if b < a { (b + inset, a - inset) } else { (a + inset, b - inset) };
    let ((left, right), (top, bottom)) = (ordered(from.x, to.x), ordered(from.y, to.y));
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(DVec2::from)
}

impl Canvas {
    pub(crate) fn new(list: DrawList, target: &Image, moment: Moment) -> Self {
        let state = State::over(target, false);
        Self { list, target: target.clone(), moment, state, saved: Vec::new(), points: Vec::new() }
    }

    pub(crate) fn finish(mut self) -> DrawList {
        self.list.end_pass(&self.target);
        self.list
    }

    /// The instant that this frame shows.
    #[inline]
    pub fn moment(&self) -> Moment {
        self.moment
    }

    /// Shows moving things at another instant from here on, as for a paused scene under an overlay.
    pub fn set_moment(&mut self, moment: Moment) {
        self.moment = moment;
    }

    /// The size of the viewport in pixels.
    pub fn size(&self) -> Vec2 {
        self.state.viewport.size().as_vec2()
    }

    /// The smallest upright rectangle, in current coordinates, that holds all that can be drawn on.
    pub fn visible_rect(&self) -> Rect {
        let corners = preimage(&self.state.transform, self.state.clip);
        corners.map_or_else(Rect::default, |(low, high)| Rect::new(low.as_vec2(), (high - low).as_vec2()))
    }

    /// How many pixels of the target one unit covers, across and down, and whether the transform is upright.
    pub fn magnification(&self) -> (Vec2, bool) {
        let axes = self.state.transform.matrix2;
        (DVec2::new(axes.x_axis.length(), axes.y_axis.length()).as_vec2(), axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0)
    }

    /// The draw list's one value of this type, which lasts from frame to frame. It is for caches that have no other
    /// owner, and must never change what is drawn.
    #[doc(hidden)]
    pub fn kept<T: Default + Send + Sync + 'static>(&mut self) -> Arc<T> {
        let kept = &mut self.list.kept;
        kept.iter().find_map(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
            let value = Arc::<T>::default();
            kept.push(value.clone());
            value
        })
    }

    /// Replaces everything inside the clip rectangle with one colour, whatever its depth.
    pub fn clear(&mut self, color: impl Into<Argb>) {
        self.next_layer();
        if let Some(bounds) = Area::within(self.state.clip, self.state.clip) {
            let color = pixel::premultiply(color.into());
            self.list.push(Command::new(Kind::Rect, 0, bounds, color, Blend::Opaque), 0.0);
        }
        self.next_layer();
    }

    /// Puts all later draws in front of all earlier ones, whatever their depths.
    pub fn next_layer(&mut self) {
        self.list.end_layer();
    }

    /// Sets the depth of draws that give none. Greater depths lie further back; the default is 0.
    pub fn set_depth(&mut self, depth: f32) {
        self.state.depth = depth;
    }

    /// Turns pixel-art mode on or off. In it, cameras and the anchors of sprites sit on whole pixels.
    pub fn set_pixel_art(&mut self, on: bool) {
        self.state.pixel_art = on;
    }

    /// Whether pixel-art mode is on.
    pub fn is_pixel_art(&self) -> bool {
        self.state.pixel_art
    }

    /// Saves the transform, viewport, clip rectangle, depth and pixel-art mode.
    pub fn push(&mut self) {
        self.saved.push(self.state);
    }

    /// Restores what the latest [`push`](Self::push) saved. With nothing saved, it does nothing.
    pub fn pop(&mut self) {
        self.state = self.saved.pop().unwrap_or(self.state);
    }

    /// Runs `draw`, then undoes its changes to what [`push`](Self::push) saves, however it pushed and popped.
    pub fn scoped<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let before = (self.state, std::mem::take(&mut self.saved));
        let result = draw(self);
        (self.state, self.saved) = before;
        result
    }

    /// Moves the origin of later draws.
    pub fn translate(&mut self, offset: Vec2) {
        self.state.transform.translation = self.state.transform.transform_point2(offset.as_dvec2());
    }

    /// Turns later draws clockwise about the origin, by radians.
    pub fn rotate(&mut self, angle: f32) {
        self.state.apply(rotation(angle));
    }

    /// Scales later draws about the origin.
    pub fn scale(&mut self, factor: f32) {
        self.scale_xy(factor, factor);
    }

    /// The same, across and down apart.
    pub fn scale_xy(&mut self, x: f32, y: f32) {
        self.state.apply(DAffine2::from_scale(Vec2::new(x, y).as_dvec2()));
    }

    /// Applies any affine transform to later draws.
    pub fn transform(&mut self, transform: Affine2) {
        self.state.apply(transform.as_daffine2());
    }

    /// From current coordinates to the viewport's pixels.
    pub fn to_viewport(&self) -> DAffine2 {
        DAffine2::from_translation(-self.state.viewport.min().as_dvec2()) * self.state.transform
    }

    /// [`transform`](Self::transform) in `f64`, as for carrying [`to_viewport`](Self::to_viewport) over to a surface.
    pub fn transform_exactly(&mut self, transform: DAffine2) {
        self.state.apply(transform);
    }

    /// Draws in the world from here on, as `camera` sees it in the viewport. It replaces the transform.
    pub fn camera(&mut self, camera: &impl Viewpoint) {
        self.screen();
        self.state.apply(camera.view(self.size(), self.moment).to_screen(self.size(), self.state.pixel_art));
    }

    /// Runs `draw` on a space in three dimensions, which `camera` sees in the viewport.
    ///
    /// Each call has its own lights and depth buffer. Among other draws, the whole space counts as one. The clip
    /// rectangle holds for it, and the transform does not.
    pub fn in_3d<R>(&mut self, camera: &impl Viewpoint3d, draw: impl FnOnce(&mut Space) -> R) -> R {
        let (State { viewport, clip, depth, .. }, moment) = (self.state, self.moment);
        let bounds = Area::within(clip, clip);
        let mut space = Space::new(&mut self.list, camera.camera_at(moment), moment, viewport, bounds);
        let result = draw(&mut space);
        if let (Some(stage), Some(bounds)) = (space.finish(), bounds) {
            self.list.push(Command::new(Kind::Space, stage, bounds, pixel::WHITE, Blend::Alpha), depth);
        }
        result
    }

    /// Draws in the viewport's own pixels from here on, as for a HUD. It replaces the transform.
    pub fn screen(&mut self) {
        self.state.transform = DAffine2::from_translation(self.state.viewport.min().as_dvec2());
        self.state.classify();
    }

    /// Keeps later draws inside `rect`, which is in current coordinates, as well as inside earlier clips.
    /// Under a turned transform, it clips to the upright box round `rect`.
    pub fn clip(&mut self, rect: Rect) {
        self.state.clip = Area::within(self.state.clip, self.state.edges_of(rect)).map_or([0; 4], Area::edges);
        self.state.classify();
    }

    /// Treats `rect` as the whole screen from here on: for clipping, the origin, [`size`](Self::size) and cameras.
    /// For a split screen, give each viewport its own [`scoped`](Self::scoped) call.
    pub fn viewport(&mut self, rect: Rect) {
        let [left, top, right, bottom] = self.state.edges_of(rect);
        self.clip(rect);
        self.state.viewport = IRect::from_edges(left, top, right, bottom);
        self.screen();
    }

    /// Runs `draw` on a fresh canvas over `surface`, which keeps its pixels unless `draw` clears it.
    /// Later draws of `surface` show the result. It starts a new [layer](Self::next_layer).
    pub fn draw_into<R>(&mut self, surface: &Image, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.list.end_pass(&self.target);
        let outer = std::mem::replace(&mut self.target, surface.clone());
        let result = self.scoped(|canvas| {
            canvas.state = State::over(surface, canvas.state.pixel_art);
            canvas.shaded_by(None, draw)
        });
        self.list.end_pass(surface);
        self.target = outer;
        result
    }
}

/// The options that sprites, shapes and tile layers share. The type has `blend` and `depth` fields.
macro_rules! blend_and_depth_options {
    () => {
        /// Chooses how it combines with what is behind it.
        #[inline(always)]
        pub fn blend(mut self, blend: Blend) -> Self {
            self.blend = blend;
            self
        }

        /// Orders it among other draws. Greater depths lie further back; among equals, later draws are in front.
        #[inline(always)]
        pub fn depth(mut self, depth: f32) -> Self {
            self.depth = depth;
            self
        }
    };
}
use blend_and_depth_options;

/// The options that sprites and tile layers share. The type has `tint` and `filter` fields.
macro_rules! tint_and_filter_options {
    () => {
        /// Multiplies its pixels by a colour, whose alpha fades it.
        #[inline(always)]
        pub fn tint(mut self, tint: impl Into<Argb>) -> Self {
            self.tint = tint.into();
            self
        }

        /// Chooses how it is read when scaled, turned or between pixels.
        #[inline(always)]
        pub fn filter(mut self, filter: Filter) -> Self {
            self.filter = filter;
            self
        }
    };
}
use tint_and_filter_options;
