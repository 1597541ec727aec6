//! `soak HOURS FILE`: records that many hours of aimless running, jumping and shooting, to time a long replay.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this program is no part of the game")]

use backbuffer::prelude::*;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [hours, path] = &arguments[..] else { return Err(Error::new("usage: soak HOURS FILE")) };
    let (mut game, mut random) = (outpost::game().record().start(outpost::Title::new)?, Random::new(1));
    game.tap(Key::Enter);
    while (game.ticks() as f64) < hours.parse::<f64>()? * 3600.0 * 60.0 {
        game.step(random.int(1..10) as u64)?;
        let key = [Key::Left, Key::Right, Key::Right, Key::Space, Key::X][random.int(0..5) as usize];
        game.send(if game.ctx.input.held(key) { Event::KeyUp(key) } else { Event::KeyDown(key) });
    }
    game.recording()?.save(path)
}
