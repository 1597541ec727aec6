//! Explosions, particles and rising labels. None of them changes the game.

use backbuffer::prelude::*;

use crate::flash::Flash;
use crate::style::{AQUA, GOLD, ICE, INK, ORANGE, PEACH, RED, STEEL, WHITE};

const BLAST_SECONDS: f32 = 0.4;
const LABEL_SECONDS: f32 = 0.8;

#[derive(Clone)]
pub struct Effects {
    pub sparks: Emitter,
    pub dust: Emitter,
    pub spray: Emitter,
    pub glitter: Emitter,
    scrap: Emitter,
    blast: Animator,
    blasts: Vec<(Vec2, Animator, Timer)>,
    labels: Vec<(Vec2, String, Timer)>,
    pub flash: Flash,
}

impl Effects {
    pub fn new(sprites: &Sheet, time: Time) -> Result<Self> {
        let fading = |side, first, color: Color| Emitter::squares(side).colors(&[first, color, color.with_alpha(0.0)]);
        let thrown = |emitter: Emitter, spread| emitter.direction(Vec2::NEG_Y, spread).gravity(vec2(0.0, 380.0));
        Ok(Self {
            sparks: fading(1, WHITE, GOLD).speed(40.0..130.0).drag(5.0).life(0.12..0.3),
            dust: fading(1, PEACH, PEACH).direction(Vec2::NEG_Y, 2.8).speed(20.0..70.0).drag(6.0).life(0.15..0.4),
            spray: thrown(fading(2, WHITE, AQUA), 1.3).speed(50.0..130.0).life(0.3..0.55).area(vec2(10.0, 0.0)),
            glitter: fading(2, WHITE, ICE).speed(30.0..90.0).drag(4.0).life(0.25..0.55),
            scrap: thrown(Emitter::squares(2), 3.0).colors(&[GOLD, RED, STEEL, INK]).speed(60.0..170.0).life(0.4..0.8),
            blast: Animator::playing(sprites, "blast", time)?,
            blasts: Vec::new(),
            labels: Vec::new(),
            flash: Flash::default(),
        })
    }

    pub fn blast(&mut self, place: Vec2, ctx: &mut Context) {
        let mut animator = self.blast.clone();
        animator.restart(ctx.time);
        self.blasts.push((place, animator, Timer::after(BLAST_SECONDS, ctx.time)));
        self.scrap.burst(place, 10, ctx);
        self.sparks.burst(place, 12, ctx);
    }

    pub fn label(&mut self, text: impl ToString, place: Vec2, time: Time) {
        self.labels.push((place, text.to_string(), Timer::after(LABEL_SECONDS, time)));
    }

    pub fn update(&mut self, time: Time) {
        self.blasts.retain(|blast| blast.2.is_running(time));
        self.blasts.iter_mut().for_each(|blast| blast.1.update(time));
        self.labels.retain(|label| label.2.is_running(time));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for emitter in [&self.dust, &self.spray, &self.scrap, &self.glitter, &self.sparks] {
            canvas.particles(emitter);
        }
        for (place, animator, _) in &self.blasts {
            canvas.sprite(animator, *place).centered();
        }
        for (place, text, life) in &self.labels {
            let rise = 10.0 + 14.0 * Ease::Out(Curve::Cubic).at(life.progress(canvas.moment()));
            canvas.text(text, *place - Vec2::Y * rise).centered().color(WHITE).shadow(INK);
        }
    }

    pub fn shine(&self, lamps: &mut Lamps) {
        let moment = lamps.canvas().moment();
        for (place, _, life) in &self.blasts {
            lamps.point(*place, 20.0 + 80.0 * (1.0 - life.progress(moment)), ORANGE);
        }
    }
}
