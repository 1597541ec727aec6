//! A record that outlasts the game. Press Space as often as you can in three seconds.

use backbuffer::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Record {
    best: u32,
    rounds: u32,
}

impl Save for Record {}

#[derive(Default)]
struct Masher {
    record: Record,
    presses: u32,
    round: Timer,
}

impl Scene for Masher {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.round.fired(ctx.time) {
            self.record = Record { best: self.record.best.max(self.presses), rounds: self.record.rounds + 1 };
            ctx.saves.save("record", &self.record)?;
        }
        if ctx.input.pressed(Button::A) {
            if !self.round.is_running(ctx.time) {
                (self.presses, self.round) = (0, Timer::after(3.0, ctx.time));
            }
            self.presses += 1;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Record { best, rounds } = self.record;
        let text = format!("Mash Space: {}\n\nBest of {rounds} rounds: {best}", self.presses);
        canvas.text(&text, canvas.size() / 2.0).centered();
        canvas.rect(rect(0.0, 170.0, 320.0 * (1.0 - self.round.progress(canvas.moment())), 10.0), Color::YELLOW);
    }
}

fn main() -> Result {
    let game = Game::new("Saves").pixels(320, 180).single_instance();
    game.run(|ctx| Ok(Masher { record: ctx.saves.load_or_default("record"), ..Masher::default() }))
}
