//! A recorded [`Space`](crate::Space), and the arithmetic that `docs/rendering-3d.md` lays down for it.
//!
//! That is written once, on [`Lanes`]: the reference device runs it on single floats, and the CPU device on vectors.
//!
//! In *eye space* the camera is at the origin, x is to the right, y is up and z is ahead. In *clip space*, x / w and
//! y / w are pixels right and down from the stage's [origin](Stage::origin_of), and z / w is *nearness*: 1 on the near
//! plane and 0 on the far.

mod color;
mod faces;
mod lanes;
mod lighting;
mod outline;
mod shading;
mod texture;
mod vertex;

pub use crate::mesh::{Geometry, Primitive, Primitives};
pub use lanes::Lanes;
pub use outline::{Corner, Outliner, area};
pub use shading::{MovedVertex, PIXEL_INPUTS};
pub use texture::{footprint, footprint_limits, halved, mipmap_count};
pub use vertex::{GUARD, Shaded, Varyings, VertexLanes};

use crate::list::Area;
use crate::shader::Call;
use crate::{Blend, Fog, Sampling};
use backbuffer_geom::{IVec2, Vec3};

/// The nearness that a depth buffer starts with. All of its bytes are the same, which makes clearing quick.
pub const FARTHEST: f32 = f32::from_bits(0xfefe_fefe);

/// Meshes that share a camera, lights and a depth buffer. It is the entry of a [`Kind::Space`](crate::list::Kind::Space).
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// In the order to draw them: the opaque, the cut out, and then the blended from far to near.
    pub instances: Vec<Instance>,
    /// What instances refer to by number.
    pub geometries: Vec<Geometry>,
    /// What instances refer to by number.
    pub finishes: Vec<Finish>,
    /// Its lights.
    pub lamps: Vec<Lamp>,
    /// What finishes refer to by number.
    pub shaders: Vec<MeshShader>,
    /// The light that reaches everything.
    pub ambient: Vec3,
    /// Its fog.
    pub fog: Option<Fog>,
    /// Whether the eye is at the origin, and not infinitely far behind it.
    pub is_perspective: bool,
    pub(crate) triangles: usize,
}

impl Stage {
    /// The corner of a pixel at the middle of a stage's bounds.
    pub fn origin_of(bounds: Area) -> IVec2 {
        bounds.rect().min() + bounds.rect().size() / 2
    }

    /// How many triangles its draws have, before any are culled. One with two sides counts once.
    pub fn triangle_count(&self) -> usize {
        self.triangles
    }

    pub(crate) fn clear(&mut self) {
        self.instances.clear();
        self.geometries.clear();
        self.finishes.clear();
        self.lamps.clear();
        self.shaders.clear();
        (self.fog, self.triangles) = (None, 0);
    }
}

/// One draw of a mesh. Matrices are in rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// The number of its [`Geometry`].
    pub geometry: u32,
    /// The number of its [`Finish`].
    pub finish: u32,
    /// Which of its triangles are drawn.
    pub faces: Faces,
    /// From the mesh's space to clip space.
    pub to_clip: [[f32; 4]; 4],
    /// From the mesh's space to eye space.
    pub to_eye: [[f32; 4]; 3],
    /// Turns normals into eye space. It changes their length.
    pub normals: [[f32; 3]; 3],
    /// Multiplies the red, green, blue and alpha of each vertex. It includes the material's alpha.
    pub tint: [f32; 4],
}

/// The triangles to draw, by how they are seen on the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Faces {
    Clockwise,
    CounterClockwise,
    Both,
}

impl Faces {
    /// Whether a triangle is drawn. With y down, a clockwise one has a positive area.
    #[inline(always)]
    pub fn include(self, area: f64) -> bool {
        self == Self::Both || if self == Self::Clockwise { area > 0.0 } else { area < 0.0 }
    }

    pub(crate) fn opposite(self) -> Self {
        if self == Self::Clockwise { Self::CounterClockwise } else { Self::Clockwise }
    }
}

/// A material, checked and with all choices made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "they are those of a material")]
pub struct Finish {
    pub lit: Lit,
    pub diffuse: Vec3,
    pub ambient: Vec3,
    pub specular: Vec3,
    pub emissive: Vec3,
    pub shininess: f32,
    pub texture: Option<Texturing>,
    pub cover: Cover,
    pub width: f32,
    /// True only if the stage has fog.
    pub is_fogged: bool,
    /// The number of its [`MeshShader`].
    pub shader: Option<u32>,
    /// Whether that has a pixel function.
    pub shades_pixels: bool,
}

impl Finish {
    /// Whether it can have highlights.
    #[inline(always)]
    pub fn is_shiny(&self) -> bool {
        self.lit != Lit::Nowhere && self.specular != Vec3::ZERO
    }

    /// How many groups of its [`Varyings`] mean anything.
    #[inline(always)]
    pub fn groups(&self) -> usize {
        if self.lit == Lit::AtPixels { 4 + usize::from(self.shades_pixels) } else { 2 + usize::from(self.is_shiny()) }
    }
}

/// Where light is worked out. Flat shading is at the vertices of a geometry that has [centres](Geometry::centers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Lit {
    Nowhere,
    AtVertices,
    AtPixels,
}

/// What a pixel that passes the depth test does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    /// It replaces the colour and the depth.
    Opaque,
    /// The same, if it has at least this alpha.
    Cutout(f32),
    /// It blends by [`Blend::Alpha`], [`Blend::Add`] or [`Blend::Multiply`], and leaves the depth.
    Blended(Blend),
}

/// A texture in use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texturing {
    /// The number of its image in the draw list.
    pub image: u32,
    /// How it is read.
    pub sampling: Sampling,
}

/// A light in eye space. All of it is finite. A spot light has both a position and a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Red, green and blue.
    pub color: Vec3,
    /// Where it is.
    pub position: Option<Vec3>,
    /// The unit vector against the way that it shines.
    pub backwards: Option<Vec3>,
    /// How far it reaches.
    pub range: f32,
    /// Constant, linear and quadratic.
    pub attenuation: [f32; 3],
    /// The cosine of the outer angle.
    pub cone_edge: f32,
    /// One over the difference of the two cosines.
    pub cone_sharpness: f32,
    /// The power of the cone's fade.
    pub falloff: f32,
}

/// What a shader does to a mesh. For both functions the source is the finish's texture, with its filter and wraps and
/// no mipmaps, or else white.
#[derive(Clone, Debug)]
pub struct MeshShader {
    /// Changes each vertex before anything else is done with it. It is then lit where it is, even in a flat facet.
    pub vertex: Option<Call>,
    /// Gives each pixel a colour, in place of texture, light and vertex colour. That colour is then treated as a
    /// texel of a plain white mesh: for the cover, and for fog. Its finish is [lit at pixels](Lit::AtPixels), so that
    /// position and normal reach it, and is never [opaque](Cover::Opaque) if it may discard.
    pub pixel: Option<Call>,
}
