//! Vertices and indices on the card. They get there on first use, and stay until the last drop.
//!
//! Triangles are in buffers. The corner of a wide line needs the other end too, so the vertex shader fetches lines and
//! points from textures. So it does with triangles that fit in no buffer.

use backbuffer_draw::stage::{Geometry, Primitive};
use backbuffer_draw::{Identity, Vertex};
use rustc_hash::FxHashMap;

use super::pipelines::Source;
use crate::card::{Card, bytes_of};
use crate::table::{self, Texel};

/// What a call draws.
#[derive(Debug)]
pub(super) enum HeldMesh {
    Buffers { vertices: wgpu::Buffer, centers: Option<u64>, indices: (wgpu::Buffer, wgpu::IndexFormat), count: u32 },
    Textures { group: wgpu::BindGroup, kind: Primitive, count: u32 },
}

impl HeldMesh {
    pub fn source(&self) -> Source {
        match *self {
            Self::Buffers { centers, .. } => Source::Buffers { has_centers: centers.is_some() },
            Self::Textures { kind, .. } => Source::Textures(kind),
        }
    }
}

/// Memory that is held for things that never change, and passes to new ones when they are dropped.
struct Shelf<T> {
    /// By key, with its room.
    held: FxHashMap<usize, (Identity, usize, T)>,
    /// By room.
    spare: FxHashMap<usize, Vec<T>>,
    /// Whether this list has yet to look for what was dropped.
    is_stale: bool,
}

impl<T: Clone> Shelf<T> {
    fn new() -> Self {
        Self { held: FxHashMap::default(), spare: FxHashMap::default(), is_stale: false }
    }

    fn hold(&mut self, identity: Identity, room: usize, make: impl FnOnce() -> T, fill: impl FnOnce(&T)) -> T {
        if let Some((.., memory)) = self.held.get(&identity.key()) {
            return memory.clone();
        }
        if std::mem::take(&mut self.is_stale) {
            self.take_back();
        }
        let memory = self.spare.get_mut(&room).and_then(Vec::pop).unwrap_or_else(make);
        fill(&memory);
        self.held.insert(identity.key(), (identity, room, memory.clone()));
        memory
    }

    fn take_back(&mut self) {
        for (_, (_, room, memory)) in self.held.extract_if(|_, (identity, ..)| !identity.is_alive()) {
            self.spare.entry(room).or_default().push(memory);
        }
    }

    fn sweep(&mut self) {
        self.spare.clear();
        self.take_back();
    }
}

/// A size rounded up by less than a quarter, so that memory fits again when a mesh grows a little.
fn roomy(size: usize) -> usize {
    size.next_multiple_of((size.next_power_of_two() / 8).max(64))
}

pub(super) struct Meshes {
    vertices: Shelf<wgpu::Buffer>,
    indices: Shelf<wgpu::Buffer>,
    textures: Shelf<wgpu::TextureView>,
    layout: wgpu::BindGroupLayout,
    /// By the textures of the vertices and of the corners.
    groups: FxHashMap<[wgpu::TextureView; 2], wgpu::BindGroup>,
}

impl Meshes {
    pub fn new(layout: &wgpu::BindGroupLayout) -> Self {
        let (vertices, indices, textures) = (Shelf::new(), Shelf::new(), Shelf::new());
        Self { vertices, indices, textures, layout: layout.clone(), groups: FxHashMap::default() }
    }

    pub fn start_list(&mut self) {
        (self.vertices.is_stale, self.indices.is_stale, self.textures.is_stale) = (true, true, true);
    }

    pub fn sweep(&mut self) {
        self.vertices.sweep();
        self.indices.sweep();
        self.textures.sweep();
        self.groups.clear();
    }

    pub fn texture_bytes(&self) -> u64 {
        let Shelf { held, spare, .. } = &self.textures;
        held.values().map(|it| &it.2).chain(spare.values().flatten()).map(|view| bytes_of(view.texture())).sum()
    }

    pub fn hold(&mut self, card: &Card, geometry: &Geometry) -> HeldMesh {
        self.in_buffers(card, geometry).unwrap_or_else(|| self.in_textures(card, geometry))
    }

    fn in_buffers(&mut self, card: &Card, geometry: &Geometry) -> Option<HeldMesh> {
        let (vertices, centers, primitives) = (geometry.vertices(), geometry.centers(), geometry.primitives());
        let numbers = primitives.corners.as_flattened();
        // In WebGL 2 the greatest index always cuts.
        let is_short = vertices.len() <= u16::MAX.into();
        let format = if is_short { wgpu::IndexFormat::Uint16 } else { wgpu::IndexFormat::Uint32 };
        let vertex_room = roomy(size_of_val(vertices) + size_of_val(centers));
        let index_room = roomy(size_of_val(numbers) >> u8::from(is_short));
        if primitives.kind != Primitive::Triangle || vertex_room.max(index_room) as u64 > card.limits.max_buffer_size {
            return None;
        }
        let first_center = (!centers.is_empty()).then_some(size_of_val(vertices) as u64);
        let make = || card.buffer("vertices", vertex_room as u64, wgpu::BufferUsages::VERTEX);
        let vertices = self.vertices.hold(geometry.identity(), vertex_room, make, |buffer| {
            card.write(buffer, 0, vertices);
            first_center.inspect(|&offset| card.write(buffer, offset, centers));
        });
        let make = || card.buffer("indices", index_room as u64, wgpu::BufferUsages::INDEX);
        let indices = self.indices.hold(primitives.identity(), index_room, make, |buffer| {
            if is_short {
                // Writes are in whole words.
                let pairs: Vec<_> = numbers.chunks(2).map(|two| [two[0] as u16, two[two.len() - 1] as u16]).collect();
                card.write(buffer, 0, &pairs);
            } else {
                card.write(buffer, 0, numbers);
            }
        });
        Some(HeldMesh::Buffers {
            vertices,
            centers: first_center,
            indices: (indices, format),
            count: numbers.len() as u32,
        })
    }

    fn in_textures(&mut self, card: &Card, geometry: &Geometry) -> HeldMesh {
        let (vertices, primitives) = (geometry.vertices(), geometry.primitives());
        let texels = vertices.iter().enumerate().flat_map(|(number, &Vertex { position, color, normal, uv })| {
            let center = geometry.centers().get(number).map_or(position.to_array(), |&[x, y, z, _]| [x, y, z]);
            let texel = |[x, y, z]: [f32; 3], last: u32| [x.to_bits(), y.to_bits(), z.to_bits(), last];
            [texel(position.into(), color.0), texel(normal.into(), uv.x.to_bits()), texel(center, uv.y.to_bits())]
        });
        let corners = primitives.corners.iter().map(|&[a, b, c]| [a, b, c, 0]);
        let views = [
            self.texture(card, geometry.identity(), vertices.len() * 3, texels),
            self.texture(card, primitives.identity(), primitives.corners.len(), corners),
        ];
        let bind = |views: &[_; 2]| card.bind(&self.layout, views.each_ref().map(wgpu::BindingResource::TextureView));
        let (group, kind) = (self.groups.entry(views).or_insert_with_key(bind).clone(), primitives.kind);
        let count = primitives.corners.len() as u32 * if kind == Primitive::Triangle { 3 } else { 6 };
        HeldMesh::Textures { group, kind, count }
    }

    fn texture(
        &mut self,
        card: &Card,
        identity: Identity,
        count: usize,
        mut texels: impl Iterator<Item = Texel>,
    ) -> wgpu::TextureView {
        let fill = |view: &wgpu::TextureView| {
            for layer in 0..count.div_ceil(table::LAYER) as u32 {
                table::write_layer(card, view, layer, &texels.by_ref().take(table::LAYER).collect::<Vec<_>>());
            }
        };
        self.textures.hold(identity, roomy(count), || table::texture(card, roomy(count)), fill)
    }
}
