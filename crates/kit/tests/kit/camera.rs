use backbuffer_draw::{Canvas, ReferenceDevice, Viewpoint};
use backbuffer_geom::{Moment, Rect, Time, Vec2, rect, uvec2, vec2};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::{Runner, Scene, Settings};

use crate::{RED, drawn_at, image, letters};

const SCREEN: Vec2 = vec2(320.0, 180.0);

/// Where the world's origin is on the screen, in pixel-art mode.
fn origin(camera: &Camera, time: Time, blend: f32) -> Vec2 {
    camera.view(SCREEN, Moment { time, blend }).to_screen(SCREEN, true).translation.as_vec2()
}

#[test]
fn a_target_followed_at_steady_speed_keeps_its_screen_pixel() {
    let (dot, rng) = (image("rg"), &mut fastrand::Rng::with_seed(3));
    for round in 0..48 {
        let (zoom, smoothing) = ([1.0, 2.0, 3.0, 1.5, 0.7, 2.37][round % 6], [0.0, 0.05][round / 6 % 2]);
        // Speeds that put the target on exact halves, and ones that never repeat.
        let velocity = if round < 24 { vec2(96.0, -32.0) } else { vec2(rng.f32(), rng.f32()) * 200.0 - 100.0 };
        let (mut camera, mut time) = (Camera::new().smoothed(smoothing), Time::start(64));
        let mut body = Body::new(vec2(-100.5, [0.0, 20_000.0][round / 12 % 2]), Vec2::ONE);
        (body.velocity, camera.offset) = (velocity, vec2(0.3, -1.6));
        camera.set_zoom(zoom);
        let mut pictures = Vec::new();
        for tick in 0..90 {
            time = time.next();
            body.slide(&Solids::new(), time);
            camera.follow(&body, time);
            for blend in [0.0, 0.25, 0.5, rng.f32(), 1.0].into_iter().filter(|_| tick >= 60) {
                pictures.push(drawn_at(49, 48, Moment { time, blend }, |canvas| {
                    canvas.set_pixel_art(true);
                    canvas.camera(&camera);
                    canvas.sprite(&dot, &body);
                }));
            }
        }
        let first = pictures[0].to_rgba();
        assert!(first.contains(&255), "round {round}: out of view");
        assert!(pictures.iter().all(|picture| picture.to_rgba() == first), "round {round}: it moved");
    }
}

#[test]
fn still_objects_keep_their_spacing_while_the_camera_moves() {
    let (dot, mut camera, mut time) = (image("r"), Camera::new(), Time::start(60));
    for tick in 0..50 {
        time = time.next();
        camera.move_to(vec2(tick as f32 * 0.13, 0.0), time);
        let row = letters(&drawn_at(40, 1, Moment { time, blend: 0.37 }, |canvas| {
            canvas.set_pixel_art(true);
            canvas.camera(&camera);
            [0.3, 4.6, 7.5].into_iter().for_each(|x| drop(canvas.sprite(&dot, vec2(x, 0.0))));
        }));
        assert_eq!(row.trim_matches('.'), "r....r.r");
    }
}

#[test]
fn a_smoothed_camera_never_steps_back_and_comes_to_rest_on_its_target() {
    for speed in [3.0, 17.0, 60.0, 91.0, 400.0] {
        let (mut camera, mut time) = (Camera::new().smoothed(0.3), Time::start(60));
        let (mut body, mut furthest) = (Body::new(Vec2::ZERO, Vec2::ONE), f32::INFINITY);
        for tick in 0..400 {
            (time, body.velocity.x) = (time.next(), if tick < 150 { speed } else { 0.0 });
            body.slide(&Solids::new(), time);
            camera.follow(&body, time);
            for blend in [0.0, 0.3, 0.6, 1.0] {
                let x = origin(&camera, time, blend).x;
                assert!(x <= furthest, "speed {speed}, tick {tick}");
                furthest = x;
            }
            if tick == 149 {
                assert!((body.feet().x - camera.center().x - speed * 0.29).abs() < 1.0 + speed * 0.01);
            }
        }
        assert_eq!(camera.center(), body.feet());
    }
}

#[test]
fn the_view_stays_inside_its_bounds_or_centres_them() {
    let (mut camera, time) = (Camera::new().within(rect(-16.0, 0.0, 1000.0, 50.0)), Time::start(60).next());
    camera.follow(&vec2(-500.0, 900.0), time);
    assert_eq!(origin(&camera, time, 0.5), vec2(16.0, 65.0));
    camera.set_zoom(4.0);
    camera.follow(&vec2(5000.0, 900.0), time);
    assert_eq!(origin(&camera, time, 0.5) + vec2(984.0, 50.0) * 4.0, SCREEN);
}

#[test]
fn no_frame_shows_the_way_to_a_teleport() {
    let (mut camera, mut body, time) = (Camera::new(), Body::new(Vec2::ZERO, Vec2::ONE), Time::start(60).next());
    camera.follow(&body, time);
    body.teleport(vec2(1000.0, 0.0));
    camera.follow(&body, time.next());
    assert_eq!(origin(&camera, time.next(), 0.1), vec2(-840.0, 90.0));
    camera.teleport(vec2(0.0, 500.0));
    assert_eq!(origin(&camera, time.next(), 0.1), vec2(160.0, -410.0));
    camera.follow(&rect(0.0, 0.0, 20.0, 10.0), time.next().next());
    camera.follow(&Vec2::NAN, time.next().next());
    assert_eq!(camera.center(), vec2(10.0, 5.0));
}

struct Marker(Camera, Vec2);

impl Scene for Marker {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.0);
        canvas.rect(Rect::from_center(self.1, Vec2::splat(0.2 / self.0.zoom())), RED);
    }
}

#[test]
fn screen_to_world_agrees_with_what_is_drawn() {
    for (pixel_art, zoom) in [(true, 1.0), (true, 3.0), (false, 1.0), (false, 0.37)] {
        let mut settings = Settings::default();
        (settings.size, settings.pixel_art) = (uvec2(33, 20), pixel_art);
        let mut runner = Runner::new(settings, Box::new(ReferenceDevice), |ctx| {
            let mut camera = Camera::new().within(rect(0.3, 0.0, 500.0, 500.0));
            camera.set_zoom(zoom);
            camera.follow(&vec2(2.0, 100.4), ctx.time);
            let world = camera.screen_to_world(vec2(7.5, 3.5), ctx);
            assert!(camera.world_to_screen(world, ctx).abs_diff_eq(vec2(7.5, 3.5), 1e-3));
            assert!(camera.visible_rect(ctx).min().abs_diff_eq(world - vec2(7.5, 3.5) / zoom, 1e-3));
            Ok(Marker(camera, world))
        });
        assert_eq!(runner.as_mut().unwrap().frame().pixel(7, 3), Some(RED), "{pixel_art}, {zoom}");
    }
}
