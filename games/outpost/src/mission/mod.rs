//! One game from its first stage to its last: what the players carry from scene to scene.

mod hud;
mod sortie;
mod vitals;
mod weapon;

use backbuffer::prelude::*;

pub(crate) use sortie::Sortie;
pub(crate) use vitals::Harm;
pub use vitals::Vitals;
pub use weapon::Weapon;

use crate::options::Options;

/// The stages, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    /// Eastwards over bridges, to the gate.
    Ridge,
    /// Upwards, to the gunship.
    Falls,
    /// The flight, in three dimensions.
    Conduit,
    /// Through the dark, to the warden.
    Vault,
}

impl Chapter {
    /// All of them, in order.
    pub const ALL: [Self; 4] = [Self::Ridge, Self::Falls, Self::Conduit, Self::Vault];

    pub(crate) fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// The name of its tune, and of its map.
    pub(crate) fn name(self) -> &'static str {
        ["ridge", "falls", "conduit", "vault"][self as usize]
    }

    pub(crate) fn map_file(self) -> String {
        format!("{}.tmx", self.name())
    }
}

/// How far the players have come. They share the score.
#[derive(Clone, Debug)]
pub struct Mission {
    /// The stage that is being played.
    pub chapter: Chapter,
    /// Where in it a continue starts, if not at its beginning.
    pub checkpoint: Option<Vec2>,
    /// The points so far.
    pub score: u32,
    /// One for each player.
    pub crew: Vec<Vitals>,
}

impl Mission {
    /// A new game for one or two players, from `chapter` on.
    pub fn new(ctx: &mut Context, players: usize, chapter: Chapter) -> Self {
        ctx.input.set_players(players);
        Self { chapter, checkpoint: None, score: 0, crew: vec![Vitals::new(Options::of(ctx).hearts()); players] }
    }

    /// The game after a continue: fresh lives at the latest checkpoint, for half of the score.
    pub(crate) fn continued(&self, ctx: &mut Context) -> Self {
        Self { checkpoint: self.checkpoint, score: self.score / 2, ..Self::new(ctx, self.crew.len(), self.chapter) }
    }

    /// The game at the start of the next stage, if there is one.
    fn advanced(&self) -> Option<Self> {
        let crew = self.crew.iter().map(Vitals::rested).collect();
        Some(Self { chapter: self.chapter.next()?, checkpoint: None, score: self.score, crew })
    }
}
