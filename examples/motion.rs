//! Tweens with each curve, and a guard whose states choose his clips.

use backbuffer::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Watch,
    March,
}

impl Animated for Duty {
    fn clip(&self) -> &str {
        match self {
            Self::Watch => "idle",
            Self::March => "run",
        }
    }
}

struct Yard {
    balls: Vec<(Curve, Tween<Vec2>)>,
    duty: StateMachine<Duty>,
    path: Tween<Vec2>,
    faces_left: bool,
    animator: Animator,
}

impl Scene for Yard {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let time = ctx.time;
        match self.duty.get() {
            Duty::Watch if self.duty.lasted(1.0, time) => self.duty.set(Duty::March, time),
            Duty::March if self.path.finished(time) => self.duty.set(Duty::Watch, time),
            _ => None,
        };
        if self.duty.entered(Duty::March, time) {
            let from = self.path.get(time);
            self.faces_left = from.x > 160.0;
            self.path = Tween::new(from, time).to(vec2(304.0 - from.x, from.y), 2.5, Ease::Linear);
        }
        self.duty.animate(&mut self.animator, time)
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (curve, ball) in &self.balls {
            let place = ball.at(canvas.moment());
            canvas.text(&format!("{curve:?}"), vec2(6.0, place.y - 4.0));
            canvas.circle(place, 5.0, Color::YELLOW);
        }
        canvas.sprite(&self.animator, &self.path).flip_x(self.faces_left);
    }
}

fn main() -> Result {
    Game::new("Motion").pixels(320, 180).run(|ctx| {
        let curves = [Curve::Sine, Curve::Quad, Curve::Cubic, Curve::Expo, Curve::Back, Curve::Elastic, Curve::Bounce];
        let ball = |(curve, row): (Curve, u8)| {
            let [from, to] = [90.0, 250.0].map(|x| vec2(x, 14.0 + 18.0 * f32::from(row)));
            (curve, Tween::new(from, ctx.time).wait(0.3).to(to, 1.2, Ease::Out(curve)).wait(0.5).looped())
        };
        let balls = curves.into_iter().zip(0..).map(ball).collect();
        let sheet = Sheet::grid(&ctx.load("hero-sheet.png")?, 16, 16)?
            .clip("idle", Clip::new(0..2, 0.5))?
            .clip("run", Clip::new(2..6, 0.1))?;
        let (duty, path) = (StateMachine::new(Duty::Watch, ctx.time), Tween::new(vec2(40.0, 154.0), ctx.time));
        Ok(Yard { balls, duty, path, faces_left: false, animator: Animator::new(&sheet) })
    })
}
