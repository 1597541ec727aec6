//! Copies a frame into a window's texture, between black bars.

use backbuffer_geom::{IRect, IVec2};

use crate::card::Card;
use crate::targets::Piece;

const SHADERS: &str = concat!(include_str!("shaders/quotient.wgsl"), include_str!("shaders/present.wgsl"));

#[derive(Debug)]
pub(crate) struct Stretcher {
    pipeline: wgpu::RenderPipeline,
    layout: wgpu::BindGroupLayout,
    placing: wgpu::Buffer,
    /// What that buffer holds.
    placed: [i32; 8],
    /// For each piece of the frame, its texture and the group that binds it.
    bound: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Stretcher {
    pub fn new(card: &Card, piece_layout: &wgpu::BindGroupLayout, format: wgpu::TextureFormat) -> Self {
        let (device, label) = (&card.device, Some("present"));
        let texels = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let ty = wgpu::BufferBindingType::Uniform;
        let placing = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let visibility = wgpu::ShaderStages::FRAGMENT;
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries = &[entry(0, texels), entry(1, placing)];
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let module = &card.shaders("present", SHADERS);
        let pixel = Some(if format.has_srgb_suffix() { "srgb_pixel" } else { "pixel" });
        let bind_group_layouts = &[Some(&layout), Some(piece_layout)];
        let layouts = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
        let pipeline = card.covering_pipeline(module, pixel, Some(&device.create_pipeline_layout(&layouts)), format);
        let placing = card.buffer("placing", size_of::<[i32; 8]>() as u64, wgpu::BufferUsages::UNIFORM);
        Self { pipeline, layout, placing, placed: [0; 8], bound: Vec::new() }
    }

    /// Fills `window` with black, and `place` within it with the frame of `size` that `pieces` hold.
    pub fn draw(&mut self, card: &Card, pieces: &[Piece], size: IVec2, window: &wgpu::Texture, place: IRect) {
        let placing = [place.x, place.y, place.w, place.h, size.x, size.y, 0, 0];
        if std::mem::replace(&mut self.placed, placing) != placing {
            card.queue.write_buffer(&self.placing, 0, bytemuck::cast_slice(&placing));
        }
        if !self.bound.iter().map(|bound| &bound.0).eq(pieces.iter().map(|piece| &piece.view)) {
            self.bound = pieces.iter().map(|piece| (piece.view.clone(), self.bind(card, piece))).collect();
        }
        let view = &window.create_view(&Default::default());
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut encoder = card.device.create_command_encoder(&Default::default());
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass.set_scissor_rect(place.x as u32, place.y as u32, place.w as u32, place.h as u32);
        for (piece, (_, texels)) in pieces.iter().zip(&self.bound) {
            pass.set_bind_group(0, texels, &[]);
            pass.set_bind_group(1, &piece.binding, &[]);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        card.queue.submit([encoder.finish()]);
    }

    fn bind(&self, card: &Card, piece: &Piece) -> wgpu::BindGroup {
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&piece.view) },
            wgpu::BindGroupEntry { binding: 1, resource: self.placing.as_entire_binding() },
        ];
        card.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("present"),
            layout: &self.layout,
            entries,
        })
    }
}
