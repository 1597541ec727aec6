use backbuffer_draw::{Argb, Canvas, Color, Image};
use backbuffer_geom::{Moment, Smooth, Vec2, rect, vec2};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::Runner;

use crate::{WHITE, drawn, drawn_at, idle, image, letters};

fn shown(emitter: &Emitter, game: &Runner, blend: f32) -> String {
    letters(&drawn_at(8, 1, Moment { time: game.ctx.time, blend }, |canvas| canvas.particles(emitter)))
}

fn dart() -> Emitter {
    Emitter::squares(1).direction(Vec2::X, 0.0).speed(120.0..120.0)
}

#[test]
fn a_particle_flies_changes_and_dies_on_time_between_ticks_too() {
    let (mut game, strip) = (idle(8, 1), image("rgb"));
    let frames = Sheet::grid(&strip, 1, 1).unwrap();
    let mut emitter = dart().frames(frames.frames()).life(0.048..0.048);
    game.step(1).unwrap();
    emitter.burst(vec2(0.5, 0.5), 1, &mut game.ctx);
    let mut rows = Vec::new();
    for _ in 0..4 {
        rows.extend([0.5, 1.0].map(|blend| shown(&emitter, &game, blend)));
        game.step(1).unwrap();
    }
    assert_eq!(rows.join(" "), "........ r....... .r...... ..g..... ...g.... ....b... .....b.. ........");
}

#[test]
fn gravity_and_drag_follow_their_formulas() {
    let mut game = idle(8, 1);
    let mut falling = dart().speed(0.0..0.0).gravity(vec2(12.0, 0.0)).life(9.0..9.0);
    let mut slowed = dart().speed(8.0..8.0).drag(1.0).life(9.0..9.0).colors(&[Color::RED]);
    falling.burst(vec2(0.5, 0.5), 1, &mut game.ctx);
    slowed.burst(vec2(0.5, 0.5), 1, &mut game.ctx);
    game.step(60).unwrap();
    assert_eq!([shown(&falling, &game, 1.0), shown(&slowed, &game, 1.0)], ["......w.", "....r..."]);
}

#[test]
fn a_stream_keeps_its_rate_and_fills_the_way_that_its_source_moved() {
    let mut game = idle(8, 1);
    let (mut slow, mut trail, before) = (dart().life(2.0..2.0), dart().speed(0.0..0.0), game.ctx.random.clone());
    for _ in 0..600 {
        game.step(1).unwrap();
        slow.stream(Vec2::ZERO, 25.0, &mut game.ctx);
    }
    assert!((49..=51).contains(&slow.count(game.ctx.time)));
    let mut source = Smooth::new(vec2(0.5, 0.5));
    source.set(vec2(6.5, 0.5), game.ctx.time);
    trail.stream(source, 181.0, &mut game.ctx);
    assert_eq!((shown(&trail, &game, 1.0), &game.ctx.random), ("..w.w.w.".into(), &before));
}

#[test]
fn nonsense_makes_no_particles_and_no_panic() {
    let mut game = idle(8, 1);
    for bad in [f32::NAN, -1.0, 0.0, f32::NEG_INFINITY] {
        let mut emitter = dart().life(bad..bad).drag(bad).scale(bad, bad).speed(bad..bad).colors(&[]).frames(&[]);
        emitter.stream(Vec2::ZERO, bad, &mut game.ctx);
        emitter.burst(Vec2::NAN, 3, &mut game.ctx);
        game.step(1).unwrap();
        assert_eq!(shown(&emitter, &game, 1.0), "........");
    }
}

fn lit(draw: impl FnOnce(&mut Canvas)) -> Image {
    drawn(64, 64, |canvas| {
        canvas.clear(WHITE);
        draw(canvas);
    })
}

#[test]
fn lights_add_to_the_ambient_in_the_cameras_world_and_leave_later_draws_alone() {
    let (lights, mut camera) = (Lights::new(&idle(64, 64).ctx), Camera::new());
    camera.teleport(vec2(9000.0, 0.0));
    camera.set_zoom(2.0);
    let frame = lit(|canvas| {
        canvas.camera(&camera);
        canvas.lights(&lights, Argb(0xff00_0040).into(), |lamps| {
            lamps.point(vec2(9000.0, 0.0), 10.0, Color::RED);
            lamps.spot(vec2(9000.0, 0.0), Vec2::Y, 1.0, 15.0, Color::GREEN);
        });
        canvas.screen();
        canvas.rect(rect(0.0, 0.0, 1.0, 1.0), WHITE).depth(5.0);
    });
    let at = |x, y| frame.pixel(x, y).unwrap();
    assert_eq!([at(0, 0), at(2, 2), at(55, 32)], [WHITE, Argb(0xff00_0040), Argb(0xff00_0040)]);
    // Half way out, a light has (3/4)² of its strength.
    assert!(at(32, 32).r() > 245 && [at(42, 32), at(21, 32), at(32, 21)].iter().all(|it| it.r().abs_diff(135) < 12));
    assert!(at(32, 47).g().abs_diff(138) < 12 && [at(32, 25), at(44, 40), at(20, 40)].iter().all(|it| it.g() == 0));
}

#[test]
fn each_half_of_a_split_screen_has_its_own_lights() {
    let lights = Lights::new(&idle(64, 64).ctx);
    let frame = lit(|canvas| {
        for (x, color) in [(0.0, Color::RED), (32.0, Color::GREEN)] {
            canvas.scoped(|canvas| {
                canvas.viewport(rect(x, 0.0, 32.0, 64.0));
                canvas.lights(&lights, Color::BLACK, |lamps| lamps.point(vec2(16.0, 32.0), 60.0, color));
            });
        }
    });
    let [left, right] = [16, 48].map(|x| frame.pixel(x, 32).unwrap());
    assert!(left.r() > 250 && left.g() == 0 && right.g() > 250 && right.r() == 0, "{left:?} {right:?}");
}
