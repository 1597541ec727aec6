//! Tile sets as `tiles.wgsl` reads them: words in an image, which is then in the atlas as any other is.
//!
//! Word `n - 1` is 0 if tile `n` has no art, or else numbers the first word of its art. For an animated tile
//! it has [`ANIMATED`] and an index into a list of such numbers, which each draw puts in the table.

use backbuffer_draw::{Identity, Image, TileArt, TileSet};
use backbuffer_geom::Vec2;
use rustc_hash::FxHashMap;

use super::{Images, Storage};
use crate::table::pair;

const ANIMATED: u32 = 1 << 31;
const ART_WORDS: usize = 9;
const ROW_WORDS: usize = 256;
/// All of a set's images are uploaded at once. A set with more pixels is drawn tile by tile.
const MOST_PIXELS: u64 = 1 << 25;

#[derive(Debug)]
struct Catalogue {
    words: Image,
    /// The index of each animated tile, and the first word of its first frame.
    animated: Vec<(usize, u32)>,
    /// The furthest that any art reaches from its cell's foot.
    reach: f32,
}

/// Where a shader finds a tile set during one pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileSetPlaces {
    pub catalogue: u32,
    /// The first word, in the table, of the places of its images.
    pub images: u32,
    /// The same for the present frames of its animated tiles.
    pub frames: u32,
}

#[derive(Debug, Default)]
pub(crate) struct TileSets {
    /// No catalogue means that the shader cannot draw the set.
    catalogues: FxHashMap<usize, (Identity, Option<Catalogue>)>,
    /// By set and game time.
    in_this_pass: FxHashMap<(usize, u64), TileSetPlaces>,
}

/// Whether sums of such lengths are exact in `f32`, so that neighbours' edges meet.
pub(crate) fn is_exact(lengths: Vec2) -> bool {
    (lengths * 64.0).fract() == Vec2::ZERO
}

impl TileSets {
    pub fn start_pass(&mut self) {
        self.in_this_pass.clear();
    }

    /// How far the art of `set` reaches from a cell's foot, if the shader can draw it.
    pub fn reach(&mut self, set: &TileSet) -> Option<f32> {
        let known = self.catalogues.entry(set.identity().key()).or_insert_with(|| (set.identity(), Catalogue::of(set)));
        known.1.as_ref().map(|catalogue| catalogue.reach)
    }

    /// Brings a set that has a [reach](Self::reach) into the atlas.
    pub fn places(
        &mut self,
        storage: &mut Storage,
        images: &mut Images,
        set: &TileSet,
        millis: u64,
    ) -> Option<TileSetPlaces> {
        let key = set.identity().key();
        let Catalogue { words, animated, .. } = self.catalogues.get(&key)?.1.as_ref()?;
        Some(*self.in_this_pass.entry((key, millis)).or_insert_with(|| {
            let places: Vec<u32> =
                set.images().iter().map(|image| images.place(storage, image, image.bounds())).collect();
            let frame = |&(tile, first): &(usize, u32)| first + (set.tiles()[tile].frame_at(millis) * ART_WORDS) as u32;
            TileSetPlaces {
                catalogue: images.place(storage, words, words.bounds()),
                images: storage.table.add_words(&places),
                frames: storage.table.add_words(&animated.iter().map(frame).collect::<Vec<_>>()),
            }
        }))
    }

    pub fn forget_dropped(&mut self) {
        self.catalogues.retain(|_, (set, _)| set.is_alive());
    }
}

impl Catalogue {
    fn of(set: &TileSet) -> Option<Self> {
        if set.images().iter().map(|it| u64::from(it.width()) * u64::from(it.height())).sum::<u64>() > MOST_PIXELS {
            return None;
        }
        let numbers: FxHashMap<usize, u32> = set.images().iter().map(Image::id).zip(0..).collect();
        let (mut words, mut animated, mut reach) = (vec![0; set.tiles().len()], Vec::new(), 0.0f32);
        for (index, tile) in set.tiles().iter().enumerate().filter(|(_, tile)| tile.frames().len() > 0) {
            words[index] = words.len() as u32;
            if tile.frames().len() > 1 {
                animated.push((index, words[index]));
                words[index] = ANIMATED | (animated.len() as u32 - 1);
            }
            for TileArt { region, size, offset, padding } in tile.frames() {
                let source = region.source;
                let is_plain = region.image.bounds().intersection(source) == Some(source) && size.min_element() > 0.0;
                if !(is_plain && [size, offset, padding].into_iter().all(|&lengths| is_exact(lengths))) {
                    return None;
                }
                reach = reach.max((size + offset.abs() + padding.abs()).max_element());
                words.extend([numbers[&region.image.id()], pair(source.x, source.y), pair(source.w, source.h)]);
                words.extend([size, offset, padding].into_iter().flat_map(Vec2::to_array).map(f32::to_bits));
            }
        }
        let image = Image::new(ROW_WORDS as u32, u32::try_from(words.len().div_ceil(ROW_WORDS)).ok()?).ok()?;
        image.modify(|pixels| {
            words
                .chunks(ROW_WORDS)
                .enumerate()
                .for_each(|(y, row)| pixels.row_mut(y)[..row.len()].copy_from_slice(row));
        });
        Some(Self { words: image, animated, reach })
    }
}
