//! Sorting a pass's commands into bands. This is all that one thread does alone.

use crate::band::BAND_ROWS;
use crate::stamp::StampCache;
use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Kind, Pass};

/// The numbers of the commands that touch each band, from back to front.
#[derive(Default)]
pub struct Bins {
    bands: Vec<Vec<u32>>,
    /// About how long the pass will take, in the time to copy one pixel.
    pub work: usize,
}

impl Bins {
    /// Bins the commands of `pass`, and opens the images that they read.
    pub fn fill(&mut self, list: &DrawList, pass: Pass, stamps: &mut StampCache) {
        const COMMAND_COST: usize = 200;
        const WARP_COST: usize = 8;

        let count = (pass.target.height() as usize).div_ceil(BAND_ROWS) + 1;
        self.bands.resize_with(count.max(self.bands.len()), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        let (mut work, mut latest_image) = (pass.commands.len() * COMMAND_COST, u32::MAX);

        for (command, number) in pass.commands.iter().zip(0..) {
            let bounds = command.bounds;
            if command.image != latest_image && matches!(command.kind, Kind::Blit | Kind::Stretch | Kind::Warp) {
                stamps.open_listed(list, command.image);
                latest_image = command.image;
            } else if command.kind == Kind::Tiles {
                stamps.open_all(list.tile_run(command).layer.tiles().images());
            }
            let cost = if command.kind == Kind::Warp { WARP_COST } else { 1 };
            work = work.saturating_add(bounds.width() * bounds.height() * cost);

            let (first, last) = (usize::from(bounds.top) / BAND_ROWS, usize::from(bounds.bottom - 1) / BAND_ROWS);
            // Whether a sprite reaches a second band cannot be predicted, so it is added and perhaps taken back.
            let [upper, lower, rest @ ..] = &mut self.bands[first..] else { unreachable!("there is a spare band") };
            upper.push(number);
            let kept = lower.len() + usize::from(last > first);
            lower.push(number);
            lower.truncate(kept);
            if last > first + 1 {
                rest[..last - first - 1].iter_mut().for_each(|band| band.push(number));
            }
        }
        self.work = work;
    }

    pub fn bands(&self) -> impl Iterator<Item = &[u32]> {
        self.bands.iter().map(Vec::as_slice)
    }
}
