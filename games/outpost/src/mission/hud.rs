//! The line of hearts, lives and points at the top of the screen.

use backbuffer::prelude::*;

use super::{Mission, Vitals, Weapon};
use crate::style::{ICE, INK, WHITE, blink, digits};

const HEART_WIDTH: f32 = 8.0;

#[derive(Clone)]
pub struct Hud {
    faces: [Region; 2],
    badges: Vec<Region>,
    heart: Region,
    lost_heart: Region,
}

impl Hud {
    pub fn new(sprites: &Sheet) -> Result<Self> {
        let frame = |name| sprites.frame(name).cloned();
        let (faces, badges) = ([frame("face-0")?, frame("face-1")?], Weapon::sprites(sprites, "badge")?);
        Ok(Self { faces, badges, heart: frame("heart")?, lost_heart: frame("heart-lost")? })
    }

    pub fn draw(&self, canvas: &mut Canvas, mission: &Mission) {
        let width = canvas.size().x;
        for (player, vitals) in mission.crew.iter().enumerate() {
            let left = [4.0, width - 46.0 - HEART_WIDTH * vitals.most_hearts as f32][player];
            canvas.scoped(|canvas| {
                canvas.translate(vec2(left, 3.0));
                self.draw_player(canvas, player, vitals);
            });
        }
        let (x, align) =
            if mission.crew.len() == 1 { (width - 5.0, Align::Right) } else { (width / 2.0, Align::Center) };
        canvas.text(&digits(mission.score), vec2(x, 6.0)).align(align).color(ICE).outline(1.0, INK);
    }

    fn draw_player(&self, canvas: &mut Canvas, player: usize, vitals: &Vitals) {
        canvas.sprite(&self.faces[player], vec2(0.0, 1.0));
        canvas.text(&vitals.lives.to_string(), vec2(15.0, 3.0)).color(WHITE).outline(1.0, INK);
        let is_faint = vitals.hearts == 1 && blink(canvas.moment().time, 12);
        for heart in 0..vitals.most_hearts {
            let picture = if heart < vitals.hearts && !is_faint { &self.heart } else { &self.lost_heart };
            canvas.sprite(picture, vec2(25.0 + HEART_WIDTH * heart as f32, 3.0));
        }
        canvas.sprite(&self.badges[vitals.weapon as usize], vec2(29.0 + HEART_WIDTH * vitals.most_hearts as f32, 0.0));
    }
}
