//! The beacon is lit.

use backbuffer::prelude::*;

use super::tableau::Tableau;
use crate::options::Options;
use crate::sounds::{effect, play_tune};
use crate::style::{AQUA, GOLD, INK, PEACH, PINK, WHITE, blink, caption, digits, headline};
use crate::words::Words;
use crate::{Mission, NameEntry};

// Seconds from the start.
const STORY_BEGINS: f32 = 1.5;
const STORY_ENDS: f32 = 8.0;
const LETTERS_A_SECOND: f32 = 22.0;

/// The story's end and the score, under fireworks.
#[derive(Clone)]
pub struct Ending {
    tableau: Tableau,
    beacon: Vec2,
    fireworks: [Emitter; 3],
    launches: Timer,
    bang: Sound,
    words: &'static Words,
    score: u32,
    story: Timer,
}

impl Ending {
    /// The ending for a game that `mission` has won.
    pub fn new(ctx: &mut Context, mission: &Mission) -> Result<Self> {
        let tableau = Tableau::new(ctx, "summit.tmx", mission.crew.len())?;
        let sparks = Emitter::squares(2).speed(20.0..75.0).drag(2.2).gravity(vec2(0.0, 22.0)).life(0.7..1.5);
        Ok(Self {
            beacon: tableau.terrain.map.spawn("beacon")?,
            tableau,
            fireworks: [GOLD, AQUA, PINK].map(|it| sparks.clone().colors(&[WHITE, it, it, it.with_alpha(0.0)])),
            launches: Timer::every(0.55, ctx.time),
            bang: effect(ctx, "thump")?,
            words: Options::of(ctx).words(),
            score: mission.score,
            story: Timer::after(STORY_ENDS, ctx.time),
        })
    }

    fn draw_beacon(&self, canvas: &mut Canvas) {
        for wave in [0.0, 0.5] {
            let age = (canvas.moment().seconds() as f32 * 0.5 + wave).fract();
            canvas.circle(self.beacon, 6.0 + 40.0 * age, GOLD.with_alpha(1.0 - age)).outline(1.0);
        }
        for radius in [9.0, 5.0] {
            canvas.circle(self.beacon, radius, GOLD.with_alpha(0.3)).blend(Blend::Add);
        }
        canvas.rect(Rect::from_center(self.beacon, vec2(4.0, 4.0)), WHITE);
    }
}

impl Scene for Ending {
    fn load(&mut self, ctx: &mut Context) -> Result {
        play_tune(ctx, "ending")
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.tableau.update(ctx.time);
        if self.launches.fired(ctx.time) {
            let random = &mut ctx.cosmetic_random;
            let (place, color) = (vec2(random.float(20.0..300.0), random.float(108.0..150.0)), random.int(0..3));
            self.fireworks[color as usize].burst(place, 60, ctx);
            ctx.audio.play(&self.bang).volume(0.3).pan(place.x / 160.0 - 1.0);
        }
        if !self.story.is_running(ctx.time) && ctx.input.first_press().is_some() {
            NameEntry::begin(ctx, self.score)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.tableau.draw(canvas, |canvas| {
            self.fireworks.iter().for_each(|emitter| canvas.particles(emitter));
            self.draw_beacon(canvas);
        });
        let seconds = self.story.progress(canvas.moment()) * STORY_ENDS;
        let (letters, font) = ((seconds - STORY_BEGINS) * LETTERS_A_SECOND, Font::BUILT_IN.with_spacing(0.0, 5.0));
        let story = canvas.text(self.words.epilogue, rect(20.0, 12.0, 280.0, 50.0)).font(&font).wrap(280.0);
        drop(story.align(Align::Center).reveal(letters as usize).color(WHITE).outline(1.0, INK));
        if seconds >= STORY_ENDS {
            headline(canvas, self.words.the_end, 74.0, GOLD);
            caption(canvas, &format!("{} {}", self.words.score, digits(self.score)), 153.0, WHITE);
            caption(
                canvas,
                self.words.press_anything,
                169.0,
                if blink(canvas.moment().time, 30) { GOLD } else { PEACH },
            );
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}
