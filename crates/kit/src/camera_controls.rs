//! Cameras in three dimensions that the player steers.

use backbuffer_draw::{Camera3d, Handedness, Projection, Viewpoint3d};
use backbuffer_geom::math::{atan2, exp, sin, sin_cos};
use backbuffer_geom::{Bounds, Lerp, Moment, Time, Vec2, Vec3, vec2, vec3};
use backbuffer_runtime::{Input, Key, MouseButton};
use std::f32::consts::FRAC_PI_2;

/// Just short of straight up or down, where the horizon would spin.
const STEEPEST: f32 = FRAC_PI_2 - 0.01;
/// Radians for each pixel that is dragged, and for each second that a key is held.
const DRAG_TURN: f32 = 0.008;
const KEY_TURN: f32 = 1.8;

/// The camera as it was before a tick, and that tick.
#[derive(Clone, Copy, Debug, Default)]
struct Before(Option<(Camera3d, u64)>);

impl Before {
    fn note(&mut self, camera: Camera3d, time: Time) {
        self.0 = self.0.filter(|before| before.1 == time.tick).or(Some((camera, time.tick)));
    }

    fn blend(&self, now: Camera3d, moment: Moment) -> Camera3d {
        let before = self.0.filter(|before| before.1 == moment.time.tick && moment.blend < 1.0);
        before.map_or(now, |before| before.0.lerp(now, moment.blend))
    }
}

/// The way that a camera looks after turning right by `yaw` and down by `pitch`.
fn ahead(yaw: f32, pitch: f32, lens: &Camera3d) -> Vec3 {
    let ((yaw_sin, yaw_cos), (pitch_sin, pitch_cos)) = (sin_cos(yaw), sin_cos(pitch));
    vec3(yaw_sin * pitch_cos, -pitch_sin, yaw_cos * pitch_cos * into_screen(lens))
}

fn into_screen(lens: &Camera3d) -> f32 {
    if lens.handedness == Handedness::Left { 1.0 } else { -1.0 }
}

/// The yaw and pitch of a camera.
fn angles(camera: &Camera3d) -> (f32, f32) {
    let [_, up, ahead] = camera.axes();
    let level = vec2(ahead.x, ahead.z).length();
    // Looking straight down, the top of the picture is what lies ahead.
    let heading = if level > 1e-6 { ahead } else { up * -ahead.y };
    (atan2(heading.x, heading.z * into_screen(camera)), atan2(-ahead.y, level).clamp(-STEEPEST, STEEPEST))
}

fn dragged(input: &Input, button: MouseButton) -> Vec2 {
    if input.held(button) { input.mouse_motion() } else { Vec2::ZERO }
}

fn axis(input: &Input, less: Key, more: Key) -> f32 {
    f32::from(input.held(more)) - f32::from(input.held(less))
}

/// A camera that circles a point, with y up. Give it to `canvas.in_3d`.
#[derive(Clone, Debug)]
pub struct Orbit {
    /// The point that it circles.
    pub target: Vec3,
    /// How far from that it is.
    pub distance: f32,
    /// How far it has turned to the right, in radians.
    pub yaw: f32,
    /// How far it looks down, in radians.
    pub pitch: f32,
    /// The least and greatest distance that the wheel gives.
    pub reach: [f32; 2],
    /// Its projection, range and handedness. An orthographic height is that at a distance of 1, so the wheel zooms.
    pub lens: Camera3d,
    before: Before,
}

impl Orbit {
    /// Starts as `camera` is, and circles its target.
    pub fn new(camera: Camera3d) -> Self {
        let ((yaw, pitch), distance) = (angles(&camera), camera.position.distance(camera.target).max(1e-30));
        let lens = match camera.projection {
            Projection::Orthographic { height } => camera.orthographic(height / distance),
            Projection::Perspective { .. } => camera,
        };
        let reach = [distance / 20.0, distance * 20.0];
        Self { target: camera.target, distance, yaw, pitch, reach, lens, before: Before::default() }
    }

    /// Sees all of `bounds` from any side, in a viewport that is at least as wide as it is tall.
    pub fn around(bounds: Bounds) -> Self {
        const FOV: f32 = 0.7;
        let radius = Some(bounds.size().length() / 2.0).filter(|radius| radius.is_normal()).unwrap_or(1.0);
        let (target, distance) = (bounds.center(), radius / sin(FOV / 2.0));
        let lens = Camera3d::default().perspective(FOV).range(radius / 50.0, radius * 100.0);
        Self::new(Camera3d { position: target - ahead(-0.5, 0.35, &lens) * distance, target, ..lens })
    }

    /// Dragging or the stick turns it, dragging with another button moves its target, and the wheel brings it nearer.
    /// Call it once a tick, before any change of your own.
    pub fn update(&mut self, input: &Input, time: Time) {
        let camera = self.camera();
        self.before.note(camera, time);
        let turn = dragged(input, MouseButton::Left) * DRAG_TURN - input.stick() * KEY_TURN * time.dt;
        (self.yaw, self.pitch) = (self.yaw + turn.x, (self.pitch + turn.y).clamp(-STEEPEST, STEEPEST));
        let ([right, up, _], slide) =
            (camera.axes(), dragged(input, MouseButton::Right) + dragged(input, MouseButton::Middle));
        self.target += (up * slide.y - right * slide.x) * self.distance * 0.0015;
        if input.wheel().y != 0.0 {
            self.distance = (self.distance * exp(input.wheel().y * 0.12)).max(self.reach[0]).min(self.reach[1]);
        }
    }

    /// The camera as of this tick.
    pub fn camera(&self) -> Camera3d {
        let position = self.target - ahead(self.yaw, self.pitch, &self.lens) * self.distance;
        let camera = Camera3d { position, target: self.target, up: Vec3::Y, ..self.lens };
        match camera.projection {
            Projection::Orthographic { height } => camera.orthographic(height * self.distance),
            Projection::Perspective { .. } => camera,
        }
    }
}

impl Viewpoint3d for Orbit {
    fn camera_at(&self, moment: Moment) -> Camera3d {
        self.before.blend(self.camera(), moment)
    }
}

/// A camera that flies freely, with y up. Give it to `canvas.in_3d`.
#[derive(Clone, Debug)]
pub struct Fly {
    /// The eye.
    pub position: Vec3,
    /// How far it has turned to the right, in radians.
    pub yaw: f32,
    /// How far it looks down, in radians.
    pub pitch: f32,
    /// Units a second.
    pub speed: f32,
    /// Its projection, range and handedness.
    pub lens: Camera3d,
    before: Before,
}

impl Fly {
    /// Starts as `camera` is, and flies 5 units a second.
    pub fn new(camera: Camera3d) -> Self {
        let (yaw, pitch) = angles(&camera);
        Self { position: camera.position, yaw, pitch, speed: 5.0, lens: camera, before: Before::default() }
    }

    /// W, A, S and D move it, Q and E take it down and up, and dragging or the arrows turn it.
    /// Call it once a tick, before any change of your own.
    pub fn update(&mut self, input: &Input, time: Time) {
        self.before.note(self.camera(), time);
        let keys = vec2(axis(input, Key::Left, Key::Right), axis(input, Key::Up, Key::Down));
        let drag = dragged(input, MouseButton::Left) + dragged(input, MouseButton::Right);
        let turn = drag * DRAG_TURN / 2.0 + keys * KEY_TURN * time.dt;
        (self.yaw, self.pitch) = (self.yaw + turn.x, (self.pitch + turn.y).clamp(-STEEPEST, STEEPEST));
        let [right, _, ahead] = self.camera().axes();
        let way = right * axis(input, Key::A, Key::D)
            + ahead * axis(input, Key::S, Key::W)
            + Vec3::Y * axis(input, Key::Q, Key::E);
        self.position += way.normalize_or_zero() * self.speed * time.dt;
    }

    /// The camera as of this tick.
    pub fn camera(&self) -> Camera3d {
        // Far from the origin, a near target would round, and the view would shake.
        let target = self.position + ahead(self.yaw, self.pitch, &self.lens) * self.position.length().max(1.0) * 16.0;
        Camera3d { position: self.position, target, up: Vec3::Y, ..self.lens }
    }
}

impl Viewpoint3d for Fly {
    fn camera_at(&self, moment: Moment) -> Camera3d {
        self.before.blend(self.camera(), moment)
    }
}
