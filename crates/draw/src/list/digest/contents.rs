//! The hashes of what lists refer to, each worked out once.

use super::Bytes;
use crate::stage::Geometry;
use crate::{Identity, Image, TileSet, WeakImage};
use rustc_hash::FxHashMap;

/// The version of an image whose pixels never count.
const ANY_VERSION: u64 = u64::MAX;

/// Each entry holds a weak handle, which keeps its key from being used again.
#[derive(Debug, Default)]
pub(super) struct Contents {
    /// With the version that was hashed.
    images: FxHashMap<usize, (WeakImage, u64, u64)>,
    /// The hash of all but the pixels, and the images in the order of their first use.
    tile_sets: FxHashMap<usize, (Identity, u64, Vec<WeakImage>)>,
    vertices: FxHashMap<usize, (Identity, u64)>,
    primitives: FxHashMap<usize, (Identity, u64)>,
    /// How many entries the latest sweep left.
    swept: usize,
}

impl Contents {
    pub fn image(&mut self, image: &Image) -> u64 {
        match self.images.get(&image.id()) {
            Some(&(_, version, hash)) if version == ANY_VERSION || version == image.version() => hash,
            _ => {
                let mut bytes = Bytes::default();
                for row in image.pixels().rows() {
                    bytes.put_words(row.iter().copied());
                    bytes.fold();
                }
                self.set_image(image, bytes.hash() as u64);
                bytes.hash() as u64
            }
        }
    }

    pub fn set_image(&mut self, image: &Image, hash: u64) {
        if self.images.get(&image.id()).is_none_or(|known| known.1 != ANY_VERSION) {
            self.images.insert(image.id(), (image.downgrade(), image.version(), hash));
        }
    }

    pub fn ignore_pixels(&mut self, image: &Image) {
        let size = u64::from(image.width()) << 32 | u64::from(image.height());
        self.images.insert(image.id(), (image.downgrade(), ANY_VERSION, size));
    }

    pub fn tile_set(&mut self, tiles: &TileSet) -> u64 {
        let key = tiles.identity().key();
        let entry = self.tile_sets.remove(&key).unwrap_or_else(|| {
            let (mut bytes, mut images, mut numbers) = (Bytes::default(), Vec::new(), FxHashMap::default());
            for tile in tiles.tiles() {
                bytes.put(tile.frames.len() as u32);
                for (art, end) in &tile.frames {
                    let (image, source) = (&art.region.image, art.region.source);
                    let number = *numbers.entry(image.id()).or_insert_with(|| {
                        images.push(image.downgrade());
                        images.len() as u64
                    });
                    bytes.put(([source.x, source.y, source.w, source.h], [art.size, art.offset, art.padding]));
                    bytes.put([number, *end]);
                }
            }
            (tiles.identity(), bytes.hash() as u64, images)
        });
        let mix =
            |hash: u64, image: Image| (hash.rotate_left(23) ^ self.image(&image)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = entry.2.iter().filter_map(WeakImage::upgrade).fold(entry.1, mix);
        self.tile_sets.insert(key, entry);
        hash
    }

    pub fn geometry(&mut self, geometry: &Geometry) -> [u64; 2] {
        let vertices = remember(&mut self.vertices, geometry.identity(), |bytes| {
            for vertex in geometry.vertices() {
                bytes.put(([vertex.position, vertex.normal], (vertex.uv, vertex.color.0)));
            }
        });
        let primitives = geometry.primitives();
        let corners = remember(&mut self.primitives, primitives.identity(), |bytes| {
            bytes.put(primitives.kind as u32);
            bytes.put_words(primitives.corners.as_flattened().iter().copied());
        });
        [vertices, corners]
    }

    /// Forgets what has been dropped, once there may be as much of that as of the rest.
    pub fn sweep(&mut self) {
        if self.len() > 2 * self.swept + 64 {
            self.images.retain(|_, entry| entry.0.is_alive());
            self.tile_sets.retain(|_, entry| entry.0.is_alive());
            self.vertices.retain(|_, entry| entry.0.is_alive());
            self.primitives.retain(|_, entry| entry.0.is_alive());
            self.swept = self.len();
        }
    }

    fn len(&self) -> usize {
        self.images.len() + self.tile_sets.len() + self.vertices.len() + self.primitives.len()
    }
}

fn remember(known: &mut FxHashMap<usize, (Identity, u64)>, identity: Identity, put: impl FnOnce(&mut Bytes)) -> u64 {
    let entry = known.entry(identity.key()).or_insert_with(|| {
        let mut bytes = Bytes::default();
        put(&mut bytes);
        (identity, bytes.hash() as u64)
    });
    entry.1
}
