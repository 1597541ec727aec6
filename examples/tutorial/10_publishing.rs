//! The tutorial's chapter 10: a saved best score, and what else a game needs before others play it.

use backbuffer::prelude::*;

const TITLE: &str = "Hop";
const INK: Color = Color::hex(0x2b2140);
const SKY: Color = Color::hex(0xbfe8fa);
// In pixels and seconds.
const RUN_SPEED: f32 = 90.0;
const JUMP_SPEED: f32 = 280.0;
const GRAVITY: f32 = 900.0;

struct Title {
    hills: Image,
    message: String,
    best: u32,
}

impl Title {
    fn new(ctx: &mut Context, message: &str) -> Result<Self> {
        let best = ctx.saves.load_or_default("best");
        Ok(Self { hills: ctx.load("hills.png")?, message: message.into(), best })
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
        let small_print = format!("Most coins: {}   Version {}", self.best, env!("CARGO_PKG_VERSION"));
        canvas.text(&small_print, vec2(160.0, 170.0)).centered().color(INK);
    }

    fn background(&self) -> Color {
        SKY
    }
}

struct Level {
    map: Map,
    solids: Solids,
    camera: Camera,
    hero: Body,
    coins: Vec<Vec2>,
    score: u32,
    goal: Vec2,
    fox: Animator,
    coin: Animator,
    flag: Animator,
    jump_sound: Sound,
    coin_sound: Sound,
    hurt_sound: Sound,
}

impl Level {
    fn new(ctx: &mut Context) -> Result<Self> {
        let map: Map = ctx.load("meadow.tmx")?;
        let fox = Sheet::grid(&ctx.load("fox.png")?, 16, 16)?
            .clip("idle", Clip::new(0..2, 0.5))?
            .clip("run", Clip::new(2..6, 0.1))?
            .clip("jump", Clip::new(6..7, 1.0))?;
        let coin = Sheet::grid(&ctx.load("coin.png")?, 10, 10)?.clip("spin", Clip::new(0..4, 0.12))?;
        let flag = Sheet::grid(&ctx.load("flag.png")?, 16, 32)?.clip("wave", Clip::new(0..2, 0.3))?;
        let theme: Music = ctx.load("theme.wav")?;
        ctx.audio.play_music(&theme).volume(0.4).fade_in(1.0);
        Ok(Self {
            solids: map.collision().solid("Ground").solid("edge").one_way("plank").sensor("spikes").build()?,
            camera: Camera::new().within(map.bounds()).smoothed(0.15),
            hero: Body::new(map.spawn("hero")?, vec2(10.0, 14.0)),
            coins: map.spawns("coin")?,
            score: 0,
            goal: map.spawn("flag")?,
            map,
            fox: Animator::new(&fox),
            coin: Animator::new(&coin),
            flag: Animator::new(&flag),
            jump_sound: ctx.load("jump.wav")?,
            coin_sound: ctx.load("coin.wav")?,
            hurt_sound: ctx.load("hurt.wav")?,
        })
    }

    fn move_hero(&mut self, ctx: &mut Context) -> Result {
        let stick = ctx.input.stick();
        self.hero.velocity.x = stick.x * RUN_SPEED;
        self.hero.velocity.y += GRAVITY * ctx.time.dt;
        if self.hero.grounded_within(0.1) && ctx.input.take_press(Button::A, 0.1) {
            self.hero.jump(JUMP_SPEED);
            ctx.audio.play(&self.jump_sound);
        }
        if !ctx.input.held(Button::A) {
            self.hero.cut_jump(0.5);
        }
        if stick.y > 0.5 {
            self.hero.drop_through();
        }
        self.hero.slide(&self.solids, ctx.time);
        let clip = if stick.x == 0.0 { "idle" } else { "run" };
        self.fox.play(if self.hero.contacts().ground { clip } else { "jump" }, ctx.time)
    }

    fn touch_things(&mut self, ctx: &mut Context) -> Result {
        let reach = self.hero.rect().grown(5.0);
        if let Some(coin) = self.coins.iter().position(|&coin| reach.contains(coin)) {
            self.coins.remove(coin);
            self.score += 1;
            ctx.audio.play(&self.coin_sound);
        }
        if self.hero.is_in("spikes") || self.hero.rect().y > self.map.bounds().bottom() {
            self.hero.teleport(self.map.spawn("hero")?);
            self.camera.shake(3.0, 0.3, ctx.time);
            ctx.audio.play(&self.hurt_sound);
        }
        if self.hero.feet().x > self.goal.x {
            if self.score > ctx.saves.load_or_default("best") {
                ctx.saves.save("best", &self.score).unwrap_or_else(|error| ctx.assets.warn(error));
            }
            let title = Title::new(ctx, &format!("Coins: {}", self.score))?;
            ctx.scenes.transition(Transition::fade(1.0)).replace(title);
        }
        Ok(())
    }
}

impl Scene for Level {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.move_hero(ctx)?;
        self.touch_things(ctx)?;
        self.coin.play("spin", ctx.time)?;
        self.flag.play("wave", ctx.time)?;
        self.camera.follow(&self.hero, ctx.time);
        if ctx.input.pressed(Key::Escape) || ctx.input.pressed(Button::Start) {
            ctx.scenes.push(Pause);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        canvas.map(&self.map);
        for &coin in &self.coins {
            canvas.sprite(&self.coin, coin).centered();
        }
        canvas.sprite(&self.flag, self.goal).anchor(vec2(0.5, 1.0));
        canvas.sprite(&self.fox, &self.hero).flip_x(self.hero.facing_left());
        canvas.screen();
        canvas.text(&format!("Coins: {}", self.score), vec2(6.0, 6.0)).outline(1.0, INK);
    }

    fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if event == Event::Focus(false) {
            ctx.scenes.push(Pause);
        }
        Ok(())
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

fn game() -> Game {
    Game::new(TITLE).pixels(320, 180).icon("icon.png").id("hop")
}

fn main() -> Result {
    game().run(|ctx| Title::new(ctx, TITLE))
}
