//! What the card does to bring a texture up to date.

use backbuffer_geom::IRect;
use rustc_hash::FxHashMap;
use wgpu::BindingResource::TextureView;

use crate::card::{Card, Corner, PIXEL_FORMAT, extent};
use crate::encode::begin;
use crate::residents::Storage;
use crate::targets::Piece;

const SHADERS: &str = concat!(include_str!("../shaders/common.wgsl"), include_str!("../shaders/space/mipmaps.wgsl"));

#[derive(Debug)]
pub(super) enum Refresh {
    /// Part of a surface to the first level. So a pass reads its own target as it was before.
    Copy { piece: Piece, part: IRect, to: wgpu::Texture },
    /// An image in the atlas, which this entry of the table describes, to the first level.
    Shrink { entry: u32, to: wgpu::Texture },
    /// Each level to the next.
    Halve(wgpu::Texture),
}

/// The pipelines, by their pixel shaders.
#[derive(Default)]
pub(super) struct Mipmapper(FxHashMap<&'static str, wgpu::RenderPipeline>);

fn level(texture: &wgpu::Texture, base_mip_level: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { base_mip_level, mip_level_count: Some(1), ..Default::default() })
}

impl Mipmapper {
    pub fn refresh(&mut self, storage: &Storage, encoder: &mut wgpu::CommandEncoder, refresh: &Refresh) {
        let Storage { card, atlas, table, .. } = storage;
        let fill = |encoder: &mut _, to: &wgpu::TextureView, pipeline: &_, from: &wgpu::BindGroup, entry: u32| {
            let mut drawing = begin(encoder, to, Some(0), None);
            drawing.set_pipeline(pipeline);
            drawing.set_bind_group(0, from, &[]);
            drawing.draw(entry * 3..entry * 3 + 3, 0..1);
            card.count_call();
        };
        match refresh {
            Refresh::Copy { piece, part, to } => {
                let to = Corner { texture: to, layer: 0, at: part.min() };
                encoder.copy_texture_to_texture(piece.corner(part.min()).into(), to.into(), extent(part.size()));
            }
            Refresh::Shrink { entry, to } => {
                let pipeline = self.pipeline(card, "shrunk");
                let from = card.bind(&pipeline.get_bind_group_layout(0), [&atlas.view, &table.view].map(TextureView));
                fill(encoder, &level(to, 0), pipeline, &from, *entry);
            }
            Refresh::Halve(texture) => {
                let pipeline = self.pipeline(card, "halved");
                let levels: Vec<_> = (0..texture.mip_level_count()).map(|number| level(texture, number)).collect();
                for [larger, smaller] in levels.array_windows() {
                    let from = card.bind(&pipeline.get_bind_group_layout(0), [TextureView(larger)]);
                    fill(encoder, smaller, pipeline, &from, 0);
                }
            }
        }
    }

    fn pipeline(&mut self, card: &Card, pixel_shader: &'static str) -> &wgpu::RenderPipeline {
        let make = || card.covering_pipeline(&card.shaders("mipmaps", SHADERS), Some(pixel_shader), None, PIXEL_FORMAT);
        self.0.entry(pixel_shader).or_insert_with(make)
    }
}
