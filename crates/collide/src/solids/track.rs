//! Where a piece is, and its latest moves, so that each body feels each move once.

use backbuffer_geom::{DVec2, Smooth, Time, Vec2};

use crate::aabb::Aabb;

/// More moves than this within two ticks are joined.
const MOST_MOVES: usize = 8;

/// Orders the moves of all pieces of one `Solids`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp {
    pub tick: u64,
    /// How many moves there have been.
    pub moves: u64,
}

impl Stamp {
    /// No move is later than this, so all pieces stand where they now are.
    pub const LATEST: Self = Self { tick: u64::MAX, moves: u64::MAX };
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    /// Its position when it was added.
    home: DVec2,
    /// From there to where it is.
    offset: DVec2,
    /// The offset before each move of the latest two ticks, oldest first.
    moves: Vec<(Stamp, DVec2)>,
    pub shown: Smooth<Vec2>,
}

impl Track {
    pub fn new(home: DVec2) -> Self {
        Self { home, offset: DVec2::ZERO, moves: Vec::new(), shown: Smooth::new(home.as_vec2()) }
    }

    pub fn move_to(&mut self, position: Vec2, time: Time, stamp: Stamp) {
        self.moves.retain(|(made, _)| made.tick == time.tick || made.tick + 1 == time.tick);
        match self.moves.get_mut(MOST_MOVES - 1) {
            Some(last) => last.0 = stamp,
            None => self.moves.push((stamp, self.offset)),
        }
        self.offset = position.as_dvec2() - self.home;
        self.shown.set(position, time);
    }

    pub fn teleport(&mut self, position: Vec2) {
        self.moves.clear();
        self.offset = position.as_dvec2() - self.home;
        self.shown.teleport(position);
    }

    pub fn has_moved(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Its offset at `seen`, and its motion from then on.
    #[inline]
    pub fn since(&self, seen: Stamp) -> (DVec2, DVec2) {
        let start = self.moves.iter().find(|(made, _)| *made > seen).map_or(self.offset, |&(_, before)| before);
        (start, self.offset - start)
    }

    /// All that `bounds` has passed over in its latest moves.
    pub fn swept(&self, bounds: Aabb) -> Aabb {
        self.moves.iter().fold(bounds.moved(self.offset), |all, &(_, before)| all.union(bounds.moved(before)))
    }
}
