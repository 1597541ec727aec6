//! Looking over a pass's commands. This is all that one thread does alone.

use crate::band::BAND_ROWS;
use crate::stamp::StampCache;
use backbuffer_draw::DrawList;
use backbuffer_draw::list::{Kind, Pass};

/// What a pass asks for.
pub struct Survey {
    /// About how long it will take, in the time to copy one pixel.
    pub work: usize,
    /// Whether it is all blits, stretches, rectangles and upright tiles, which hide too little to pay for culling.
    pub is_light: bool,
    /// How many of its commands are turned sprites.
    pub turned: usize,
    /// Whether it covers the target only a few times, so that there is little to gain by keeping bands in the cache.
    is_thin: bool,
}

impl Survey {
    /// Also opens the images that the pass reads.
    pub fn of(list: &DrawList, pass: Pass, stamps: &mut StampCache) -> Self {
        const COMMAND_COST: u64 = 200;
        const WARP_COST: u64 = 8;
        /// In a light pass, what may hide covers the target at most so many times. The clear is one of them.
        const MOST_LAYERS: u64 = 5;

        let (mut pixels, mut hiding, mut is_plain, mut latest_image) = (0, 0, true, u32::MAX);
        let mut turned = 0;
        for command in pass.commands {
            let area = (command.bounds.width() * command.bounds.height()) as u64;
            (pixels, hiding) = (pixels + area, hiding + if command.may_hide() { area } else { 0 });
            if command.kind == Kind::Blit && command.image == latest_image {
                continue;
            }
            match command.kind {
                Kind::Blit | Kind::Stretch | Kind::Warp => {
                    if std::mem::replace(&mut latest_image, command.image) != command.image {
                        stamps.open_listed(list, command.image);
                    }
                    is_plain &= command.kind != Kind::Warp;
                    pixels += if command.kind == Kind::Warp { area * WARP_COST } else { 0 };
                }
                Kind::Turned => {
                    let stance = list.stance(command);
                    if std::mem::replace(&mut latest_image, stance.image) != stance.image {
                        stamps.open_listed(list, stance.image);
                    }
                    // Its bounds are only the clip rectangle.
                    let own = (((stance.max - stance.min) * stance.zoom).element_product().abs() as u64).min(area);
                    (pixels, is_plain, turned) = (pixels - area + own * 2 * WARP_COST, false, turned + 1);
                }
                Kind::Tiles => {
                    let run = list.tile_run(command);
                    stamps.open_all(run.layer.tiles().images());
                    is_plain &= run.is_upright();
                    // Shrunken tiles cost about what they would at their own size.
                    pixels += (area as f64 * (1.0 / run.transform.matrix2.determinant().abs() - 1.0).min(1e3)) as u64;
                }
                kind => is_plain &= kind == Kind::Rect,
            }
        }
        let target = u64::from(pass.target.width()) * u64::from(pass.target.height());
        let work = (pixels + pass.commands.len() as u64 * COMMAND_COST).try_into().unwrap_or(usize::MAX);
        Self {
            work,
            turned,
            is_light: is_plain && hiding <= MOST_LAYERS * target,
            is_thin: pixels <= MOST_LAYERS * target,
        }
    }

    /// How many rows a band should have, in a target of this many with `pitch` values in each.
    pub fn band_rows(&self, height: usize, pitch: usize, threads: usize) -> usize {
        /// About what stays in a core's second cache, with half of it left for the art and the commands.
        const MOST_PIXELS: usize = 60_000;

        if !self.is_light {
            return BAND_ROWS;
        }
        // Taller bands cut fewer sprites in two, and each thread gets as many.
        let bands = if self.is_thin { threads } else { (height * pitch).div_ceil(MOST_PIXELS) };
        height.div_ceil(bands.next_multiple_of(threads)).max(BAND_ROWS)
    }
}
