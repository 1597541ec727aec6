//! The run over the ridge.

use backbuffer::prelude::*;

use crate::crystals::Crystals;
use crate::hero::Hero;
use crate::lifts::Lifts;
use crate::ridge::Ridge;
use crate::style::{ICE, INK, PEACH, WHITE, clock, label};
use crate::{Arrival, Pause};

/// The keys are shown until the hero is this far along.
const HINT_ENDS: f32 = 240.0;
const FADE_SECONDS: f64 = 0.4;
/// How long the beacon shines before the score covers it.
const CHEER_SECONDS: f64 = 2.0;

/// The scene in which the game is played.
#[derive(Clone)]
pub struct Level {
    ridge: Ridge,
    solids: Solids,
    lifts: Lifts,
    hero: Hero,
    crystals: Crystals,
    camera: Camera,
    goal: Rect,
    flags: Vec<Vec2>,
    /// Where the hero comes back after a fall.
    checkpoint: Vec2,
    // Times, in seconds.
    began: f64,
    appeared: f64,
    arrived: Option<f64>,
}

impl Level {
    /// The level at its start.
    pub fn new(ctx: &mut Context) -> Result<Self> {
        let mut ridge = Ridge::load(ctx)?;
        // The lifts are drawn where they have moved to.
        ridge.map.set_visible(ridge.map.layer("lifts")?, false);
        let (map, now) = (&ridge.map, ctx.time.seconds());
        let (start, bounds) = (map.spawn("start")?, map.bounds());
        let mut solids = map.solids("ground")?;
        for x in [bounds.x - 16.0, bounds.right()] {
            solids.add_rect(rect(x, -bounds.h, 16.0, 3.0 * bounds.h));
        }
        let lifts = Lifts::new(map, &mut solids)?;
        let hero = Hero::new(ctx, start)?;
        // The lowest row is only there for the title screen's menu to stand on.
        let mut camera = Camera::new().within(Rect { h: bounds.h - 16.0, ..bounds }).smoothed(0.15);
        camera.offset = vec2(36.0, 4.0);
        camera.follow(&hero.body, ctx.time);
        let goal = map.objects("goal")?.first().ok_or_else(|| Error::new("ridge.tmx has no goal"))?.bounds();
        let (crystals, flags) = (Crystals::new(ctx, map.spawns("crystal")?)?, map.spawns("checkpoint")?);
        let (began, appeared) = (now, now);
        Ok(Self {
            ridge,
            solids,
            lifts,
            hero,
            crystals,
            camera,
            goal,
            flags,
            checkpoint: start,
            began,
            appeared,
            arrived: None,
        })
    }

    /// The hero's body.
    pub fn hero(&self) -> &Body {
        &self.hero.body
    }

    /// Where each lift has its top left corner.
    pub fn lifts(&self) -> impl Iterator<Item = Vec2> {
        self.lifts.corners(&self.solids)
    }

    /// How many crystals the hero has, and how many there are in all.
    pub fn crystals(&self) -> (usize, usize) {
        (self.crystals.collected(), self.crystals.total)
    }

    fn play(&mut self, ctx: &mut Context) -> Result {
        self.hero.update(ctx, &self.solids)?;
        let (body, now) = (&mut self.hero.body, ctx.time.seconds());
        if let Some(&flag) = self.flags.iter().find(|flag| (flag.x - body.feet().x).abs() < 8.0) {
            self.checkpoint = flag;
        }
        if body.rect().y > self.ridge.map.bounds().bottom() {
            body.teleport(self.checkpoint);
            self.appeared = now;
        }
        if body.contacts().ground && body.rect().overlaps(self.goal) {
            (self.arrived, self.ridge.beacon_lit) = (Some(now), true);
        }
        Ok(())
    }

    fn draw_hud(&self, canvas: &mut Canvas) {
        let (now, size) = (canvas.moment().seconds(), canvas.size());
        let (collected, total) = self.crystals();
        canvas.sprite(self.crystals.icon(), vec2(3.0, 3.0));
        canvas.text(&format!("{collected}/{total}"), vec2(20.0, 7.0)).color(ICE).shadow(INK);
        let elapsed = clock(self.arrived.unwrap_or(now) - self.began);
        canvas.text(&elapsed, vec2(size.x - 7.0, 7.0)).align(Align::Right).color(WHITE).shadow(INK);
        if self.hero.body.feet().x < HINT_ENDS {
            let can_drop = self.hero.body.hits().iter().any(|hit| hit.what.label.name() == "walkway");
            let hint = if can_drop { "Down drops through" } else { "Arrows run  Space jumps  Esc pauses" };
            label(canvas, hint, vec2(size.x / 2.0, size.y - 12.0), PEACH);
        }
        let dark = 1.0 - (now - self.appeared) / FADE_SECONDS;
        if dark > 0.0 {
            canvas.rect(Rect::new(Vec2::ZERO, size), INK.with_alpha(dark as f32));
        }
    }
}

impl Scene for Level {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.lifts.update(&mut self.solids, ctx.time);
        match self.arrived {
            None => self.play(ctx)?,
            Some(_) => self.hero.wave(ctx.time)?,
        }
        self.crystals.update(self.hero.body.rect(), ctx)?;
        self.camera.follow(&self.hero.body, ctx.time);
        if let Some(arrived) = self.arrived.filter(|arrived| ctx.time.seconds() - arrived > CHEER_SECONDS) {
            let arrival = Arrival::new(ctx, self.crystals(), arrived - self.began);
            ctx.scenes.push(arrival);
        } else if ctx.input.pressed(Key::Escape) || ctx.input.pressed(Button::Start) || !ctx.input.focused() {
            ctx.scenes.push(Pause::default());
        }
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        self.ridge.draw(canvas, |canvas| {
            self.lifts.draw(canvas, &self.solids);
            self.crystals.draw(canvas);
            self.hero.draw(canvas);
        });
        canvas.screen();
        self.draw_hud(canvas);
    }

    fn inspect(&self, inspector: &mut Inspector) {
        let body = self.hero();
        inspector.watch("feet", format_args!("{:.1}", body.feet()));
        inspector.watch("velocity", format_args!("{:.0}", body.velocity));
        inspector.watch("on ground", body.contacts().ground);
        inspector.camera(&self.camera);
        inspector.solids(&self.solids);
        inspector.rect(self.goal, WHITE);
        inspector.body(body);
    }
}
