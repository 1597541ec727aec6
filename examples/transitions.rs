//! Each transition in turn. Space goes on to the next scene.

use backbuffer::prelude::*;

type Make = fn() -> Transition;

const TRANSITIONS: [(&str, Make); 7] = [
    ("fade", || Transition::fade(1.0).color(Color::WHITE)),
    ("wipe", || Transition::wipe(Vec2::X, 1.0)),
    ("slanted wipe", || Transition::wipe(vec2(-1.0, 1.0), 1.0)),
    ("doors", || Transition::doors(1.0)),
    ("blinds", || Transition::blinds(1.0)),
    ("blocks", || Transition::blocks(1.0)),
    ("iris", || Transition::iris(vec2(60.0, 130.0), 1.0)),
];

struct Room(usize);

impl Scene for Room {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Button::A) {
            ctx.scenes.transition(TRANSITIONS[self.0].1()).replace(Room((self.0 + 1) % TRANSITIONS.len()));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(&format!("Space: {}", TRANSITIONS[self.0].0), canvas.size() / 2.0).centered();
    }

    fn background(&self) -> Color {
        Color::hex([0x2a6fb0, 0xb0562a, 0x3c8a4a][self.0 % 3])
    }
}

fn main() -> Result {
    Game::new("Transitions").pixels(320, 180).run(|_| Ok(Room(0)))
}
