//! The weapons, and how they differ.

use backbuffer::prelude::*;

use crate::sounds::Sounds;
use crate::style::{AQUA, GOLD, GREEN, ORANGE};

/// What a scout shoots with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    /// The one that each life starts with.
    Blaster,
    /// Three shots in a fan.
    Spread,
    /// Slow and strong, and goes through enemies.
    Laser,
    /// Missiles that turn towards the nearest enemy.
    Seeker,
}

pub(crate) struct Traits {
    /// In maps, and in the names of sprites.
    pub name: &'static str,
    /// Seconds between shots.
    pub reload: f32,
    /// Pixels a second.
    pub speed: f32,
    pub damage: i32,
    /// The angle of each shot from the aim.
    pub fan: &'static [f32],
    pub color: Color,
}

impl Weapon {
    pub(crate) const ALL: [Self; 4] = [Self::Blaster, Self::Spread, Self::Laser, Self::Seeker];

    pub(crate) fn traits(self) -> Traits {
        let (name, reload, speed, damage, fan, color): (_, _, _, _, &[f32], _) = match self {
            Self::Blaster => ("blaster", 0.14, 300.0, 2, &[0.0], GOLD),
            Self::Spread => ("spread", 0.22, 260.0, 2, &[-0.2, 0.0, 0.2], ORANGE),
            Self::Laser => ("laser", 0.3, 440.0, 6, &[0.0], AQUA),
            Self::Seeker => ("seeker", 0.22, 190.0, 3, &[0.0], GREEN),
        };
        Traits { name, reload, speed, damage, fan, color }
    }

    pub(super) fn sound(self, sounds: &Sounds) -> &Sound {
        [&sounds.blaster, &sounds.spread, &sounds.laser, &sounds.seeker][self as usize]
    }

    /// Each weapon's sprite of a kind, such as its shot, in the order of [`Weapon::ALL`].
    pub(crate) fn sprites(sheet: &Sheet, kind: &str) -> Result<Vec<Region>> {
        Self::ALL.iter().map(|it| sheet.frame(&format!("{kind}-{}", it.traits().name)).cloned()).collect()
    }
}
