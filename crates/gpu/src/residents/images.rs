//! Images in the atlas. They get there on first use, and only what changes is sent again.

use backbuffer_draw::{Image, WeakImage};
use backbuffer_geom::{IRect, IVec2};
use rustc_hash::FxHashMap;

use super::{CHUNK, ChunkGrid, Storage};
use crate::atlas::{Atlas, Lease, Spot};
use crate::targets::{Piece, parts, squares};

/// An image with a longer side is kept in chunks.
const LONGEST_WHOLE: i32 = 1024;

/// Part of a surface on its way to the atlas. So a pass reads its own target as it was before.
#[derive(Debug)]
pub(crate) struct SurfaceCopy {
    pub piece: Piece,
    pub part: IRect,
    pub to: Spot,
}

#[derive(Debug)]
struct Resident {
    image: WeakImage,
    /// Each one's room, and the version of the image that it shows.
    chunks: Vec<Option<(Lease, u64)>>,
    /// With the list that it is for.
    grid: Option<(u64, ChunkGrid)>,
}

#[derive(Debug, Default)]
pub(crate) struct Images {
    residents: FxHashMap<usize, Resident>,
    /// To be done before the pass that is being planned.
    pub copies: Vec<SurfaceCopy>,
}

#[inline]
pub(crate) fn is_chunked(image: &Image) -> bool {
    image.bounds().size().max_element() > LONGEST_WHOLE
}

impl Images {
    /// Brings at least `area` of `image` into the atlas, and returns the image's place.
    pub fn place(&mut self, storage: &mut Storage, image: &Image, area: IRect) -> u32 {
        let Storage { card, atlas, table, targets } = storage;
        let side = if is_chunked(image) { CHUNK } else { LONGEST_WHOLE };
        let (count, version) = ((image.bounds().size() + side - 1) / side, image.version());
        let resident = self.residents.entry(image.id()).or_insert_with(|| Resident {
            image: image.downgrade(),
            chunks: vec![None; count.element_product() as usize],
            grid: None,
        });
        if count != IVec2::ONE && resident.grid.is_none_or(|(list, _)| list != atlas.now) {
            resident.grid = Some((atlas.now, ChunkGrid::new(table, count)));
        }
        for (at, rect) in squares(image.bounds(), side, area) {
            let chunk = &mut resident.chunks[(at.y * count.x + at.x) as usize];
            let (lease, spot, stale) = match chunk.and_then(|(lease, had)| Some((lease, atlas.renew(lease)?, had))) {
                Some((lease, spot, had)) if had == version => (lease, spot, None),
                Some((lease, spot, had)) => {
                    (lease, spot, image.changed_since(had).and_then(|it| it.intersection(rect)))
                }
                None => {
                    let Some((lease, spot)) = atlas.lease(card, rect.size()) else { return 0 };
                    (lease, spot, Some(rect))
                }
            };
            *chunk = Some((lease, version));
            let to = |part: IRect| spot.moved(part.min() - rect.min());
            match stale.map(|stale| (stale, targets.current(image))) {
                Some((stale, Some(pieces))) => {
                    self.copies.extend(parts(pieces, stale).map(|(piece, part)| SurfaceCopy {
                        piece: piece.clone(),
                        part,
                        to: to(part),
                    }))
                }
                Some((stale, None)) => card.upload_pixels(atlas.corner(to(stale)), &image.pixels(), stale),
                None => {}
            }
            let Some((_, grid)) = resident.grid else { return spot.word() };
            grid.set(table, at, spot);
        }
        resident.grid.map_or(0, |(_, grid)| grid.place())
    }

    pub fn forget_dropped(&mut self, atlas: &mut Atlas) {
        for (_, resident) in self.residents.extract_if(|_, resident| !resident.image.is_alive()) {
            resident.chunks.into_iter().flatten().for_each(|(lease, _)| atlas.release(lease));
        }
    }
}
