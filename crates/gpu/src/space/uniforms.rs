//! Stages, finishes and instances as the shaders read them. `inputs.wgsl` has the same layouts.

use std::f32::consts::LOG2_E;

use backbuffer_draw::list::Area;
use backbuffer_draw::stage::{Cover, Faces, Finish, Instance, Lamp, Lit, Stage};
use backbuffer_draw::{Blend, FogFalloff};
use backbuffer_geom::glam::Vec4;
use backbuffer_geom::{Affine2, Vec3};

use super::textures::Oversize;
use crate::card::Card;
use crate::residents::Storage;
use crate::stream::Stream;
use crate::table::{Table, Texel};

/// An instance. With the four of a vertex, these are all the attributes that WebGL 2 has.
pub(super) type Placed = [[f32; 4]; 12];

/// The step between offsets that every card allows. A finish takes one.
type Block = [Texel; 16];
const STAGE_BLOCKS: usize = 8;
/// A finish, and the words of a game's shader. It is as long as a stage.
pub(super) type LongBlock = [Block; STAGE_BLOCKS];
/// How much of its block a finish fills.
pub(super) const FINISH_TEXELS: usize = 8;
/// The bytes of a stage and of a finish.
pub(super) const SIZES: [u64; 2] = [(STAGE_BLOCKS * size_of::<Block>()) as u64, size_of::<Block>() as u64];
/// A stage with more keeps them in the table, which is slower to read.
pub(super) const MOST_UNIFORM_LAMPS: usize = 31;

/// Where a stage and a finish are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Offsets {
    pub buffer: usize,
    pub bytes: [u32; 2],
}

/// Those of one list.
pub(super) struct Uniforms {
    blocks: Vec<Block>,
    stream: Stream<Block>,
    /// The first block of the latest stage.
    stage: usize,
    /// The first block of the latest finish of that stage.
    finish: Option<usize>,
    has_long_blocks: bool,
}

fn texel(vector: Vec3, last: f32) -> Texel {
    vector.extend(last).to_array().map(f32::to_bits)
}

/// Whether its colour does just what a tint does, as that of most materials does.
fn is_like_a_tint(finish: &Finish) -> bool {
    !finish.shades_pixels && (finish.ambient == finish.diffuse || finish.lit == Lit::Nowhere)
}

/// What is left of a finish once its instances are [`placed`]. So all sprites of a sheet can share a call, and so can
/// materials that differ only in colour.
pub(super) fn shared(finish: &Finish) -> Finish {
    let mut rest = *finish;
    rest.texture.iter_mut().for_each(|texture| texture.sampling.transform = Affine2::IDENTITY);
    if is_like_a_tint(finish) {
        (rest.diffuse, rest.ambient) = (Vec3::ONE, Vec3::ONE);
    }
    rest
}

pub(super) fn placed(instance: &Instance, finish: &Finish) -> Placed {
    let Instance { to_clip: [x, y, z, w], to_eye: [right, up, ahead], normals: [a, b, c], tint, faces, .. } = *instance;
    let [ux, vx, uy, vy, u0, v0] = finish.texture.map_or(Affine2::IDENTITY, |it| it.sampling.transform).to_cols_array();
    let facing = match faces {
        Faces::Clockwise => 1.0,
        Faces::CounterClockwise => -1.0,
        Faces::Both => 0.0,
    };
    let color = if is_like_a_tint(finish) { finish.diffuse } else { Vec3::ONE };
    let tint = (Vec4::from(tint) * color.extend(1.0)).to_array();
    let with = |[x, y, z]: [f32; 3], last: f32| [x, y, z, last];
    [x, y, z, w, right, up, ahead, with(a, u0), with(b, v0), with(c, facing), tint, [ux, vx, uy, vy]]
}

fn lamp_texels(lamp: &Lamp) -> [Texel; 4] {
    [
        texel(lamp.color, if lamp.backwards.is_some() { lamp.falloff } else { 0.0 }),
        lamp.position.map_or(texel(Vec3::ZERO, -1.0), |position| texel(position, lamp.range)),
        texel(lamp.backwards.unwrap_or_default(), lamp.cone_edge),
        texel(lamp.attenuation.into(), lamp.cone_sharpness),
    ]
}

fn fog_texels(stage: &Stage, cover: Cover) -> [Texel; 2] {
    let Some(fog) = stage.fog else { return [[0; 4]; 2] };
    let air = match cover {
        Cover::Blended(Blend::Add) => Vec3::ZERO,
        Cover::Blended(Blend::Multiply) => Vec3::ONE,
        _ => Vec3::new(fog.color.r, fog.color.g, fog.color.b),
    };
    let terms = match fog.falloff {
        FogFalloff::Linear { start, end } => [end, 1.0 / (end - start).max(1e-6), 0.0, 0.0],
        FogFalloff::Exponential { density } => [0.0, 0.0, density * -LOG2_E, 0.0],
        FogFalloff::Squared { density } => [0.0, 0.0, 0.0, density * density * -LOG2_E],
    };
    [texel(air, matches!(fog.falloff, FogFalloff::Linear { .. }).into()), terms.map(f32::to_bits)]
}

impl Uniforms {
    pub fn new(card: &Card) -> Self {
        Self {
            blocks: Vec::new(),
            stream: Stream::new(card, wgpu::BufferUsages::UNIFORM),
            stage: 0,
            finish: None,
            has_long_blocks: false,
        }
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.has_long_blocks = false;
    }

    pub fn start_stage(&mut self, table: &mut Table, stage: &Stage, bounds: Area) {
        let (mut blocks, origin) = ([Block::default(); STAGE_BLOCKS], Stage::origin_of(bounds).as_uvec2());
        let lamps = stage.lamps.iter().flat_map(lamp_texels).chain([texel(Vec3::ZERO, -1.0)]);
        let texels = blocks.as_flattened_mut();
        texels[0] = [origin.x, origin.y, stage.is_perspective.into(), table.texels.len() as u32];
        if stage.lamps.len() > MOST_UNIFORM_LAMPS {
            table.texels.extend(lamps);
        } else {
            texels[1..].iter_mut().zip(lamps).for_each(|(texel, value)| *texel = value);
        }
        self.add_stage(&blocks);
    }

    /// Adds a stage where a finish can follow it in the same buffer.
    fn add_stage(&mut self, blocks: &[Block]) {
        if self.blocks.len() % self.stream.per_buffer + STAGE_BLOCKS >= self.stream.per_buffer {
            self.blocks.resize(self.blocks.len().next_multiple_of(self.stream.per_buffer), Block::default());
        }
        (self.stage, self.finish) = (self.blocks.len(), None);
        self.blocks.extend_from_slice(blocks);
    }

    /// Adds a [`shared`] finish of the latest stage, unless it is the same as the last.
    pub fn add_finish(
        &mut self,
        stage: &Stage,
        finish: &Finish,
        oversize: Option<Oversize>,
        shader: Option<&LongBlock>,
    ) -> Offsets {
        let mut block = Block::default();
        // The half keeps rounding from punching holes where alpha is just the least.
        let least = if let Cover::Cutout(least) = finish.cover { least - 0.5 / 255.0 } else { 0.0 };
        block[0] = texel(finish.diffuse, finish.width / 2.0);
        block[1] = texel(finish.ambient * stage.ambient, 0.0);
        block[2] = texel(finish.specular, finish.shininess);
        block[3] = texel(finish.emissive, least);
        block[4..6].copy_from_slice(&fog_texels(stage, finish.cover));
        block[6..8].copy_from_slice(&oversize.unwrap_or_default());
        let Some(mut long) = shader.copied() else { return self.add_blocks(&[block]) };
        long[0][..FINISH_TEXELS].copy_from_slice(&block[..FINISH_TEXELS]);
        self.has_long_blocks = true;
        self.add_blocks(&long)
    }

    fn add_blocks(&mut self, blocks: &[Block]) -> Offsets {
        let per_buffer = self.stream.per_buffer;
        if self.finish.is_none_or(|first| self.blocks[first..] != *blocks) {
            if self.blocks.len() + blocks.len() > (self.stage / per_buffer + 1) * per_buffer {
                let again = self.blocks[self.stage..][..STAGE_BLOCKS].to_vec();
                self.blocks.resize(self.blocks.len().next_multiple_of(per_buffer), Block::default());
                self.add_stage(&again);
            }
            self.finish = Some(self.blocks.len());
            self.blocks.extend_from_slice(blocks);
        }
        let firsts = [self.stage, self.blocks.len() - blocks.len()];
        Offsets {
            buffer: self.stage / per_buffer,
            bytes: firsts.map(|block| (block % per_buffer * size_of::<Block>()) as u32),
        }
    }

    /// Sends them to the card, and binds each buffer together with the atlas and the table: for built-in shaders, and
    /// for any of a game's own.
    pub fn upload(
        &mut self,
        storage: &Storage,
        [plain, shaded]: [&wgpu::BindGroupLayout; 2],
    ) -> [Vec<wgpu::BindGroup>; 2] {
        use wgpu::BindingResource::{Buffer, TextureView};
        self.stream.upload(&storage.card, &self.blocks);
        let bind = |buffer, is_long: bool| {
            let [long, short] =
                SIZES.map(|size| Buffer(wgpu::BufferBinding { buffer, offset: 0, size: size.try_into().ok() }));
            let (atlas, table) = (TextureView(&storage.atlas.view), TextureView(&storage.table.view));
            if is_long {
                storage.card.bind(shaded, [atlas, table, long.clone(), short, long])
            } else {
                storage.card.bind(plain, [atlas, table, long, short])
            }
        };
        let used = &self.stream.buffers[..self.blocks.len().div_ceil(self.stream.per_buffer)];
        [false, true].map(|is_long| {
            used.iter().filter(|_| !is_long || self.has_long_blocks).map(|it| bind(it, is_long)).collect()
        })
    }
}
