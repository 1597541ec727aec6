//! The flags from which a continue starts.

use backbuffer::prelude::*;

use super::field::Field;
use crate::Mission;

/// A flag cannot be jumped over.
const REACH: Vec2 = vec2(40.0, 84.0);
const REACHED: &str = "flag-reached";

#[derive(Clone)]
pub struct Checkpoints(Vec<(Vec2, Animator)>);

impl Checkpoints {
    pub fn new(map: &Map, field: &Field, reached: Option<Vec2>, time: Time) -> Result<Self> {
        let clip = |foot| if reached == Some(foot) { REACHED } else { "flag-waiting" };
        let flag = |foot| Ok((foot, Animator::playing(&field.sprites, clip(foot), time)?));
        map.spawns("checkpoint")?.into_iter().map(flag).collect::<Result<_>>().map(Self)
    }

    /// A new flag also brings back a player who is out of lives.
    pub fn update(&mut self, mission: &mut Mission, field: &mut Field, ctx: &mut Context) -> Result {
        for (foot, look) in &mut self.0 {
            let area = Rect::new(*foot - REACH * vec2(0.5, 1.0), REACH);
            look.update(ctx.time);
            if look.clip() != Some(REACHED) && field.scouts.iter().any(|&scout| area.contains(scout)) {
                look.play(REACHED, ctx.time)?;
                mission.checkpoint = Some(*foot);
                mission.crew.iter_mut().for_each(|vitals| vitals.lives = vitals.lives.max(1));
                field.effects.glitter.burst(*foot - Vec2::Y * 24.0, 24, ctx);
                ctx.audio.play(&field.sounds.checkpoint);
            }
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (foot, look) in &self.0 {
            canvas.sprite(look, *foot).anchor(vec2(0.5, 1.0));
        }
    }
}
