//! What one list tells the shaders beyond its quads. It is a texture, as WebGL 2 has no storage buffers.

use backbuffer_geom::{IVec2, ivec2};

use crate::card::{Card, Corner};

/// Texels in a row, and rows in a layer. `common.wgsl` has it too.
const SIDE: usize = 1024;
/// Texels in a layer.
pub(crate) const LAYER: usize = SIDE * SIDE;

/// Four words.
pub(crate) type Texel = [u32; 4];

#[derive(Debug)]
pub(crate) struct Table {
    pub texels: Vec<Texel>,
    pub view: wgpu::TextureView,
}

/// Two numbers below 65,536 in one word.
#[inline(always)]
pub(crate) fn pair(low: impl Into<i32>, high: impl Into<i32>) -> u32 {
    low.into() as u32 & 0xffff | (high.into() as u32) << 16
}

/// A texture with room for `count` texels, which are numbered as the table's are.
pub(crate) fn texture(card: &Card, count: usize) -> wgpu::TextureView {
    let size = ivec2(count.min(SIDE) as i32, count.div_ceil(SIDE).min(SIDE) as i32);
    let layers = Some(count.div_ceil(LAYER) as u32);
    card.texture("table", wgpu::TextureFormat::Rgba32Uint, size, layers, wgpu::TextureUsages::empty())
}

/// Writes the first texels of one layer of such a texture.
pub(crate) fn write_layer(card: &Card, view: &wgpu::TextureView, layer: u32, texels: &[Texel]) {
    let (whole_rows, rest) = ((texels.len() / SIDE) as i32, (texels.len() % SIDE) as i32);
    for (top, size) in [(0, ivec2(SIDE as i32, whole_rows)), (whole_rows, ivec2(rest, 1))] {
        if size.min_element() > 0 {
            let to = Corner { texture: view.texture(), layer, at: IVec2::Y * top };
            card.upload(to, size, &texels[top as usize * SIDE..], SIDE);
        }
    }
}

impl Table {
    pub fn new(card: &Card) -> Self {
        Self { texels: Vec::new(), view: texture(card, SIDE) }
    }

    /// Adds texels, and returns the number of the first.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, texels: [Texel; N]) -> u32 {
        self.texels.extend_from_slice(&texels);
        (self.texels.len() - N) as u32
    }

    /// Adds words, and returns the number of the first among all words.
    pub fn add_words(&mut self, words: &[u32]) -> u32 {
        let first = self.texels.len() * 4;
        self.texels.resize((first + words.len()).div_ceil(4), [0; 4]);
        self.texels.as_flattened_mut()[first..][..words.len()].copy_from_slice(words);
        first as u32
    }

    pub fn upload(&mut self, card: &Card) {
        let (rows, texture_now) = (self.texels.len().div_ceil(SIDE), self.view.texture());
        if rows > (texture_now.height() * texture_now.depth_or_array_layers()) as usize {
            self.view = texture(card, rows.next_power_of_two() * SIDE);
        }
        for (texels, layer) in self.texels.chunks(LAYER).zip(0..) {
            write_layer(card, &self.view, layer, texels);
        }
    }
}
