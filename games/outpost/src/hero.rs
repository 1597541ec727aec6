//! The scout: how she runs, jumps and looks.

use backbuffer::prelude::*;

use crate::sounds::chirp;
use crate::style::PEACH;

// Pixels and seconds.
const RUN_SPEED: f32 = 110.0;
const ACCELERATION: f32 = 1100.0;
const GRAVITY: f32 = 900.0;
const JUMP_SPEED: f32 = 305.0;
const FASTEST_FALL: f32 = 340.0;
const JUMP_GRACE: f32 = 0.1;
/// The share of a jump's speed that is left once the button is let go.
const SHORT_JUMP: f32 = 0.6;
/// A fall of this many seconds raises dust.
const LONG_FALL: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Stand,
    Run,
    Rise,
    Fall,
    Wave,
}

impl Animated for Act {
    fn clip(&self) -> &str {
        match self {
            Self::Stand => "stand",
            Self::Run => "run",
            Self::Rise => "rise",
            Self::Fall => "fall",
            Self::Wave => "wave",
        }
    }
}

#[derive(Clone)]
pub struct Hero {
    pub body: Body,
    act: StateMachine<Act>,
    dust: Emitter,
    jump: Sound,
    animator: Animator,
}

impl Hero {
    pub fn new(ctx: &mut Context, feet: Vec2) -> Result<Self> {
        let sheet = Sheet::grid(&ctx.load("hero.png")?, 24, 24)?
            .clip("stand", Clip::new(0..4, 0.3))?
            .clip("run", Clip::new(4..10, 0.08))?
            .clip("rise", Clip::new(10..11, 1.0))?
            .clip("fall", Clip::new(11..12, 1.0))?
            .clip("wave", Clip::new(12..14, 0.25))?;
        let dust = Emitter::squares(1).direction(Vec2::NEG_Y, 2.8).speed(20.0..70.0).drag(6.0).life(0.15..0.4);
        Ok(Self {
            body: Body::new(feet, vec2(10.0, 19.0)).corner_correction(3.0),
            act: StateMachine::new(Act::Stand, ctx.time),
            dust: dust.colors(&[PEACH, PEACH, PEACH.with_alpha(0.0)]).area(vec2(8.0, 0.0)),
            jump: chirp(220.0, 520.0, 0.12),
            animator: Animator::new(&sheet),
        })
    }

    pub fn update(&mut self, ctx: &mut Context, solids: &Solids) -> Result {
        let (body, dt) = (&mut self.body, ctx.time.dt);
        let wanted = ctx.input.stick().x * RUN_SPEED;
        body.velocity.x += (wanted - body.velocity.x).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        body.velocity.y = (body.velocity.y + GRAVITY * dt).min(FASTEST_FALL);
        if body.grounded_within(JUMP_GRACE) && ctx.input.take_press(Button::A, JUMP_GRACE) {
            body.jump(JUMP_SPEED);
            ctx.audio.play(&self.jump);
        }
        if !ctx.input.held(Button::A) {
            body.cut_jump(SHORT_JUMP);
        }
        if ctx.input.stick().y > 0.5 {
            body.drop_through();
        }
        body.slide(solids, ctx.time);
        let act = match (body.contacts().ground, body.velocity) {
            (true, Vec2 { x: 0.0, .. }) => Act::Stand,
            (true, _) => Act::Run,
            (false, velocity) if velocity.y < 0.0 => Act::Rise,
            (false, _) => Act::Fall,
        };
        let was_long = self.act.lasted(LONG_FALL, ctx.time);
        if self.act.set(act, ctx.time) == Some(Act::Fall) && was_long && body.contacts().ground {
            self.dust.burst(&*body, 12, ctx);
            ctx.input.rumble(0.3, 0.08);
        }
        self.act.animate(&mut self.animator, ctx.time)
    }

    pub fn wave(&mut self, time: Time) -> Result {
        self.act.set(Act::Wave, time);
        self.act.animate(&mut self.animator, time)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.animator, &self.body).flip_x(self.body.facing_left());
        canvas.particles(&self.dust);
    }
}
