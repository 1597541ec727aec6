//! Textures laid out so that no sample has to wrap its neighbours.

#![allow(unsafe_code, reason = "clamped places need no bounds check for each texel")]

use crate::kernel::{Channels, Floats, Rows, filtered, fours, prefetch, singles};
use backbuffer_draw::stage::{Lanes, halved, mipmap_count};
use backbuffer_draw::{Filter, Image, Mipmaps, Pixels, Sampling, WeakImage, Wrap};
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

/// An image's mipmaps, one under another, each with a border of the texels that wrapping gives.
pub struct Texture {
    texels: Vec<u32>,
    pitch: usize,
    size: [f32; 2],
    last: f32,
}

/// A texture as a value, which a loop can keep in registers.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    texels: &'a [u32],
    pitch: usize,
    pub size: [f32; 2],
    /// The number of the last mipmap.
    pub last: f32,
}

/// The width, height and first row of a mipmap. They follow from its number alone, which spares lanes a table.
#[inline(always)]
fn layout<F: Lanes>([width, height]: [f32; 2], level: F) -> [F; 3] {
    let (shrink, one) = ((level * -1.0).two_to(), level.splat(1.0));
    let top = ((one - shrink) * (2.0 * height)).floor() + level * 3.0;
    [(shrink * width).floor().at_least(one), (shrink * height).floor().at_least(one), top]
}

impl Texture {
    fn new(full: &Pixels, sampling: &Sampling, mut texels: Vec<u32>) -> Self {
        let levels = if sampling.mipmaps == Mipmaps::None { 1 } else { mipmap_count(full.width(), full.height()) };
        let (size, pitch, last) = ([full.width() as f32, full.height() as f32], full.width() + 2, (levels - 1) as f32);
        let [_, height, top] = layout(size, last);
        let length = (top + height + 2.0) as usize * pitch;
        // Fresh zeroes take no memory until written, and the space beside the smaller mipmaps never is.
        if texels.len() != length {
            texels = vec![0; length];
        }
        let mut smaller: Option<Pixels> = None;
        for level in 0..levels {
            if level > 0 {
                smaller = Some(halved(smaller.as_ref().unwrap_or(full)));
            }
            let (mipmap, top) = (smaller.as_ref().unwrap_or(full), layout(size, level as f32)[2] as usize);
            let (width, height, [across, down]) = (mipmap.width(), mipmap.height(), sampling.wrap);
            for y in 0..height + 2 {
                let row = &mut texels[(top + y) * pitch..][..width + 2];
                row[1..=width].copy_from_slice(mipmap.row(down.texel(y, height)));
                (row[0], row[width + 1]) = (row[across.texel(0, width) + 1], row[across.texel(width + 1, width) + 1]);
            }
        }
        Self { texels, pitch, size, last }
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        Reader { texels: &self.texels, pitch: self.pitch, size: self.size, last: self.last }
    }
}

impl Reader<'_> {
    /// Where each lane's four texels are, and their weights across and down in the low bytes.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, sampling: &Sampling, [u, v]: [Floats<S>; 2], level: Floats<S>) -> [S::u32s; 3] {
        let [width, height, top] = layout(self.size, level);
        let (x, y) = (sampling.place(0, u, width).whole(), sampling.place(1, v, height).whole());
        let places: S::u32s = ((top.whole() + (y >> 8)) * self.pitch as i32 + (x >> 8)).bitcast();
        [places.min((self.texels.len() - self.pitch - 2) as u32), x.bitcast(), y.bitcast()]
    }

    /// Starts to bring the first and the last of a block's texels into the cache.
    #[inline(always)]
    pub fn prefetch(&self, places: &[u32]) {
        prefetch(self.texels.as_ptr().wrapping_add(places[0] as usize));
        prefetch(self.texels.as_ptr().wrapping_add(places[places.len() - 1] as usize + self.pitch));
    }

    /// The filtered texels at `places`, of which there is one for each lane.
    ///
    /// # Safety
    /// The places must come from this texture's [`Self::locate`].
    #[inline(always)]
    pub unsafe fn fetch<S: Simd>(&self, filter: Filter, places: &[u32], [across, down]: [S::u32s; 2]) -> Channels<S> {
        let texels = Rows { values: self.texels, pitch: self.pitch };
        // SAFETY: each place is clamped so that all four of its texels are inside.
        unsafe {
            match filter {
                Filter::Nearest => Channels::of(singles(across.token(), texels, places)),
                Filter::Bilinear => filtered(fours(across.token(), texels, places), across, down),
            }
        }
    }
}

/// An image, whether it has mipmaps, and whether it repeats across and down.
type Key = (usize, bool, [bool; 2]);

fn key(image: &Image, sampling: &Sampling) -> Key {
    (image.id(), sampling.mipmaps != Mipmaps::None, sampling.wrap.map(|wrap| wrap == Wrap::Repeat))
}

/// The textures of images that are alive, with the version that each shows.
#[derive(Default)]
pub struct Textures(FxHashMap<Key, (WeakImage, u64, Texture)>);

impl Textures {
    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, (image, ..)| image.is_alive());
    }

    pub fn bytes(&self) -> usize {
        self.0.values().map(|(.., texture)| size_of_val(&*texture.texels)).sum()
    }

    pub fn prepare(&mut self, image: &Image, sampling: &Sampling) {
        let (key, pixels) = (key(image, sampling), image.pixels());
        if self.0.get(&key).is_none_or(|&(_, version, _)| version != pixels.version()) {
            let memory = self.0.remove(&key).map(|(.., texture)| texture.texels).unwrap_or_default();
            self.0.insert(key, (image.downgrade(), pixels.version(), Texture::new(&pixels, sampling, memory)));
        }
    }

    /// One that has been prepared.
    pub fn of(&self, image: &Image, sampling: &Sampling) -> &Texture {
        &self.0[&key(image, sampling)].2
    }
}
