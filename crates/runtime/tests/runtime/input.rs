use std::time::Duration;

use backbuffer_draw::Canvas;
use backbuffer_geom::{Vec2, vec2};
use backbuffer_runtime::Event::{Focus, KeyDown, KeyUp, MouseDown, MouseMove, MouseUp, Wheel};
use backbuffer_runtime::{Button, Context, Control, Event, Key, MouseButton, Random, Result, Runner, Scene};

use crate::{each, start, watch};

#[derive(Default)]
struct Listener(Vec<Event>);

impl Scene for Listener {
    fn event(&mut self, _: &mut Context, event: Event) -> Result {
        self.0.push(event);
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn play(game: &mut Runner, ticks: &[&[Event]]) {
    for events in ticks {
        game.tick(&events.iter().copied().collect()).unwrap();
    }
}

/// What `control` reads as in each tick: Pressed, Held and Released.
fn states(control: impl Into<Control>, ticks: &[&[Event]]) -> Vec<String> {
    let control = control.into();
    let (mut game, log) = watch(move |ctx| {
        let flags = [ctx.input.pressed(control), ctx.input.held(control), ctx.input.released(control)];
        "PHR".chars().zip(flags).filter(|it| it.1).map(|it| it.0).collect()
    });
    play(&mut game, ticks);
    log.take()
}

#[test]
fn a_key_is_pressed_then_held_then_released_and_repeats_are_ignored() {
    let ticks: [&[Event]; 5] = [&[KeyDown(Key::J)], &[KeyDown(Key::J)], &[KeyUp(Key::J)], &[KeyUp(Key::J)], &[]];
    assert_eq!(states(Key::J, &ticks), ["PH", "H", "R", "", ""]);
}

#[test]
fn a_tap_shorter_than_a_tick_is_both_pressed_and_released() {
    assert_eq!(states(Button::A, &[&[KeyDown(Key::Space), KeyUp(Key::Space)], &[]]), ["PR", ""]);
    let back = MouseButton::Back;
    assert_eq!(states(back, &[&[MouseDown(back), MouseUp(back)], &[]]), ["PR", ""]);
    assert_eq!(states(Key::J, &[&[KeyDown(Key::J)], &[KeyUp(Key::J), KeyDown(Key::J)]]), ["PH", "PHR"]);
}

#[test]
fn a_button_is_held_until_its_last_key_comes_up() {
    let ticks: [&[Event]; 3] = [&[KeyDown(Key::Space), KeyDown(Key::Z)], &[KeyUp(Key::Space)], &[KeyUp(Key::Z)]];
    assert_eq!(states(Button::A, &ticks), ["PH", "H", "R"]);
}

#[test]
fn losing_focus_releases_everything_and_reports_the_releases() {
    let down = [KeyDown(Key::Left), MouseDown(MouseButton::Right)];
    let ticks: [&[Event]; 3] = [&down, &[Focus(false)], &[Focus(true), KeyUp(Key::Left)]];
    assert_eq!(states(Key::Left, &ticks), ["PH", "R", ""]);
    let mut game = start(Listener::default());
    play(&mut game, &ticks);
    let heard = &game.scene::<Listener>().unwrap().0;
    assert_eq!(heard[2..], [KeyUp(Key::Left), MouseUp(MouseButton::Right), Focus(false), Focus(true)]);
}

#[test]
fn every_edge_reaches_exactly_one_tick_at_any_frame_rate() {
    let (mut game, mut random, mut sent) = (start(Listener::default()), Random::new(3), Vec::new());
    for _ in 0..2000 {
        for _ in 0..random.int(0..3) {
            sent.push(if sent.len() % 2 == 0 { KeyDown(Key::K) } else { KeyUp(Key::K) });
            game.send(sent[sent.len() - 1]);
        }
        game.advance(Duration::from_millis(random.int(1..50) as u64), Duration::ZERO).unwrap();
    }
    game.step(1).unwrap();
    assert_eq!(game.scene::<Listener>().unwrap().0, sent);
}

#[test]
fn a_press_does_not_leak_into_the_next_scene() {
    struct Next;
    impl Scene for Next {
        fn load(&mut self, ctx: &mut Context) -> Result {
            self.update(ctx)
        }
        fn update(&mut self, ctx: &mut Context) -> Result {
            assert!(ctx.input.held(Key::Space) && !ctx.input.pressed(Key::Space));
            assert!(!ctx.input.take_press(Button::A, 1.0));
            Ok(())
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let mut game = start(each(|ctx| ctx.scenes.push(Next)));
    play(&mut game, &[&[KeyDown(Key::Space)], &[]]);
    assert!(game.scene::<Next>().is_some());
}

#[test]
fn a_press_can_be_taken_once_within_its_grace() {
    for (wait, expected) in [(0, 1), (6, 1), (7, 0)] {
        let (mut game, log) = watch(move |ctx| ctx.time.tick > wait && ctx.input.take_press(Button::A, 0.1));
        game.tap(Key::Z);
        game.step(20).unwrap();
        assert_eq!(log.take().into_iter().filter(|&taken| taken).count(), expected, "after {wait} ticks");
    }
}

#[test]
fn the_stick_reads_arrows_and_wasd_with_y_down() {
    let (mut game, log) = watch(|ctx| ctx.input.stick());
    let tap = [KeyUp(Key::D), KeyUp(Key::Up), KeyUp(Key::Left), KeyDown(Key::S), KeyUp(Key::S)];
    play(&mut game, &[&[KeyDown(Key::D)], &[KeyDown(Key::Up)], &[KeyDown(Key::Left)], &tap, &[]]);
    assert_eq!(log.take(), [vec2(1.0, 0.0), vec2(1.0, -1.0), vec2(0.0, -1.0), vec2(0.0, 1.0), Vec2::ZERO]);
}

#[test]
fn motion_and_wheel_add_up_within_a_tick() {
    let (mut game, log) = watch(|ctx| [ctx.input.mouse(), ctx.input.mouse_motion(), ctx.input.wheel()]);
    let busy = [MouseMove(vec2(9.0, 9.0)), Wheel(Vec2::Y), MouseMove(vec2(7.0, 8.0)), Wheel(Vec2::Y)];
    play(&mut game, &[&[MouseMove(vec2(5.0, 5.0))], &busy, &[MouseMove(Vec2::NAN)]]);
    let (first, last, none) = (vec2(5.0, 5.0), vec2(7.0, 8.0), Vec2::ZERO);
    assert_eq!(log.take(), [[first, none, none], [last, vec2(2.0, 3.0), vec2(0.0, 2.0)], [last, none, none]]);
}
