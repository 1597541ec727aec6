//! The table of high scores, which is saved.

use backbuffer::prelude::*;
use serde::{Deserialize, Serialize};

const SLOT: &str = "scores";

/// Names and their scores, best first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scores(pub Vec<(String, u32)>);

impl Save for Scores {}

impl Scores {
    /// How many the table holds.
    pub const PLACES: usize = 7;
    /// The most characters of a name.
    pub const LONGEST_NAME: usize = 10;

    /// The saved table.
    pub fn load(ctx: &mut Context) -> Self {
        ctx.saves.load_or_default(SLOT)
    }

    /// The place that `score` would take, if it earns one. Of equal scores, the earlier is ahead.
    pub fn place_for(&self, score: u32) -> Option<usize> {
        Some(self.0.iter().take_while(|entry| entry.1 >= score).count()).filter(|&it| it < Self::PLACES && score > 0)
    }

    /// Saves the table with one more score, and gives its place.
    pub fn enter(ctx: &mut Context, name: &str, score: u32) -> Option<usize> {
        let mut scores = Self::load(ctx);
        let place = scores.place_for(score)?;
        scores.0.insert(place, (name.into(), score));
        scores.0.truncate(Self::PLACES);
        ctx.saves.save(SLOT, &scores).unwrap_or_else(|error| ctx.assets.warn(error));
        Some(place)
    }
}
