//! Spaces in three dimensions. Nothing here is made until a list has one.
//!
//! The shaders in `shaders/space` follow [`backbuffer_draw::stage`], and the card does the clipping, the depth test
//! and the filtering.

mod encode;
mod meshes;
mod mipmaps;
mod pipelines;
mod plan;
mod routines;
mod textures;
mod uniforms;

pub(crate) use plan::PlannedSpace;

use backbuffer_geom::IVec2;
use rustc_hash::FxHashMap;

use crate::card::{Card, bytes_of};
use crate::stream::Stream;
use meshes::Meshes;
use mipmaps::Mipmapper;
use pipelines::Pipelines;
use textures::Textures;
use uniforms::{Placed, Uniforms};

/// All that the card keeps for spaces.
pub(crate) struct Spaces {
    pipelines: Pipelines,
    meshes: Meshes,
    textures: Textures,
    mipmapper: Mipmapper,
    uniforms: Uniforms,
    /// One for each buffer that those fill.
    uniform_groups: Vec<wgpu::BindGroup>,
    /// The same for calls with a game's shader.
    shaded_groups: Vec<wgpu::BindGroup>,
    instances: Vec<Placed>,
    instance_buffers: Stream<Placed>,
    /// One for each size of target, and whether it has been used since the last sweep.
    depth_buffers: FxHashMap<IVec2, (wgpu::TextureView, bool)>,
}

impl Spaces {
    pub fn new(card: &Card, piece_layout: &wgpu::BindGroupLayout) -> Self {
        let pipelines = Pipelines::new(card, piece_layout);
        Self {
            meshes: Meshes::new(&pipelines.mesh_layout),
            textures: Textures::new(card, &pipelines.texture_layout),
            pipelines,
            mipmapper: Mipmapper::default(),
            uniforms: Uniforms::new(card),
            uniform_groups: Vec::new(),
            shaded_groups: Vec::new(),
            instances: Vec::new(),
            instance_buffers: Stream::new(card, wgpu::BufferUsages::VERTEX),
            depth_buffers: FxHashMap::default(),
        }
    }

    pub fn start_list(&mut self) {
        self.instances.clear();
        self.uniforms.clear();
        self.meshes.start_list();
    }

    /// Frees what has been dropped, or is long out of use. `now` counts lists.
    pub fn sweep(&mut self, now: u64) {
        self.meshes.sweep();
        self.pipelines.forget_dropped();
        self.textures.sweep(now);
        self.depth_buffers.retain(|_, (_, is_used)| std::mem::take(is_used));
    }

    pub fn texture_bytes(&self) -> u64 {
        let depths: u64 = self.depth_buffers.values().map(|(view, _)| bytes_of(view.texture())).sum();
        depths + self.textures.bytes() + self.meshes.texture_bytes()
    }
}
