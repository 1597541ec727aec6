//! The opaque tiles that most frames start with. They hide the background.

use backbuffer_draw::list::Area;

/// Keeps the search for gaps short where opaque sprites are scattered.
const MOST_RUNS: usize = 100;

/// Runs of tiles that stand side by side, with the same top and bottom.
#[derive(Default)]
pub struct Floor {
    runs: Vec<Area>,
}

impl Floor {
    pub fn restart(&mut self) {
        self.runs.clear();
    }

    /// Adds a tile, unless it would start one run too many.
    #[inline(always)]
    pub fn add(&mut self, tile: Area) -> bool {
        let is_full = self.runs.len() == MOST_RUNS;
        match self.runs.last_mut() {
            Some(run) if (run.right, run.top, run.bottom) == (tile.left, tile.top, tile.bottom) => {
                run.right = tile.right
            }
            _ if is_full => return false,
            _ => self.runs.push(tile),
        }
        true
    }

    /// Calls `paint` with rectangles that make up exactly the part of `area` that the runs left open.
    pub fn for_each_gap(&mut self, area: Area, mut paint: impl FnMut(Area)) {
        self.runs.sort_unstable_by_key(|run| (run.top, run.left));
        let (mut top, mut ended, mut started) = (area.top, 0, 0);
        while top < area.bottom {
            // The runs between the two counts are those that cross this row, in order from the left.
            started += self.runs[started..].iter().take_while(|run| run.top <= top).count();
            self.runs[ended..started].sort_unstable_by_key(|run| (run.bottom > top, run.left));
            ended += self.runs[ended..started].iter().take_while(|run| run.bottom <= top).count();
            let (crossing, next) = (&self.runs[ended..started], self.runs.get(started).map(|run| run.top));
            let bottom = crossing.iter().map(|run| run.bottom).chain(next).fold(area.bottom, u16::min);

            let mut left = area.left;
            for (from, to) in crossing.iter().map(|run| (run.left, run.right)).chain([(area.right, area.right)]) {
                if left < from.min(area.right) {
                    paint(Area { left, top, right: from.min(area.right), bottom });
                }
                left = left.max(to);
            }
            top = bottom;
        }
    }
}
