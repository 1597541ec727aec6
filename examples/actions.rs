//! Two players on one keyboard or on gamepads, with a named action that can be rebound.
//!
//! W, A, S, D and the arrows move, and each Shift dashes. F1 or F2 rebinds that player's dash, which is saved.

use backbuffer::prelude::*;

struct Arena {
    heroes: [Smooth<Vec2>; 2],
    labels: [String; 2],
    rebinding: Option<usize>,
}

impl Scene for Arena {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if let Some((number, source)) = self.rebinding.zip(ctx.input.first_press()) {
            ctx.input.player(number).rebind("dash", source);
            self.rebinding = None;
        } else if let Some(number) = [Key::F1, Key::F2].iter().position(|&key| ctx.input.pressed(key)) {
            self.rebinding = Some(number);
        }
        let room = ctx.size();
        for (number, hero) in self.heroes.iter_mut().enumerate() {
            let mut player = ctx.input.player(number);
            if player.pressed("dash") {
                player.rumble(0.6, 0.15);
            }
            let velocity = player.stick().clamp_length_max(1.0) * (60.0 + 140.0 * player.value("dash"));
            let sources = player.sources("dash").to_vec();
            hero.set((hero.get() + velocity * ctx.time.dt).clamp(Vec2::ZERO, room), ctx.time);
            let labels: Vec<_> = sources.into_iter().map(|source| ctx.input.label(source)).collect();
            self.labels[number] = if self.rebinding == Some(number) { "press a key".into() } else { labels.join(", ") };
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (number, color) in [Color::YELLOW, Color::CYAN].into_iter().enumerate() {
            let line = format!("F{}: dash is {}", number + 1, self.labels[number]);
            canvas.text(&line, vec2(6.0, 6.0 + 12.0 * number as f32)).color(color);
            canvas.circle(self.heroes[number], 6.0, color);
        }
    }
}

fn main() -> Result {
    Game::new("Actions").pixels(320, 180).run(|ctx| {
        ctx.input.set_players(2);
        ctx.input.define("dash", (Key::ShiftLeft, PadAxis::RightTrigger));
        ctx.input.player(1).define("dash", Key::ShiftRight);
        let heroes = [100.0, 220.0].map(|x| Smooth::new(vec2(x, 100.0)));
        Ok(Arena { heroes, labels: Default::default(), rebinding: None })
    })
}
