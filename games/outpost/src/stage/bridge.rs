//! A mined bridge, which blows up girder by girder behind whoever crosses it.

use backbuffer::prelude::*;

use super::field::Field;
use crate::style::{RED, blink};

const GIRDER: Vec2 = vec2(16.0, 4.0);
// Seconds. A scout who keeps running stays just ahead.
const FUSE: f32 = 0.45;
const BETWEEN_GIRDERS: f32 = 0.17;
const GLOW: f32 = 0.5;
const FALL: f32 = 1.2;

#[derive(Clone)]
struct Girder {
    piece: PieceId,
    corner: Vec2,
    fuse: Timer,
    /// From when it is blown up.
    fall: Option<Timer>,
}

#[derive(Clone)]
pub struct Bridge {
    /// Where a scout sets it off.
    trigger: Option<Rect>,
    girders: Vec<Girder>,
    picture: Region,
}

impl Bridge {
    pub fn new(area: Rect, field: &mut Field) -> Result<Self> {
        let girder = |index| {
            let corner = area.min() + Vec2::X * GIRDER.x * index as f32;
            let piece = field.solids.add(Piece::rect(Rect::new(corner, GIRDER)).one_way());
            Girder { piece, corner, fuse: Timer::default(), fall: None }
        };
        let girders = (0..(area.w / GIRDER.x).round() as u32).map(girder).collect();
        let trigger = Some(rect(area.x + GIRDER.x, area.y - 16.0, area.w - GIRDER.x, 16.0));
        Ok(Self { trigger, girders, picture: field.sprites.frame("girder")?.clone() })
    }

    pub fn update(&mut self, field: &mut Field, ctx: &mut Context) {
        if self.trigger.take_if(|trigger| field.scouts.iter().any(|&scout| trigger.contains(scout))).is_some() {
            for (index, girder) in self.girders.iter_mut().enumerate() {
                girder.fuse = Timer::after(FUSE + BETWEEN_GIRDERS * index as f32, ctx.time);
            }
            ctx.audio.play(&field.sounds.alarm);
        }
        let time = ctx.time;
        for girder in self.girders.iter_mut().filter(|girder| girder.fuse.fired(time)) {
            girder.fall = Some(Timer::after(FALL, ctx.time));
            field.solids.remove(girder.piece);
            field.blast(girder.corner + GIRDER / 2.0, ctx);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let moment = canvas.moment();
        for (index, girder) in self.girders.iter().enumerate() {
            let fallen = girder.fall.map_or(0.0, |fall| fall.progress(moment));
            let glows = girder.fuse.is_running(moment.time) && girder.fuse.seconds_left(moment.time) < GLOW;
            let tint = if glows && blink(moment.time, 3) { RED } else { Color::WHITE };
            if fallen < 1.0 {
                let center = girder.corner + vec2(8.0, 7.0 + 260.0 * fallen * fallen);
                canvas.sprite(&self.picture, center).centered().rotation(fallen * [3.0, -4.0][index % 2]).tint(tint);
            }
        }
    }
}
