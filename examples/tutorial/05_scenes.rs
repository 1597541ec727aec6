//! The tutorial's chapter 5: a title screen before the level, and a pause over it.

use backbuffer::prelude::*;

const TITLE: &str = "Hop";
const INK: Color = Color::hex(0x2b2140);
const SKY: Color = Color::hex(0xbfe8fa);
// In pixels and seconds.
const RUN_SPEED: f32 = 90.0;
const JUMP_SPEED: f32 = 280.0;
const GRAVITY: f32 = 900.0;
const FLOOR: f32 = 148.0;

struct Title {
    hills: Image,
    message: String,
}

impl Title {
    fn new(ctx: &mut Context, message: &str) -> Result<Self> {
        Ok(Self { hills: ctx.load("hills.png")?, message: message.into() })
    }
}

impl Scene for Title {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Button::A) || ctx.input.pressed(Button::Start) {
            let level = Level::new(ctx)?;
            ctx.scenes.transition(Transition::fade(0.5)).replace(level);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.hills, Vec2::ZERO);
        canvas.text(&self.message, vec2(160.0, 60.0)).centered().wrap(150.0).scale(2.0).outline(1.0, INK);
        canvas.text("Press Space", vec2(160.0, 90.0)).centered().color(INK);
    }

    fn background(&self) -> Color {
        SKY
    }
}

struct Level {
    hills: Image,
    feet: Smooth<Vec2>,
    fall: f32,
    faces_left: bool,
    fox: Animator,
}

impl Level {
    fn new(ctx: &mut Context) -> Result<Self> {
        let fox = Sheet::grid(&ctx.load("fox.png")?, 16, 16)?
            .clip("idle", Clip::new(0..2, 0.5))?
            .clip("run", Clip::new(2..6, 0.1))?
            .clip("jump", Clip::new(6..7, 1.0))?;
        Ok(Self {
            hills: ctx.load("hills.png")?,
            feet: Smooth::new(vec2(56.0, FLOOR)),
            fall: 0.0,
            faces_left: false,
            fox: Animator::new(&fox),
        })
    }

    fn move_hero(&mut self, ctx: &mut Context) -> Result {
        let (run, mut feet) = (ctx.input.stick().x, self.feet.get());
        if feet.y == FLOOR && ctx.input.pressed(Button::A) {
            self.fall = -JUMP_SPEED;
        }
        self.fall += GRAVITY * ctx.time.dt;
        feet += vec2(run * RUN_SPEED, self.fall) * ctx.time.dt;
        if feet.y >= FLOOR {
            (feet.y, self.fall) = (FLOOR, 0.0);
        }
        self.feet.set(feet, ctx.time);
        if run != 0.0 {
            self.faces_left = run < 0.0;
        }
        let clip = if run == 0.0 { "idle" } else { "run" };
        self.fox.play(if feet.y == FLOOR { clip } else { "jump" }, ctx.time)
    }
}

impl Scene for Level {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.move_hero(ctx)?;
        if ctx.input.pressed(Key::Escape) || ctx.input.pressed(Button::Start) {
            ctx.scenes.push(Pause);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.hills, vec2(0.0, -44.0));
        canvas.rect(rect(0.0, FLOOR, 320.0, 32.0), Color::hex(0x6cc24e));
        canvas.sprite(&self.fox, self.feet).anchor(vec2(0.5, 1.0)).flip_x(self.faces_left);
    }

    fn background(&self) -> Color {
        SKY
    }
}

struct Pause;

impl Scene for Pause {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::Escape) || ctx.input.pressed(Button::Start) {
            ctx.scenes.pop();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text("Paused", vec2(160.0, 90.0)).centered().scale(2.0);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn background(&self) -> Color {
        INK.with_alpha(0.6)
    }
}

fn main() -> Result {
    Game::new(TITLE).pixels(320, 180).run(|ctx| Title::new(ctx, TITLE))
}
