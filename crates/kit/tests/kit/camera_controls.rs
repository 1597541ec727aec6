use backbuffer_draw::{Camera3d, Canvas, ReferenceDevice, Viewpoint3d};
use backbuffer_geom::{Bounds, Moment, Vec2, Vec3, vec2, vec3};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::{Context, Event, Key, MouseButton, Result, Runner, Scene, Settings};

const SIZE: Vec2 = vec2(400.0, 400.0);

struct Cameras(Orbit, Fly);

impl Scene for Cameras {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0.update(&ctx.input, ctx.time);
        self.1.update(&ctx.input, ctx.time);
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn after(camera: Camera3d, events: &[Event], ticks: u64) -> (Orbit, Fly, Moment) {
    let first = |_: &mut Context| Ok(Cameras(Orbit::new(camera), Fly::new(camera)));
    let mut runner = Runner::new(Settings::default(), Box::new(ReferenceDevice), first).unwrap();
    runner.send(Event::MouseMove(Vec2::ZERO));
    runner.step(1).unwrap();
    events.iter().for_each(|&event| runner.send(event));
    runner.step(ticks).unwrap();
    let Cameras(orbit, fly) = runner.scene().unwrap();
    (orbit.clone(), fly.clone(), runner.ctx.time.moment())
}

fn cameras() -> [Camera3d; 3] {
    let camera = Camera3d::new(vec3(3.0, 2.0, -4.0), vec3(1.0, 0.5, 1.0));
    [camera, camera.left_handed(), camera.orthographic(7.0)]
}

#[test]
fn controls_start_as_their_camera_is() {
    for camera in cameras() {
        let (orbit, fly, _) = after(camera, &[], 3);
        for steered in [orbit.camera(), fly.camera()] {
            assert!(
                steered
                    .to_screen(Vec3::ONE, SIZE)
                    .unwrap()
                    .abs_diff_eq(camera.to_screen(Vec3::ONE, SIZE).unwrap(), 0.01)
            );
        }
    }
}

#[test]
fn what_is_dragged_follows_the_pointer_and_the_wheel_zooms() {
    for camera in cameras() {
        let (near_side, drag) = (camera.target.lerp(camera.position, 0.3), Event::MouseMove(vec2(20.0, 10.0)));
        for button in [MouseButton::Left, MouseButton::Right] {
            let (orbit, ..) = after(camera, &[Event::MouseDown(button), drag], 1);
            assert!(orbit.camera().to_screen(near_side, SIZE).unwrap().cmpgt(SIZE / 2.0 + 1.0).all());
        }
        let (orbit, ..) = after(camera, &[Event::Wheel(vec2(0.0, -2.0))], 1);
        let from_middle = |camera: Camera3d| camera.to_screen(Vec3::ONE, SIZE).unwrap().distance(SIZE / 2.0);
        assert!(from_middle(orbit.camera()) > from_middle(camera) * 1.2);
    }
}

#[test]
fn flying_goes_the_way_that_is_seen_and_is_drawn_between_ticks() {
    for camera in cameras() {
        let [right, _, ahead] = camera.axes();
        for (key, way) in [(Key::W, ahead), (Key::D, right), (Key::E, Vec3::Y)] {
            let (_, fly, moment) = after(camera, &[Event::KeyDown(key)], 60);
            assert!(fly.position.abs_diff_eq(camera.position + way * 5.0, 1e-3));
            let between = fly.camera_at(Moment { blend: 0.5, ..moment }).position;
            assert!(between.abs_diff_eq(fly.position - way * 5.0 / 120.0, 1e-4));
        }
        let (_, fly, _) = after(camera, &[Event::KeyDown(Key::Right)], 10);
        assert!(fly.camera().axes()[2].dot(right) > 0.2);
    }
}

#[test]
fn an_orbit_frames_boxes_of_any_size() {
    for size in [1e-4, 1.0, 1e6] {
        let bounds = Bounds { min: vec3(1.0, 2.0, 3.0) * size, max: vec3(9.0, 3.0, 5.0) * size };
        let mut orbit = Orbit::around(bounds);
        for turn in 0..12 {
            orbit.yaw = turn as f32;
            let seen = bounds.corners().map(|corner| orbit.camera().to_screen(corner, SIZE).unwrap());
            assert!(seen.iter().all(|at| at.clamp(Vec2::ZERO, SIZE) == *at));
        }
    }
    assert!(Orbit::around(Bounds::EMPTY).camera().to_screen(Vec3::ZERO, SIZE).is_some());
}

#[test]
fn controls_that_start_looking_straight_down_or_up_keep_the_picture_upright() {
    for (height, up) in [(9.0, Vec3::Y), (-9.0, Vec3::Y), (9.0, Vec3::X), (9.0, Vec3::Z), (-9.0, Vec3::NEG_X)] {
        let camera = Camera3d { up, ..Camera3d::new(Vec3::Y * height, Vec3::ZERO) };
        for camera in [camera, camera.left_handed()] {
            for steered in [Orbit::new(camera).camera(), Fly::new(camera).camera()] {
                assert!(steered.axes()[0].abs_diff_eq(camera.axes()[0], 1e-3), "{camera:?}");
            }
        }
    }
}
