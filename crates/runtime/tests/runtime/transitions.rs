use backbuffer_draw::{Argb, Canvas, Color};
use backbuffer_geom::{Vec2, vec2};
use backbuffer_runtime::{Button, Context, Key, Result, Runner, Scene, Transition};

use crate::start;

struct Room {
    color: Color,
    ticks: u32,
    jumps: u32,
}

fn room(color: Color) -> Room {
    Room { color, ticks: 0, jumps: 0 }
}

impl Scene for Room {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks += 1;
        self.jumps += u32::from(ctx.input.take_press(Button::A, 1.0));
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}

    fn background(&self) -> Color {
        self.color
    }
}

/// The sums of red and of green in a frame, as shares of the most.
fn shown(game: &mut Runner, blend: f32) -> [f32; 2] {
    let frame = game.frame_at(blend).to_rgba();
    [0, 1].map(|channel| frame.chunks(4).map(|pixel| f32::from(pixel[channel])).sum::<f32>() / (32.0 * 16.0 * 255.0))
}

#[test]
fn every_transition_covers_the_old_scene_wholly_before_it_shows_the_new() {
    let wipes = [Vec2::X, Vec2::NEG_Y, vec2(-1.0, 2.0), Vec2::ZERO].map(|way| Transition::wipe(way, 0.5));
    let irises = [vec2(3.0, 3.0), vec2(-9.0, 20.0), Vec2::NAN].map(|center| Transition::iris(center, 0.5));
    let others = [Transition::fade, Transition::doors, Transition::blinds, Transition::blocks].map(|make| make(0.5));
    for transition in wipes.into_iter().chain(irises).chain(others) {
        let mut game = start(room(Color::RED));
        game.ctx.scenes.transition(transition).replace(room(Color::GREEN));
        let mut frames = Vec::new();
        for _ in 0..32 {
            game.step(1).unwrap();
            frames.extend([0.3, 1.0].map(|blend| shown(&mut game, blend)));
        }
        let (closing, opening) = frames.split_at(31);
        assert_eq!([closing[0], closing[30], opening[0], opening[32]], [[1.0, 0.0], [0.0; 2], [0.0; 2], [0.0, 1.0]]);
        assert!(closing.is_sorted_by(|a, b| a[0] >= b[0] && b[1] == 0.0), "{transition:?}");
        assert!(opening.is_sorted_by(|a, b| a[1] <= b[1] && b[0] == 0.0), "{transition:?}");
        assert!(frames.iter().filter(|it| (0.1..0.9).contains(&(it[0] + it[1]))).count() > 10, "{transition:?}");
    }
}

#[test]
fn the_old_scene_stands_still_and_presses_meanwhile_reach_no_scene() {
    let mut game = start(room(Color::RED));
    game.ctx.scenes.transition(Transition::fade(0.2).color(Color::BLUE)).push(room(Color::GREEN));
    game.step(2).unwrap();
    game.tap(Key::Space);
    game.step(5).unwrap();
    assert_eq!(game.frame().pixel(0, 0), Some(Argb(0xff00_00ff)));
    game.step(3).unwrap();
    let counts = |game: &Runner| game.scene::<Room>().map(|room| (room.ticks, room.jumps));
    assert_eq!(counts(&game), Some((3, 0)));
    game.ctx.scenes.pop();
    game.step(1).unwrap();
    assert_eq!(counts(&game), Some((1, 0)));
}

#[test]
fn a_transition_of_no_length_changes_the_scene_at_once() {
    for seconds in [0.0, -1.0] {
        let mut game = start(room(Color::RED));
        game.ctx.scenes.transition(Transition::doors(seconds)).replace(room(Color::GREEN));
        game.step(1).unwrap();
        assert_eq!(shown(&mut game, 0.5), [0.0, 1.0]);
    }
}
