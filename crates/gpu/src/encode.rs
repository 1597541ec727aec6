//! Hands a planned list to the card.

use std::collections::VecDeque;

use backbuffer_geom::{IVec2, ivec2};

use crate::card::{Card, Corner, PIXEL_FORMAT, bytes_of, extent};
use crate::pipelines::Pipelines;
use crate::plan::{Batch, Instance, PlannedPass};
use crate::residents::{Storage, SurfaceCopy};
use crate::targets::Piece;

/// More instances than fill this many bytes go in further buffers.
const LARGEST_BUFFER: u64 = 32 << 20;
/// How far the card may fall behind. With no window, nothing else would hold the game back.
const MOST_LISTS_QUEUED: usize = 16;

pub(crate) struct Encoder {
    pub pipelines: Pipelines,
    buffers: Vec<wgpu::Buffer>,
    per_buffer: usize,
    /// Where layer modes read the target from.
    backdrop: wgpu::TextureView,
    /// With the atlas, table and backdrop that it binds.
    sources: Option<([wgpu::TextureView; 3], wgpu::BindGroup)>,
    queued: VecDeque<wgpu::SubmissionIndex>,
}

fn backdrop(card: &Card, size: IVec2) -> wgpu::TextureView {
    card.texture("backdrop", PIXEL_FORMAT, size, None, wgpu::TextureUsages::RENDER_ATTACHMENT)
}

impl Encoder {
    pub fn new(card: &Card) -> Self {
        Self {
            pipelines: Pipelines::new(card),
            buffers: Vec::new(),
            per_buffer: card.limits.max_buffer_size.min(LARGEST_BUFFER) as usize / size_of::<Instance>(),
            backdrop: backdrop(card, IVec2::ONE),
            sources: None,
            queued: VecDeque::new(),
        }
    }

    pub fn texture_bytes(&self) -> u64 {
        bytes_of(self.backdrop.texture())
    }

    pub fn submit(&mut self, storage: &mut Storage, instances: &[Instance], passes: &[PlannedPass]) {
        storage.table.upload(&storage.card);
        let (card, sources) = (&storage.card, self.bind_sources(storage, passes));
        self.upload(card, instances);
        let mut encoder = card.device.create_command_encoder(&Default::default());
        for pass in passes {
            for SurfaceCopy { piece, part, to } in &pass.copies {
                let (from, to) = (piece.corner(part.min()), storage.atlas.corner(*to));
                encoder.copy_texture_to_texture(from.into(), to.into(), extent(part.size()));
            }
            for piece in &pass.pieces {
                self.draw_piece(card, &mut encoder, &sources, pass, piece);
            }
        }
        self.queued.extend(card.queue.submit([encoder.finish()]));
        if self.queued.len() > MOST_LISTS_QUEUED {
            card.wait_for(self.queued.pop_front());
        }
    }

    fn upload(&mut self, card: &Card, instances: &[Instance]) {
        for (number, part) in instances.chunks(self.per_buffer).enumerate() {
            let bytes: &[u8] = bytemuck::cast_slice(part);
            if self.buffers.get(number).is_none_or(|buffer| buffer.size() < bytes.len() as u64) {
                let room = part.len().next_power_of_two().min(self.per_buffer) * size_of::<Instance>();
                self.buffers.truncate(number);
                self.buffers.push(card.buffer("instances", room as u64, wgpu::BufferUsages::VERTEX));
            }
            card.queue.write_buffer(&self.buffers[number], 0, bytes);
            card.bytes_uploaded.update(|total| total + bytes.len() as u64);
        }
    }

    fn bind_sources(&mut self, storage: &Storage, passes: &[PlannedPass]) -> wgpu::BindGroup {
        let had = ivec2(self.backdrop.texture().width() as i32, self.backdrop.texture().height() as i32);
        let reading = passes.iter().filter(|pass| pass.batches.iter().any(|batch| batch.backdrop.is_some()));
        let needed = reading.flat_map(|pass| &pass.pieces).map(|piece| piece.rect.size()).fold(had, IVec2::max);
        if needed != had {
            self.backdrop = backdrop(&storage.card, needed);
        }
        let views = [&storage.atlas.view, &storage.table.view, &self.backdrop].map(Clone::clone);
        let (_, group) = self.sources.take().filter(|(bound, _)| *bound == views).unwrap_or_else(|| {
            let entry =
                |(view, binding)| wgpu::BindGroupEntry { binding, resource: wgpu::BindingResource::TextureView(view) };
            let entries: Vec<_> = views.iter().zip(0..).map(entry).collect();
            let layout = &self.pipelines.sources_layout;
            let descriptor = wgpu::BindGroupDescriptor { label: Some("sources"), layout, entries: &entries };
            (views.clone(), storage.card.device.create_bind_group(&descriptor))
        });
        self.sources = Some((views, group.clone()));
        group
    }

    fn draw_piece(
        &mut self,
        card: &Card,
        encoder: &mut wgpu::CommandEncoder,
        sources: &wgpu::BindGroup,
        pass: &PlannedPass,
        piece: &Piece,
    ) {
        if pass.batches.first().is_none_or(|first| first.backdrop.is_some()) && pass.clear.is_some() {
            begin(encoder, piece, pass.clear);
        }
        // A texture cannot be copied while it is drawn on.
        for (run, number) in pass.batches.chunk_by(|_, next| next.backdrop.is_none()).zip(0..) {
            if let Some(part) = run[0].backdrop.and_then(|backdrop| backdrop.intersection(piece.rect)) {
                let from = piece.corner(part.min());
                let to = Corner { texture: self.backdrop.texture(), ..from };
                encoder.copy_texture_to_texture(from.into(), to.into(), extent(part.size()));
            }
            let mut drawing = begin(encoder, piece, pass.clear.filter(|_| number == 0 && run[0].backdrop.is_none()));
            drawing.set_bind_group(0, sources, &[]);
            drawing.set_bind_group(1, &piece.binding, &[]);
            run.iter().for_each(|batch| self.draw_batch(card, &mut drawing, batch));
        }
    }

    fn draw_batch(&mut self, card: &Card, drawing: &mut wgpu::RenderPass, batch: &Batch) {
        drawing.set_pipeline(self.pipelines.get(card, batch.geometry, batch.mixing));
        let mut next = batch.instances.start;
        while next < batch.instances.end {
            let (buffer, first) = (next / self.per_buffer, next % self.per_buffer);
            let count = (batch.instances.end - next).min(self.per_buffer - first);
            drawing.set_vertex_buffer(0, self.buffers[buffer].slice((first * size_of::<Instance>()) as u64..));
            drawing.draw(0..batch.vertices, 0..count as u32);
            card.draw_calls.update(|calls| calls + 1);
            next += count;
        }
    }
}

fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, piece: &Piece, clear: Option<u32>) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.to_le_bytes().map(|channel| f64::from(channel) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let target = wgpu::RenderPassColorAttachment { view: &piece.view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() })
}
