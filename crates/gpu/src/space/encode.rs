//! Hands planned spaces to the card.

use super::meshes::HeldMesh;
use super::pipelines::DEPTH_FORMAT;
use super::uniforms::Offsets;
use super::{PlannedSpace, Spaces};
use crate::card::{Card, descriptor, extent};
use crate::encode::begin;
use crate::residents::Storage;
use crate::targets::Piece;

impl Spaces {
    /// Sends the instances and uniforms of a list. The table must be there already.
    pub fn upload(&mut self, storage: &Storage) {
        self.instance_buffers.upload(&storage.card, &self.instances);
        [self.uniform_groups, self.shaded_groups] =
            self.uniforms.upload(storage, [&self.pipelines.uniforms_layout, &self.pipelines.shaded_layout]);
    }

    /// Brings the textures of `space` up to date, before anything of its pass is drawn.
    pub fn refresh(&mut self, storage: &Storage, encoder: &mut wgpu::CommandEncoder, space: &PlannedSpace) {
        space.refreshes.iter().for_each(|refresh| self.mipmapper.refresh(storage, encoder, refresh));
    }

    /// Draws what `piece` shows of `space`, if anything. In that case it takes `clear` and does it first.
    pub fn draw(
        &mut self,
        card: &Card,
        encoder: &mut wgpu::CommandEncoder,
        space: &PlannedSpace,
        piece: &Piece,
        clear: &mut Option<u32>,
    ) {
        let Some(shown) = space.bounds.intersection(piece.rect) else { return };
        let size = piece.rect.size();
        let (depths, is_used) =
            self.depth_buffers.entry(size).or_insert_with(|| (depth_buffer(card, extent(size)), true));
        *is_used = true;
        let mut drawing = begin(encoder, &piece.view, clear.take(), Some(depths));
        let corner = (shown.min() - piece.rect.min()).as_uvec2();
        drawing.set_scissor_rect(corner.x, corner.y, shown.w as u32, shown.h as u32);
        drawing.set_bind_group(1, &piece.binding, &[]);
        let mut bound = None;
        for call in &space.calls {
            drawing.set_pipeline(self.pipelines.get(card, call.variant, call.routines.as_deref()));
            if bound.replace(call.uniforms) != Some(call.uniforms) {
                let Offsets { buffer, bytes: [stage, finish] } = call.uniforms;
                match call.routines {
                    Some(_) => drawing.set_bind_group(0, &self.shaded_groups[buffer], &[stage, finish, finish]),
                    None => drawing.set_bind_group(0, &self.uniform_groups[buffer], &[stage, finish]),
                }
            }
            drawing.set_bind_group(2, &call.texture, &[]);
            for (slice, instances) in self.instance_buffers.slices(call.instances.clone()) {
                drawing.set_vertex_buffer(0, slice);
                draw_mesh(&mut drawing, &call.mesh, instances);
                card.count_call();
            }
        }
    }
}

fn draw_mesh(drawing: &mut wgpu::RenderPass, mesh: &HeldMesh, instances: u32) {
    match mesh {
        HeldMesh::Buffers { vertices, centers, indices: (indices, format), count } => {
            drawing.set_vertex_buffer(1, vertices.slice(..));
            centers.inspect(|&offset| drawing.set_vertex_buffer(2, vertices.slice(offset..)));
            drawing.set_index_buffer(indices.slice(..), *format);
            drawing.draw_indexed(0..*count, 0, 0..instances);
        }
        HeldMesh::Textures { group, count, .. } => {
            drawing.set_bind_group(3, group, &[]);
            drawing.draw(0..*count, 0..instances);
        }
    }
}

fn depth_buffer(card: &Card, size: wgpu::Extent3d) -> wgpu::TextureView {
    let descriptor = descriptor("depths", DEPTH_FORMAT, size, wgpu::TextureUsages::RENDER_ATTACHMENT);
    card.device.create_texture(&descriptor).create_view(&Default::default())
}
