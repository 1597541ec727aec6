//! Hands a planned list to the card.

use std::collections::VecDeque;

use backbuffer_geom::{IVec2, ivec2};

use crate::card::{Card, Corner, PIXEL_FORMAT, bytes_of, extent};
use crate::pipelines::Pipelines;
use crate::plan::{Batch, Instance, PlannedPass, Planner};
use crate::residents::{Storage, SurfaceCopy};
use crate::routine::Routine;
use crate::space::Spaces;
use crate::stream::Stream;
use crate::targets::Piece;

/// How far the card may fall behind. With no window, nothing else would hold the game back.
const MOST_LISTS_QUEUED: usize = 16;

pub(crate) struct Encoder {
    pub pipelines: Pipelines,
    instances: Stream<Instance>,
    /// Where layer modes and effects read the target from.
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
            instances: Stream::new(card, wgpu::BufferUsages::VERTEX),
            backdrop: backdrop(card, IVec2::ONE),
            sources: None,
            queued: VecDeque::new(),
        }
    }

    pub fn texture_bytes(&self) -> u64 {
        bytes_of(self.backdrop.texture())
    }

    pub fn submit(&mut self, planner: &mut Planner, passes: &[PlannedPass]) {
        let Planner { storage, instances, spaces, routines, .. } = planner;
        self.pipelines.forget_dropped();
        storage.table.upload(&storage.card);
        let (card, sources) = (&storage.card, self.bind_sources(storage, passes));
        self.instances.upload(card, instances);
        spaces.iter_mut().for_each(|spaces| spaces.upload(storage));
        let mut encoder = card.device.create_command_encoder(&Default::default());
        for pass in passes {
            for SurfaceCopy { piece, part, to } in &pass.copies {
                let (from, to) = (piece.corner(part.min()), storage.atlas.corner(*to));
                encoder.copy_texture_to_texture(from.into(), to.into(), extent(part.size()));
            }
            if let Some(spaces) = spaces {
                pass.spaces.iter().for_each(|space| spaces.refresh(storage, &mut encoder, space));
            }
            for piece in &pass.pieces {
                self.draw_piece(card, &mut encoder, (&sources, routines), spaces.as_deref_mut(), pass, piece);
            }
        }
        self.queued.extend(card.queue.submit([encoder.finish()]));
        if self.queued.len() > MOST_LISTS_QUEUED {
            card.wait_for(self.queued.pop_front());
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
            let resources = views.each_ref().map(wgpu::BindingResource::TextureView);
            (views.clone(), storage.card.bind(&self.pipelines.sources_layout, resources))
        });
        self.sources = Some((views, group.clone()));
        group
    }

    fn draw_piece(
        &mut self,
        card: &Card,
        encoder: &mut wgpu::CommandEncoder,
        (sources, routines): (&wgpu::BindGroup, &[Routine]),
        mut spaces: Option<&mut Spaces>,
        pass: &PlannedPass,
        piece: &Piece,
    ) {
        // Whatever draws first does the clearing.
        let mut clear = pass.clear;
        // A texture cannot be copied while it is drawn on, and each space has a depth buffer of its own.
        for run in pass.batches.chunk_by(|_, next| next.backdrop.is_none() && next.space.is_none()) {
            if let (Some(number), Some(spaces)) = (run[0].space, &mut spaces) {
                spaces.draw(card, encoder, &pass.spaces[number], piece, &mut clear);
            }
            if let Some(part) = run[0].backdrop.and_then(|backdrop| backdrop.intersection(piece.rect)) {
                if clear.is_some() {
                    begin(encoder, &piece.view, clear.take(), None);
                }
                let from = piece.corner(part.min());
                let to = Corner { texture: self.backdrop.texture(), ..from };
                encoder.copy_texture_to_texture(from.into(), to.into(), extent(part.size()));
            }
            if run.iter().any(|batch| !batch.instances.is_empty()) {
                let mut drawing = begin(encoder, &piece.view, clear.take(), None);
                drawing.set_bind_group(0, sources, &[]);
                drawing.set_bind_group(1, &piece.binding, &[]);
                run.iter().for_each(|batch| self.draw_batch(card, &mut drawing, batch, routines));
            }
        }
        if clear.is_some() {
            begin(encoder, &piece.view, clear, None);
        }
    }

    fn draw_batch(&mut self, card: &Card, drawing: &mut wgpu::RenderPass, batch: &Batch, routines: &[Routine]) {
        drawing.set_pipeline(self.pipelines.get(card, batch.geometry, batch.mixing, batch.repertoire, routines));
        for (slice, count) in self.instances.slices(batch.instances.clone()) {
            drawing.set_vertex_buffer(0, slice);
            drawing.draw(0..batch.vertices, 0..count);
            card.count_call();
        }
    }
}

/// Starts to draw on `view`. Any `depths` start as far as can be, and are not kept.
pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<u32>,
    depths: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.to_le_bytes().map(|channel| f64::from(channel) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: depths.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
