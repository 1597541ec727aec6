//! The connection to a graphics card, and the few things that every stage does with it.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use backbuffer_draw::Pixels;
use backbuffer_geom::{IRect, IVec2};

/// Images are `0xAARRGGBB`, so blue is in this format's red. Only the window has to know.
pub(crate) const PIXEL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Debug)]
pub(crate) struct Card {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: wgpu::Limits,
    /// The first thing that went wrong. Nothing is drawn after it.
    failure: Arc<OnceLock<String>>,
    pub draw_calls: Cell<u64>,
    pub bytes_uploaded: Cell<u64>,
}

/// A texel of a texture, from which a rectangle is written or read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner<'a> {
    pub texture: &'a wgpu::Texture,
    pub layer: u32,
    pub at: IVec2,
}

impl<'a> From<Corner<'a>> for wgpu::TexelCopyTextureInfo<'a> {
    fn from(Corner { texture, layer, at }: Corner<'a>) -> Self {
        Self { origin: wgpu::Origin3d { x: at.x as u32, y: at.y as u32, z: layer }, ..texture.as_image_copy() }
    }
}

pub(crate) fn extent(size: IVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x as u32, height: size.y as u32, depth_or_array_layers: 1 }
}

pub(crate) fn bytes_of(texture: &wgpu::Texture) -> u64 {
    let levels = (0..texture.mip_level_count()).map(|level| texture.size().mip_level_size(level, texture.dimension()));
    levels.map(|size| texture.format().theoretical_memory_footprint(size)).sum()
}

/// For a texture with no mipmaps.
pub(crate) fn descriptor(
    label: &str,
    format: wgpu::TextureFormat,
    size: wgpu::Extent3d,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

pub(crate) fn texture_binding(
    sample_type: wgpu::TextureSampleType,
    view_dimension: wgpu::TextureViewDimension,
) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

impl Card {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let failure = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |reason, detail| {
            on_loss.get_or_init(|| format!("the device was lost ({reason:?}) {detail}").trim_end().to_owned());
        });
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => "video memory ran out".to_owned(),
                other => other.to_string(),
            });
        }));
        let (draw_calls, bytes_uploaded) = Default::default();
        Self { limits: device.limits(), device, queue, failure, draw_calls, bytes_uploaded }
    }

    pub fn fail(&self, cause: impl Into<String>) {
        self.failure.get_or_init(|| cause.into());
    }

    /// [`Self::fail`], for a callback.
    #[cfg(target_family = "wasm")]
    pub fn failing(&self) -> impl Fn(&str) + use<> {
        let failure = self.failure.clone();
        move |cause| _ = failure.set(cause.into())
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// A texture that can be read, copied and written. With `layers`, it is an array.
    pub fn texture(
        &self,
        label: &str,
        format: wgpu::TextureFormat,
        size: IVec2,
        layers: Option<u32>,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        use wgpu::{TextureUsages as Usage, TextureViewDimension as Dimension};
        let dimension = Some(if layers.is_some() { Dimension::D2Array } else { Dimension::D2 });
        let size = wgpu::Extent3d { depth_or_array_layers: layers.unwrap_or(1), ..extent(size) };
        let plain = descriptor(label, format, size, usage | Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST);
        let texture =
            self.device.create_texture(&wgpu::TextureDescriptor { texture_binding_view_dimension: dimension, ..plain });
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// A texture of pixels whose levels can be read, written and drawn on.
    pub fn mipmapped(&self, size: IVec2, mip_level_count: u32) -> wgpu::TextureView {
        use wgpu::TextureUsages as Usage;
        let usage = Usage::TEXTURE_BINDING | Usage::COPY_DST | Usage::RENDER_ATTACHMENT;
        let plain = descriptor("texture", PIXEL_FORMAT, extent(size), usage);
        self.device
            .create_texture(&wgpu::TextureDescriptor { mip_level_count, ..plain })
            .create_view(&Default::default())
    }

    pub fn shaders(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    /// Bindings that are numbered in order, and that all shaders see.
    pub fn layout(&self, label: &str, kinds: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = kinds.iter().zip(0..).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
    }

    /// Binds resources in order.
    pub fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = resources.into_iter().zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn count_call(&self) {
        self.draw_calls.update(|calls| calls + 1);
    }

    /// A pipeline that replaces pixels, with vertices that its shader makes up.
    pub fn covering_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        pixel_shader: Option<&str>,
        layout: Option<&wgpu::PipelineLayout>,
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: pixel_shader,
            layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: pixel_shader,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    /// A buffer that can be written.
    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Writes whole words from `offset` on. They land before all commands that have not been submitted.
    pub fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, offset: u64, items: &[T]) {
        self.queue.write_buffer(buffer, offset, bytemuck::cast_slice(items));
        self.bytes_uploaded.update(|bytes| bytes + size_of_val(items) as u64);
    }

    /// Writes a rectangle of `size` texels, whose rows start `pitch` apart in `texels`.
    ///
    /// It lands before all commands that have not been submitted.
    pub fn upload<T: bytemuck::Pod>(&self, to: Corner, size: IVec2, texels: &[T], pitch: usize) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some((pitch * size_of::<T>()) as u32), ..Default::default() };
        let texels = &texels[..(size.y as usize - 1) * pitch + size.x as usize];
        self.queue.write_texture(to.into(), bytemuck::cast_slice(texels), layout, extent(size));
        self.bytes_uploaded.update(|bytes| bytes + size.x as u64 * size.y as u64 * size_of::<T>() as u64);
    }

    /// Cuts `rect`, whose rows take `pitch` bytes, into bands that each fit in a buffer.
    pub fn bands(&self, rect: IRect, pitch: usize) -> impl Iterator<Item = IRect> + use<> {
        let rows = (self.limits.max_buffer_size / pitch as u64).clamp(1, 1024) as i32;
        (rect.y..rect.bottom()).step_by(rows as usize).map(move |y| IRect { y, h: rows.min(rect.bottom() - y), ..rect })
    }

    /// Waits until the card has done a submission, or all of them. On the web it returns at once.
    pub fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) {
        // No timeout: systems reset a card that hangs, and software adapters may simply be slow.
        if let Err(cause) = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None }) {
            self.fail(cause.to_string());
        }
    }

    pub fn upload_pixels(&self, to: Corner, pixels: &Pixels, rect: IRect) {
        for band in self.bands(rect, pixels.pitch() * size_of::<u32>()) {
            let (to, first) = (Corner { at: to.at + band.min() - rect.min(), ..to }, band.y as usize * pixels.pitch());
            self.upload(to, band.size(), &pixels.data()[first + band.x as usize..], pixels.pitch());
        }
    }
}
