//! What a player can see of a stage, for tests that play it.

use backbuffer::prelude::*;

use super::Stage;
use crate::Mission;

impl Stage {
    /// The score, the hearts and the lives.
    pub fn mission(&self) -> &Mission {
        &self.sortie.mission
    }

    /// A player's body.
    pub fn scout(&self, player: usize) -> &Body {
        &self.squad.scouts[player].body
    }

    /// The ground, with its lifts and what is left of its bridges.
    pub fn solids(&self) -> &Solids {
        &self.field.solids
    }

    /// The middle of each lift's top.
    pub fn lifts(&self) -> Vec<Vec2> {
        self.lifts.decks(&self.field.solids).collect()
    }

    /// The part of the map that is on the screen.
    pub fn view(&self) -> Rect {
        self.field.view
    }

    /// The middle of each thing in view that shots can harm.
    pub fn targets(&self) -> &[Vec2] {
        &self.field.targets
    }

    /// All that hurts to touch, with its velocity.
    pub fn threats(&self) -> Vec<(Rect, Vec2)> {
        self.field.hazards.iter().copied().chain(self.field.shots.threats()).collect()
    }

    /// Where the things to pick up are.
    pub fn pickups(&self) -> Vec<Vec2> {
        self.pickups.places().collect()
    }

    /// Whether the boss has been met.
    pub fn is_at_boss(&self) -> bool {
        self.arena.view().is_some()
    }
}
