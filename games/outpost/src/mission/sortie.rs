//! What every stage does alike: the HUD, the pause, a boss's warning and bar, and winning or losing.

use backbuffer::prelude::*;

use super::Mission;
use super::hud::Hud;
use crate::options::Options;
use crate::sounds::{Sounds, play_jingle, play_tune};
use crate::style::{GOLD, INK, RED, WHITE, bar, blink, caption, headline};
use crate::words::Words;
use crate::{Briefing, Ending, GameOver, Pause, controls};

const CHEER_SECONDS: f32 = 4.5;
const POINTS_FOR_A_HEART: u32 = 250;
const POINTS_FOR_A_LIFE: u32 = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Advancing,
    Warning,
    Fighting,
    Cleared { bonus: u32 },
}

#[derive(Clone)]
pub struct Sortie {
    pub mission: Mission,
    pub words: &'static Words,
    /// The share of the boss's health that is left.
    pub boss_health: f32,
    phase: StateMachine<Phase>,
    hud: Hud,
}

impl Sortie {
    /// How long a boss has to make its entrance.
    pub const WARNING_SECONDS: f32 = 2.2;

    pub fn new(ctx: &mut Context, mission: Mission, sprites: &Sheet) -> Result<Self> {
        let (words, phase) = (Options::of(ctx).words(), StateMachine::new(Phase::Advancing, ctx.time));
        Ok(Self { mission, words, boss_health: 1.0, phase, hud: Hud::new(sprites)? })
    }

    pub fn warn(&mut self, sounds: &Sounds, ctx: &mut Context) {
        self.phase.set(Phase::Warning, ctx.time);
        ctx.audio.music().fade_out(1.0);
        ctx.audio.play(&sounds.alarm).looped().fade_out(Self::WARNING_SECONDS);
    }

    pub fn is_fighting(&self) -> bool {
        self.phase.is(Phase::Fighting)
    }

    pub fn is_cleared(&self) -> bool {
        matches!(self.phase.get(), Phase::Cleared { .. })
    }

    pub fn clear(&mut self, ctx: &mut Context) -> Result {
        let bonus =
            self.mission.crew.iter().map(|it| it.hearts * POINTS_FOR_A_HEART + it.lives * POINTS_FOR_A_LIFE).sum();
        self.mission.score += bonus;
        self.phase.set(Phase::Cleared { bonus }, ctx.time);
        play_jingle(ctx, "clear")
    }

    /// Call it last in a tick, since it may change the scene.
    pub fn update(&mut self, ctx: &mut Context) -> Result {
        self.words = Options::of(ctx).words();
        if self.phase.is(Phase::Warning) && self.phase.lasted(Self::WARNING_SECONDS, ctx.time) {
            self.phase.set(Phase::Fighting, ctx.time);
            play_tune(ctx, "boss")?;
        }
        // Those who fall with the boss have still won.
        let is_lost = self.boss_health > 0.0 && self.mission.crew.iter().all(|it| it.is_out(ctx.time));
        if self.is_cleared() && self.phase.lasted(CHEER_SECONDS, ctx.time) {
            self.leave(ctx)?;
        } else if is_lost {
            GameOver::new(ctx, self.mission.clone()).map(|scene| ctx.scenes.push(scene))?;
        } else if controls::asks_to_pause(ctx) {
            Pause::new(ctx, self.mission.score).map(|scene| ctx.scenes.push(scene))?;
        }
        Ok(())
    }

    fn leave(&self, ctx: &mut Context) -> Result {
        if let Some(mission) = self.mission.advanced() {
            return Briefing::begin(ctx, mission);
        }
        let ending = Ending::new(ctx, &self.mission)?;
        ctx.scenes.transition(Transition::fade(2.0).color(WHITE)).replace(ending);
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let size = canvas.size();
        self.hud.draw(canvas, &self.mission);
        match self.phase.get() {
            Phase::Advancing => {}
            Phase::Warning => {
                canvas.rect(rect(0.0, 74.0, size.x, 32.0), INK.with_alpha(0.6));
                headline(canvas, self.words.warning, 91.0, if blink(canvas.moment().time, 12) { RED } else { WHITE });
            }
            Phase::Fighting => bar(canvas, rect(80.0, size.y - 10.0, size.x - 160.0, 3.0), self.boss_health, RED),
            Phase::Cleared { bonus } => {
                headline(canvas, self.words.cleared, 56.0, GOLD);
                caption(canvas, &format!("{} +{bonus}", self.words.bonus), 78.0, WHITE);
            }
        }
    }
}
