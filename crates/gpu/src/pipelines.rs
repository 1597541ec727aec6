//! The shaders and their pipelines, each made when it is first needed.

use backbuffer_draw::Blend;
use rustc_hash::FxHashMap;

use crate::card::{Card, PIXEL_FORMAT, texture_binding};
use crate::plan::Instance;
use crate::routine::Routine;

const SHADERS: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/project.wgsl"),
    include_str!("shaders/quads.wgsl"),
    include_str!("shaders/tiles.wgsl"),
    include_str!("shaders/quotient.wgsl"),
    include_str!("shaders/pixels.wgsl"),
    include_str!("shaders/layer_modes.wgsl"),
);

/// What an [`Instance`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Geometry {
    Quads,
    Tiles,
    /// Pictures for the list's [`Routine`] of this number.
    Shaded(usize),
}

/// What a pixel shader can draw. Each holds those before it. `pixels.wgsl` has the same numbers.
///
/// A software driver pays for every branch, taken or not. There are only three, as each is compiled on first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Repertoire {
    /// Rectangles, and sprites at their own size from images that lie whole in the atlas.
    Blits,
    /// Also stretched sprites, and images in chunks.
    Upright,
    All,
}

/// How the card blends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mixing {
    /// Additive draws too, as colour with no alpha.
    Over,
    Replace,
    Multiply,
    Sum,
    /// In the shader, from a copy of the target.
    Layer,
}

impl Mixing {
    pub fn of(blend: Blend) -> Self {
        match blend {
            Blend::Alpha | Blend::Add => Self::Over,
            Blend::Opaque => Self::Replace,
            Blend::Multiply => Self::Multiply,
            Blend::LayerAdd => Self::Sum,
            _ => Self::Layer,
        }
    }

    pub fn state(self) -> Option<wgpu::BlendState> {
        use wgpu::BlendFactor::{One, OneMinusSrcAlpha, Src, Zero};
        let (src_factor, dst_factor) = match self {
            Self::Over => (One, OneMinusSrcAlpha),
            Self::Multiply => (Zero, Src),
            Self::Sum => (One, One),
            Self::Replace | Self::Layer => return None,
        };
        let both = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
        Some(wgpu::BlendState { color: both, alpha: both })
    }
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    /// The atlas, the table and the backdrop.
    pub sources_layout: wgpu::BindGroupLayout,
    /// Where the texture being drawn on lies in its image.
    pub piece_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    module: wgpu::ShaderModule,
    made: FxHashMap<(Geometry, Mixing, Repertoire), wgpu::RenderPipeline>,
    shaded: FxHashMap<Routine, (wgpu::ShaderModule, FxHashMap<Mixing, wgpu::RenderPipeline>)>,
}

impl Pipelines {
    pub fn new(card: &Card) -> Self {
        use wgpu::{TextureSampleType as Sample, TextureViewDimension as Dimension};
        let colors = Sample::Float { filterable: false };
        let sources = [(colors, Dimension::D2Array), (Sample::Uint, Dimension::D2Array), (colors, Dimension::D2)];
        let sources_layout =
            card.layout("sources", &sources.map(|(sample, dimension)| texture_binding(sample, dimension)));
        let ty = wgpu::BufferBindingType::Uniform;
        let piece_layout = card
            .layout("piece", &[wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }]);
        let layout = card.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("2D"),
            bind_group_layouts: &[Some(&sources_layout), Some(&piece_layout)],
            immediate_size: 0,
        });
        let module = card.shaders("2D", SHADERS);
        Self { sources_layout, piece_layout, layout, module, made: FxHashMap::default(), shaded: FxHashMap::default() }
    }

    /// `routines` has those that a geometry numbers.
    pub fn get(
        &mut self,
        card: &Card,
        geometry: Geometry,
        mixing: Mixing,
        repertoire: Repertoire,
        routines: &[Routine],
    ) -> &wgpu::RenderPipeline {
        let Geometry::Shaded(number) = geometry else {
            let made = self.made.entry((geometry, mixing, repertoire));
            return made.or_insert_with(|| make(card, &self.layout, &self.module, geometry, mixing, repertoire));
        };
        let routine = &routines[number];
        let compile = || (card.shaders("a game's shader", &routine.picture_source()), FxHashMap::default());
        let (module, made) = self.shaded.entry(routine.clone()).or_insert_with(compile);
        made.entry(mixing).or_insert_with(|| make(card, &self.layout, module, geometry, mixing, Repertoire::All))
    }

    pub fn forget_dropped(&mut self) {
        self.shaded.retain(|routine, _| routine.is_alive());
    }
}

fn make(
    card: &Card,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    geometry: Geometry,
    mixing: Mixing,
    repertoire: Repertoire,
) -> wgpu::RenderPipeline {
    use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
    let (vertex, topology, plain_pixel, layer_pixel) = match geometry {
        Geometry::Quads => ("quad_corner", TriangleStrip, "plain_pixel", "layer_pixel"),
        Geometry::Tiles => ("tile_corner", TriangleList, "plain_pixel", "layer_pixel"),
        Geometry::Shaded(_) => ("picture_corner", TriangleStrip, "plain_picture", "layer_picture"),
    };
    let instances = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32x4],
    };
    let constants = &[("REPERTOIRE", f64::from(repertoire as u8))];
    let target = wgpu::ColorTargetState { blend: mixing.state(), ..PIXEL_FORMAT.into() };
    card.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[Some(instances)],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(if mixing == Mixing::Layer { layer_pixel } else { plain_pixel }),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
