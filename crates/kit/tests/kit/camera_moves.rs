use backbuffer_draw::Viewpoint;
use backbuffer_geom::{Moment, Smooth, Time, Vec2, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{idle, map};

/// Walks a target along x at each speed for a second, and gives the camera's centre after each.
fn walk(camera: &mut Camera, speeds: &[f32]) -> Vec<f32> {
    let (mut target, mut time) = (Smooth::new(Vec2::ZERO), Time::start(60));
    camera.follow(&target, time);
    let mut leg = |&speed: &f32| {
        for _ in 0..60 {
            time = time.next();
            target.set(target.get() + Vec2::X * speed * time.dt, time);
            camera.follow(&target, time);
        }
        camera.center().x.round()
    };
    speeds.iter().map(&mut leg).collect()
}

#[test]
fn a_dead_zone_and_a_forward_only_camera_hold_still() {
    let (mut zoned, mut forward) = (Camera::new(), Camera::new());
    (zoned.dead_zone, forward.forward_only) = (vec2(40.0, 0.0), Vec2::X);
    assert_eq!(walk(&mut zoned, &[15.0, 45.0, -35.0, -25.0]), [0.0, 40.0, 40.0, 20.0]);
    assert_eq!(walk(&mut forward, &[60.0, -50.0, 30.0, 50.0]), [60.0, 60.0, 60.0, 90.0]);
    forward.teleport(Vec2::ZERO);
    assert_eq!(walk(&mut forward, &[10.0]), [10.0]);
}

#[test]
fn the_camera_looks_ahead_the_way_last_moved() {
    let mut camera = Camera::new();
    camera.look_ahead = vec2(30.0, 0.0);
    let centers = walk(&mut camera, &[0.0, 60.0, 0.0, 0.0, -10.0, 0.0, 0.0]);
    assert_eq!([centers[0], centers[3], centers[6]], [0.0, 90.0, 20.0]);
}

#[test]
fn a_forward_only_camera_never_shows_a_step_back() {
    let rng = &mut fastrand::Rng::with_seed(2);
    for round in 0..40 {
        let mut camera = Camera::new().smoothed([0.0, 0.2][round % 2]);
        camera.forward_only = Vec2::X;
        (camera.dead_zone.x, camera.look_ahead.x) = ([0.0, 31.0][round / 2 % 2], [0.0, 40.0][round / 4 % 2]);
        let (mut target, mut time, mut speed, mut least) = (Smooth::new(Vec2::ZERO), Time::start(60), 0.0, f64::MAX);
        for tick in 0..600 {
            (time, speed) = (time.next(), if tick % 20 == 0 { rng.f32() * 4.0 - 1.7 } else { speed });
            target.set(target.get() + Vec2::X * speed, time);
            camera.follow(&target, time);
            for blend in [0.3, 0.7, 1.0] {
                let screen = vec2(320.0, 180.0);
                let x = camera.view(screen, Moment { time, blend }).to_screen(screen, true).translation.x;
                assert!(x <= least, "round {round}, tick {tick}");
                least = x;
            }
        }
    }
}

#[test]
fn two_players_are_framed_and_the_zoom_stays_in_its_range() {
    let (game, mut camera) = (idle(320, 180), Camera::new());
    for (gap, zoom) in [(100.0, 1.0), (600.0, 0.5), (5000.0, 0.25)] {
        camera.fit_all([vec2(10.0, 0.0), vec2(10.0 + gap, 20.0), Vec2::NAN], 20.0, 0.25..=1.0, &game.ctx);
        assert_eq!((camera.center(), camera.zoom()), (vec2(10.0 + gap / 2.0, 10.0), zoom));
    }
    camera.follow_all([Vec2::ZERO; 0], game.ctx.time);
    assert_eq!(camera.center().x, 2510.0);
}

#[test]
fn a_shake_moves_the_picture_by_whole_pixels_and_dies_away() {
    let (mut game, mut camera) = (idle(320, 180), Camera::new().within(rect(0.0, 0.0, 320.0, 180.0)));
    camera.shake(6.0, 0.5, game.ctx.time);
    camera.shake(1.0, 9.0, game.ctx.time);
    let offsets = [(); 40].map(|()| {
        game.step(1).unwrap();
        assert_eq!(camera.visible_rect(&game.ctx), rect(0.0, 0.0, 320.0, 180.0));
        camera.world_to_screen(Vec2::ZERO, &game.ctx)
    });
    assert!(offsets.iter().all(|it| *it == it.round() && it.abs().max_element() <= 6.0));
    assert!(offsets[..10].iter().any(|it| it.x > 1.0) && offsets[..10].iter().any(|it| it.x < -1.0));
    assert_eq!(offsets[29..], [Vec2::ZERO; 11]);
}

#[test]
fn objects_come_and_go_with_the_view() {
    let points: String = [300, 0, 40].map(|x| format!("<object id='{}' name='foe' x='{x}' y='0'/>", x + 1)).concat();
    let map = map("width='1' height='1'", &format!("<objectgroup>{points}</objectgroup>"));
    for respawns in [false, true] {
        let (mut game, mut foes) = (idle(100, 100), Spawner::new(map.objects("foe").unwrap()).unwrap());
        foes.respawns = respawns;
        let mut look_at = |foes: &mut Spawner<Vec2>, x| {
            let mut camera = Camera::new();
            camera.teleport(vec2(x, 0.0));
            foes.update(&camera, &mut game.ctx, |object, _| Ok(object.position)).unwrap();
            foes.iter().map(|foe| foe.x).collect::<Vec<_>>()
        };
        assert_eq!([look_at(&mut foes, 0.0), look_at(&mut foes, 75.0)], [[0.0, 40.0]; 2]);
        // One is killed and one runs off. Neither comes back while its place is in view.
        foes.retain(|foe| foe.x != 0.0);
        foes.iter_mut().for_each(|foe| foe.y = 500.0);
        assert_eq!([look_at(&mut foes, 0.0), look_at(&mut foes, 0.0)], [[0.0_f32; 0]; 2]);
        assert_eq!(look_at(&mut foes, 250.0), [300.0]);
        assert_eq!(look_at(&mut foes, 0.0), if respawns { vec![0.0, 40.0] } else { vec![40.0] });
    }
}
