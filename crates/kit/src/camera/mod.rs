//! A camera that follows without jitter.
//!
//! The view is the target's own drawn position less a lag of whole screen pixels. The two then round
//! alike, so the target keeps its screen pixel for as long as the lag holds.

mod framing;
mod shake;

use backbuffer_draw::{View, Viewpoint};
use backbuffer_geom::math::{exp, snap};
use backbuffer_geom::{DAffine2, DVec2, Moment, Place, Rect, Smooth, Time, Vec2};
use backbuffer_runtime::Context;

use shake::Shake;

/// The seconds in which the view makes about two thirds of its swing to look the other way.
const TURNING: f32 = 0.4;

/// A view of the world, anchored at its centre. Give it to `canvas.camera`.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// # fn scene(ctx: &mut Context, canvas: &mut Canvas, hero: Body) -> Result {
/// let mut camera = Camera::new().within(rect(0.0, 0.0, 960.0, 224.0)).smoothed(0.15);
///
/// camera.follow(&hero, ctx.time); // on each tick, after the hero has moved
///
/// canvas.camera(&camera); // what follows is drawn in the world
/// canvas.rect(hero.rect(), Color::RED);
/// canvas.screen(); // and from here on the screen
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    /// The part of the world that the view stays inside. On an axis where the view is larger, this is centred.
    pub bounds: Option<Rect>,
    /// The seconds in which [`Camera::follow`] closes about two thirds of its distance. At 0 it keeps up exactly.
    pub smoothing: f32,
    /// Where [`Camera::follow`] looks, measured from its target.
    pub offset: Vec2,
    /// The size of a box in the middle of the view, in which the target moves without moving the camera.
    pub dead_zone: Vec2,
    /// How far ahead the camera looks on each axis, the way that the target last pushed it.
    pub look_ahead: Vec2,
    /// The ways in which the camera never turns back: `Vec2::X` scrolls only right, and `Vec2::NEG_Y` only up.
    pub forward_only: Vec2,
    /// The sign of the latest push on each axis, and how far the look ahead has swung.
    heading: Vec2,
    lead: Vec2,
    /// Whether `target` is where the last [`Camera::follow`] left it.
    is_following: bool,
    shake: Shake,
    zoom: Smooth<f32>,
    target: Smooth<Vec2>,
    /// How far the centre is behind the target, in the world: a whole number of screen pixels.
    lag: Smooth<DVec2>,
    /// Where the centre would be if pixels did not matter. None until the camera is first placed.
    ideal: Option<DVec2>,
}

impl Default for Camera {
    fn default() -> Self {
        let (bounds, smoothing, offset, target, lag, ideal) = Default::default();
        let (dead_zone, look_ahead, forward_only, heading, lead, is_following, shake) = Default::default();
        let zoom = Smooth::new(1.0);
        Self {
            bounds,
            smoothing,
            offset,
            dead_zone,
            look_ahead,
            forward_only,
            heading,
            lead,
            is_following,
            shake,
            zoom,
            target,
            lag,
            ideal,
        }
    }
}

impl Camera {
    /// A camera over the origin, which jumps to the first thing that it follows.
    pub fn new() -> Self {
        Self::default()
    }

    /// This camera with [`Camera::bounds`].
    #[must_use]
    pub fn within(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// This camera with [`Camera::smoothing`].
    #[must_use]
    pub fn smoothed(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }

    /// Keeps `target` in the middle. Call it once a tick, after the target has moved.
    pub fn follow(&mut self, target: &impl Place, time: Time) {
        let [from, to] = [0.0, 1.0].map(|blend| focus(target, Moment { time, blend }));
        if !(to + from + self.offset).is_finite() {
            return;
        }
        let from = if self.is_following { self.dragged(self.target.get(), from) } else { from };
        let to = self.dragged(from, to);
        self.look(to - from, time);
        let (goal, kept) = (to.as_dvec2() + (self.offset + self.lead).as_dvec2(), f64::from(self.kept(time)));
        let ideal = self.ideal.map_or(goal, |ideal| goal + (ideal - goal) * kept);
        let lag = self.whole_lag(to, ideal);
        // A target that is drawn with a jump needs a view that jumps with it.
        if self.ideal.is_some() && from == self.target.get() {
            self.lag.set(lag, time);
        } else {
            self.lag.teleport(lag);
        }
        self.target = Smooth::new(from);
        self.target.set(to, time);
        (self.ideal, self.is_following) = (Some(ideal), true);
    }

    /// Shakes the view by up to `pixels` of the screen, dying away over `seconds`.
    pub fn shake(&mut self, pixels: f32, seconds: f32, time: Time) {
        self.shake.start(pixels, seconds, time);
    }

    /// The share of its distance that smoothing leaves after a tick.
    fn kept(&self, time: Time) -> f32 {
        if self.smoothing > 0.0 { exp(-time.dt / self.smoothing) } else { 0.0 }
    }

    /// Where the middle of the dead zone goes from `middle`, when the target is at `target`.
    fn dragged(&self, middle: Vec2, target: Vec2) -> Vec2 {
        // Whole screen pixels, so that a target that pushes the edge keeps its pixel.
        let half = (self.dead_zone.max(Vec2::ZERO) / 2.0 * self.zoom()).round() / self.zoom();
        let dragged = middle.max(target - half).min(target + half);
        Vec2::select(((dragged - middle) * self.forward_only).cmplt(Vec2::ZERO), middle, dragged)
    }

    fn look(&mut self, push: Vec2, time: Time) {
        self.heading = Vec2::select(push.cmpne(Vec2::ZERO), push.signum(), self.heading);
        let wanted = Some(self.heading * self.look_ahead).filter(|wanted| wanted.is_finite()).unwrap_or_default();
        self.lead = wanted + (self.lead - wanted) * exp(-time.dt / TURNING);
    }

    /// The lag that brings the centre near `ideal` once the target is at `target`.
    fn whole_lag(&self, target: Vec2, ideal: DVec2) -> DVec2 {
        // More than half a pixel, so that a steady lag that lies between two pixels settles on one.
        const SLACK: f64 = 0.75;
        let zoom = f64::from(self.zoom());
        let wanted = (target.as_dvec2() - ideal) * zoom;
        let Some(earlier) = self.ideal.filter(|_| self.smoothing > 0.0) else { return wanted.round() / zoom };
        let held = (self.lag.get() * zoom).round();
        let lag = DVec2::select((wanted - held).abs().cmpgt(DVec2::splat(SLACK)), wanted.round(), held);
        // The picture must not step back while the camera goes forwards.
        let pixel = |point: Vec2| (point.as_dvec2() * zoom).map(|x| snap(x).into());
        let standing_still = held + pixel(target) - pixel(self.target.get());
        let backwards = ((standing_still - lag) * (ideal - earlier)).cmplt(DVec2::ZERO);
        DVec2::select(backwards, standing_still, lag) / zoom
    }

    /// Moves the centre to `center` over this tick, with no smoothing or offset.
    pub fn move_to(&mut self, center: Vec2, time: Time) {
        if self.ideal.is_none() {
            self.teleport(center);
        }
        self.target.set(center, time);
        self.lag.set(DVec2::ZERO, time);
        (self.ideal, self.is_following) = (Some(center.as_dvec2()), false);
    }

    /// Puts the centre at `center`. No frame shows the way there.
    pub fn teleport(&mut self, center: Vec2) {
        (self.target, self.lag, self.ideal) = (Smooth::new(center), Smooth::default(), Some(center.as_dvec2()));
        (self.heading, self.lead, self.is_following) = Default::default();
    }

    /// The point that it looks at, before [`Camera::bounds`] have their say.
    pub fn center(&self) -> Vec2 {
        (self.target.get().as_dvec2() - self.lag.get()).as_vec2()
    }

    /// Screen pixels to one pixel of the world.
    pub fn zoom(&self) -> f32 {
        self.zoom.get()
    }

    /// Changes the zoom at once. It is kept between 1/1024 and 1024.
    pub fn set_zoom(&mut self, zoom: f32) {
        self.zoom.teleport(usable_zoom(zoom));
    }

    /// Changes the zoom over this tick, for zooming that should look continuous.
    pub fn zoom_to(&mut self, zoom: f32, time: Time) {
        self.zoom.set(usable_zoom(zoom), time);
    }

    /// The point of the world that the whole screen shows at `point`, as of this tick.
    pub fn screen_to_world(&self, point: Vec2, ctx: &Context) -> Vec2 {
        self.to_screen(ctx).inverse().transform_point2(point.as_dvec2()).as_vec2()
    }

    /// Where on the whole screen a point of the world is, as of this tick.
    pub fn world_to_screen(&self, point: Vec2, ctx: &Context) -> Vec2 {
        self.to_screen(ctx).transform_point2(point.as_dvec2()).as_vec2()
    }

    /// The part of the world that the whole screen shows, as of this tick. A shake does not move it.
    pub fn visible_rect(&self, ctx: &Context) -> Rect {
        let steady = Self { shake: Shake::default(), ..self.clone() };
        Rect::new(steady.screen_to_world(Vec2::ZERO, ctx), ctx.size() / self.zoom())
    }

    fn to_screen(&self, ctx: &Context) -> DAffine2 {
        self.view(ctx.size(), ctx.time.moment()).to_screen(ctx.size(), ctx.is_pixel_art())
    }
}

impl Viewpoint for Camera {
    fn view(&self, size: Vec2, moment: Moment) -> View {
        let zoom = self.zoom.at(moment);
        let scale = f64::from(zoom);
        // Rounded finely, to undo the error of keeping whole pixels in the world's units.
        let lag = (self.lag.at(moment) * scale * 1024.0).round() / 1024.0;
        let mut center = self.target.at(moment).as_dvec2() * scale - lag;
        if let Some(bounds) = self.bounds {
            let half = size.as_dvec2() / 2.0;
            let (low, high) = (bounds.min().as_dvec2() * scale + half, bounds.max().as_dvec2() * scale - half);
            center = DVec2::select(low.cmpgt(high), (low + high) / 2.0, center.max(low).min(high));
        }
        center += self.shake.offset(moment);
        View { center: center.map(off_the_tie) / scale, zoom, rotation: 0.0 }
    }
}

/// Moves a half just far enough that it rounds the same way after it is divided by the zoom and multiplied again.
fn off_the_tie(pixels: f64) -> f64 {
    const HAIR: f64 = 1e-6;
    let past = pixels - f64::from(snap(pixels));
    if (past.abs() - 0.5).abs() < HAIR { pixels - HAIR.copysign(past) } else { pixels }
}

/// A point's own position, or the centre of a rectangle.
fn focus(target: &impl Place, moment: Moment) -> Vec2 {
    let placement = target.placement(moment);
    placement.position + placement.size.map_or(Vec2::ZERO, |size| size * (0.5 - placement.anchor))
}

fn usable_zoom(zoom: f32) -> f32 {
    if zoom.is_nan() { 1.0 } else { zoom.clamp(1.0 / 1024.0, 1024.0) }
}
