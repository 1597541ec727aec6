//! The platforms that travel to and fro.

use std::f32::consts::TAU;

use backbuffer::assets::map::Shape;
use backbuffer::prelude::*;

#[derive(Clone)]
struct Lift {
    id: PieceId,
    picture: Region,
    home: Vec2,
    travel: Vec2,
    /// There and back.
    seconds: f32,
}

#[derive(Clone)]
pub struct Lifts {
    lifts: Vec<Lift>,
    ticks: u32,
}

impl Lifts {
    pub fn new(map: &Map, solids: &mut Solids) -> Result<Self> {
        let mut lifts = Vec::new();
        for (id, object) in map.collision().solid("lifts").add_to(solids)? {
            let picture = if let Shape::Tile(cell) = object.shape { map.tile_picture(cell) } else { None };
            let no_tile = || Error::new(format!("the lift with the id {} is no tile: use the lift's", object.id));
            let number = |name, default| object.properties.float(name).unwrap_or(default);
            let (travel, seconds) = (vec2(number("right", 0.0), -number("up", 0.0)), number("seconds", 5.0));
            let home = object.bounds().min();
            lifts.push(Lift { id, picture: picture.ok_or_else(no_tile)?.clone(), home, travel, seconds });
        }
        Ok(Self { lifts, ticks: 0 })
    }

    /// Each slows and rests at both ends, so that it is easy to board.
    pub fn update(&mut self, solids: &mut Solids, time: Time) {
        self.ticks += 1;
        for lift in &self.lifts {
            let share = (0.5 - 0.6 * math::cos(TAU * self.ticks as f32 * time.dt / lift.seconds)).clamp(0.0, 1.0);
            solids.move_to(lift.id, lift.home + lift.travel * share, time);
        }
    }

    /// The middle of each one's top.
    pub fn decks(&self, solids: &Solids) -> impl Iterator<Item = Vec2> {
        self.lifts.iter().filter_map(|it| Some(solids.position(it.id)?.get() + Vec2::X * it.picture.size() / 2.0))
    }

    pub fn draw(&self, canvas: &mut Canvas, solids: &Solids) {
        for lift in &self.lifts {
            if let Some(corner) = solids.position(lift.id) {
                canvas.sprite(&lift.picture, corner);
            }
        }
    }
}
