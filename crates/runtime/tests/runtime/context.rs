use backbuffer_draw::{Canvas, Color, Image, View};
use backbuffer_geom::{dvec2, rect, uvec2, vec2};
use backbuffer_runtime::{Error, Event, Scene};

use crate::{each, settings, start, start_with, watch};

#[test]
fn painting_changes_an_image_at_once() {
    let image = Image::new(4, 4).unwrap();
    start(each(|_| ())).ctx.paint(&image, |canvas| _ = canvas.rect(rect(0.0, 0.0, 4.0, 1.0), Color::RED));
    assert_eq!([0, 3].map(|y| image.pixel(0, y)), [Color::RED, Color::TRANSPARENT].map(|color| Some(color.into())));
}

#[test]
fn the_mouse_in_the_world_is_where_the_camera_draws_it_with_y_down() {
    const VIEW: View = View { center: dvec2(100.3, 50.6), zoom: 2.0, rotation: 0.0 };
    struct Mark;
    impl Scene for Mark {
        fn draw(&self, canvas: &mut Canvas) {
            canvas.camera(&VIEW);
            canvas.rect(rect(103.0, 53.0, 0.5, 0.5), Color::WHITE);
        }
    }
    let mut settings = settings();
    settings.pixel_art = true;
    let mut game = start_with(settings, |_| Ok(Mark)).unwrap();
    game.send(Event::MouseMove(vec2(21.5, 13.5)));
    game.step(1).unwrap();
    assert_eq!(game.frame().pixel(21, 13), Some(Color::WHITE.into()));
    assert_eq!(game.ctx.input.mouse_in(&VIEW), vec2(103.25, 53.25));
}

#[test]
fn shared_state_outlives_the_scene_that_made_it() {
    #[derive(Debug, Default, PartialEq)]
    struct Score(u32);
    let mut game = start(each(|ctx| {
        ctx.shared.insert(Score(10));
        ctx.scenes.replace(each(|ctx| ctx.shared.get_or_default::<Score>().0 += 1));
    }));
    game.step(3).unwrap();
    assert_eq!((game.ctx.shared.get(), game.ctx.shared.get::<u32>()), (Some(&Score(12)), None));
    assert_eq!([(); 2].map(|()| game.ctx.shared.remove()), [Some(Score(12)), None]);
}

#[test]
fn games_run_side_by_side_without_touching_each_other() {
    let make = || {
        watch(|ctx| {
            *ctx.shared.get_or_default::<u64>() += 1;
            (ctx.time.tick, ctx.random.bits(), ctx.shared.get::<u64>().copied())
        })
    };
    let ((mut one, first), (mut other, second)) = (make(), make());
    let on_a_thread = std::thread::spawn(move || {
        let (mut game, log) = make();
        game.step(50).map(|()| log.take())
    });
    for _ in 0..50 {
        one.step(1).unwrap();
        other.ctx.cosmetic_random.bits();
        other.step(1).unwrap();
    }
    let alone = on_a_thread.join().unwrap().unwrap();
    assert_eq!([first.take(), second.take()], [alone.clone(), alone]);
}

#[test]
fn impossible_settings_are_errors() {
    for (size, rate, expected) in
        [(uvec2(0, 9), 60, "0x9"), (uvec2(9, 1 << 20), 60, "16384"), (uvec2(9, 9), 0, "0 ticks")]
    {
        let mut settings = settings();
        (settings.size, settings.tick_rate) = (size, rate);
        let error = start_with(settings, |_| Ok(each(|_| ()))).err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn any_error_converts_and_prints_as_its_message() {
    let error = Error::from("x".parse::<u8>().unwrap_err());
    assert_eq!(format!("{error:?}"), "invalid digit found in string");
    assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
}
