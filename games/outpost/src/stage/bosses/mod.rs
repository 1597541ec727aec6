//! The machine at the end of each stage. An arena names its own in the property "boss".

mod arm;
mod gate;
mod gunship;
mod warden;

use backbuffer::prelude::*;

use super::field::Field;
use super::gun::Gun;
use super::hull::{Build, Hull};
use gate::Gate;
use gunship::Gunship;
use warden::Warden;

#[derive(Clone)]
pub enum Boss {
    Gate(Box<Gate>),
    Gunship(Box<Gunship>),
    Warden(Box<Warden>),
}

impl Boss {
    pub fn new(name: &str, arena: Rect, field: &mut Field, time: Time) -> Result<Self> {
        Ok(match name {
            "gate" => Self::Gate(Gate::new(arena, field, time)?.into()),
            "gunship" => Self::Gunship(Gunship::new(arena, field, time)?.into()),
            "warden" => Self::Warden(Warden::new(arena, field, time)?.into()),
            _ => return Err(Error::new(format!("no boss is named {name:?}\n  help: use gate, gunship or warden"))),
        })
    }

    /// One tick of coming into view, while the warning sounds.
    pub fn enter(&mut self, time: Time) {
        match self {
            Self::Gate(gate) => gate.enter(time),
            Self::Gunship(gunship) => gunship.enter(time),
            Self::Warden(warden) => warden.enter(time),
        }
    }

    pub fn fight(&mut self, field: &mut Field, ctx: &mut Context) -> Result {
        match self {
            Self::Gate(gate) => gate.fight(field, ctx),
            Self::Gunship(gunship) => gunship.fight(field, ctx),
            Self::Warden(warden) => warden.fight(field, ctx),
        }
    }

    /// The part that must be destroyed.
    pub fn core(&self) -> &Hull {
        match self {
            Self::Gate(gate) => &gate.core,
            Self::Gunship(gunship) => &gunship.hull,
            Self::Warden(warden) => &warden.eye,
        }
    }

    /// Where it blows up.
    pub fn bulk(&self) -> Rect {
        match self {
            Self::Gate(gate) => gate.wall,
            _ => Rect::from_center(self.core().center.get(), vec2(84.0, 48.0)),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        match self {
            Self::Gate(gate) => gate.draw(canvas),
            Self::Gunship(gunship) => gunship.draw(canvas),
            Self::Warden(warden) => warden.draw(canvas),
        }
    }

    pub fn draw_remains(&self, canvas: &mut Canvas) {
        if let Self::Gate(gate) = self {
            canvas.sprite(&gate.ruin, gate.wall.min());
        }
    }
}
