//! Sorting a pass's draws into bands, and choosing how each is painted.

use crate::band::BAND_ROWS;
use crate::kernel::{Op, Stretch};
use crate::stamp::{Opacity, StampCache};
use backbuffer_draw::list::{Area, Blit, Circle, Command, Mapping, Pass, Shape, Warp};
use backbuffer_draw::{Blend, DrawList, pixel};

/// One draw, as the bands that it touches see it.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub bounds: Area,
    /// White where the stamp already holds the tint.
    pub tint: u32,
    pub op: Op,
    /// Whether its opaque texels hide what is behind them.
    pub hides: bool,
    pub source: Source,
}

/// Where a piece's pixels come from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Solid,
    /// Pixel `(x, y)` takes the stamp's texel `(x + dx, y + dy)`.
    Plain {
        stamp: u32,
        dx: i32,
        dy: i32,
    },
    Stretch {
        stamp: u32,
        stretch: u32,
    },
    /// The warp's source rectangle starts at `corner` in the stamp.
    Warp {
        stamp: u32,
        warp: u32,
        corner: [u16; 2],
    },
    Circle(u32),
    Polygon {
        first: u32,
        end: u32,
    },
}

/// The pieces of each band, from back to front, and the tables that they index.
#[derive(Default)]
pub struct Bins {
    bands: Vec<Vec<Piece>>,
    pub stretches: Vec<Stretch>,
    pub warps: Vec<Warp>,
    pub circles: Vec<Circle>,
    /// About how long the pass will take, in the time to copy one pixel.
    work: usize,
}

impl Bins {
    pub fn fill(&mut self, list: &DrawList, pass: Pass, stamps: &mut StampCache) {
        let count = (pass.target.height() as usize).div_ceil(BAND_ROWS);
        self.bands.resize_with(count.max(self.bands.len()), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        self.stretches.clear();
        self.warps.clear();
        self.circles.clear();
        self.work = 0;

        for command in pass.commands {
            match &command.shape {
                Shape::Blit { image, blit } => {
                    let sheet = stamps.sheet_of(&list.images()[*image as usize]);
                    self.blit(stamps, sheet, command, command.bounds, blit);
                }
                Shape::Warp { image, warp } => {
                    let sheet = stamps.sheet_of(&list.images()[*image as usize]);
                    self.warp(stamps, sheet, command, command.bounds, &list.warps()[*warp as usize]);
                }
                Shape::Tiles(run) => {
                    list.tile_runs()[*run as usize].for_each_tile(command.bounds, |image, bounds, how| {
                        let sheet = stamps.sheet_of(image);
                        match &how {
                            Mapping::Blit(blit) => self.blit(stamps, sheet, command, bounds, blit),
                            Mapping::Warp(warp) => self.warp(stamps, sheet, command, bounds, warp),
                        }
                    })
                }
                Shape::Rect => self.shape(command, Source::Solid),
                Shape::Circle(circle) => {
                    self.circles.push(*circle);
                    self.shape(command, Source::Circle(self.circles.len() as u32 - 1));
                }
                &Shape::Polygon { first, end } => self.shape(command, Source::Polygon { first, end }),
            }
        }
    }

    pub fn bands(&self) -> impl Iterator<Item = &[Piece]> {
        self.bands.iter().map(Vec::as_slice)
    }

    /// How many threads would each get more work than it costs to wake one.
    pub fn useful_threads(&self) -> usize {
        const WORK_FOR_A_THREAD: usize = 400_000;
        self.work / WORK_FOR_A_THREAD
    }

    fn shape(&mut self, command: &Command, source: Source) {
        self.push(command.bounds, command.color, command.blend, Opacity::Opaque, source, 1);
    }

    #[inline(always)]
    fn blit(&mut self, stamps: &mut StampCache, sheet: usize, command: &Command, bounds: Area, blit: &Blit) {
        let Blit { source, dest, orientation } = *blit;
        let found = stamps.find(sheet, source, orientation, command.color);
        let (width, height) = orientation.size(source.width(), source.height());
        let ([left, top], stamp) = (found.corner.map(i32::from), found.stamp);
        let source = if (width, height) == (dest.w as usize, dest.h as usize) {
            Source::Plain { stamp, dx: left - dest.x, dy: top - dest.y }
        } else {
            self.stretches.push(Stretch::new(found.corner, [width, height], dest));
            Source::Stretch { stamp, stretch: self.stretches.len() as u32 - 1 }
        };
        let tint = if found.tinted { pixel::WHITE } else { command.color };
        self.push(bounds, tint, command.blend, found.opacity, source, 1);
    }

    fn warp(&mut self, stamps: &mut StampCache, sheet: usize, command: &Command, bounds: Area, warp: &Warp) {
        const COST: usize = 8;
        let found = stamps.find_for_warp(sheet, warp.source);
        let source = Source::Warp { stamp: found.stamp, warp: self.warps.len() as u32, corner: found.corner };
        self.warps.push(*warp);
        // Filtering and the corners outside a turned box make any picture translucent.
        self.push(bounds, command.color, command.blend, Opacity::Translucent, source, COST);
    }

    #[inline(always)]
    fn push(&mut self, bounds: Area, tint: u32, blend: Blend, opacity: Opacity, source: Source, cost: usize) {
        let solid_tint = tint >= pixel::ALPHA;
        let (op, hides) = match (blend, opacity) {
            (Blend::Alpha, Opacity::Opaque) if solid_tint => (Op::Copy, true),
            (Blend::Alpha, Opacity::Cutout) if solid_tint => (Op::Cutout, true),
            (Blend::Alpha, _) => (Op::Over, solid_tint),
            (Blend::Add, _) => (Op::Add, false),
            (Blend::Multiply, _) => (Op::Multiply, false),
            (Blend::Opaque, _) => (Op::Copy, true),
        };
        self.work += bounds.width() * bounds.height() * cost;
        let rows = bounds.rows();
        for band in &mut self.bands[rows.start / BAND_ROWS..=(rows.end - 1) / BAND_ROWS] {
            band.push(Piece { bounds, tint, op, hides, source });
        }
    }
}
