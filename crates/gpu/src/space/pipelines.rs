//! One pipeline for each kind of call, made when it is first needed, whose shaders do only what that kind needs.

use backbuffer_draw::stage::{Cover, Faces, Finish, Lit, Primitive, Stage};
use backbuffer_draw::{Blend, Vertex};
use rustc_hash::FxHashMap;

use super::routines::{self, Routines};
use super::uniforms::{MOST_UNIFORM_LAMPS, Placed, SIZES};
use crate::card::{Card, PIXEL_FORMAT, texture_binding};
use crate::pipelines::Mixing;
use crate::routine::Routine;

pub(super) const SHADERS: &str = concat!(
    include_str!("../shaders/common.wgsl"),
    include_str!("../shaders/space/inputs.wgsl"),
    include_str!("../shaders/space/lighting.wgsl"),
    include_str!("../shaders/space/vertices.wgsl"),
    include_str!("../shaders/space/outlines.wgsl"),
    include_str!("../shaders/space/oversize.wgsl"),
    include_str!("../shaders/space/pixels.wgsl"),
);
pub(super) const UNMOVED: &str = include_str!("../shaders/space/unmoved.wgsl");

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// Where vertices come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Buffers { has_centers: bool },
    Textures(Primitive),
}

/// Which triangles a call draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sides {
    /// The same for all instances.
    Fixed(Faces),
    /// All. Those that the instance does not name are lit as facing the other way.
    LitApart,
    /// Those that each instance names. The pixel shader discards the others.
    OfInstance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    source: Source,
    sides: Sides,
    lit: Lit,
    blend: Option<Blend>,
    is_cut_out: bool,
    is_shiny: bool,
    is_fogged: bool,
    is_textured: bool,
    is_oversize: bool,
    has_many_lamps: bool,
    shades_pixels: bool,
}

impl Variant {
    pub fn new(stage: &Stage, finish: &Finish, source: Source, sides: Sides, is_oversize: bool) -> Self {
        Self {
            source,
            sides,
            lit: finish.lit,
            blend: if let Cover::Blended(blend) = finish.cover { Some(blend) } else { None },
            is_cut_out: matches!(finish.cover, Cover::Cutout(_)),
            is_shiny: finish.is_shiny(),
            is_fogged: finish.is_fogged,
            is_textured: finish.texture.is_some(),
            is_oversize,
            has_many_lamps: finish.lit != Lit::Nowhere && stage.lamps.len() > MOST_UNIFORM_LAMPS,
            shades_pixels: finish.shades_pixels,
        }
    }

    /// The overrides of `inputs.wgsl`.
    fn constants(self) -> [(&'static str, f64); 14] {
        let flags = [
            ("LIT_AT_VERTICES", self.lit == Lit::AtVertices),
            ("LIT_AT_PIXELS", self.lit == Lit::AtPixels),
            ("LIT_APART", self.sides == Sides::LitApart),
            ("SIDES_OF_INSTANCE", self.sides == Sides::OfInstance),
            ("IS_POINT", self.source == Source::Textures(Primitive::Point)),
            ("IS_SHINY", self.is_shiny),
            ("IS_FOGGED", self.is_fogged),
            ("IS_TEXTURED", self.is_textured),
            ("IS_OVERSIZE", self.is_oversize),
            ("IS_CUT_OUT", self.is_cut_out),
            ("IS_BLENDED", self.blend.is_some()),
            ("ADDS", self.blend == Some(Blend::Add)),
            ("MULTIPLIES", self.blend == Some(Blend::Multiply)),
            ("HAS_MANY_LAMPS", self.has_many_lamps),
        ];
        flags.map(|(name, is_set)| (name, is_set.into()))
    }
}

pub(super) struct Pipelines {
    /// The atlas, the table, the stage and the finish.
    pub uniforms_layout: wgpu::BindGroupLayout,
    /// Those, and the finish again with the words of a game's shader after it.
    pub shaded_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    /// The vertices and the corners of a mesh in textures.
    pub mesh_layout: wgpu::BindGroupLayout,
    /// For meshes in buffers, and in textures.
    layouts: [wgpu::PipelineLayout; 2],
    shaded_layouts: [wgpu::PipelineLayout; 2],
    built_in: Family,
    shaded: FxHashMap<Routines, Family>,
}

/// Shaders, and the pipelines that have been made of them.
type Family = (wgpu::ShaderModule, FxHashMap<Variant, wgpu::RenderPipeline>);

impl Pipelines {
    pub fn new(card: &Card, piece_layout: &wgpu::BindGroupLayout) -> Self {
        use wgpu::{TextureSampleType as Sample, TextureViewDimension as Dimension};
        let [stage, finish] = SIZES.map(|size| wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: size.try_into().ok(),
        });
        let atlas = texture_binding(Sample::Float { filterable: false }, Dimension::D2Array);
        let words = texture_binding(Sample::Uint, Dimension::D2Array);
        let image = texture_binding(Sample::Float { filterable: true }, Dimension::D2);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let uniforms_layout = card.layout("stage", &[atlas, words, stage, finish]);
        let (texture_layout, mesh_layout) =
            (card.layout("texture", &[image, sampler]), card.layout("mesh", &[words; 2]));
        let shaded_layout = card.layout("shaded stage", &[atlas, words, stage, finish, stage]);
        let [layouts, shaded_layouts] = [&uniforms_layout, &shaded_layout].map(|first| {
            let groups = [first, piece_layout, &texture_layout, &mesh_layout].map(Some);
            [&groups[..3], &groups].map(|bind_group_layouts| {
                let descriptor =
                    wgpu::PipelineLayoutDescriptor { label: Some("3D"), bind_group_layouts, immediate_size: 0 };
                card.device.create_pipeline_layout(&descriptor)
            })
        });
        let (built_in, shaded) =
            ((card.shaders("3D", &[SHADERS, UNMOVED].concat()), FxHashMap::default()), FxHashMap::default());
        Self { uniforms_layout, shaded_layout, texture_layout, mesh_layout, layouts, shaded_layouts, built_in, shaded }
    }

    pub fn get(&mut self, card: &Card, variant: Variant, routines: Option<&Routines>) -> &wgpu::RenderPipeline {
        let ((module, made), layouts) = match routines {
            Some(routines) => {
                let compile = || (card.shaders("a game's shader", &routines::source(routines)), FxHashMap::default());
                (self.shaded.entry(routines.clone()).or_insert_with(compile), &self.shaded_layouts)
            }
            None => (&mut self.built_in, &self.layouts),
        };
        made.entry(variant).or_insert_with(|| make(card, module, layouts, variant))
    }

    pub fn forget_dropped(&mut self) {
        self.shaded.retain(|routines, _| routines.iter().flatten().all(Routine::is_alive));
    }
}

fn make(
    card: &Card,
    module: &wgpu::ShaderModule,
    [buffered, fetched]: &[wgpu::PipelineLayout; 2],
    variant: Variant,
) -> wgpu::RenderPipeline {
    use wgpu::VertexFormat::{Float32x3, Float32x4};
    use wgpu::VertexStepMode as Step;
    let attribute = |format, offset, shader_location| wgpu::VertexAttribute { format, offset, shader_location };
    let buffer = |stride: usize, step_mode, attributes| {
        Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
    };
    let of_instance: Vec<_> = (0..12).map(|row| attribute(Float32x4, u64::from(row) * 16, row)).collect();
    // With no centres, a vertex is lit where it is.
    let [place, normal, uv] = wgpu::vertex_attr_array![12 => Uint32x4, 13 => Float32x3, 14 => Float32x2];
    let of_vertex = [place, normal, uv, attribute(Float32x3, 0, 15)];
    let mut buffers = vec![buffer(size_of::<Placed>(), Step::Instance, &of_instance[..])];
    let (layout, vertex_shader) = match variant.source {
        Source::Buffers { has_centers } => {
            let (own, centers) = of_vertex.split_at(if has_centers { 3 } else { 4 });
            buffers.push(buffer(size_of::<Vertex>(), Step::Vertex, own));
            buffers.extend(has_centers.then(|| buffer(size_of::<[f32; 4]>(), Step::Vertex, centers)));
            (buffered, "buffered_corner")
        }
        Source::Textures(Primitive::Triangle) => (fetched, "fetched_corner"),
        Source::Textures(_) => (fetched, "outline_corner"),
    };
    let cull_mode = match variant.sides {
        Sides::Fixed(Faces::Clockwise) => Some(wgpu::Face::Back),
        Sides::Fixed(Faces::CounterClockwise) => Some(wgpu::Face::Front),
        _ => None,
    };
    // A shader that can discard keeps some cards from testing depth early.
    let discards = variant.is_cut_out || variant.sides == Sides::OfInstance;
    let built_in = if discards { "tested_pixel" } else { "mesh_pixel" };
    let options = wgpu::PipelineCompilationOptions { constants: &variant.constants(), ..Default::default() };
    let blend = variant.blend.and_then(|blend| Mixing::of(blend).state());
    card.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(vertex_shader),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_shader),
            compilation_options: options.clone(),
            buffers: &buffers,
        },
        primitive: wgpu::PrimitiveState { front_face: wgpu::FrontFace::Cw, cull_mode, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(variant.blend.is_none()),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(if variant.shades_pixels { "shaded_pixel" } else { built_in }),
            compilation_options: options,
            targets: &[Some(wgpu::ColorTargetState { blend, ..PIXEL_FORMAT.into() })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
