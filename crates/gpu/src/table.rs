//! What one list tells the shaders beyond its quads. It is a texture, as WebGL 2 has no storage buffers.

use backbuffer_geom::{IVec2, ivec2};

use crate::card::{Card, Corner};

/// Texels in a row, and rows in a layer. `common.wgsl` has it too.
const SIDE: usize = 1024;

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

fn texture(card: &Card, rows: usize) -> wgpu::TextureView {
    let (size, layers) = (ivec2(SIDE as i32, rows.min(SIDE) as i32), rows.div_ceil(SIDE) as u32);
    card.texture("table", wgpu::TextureFormat::Rgba32Uint, size, Some(layers), wgpu::TextureUsages::empty())
}

impl Table {
    pub fn new(card: &Card) -> Self {
        Self { texels: Vec::new(), view: texture(card, 1) }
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
            self.view = texture(card, rows.next_power_of_two());
        }
        for (texels, layer) in self.texels.chunks(SIDE * SIDE).zip(0..) {
            let (whole_rows, rest) = ((texels.len() / SIDE) as i32, (texels.len() % SIDE) as i32);
            for (top, size) in [(0, ivec2(SIDE as i32, whole_rows)), (whole_rows, ivec2(rest, 1))] {
                if size.min_element() > 0 {
                    let to = Corner { texture: self.view.texture(), layer, at: IVec2::Y * top };
                    card.upload(to, size, &texels[top as usize * SIDE..], SIDE);
                }
            }
        }
    }
}
