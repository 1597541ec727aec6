//! What a surface is made of.

use crate::{Color, Filter, Image};
use backbuffer_geom::Affine2;

/// How a mesh looks. Write `Material { shininess: 64.0, ..Material::colored(Color::RED) }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// The share of each light that it scatters. Its alpha is the material's opacity.
    pub diffuse: Color,
    /// The share of the ambient light that it scatters, if not the same.
    pub ambient: Option<Color>,
    /// The colour of its highlights. Black has none.
    pub specular: Color,
    /// The greater this is, the smaller the highlights.
    pub shininess: f32,
    /// The light that it gives off. That reaches nothing else.
    pub emissive: Color,
    /// Multiplies all but the highlights.
    pub texture: Option<Image>,
    /// How the texture is read.
    pub sampling: Sampling,
    /// Where light is worked out.
    pub shading: Shading,
    /// What alpha does.
    pub transparency: Transparency,
    /// Which side of its triangles is left out.
    pub cull: Cull,
    /// Which side is the front.
    pub winding: Winding,
    /// Whether only the sides of its triangles are drawn.
    pub wireframe: bool,
    /// The width of its lines and points, in pixels.
    pub width: f32,
    /// Makes it count as nearer by this share, such as 0.001, so that a decal or a wireframe stays over a surface.
    pub depth_bias: f32,
    /// Whether fog hides it.
    pub fog: bool,
}

impl Material {
    /// Matt white.
    pub const DEFAULT: Self = Self {
        diffuse: Color::WHITE,
        ambient: None,
        specular: Color::BLACK,
        shininess: 32.0,
        emissive: Color::BLACK,
        texture: None,
        sampling: Sampling::SMOOTH,
        shading: Shading::PerVertex,
        transparency: Transparency::Auto,
        cull: Cull::Back,
        winding: Winding::OfCamera,
        wireframe: false,
        width: 1.0,
        depth_bias: 0.0,
        fog: true,
    };

    /// Matt, in one colour.
    pub fn colored(color: impl Into<Color>) -> Self {
        Self { diffuse: color.into(), ..Self::DEFAULT }
    }

    /// Matt, with a texture.
    pub fn textured(image: &Image) -> Self {
        Self { texture: Some(image.clone()), ..Self::DEFAULT }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Where light is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shading {
    /// Nowhere: it shows its diffuse and emissive colours as they are.
    Unlit,
    /// Once for each triangle, at its middle, with its own normal and the colour of its first vertex.
    Flat,
    /// At each vertex, as Gouraud did.
    #[default]
    PerVertex,
    /// At each pixel, as Phong did. Large triangles need this for highlights and for lights nearby.
    PerPixel,
}

/// What alpha does. It is the product of those of the material, the tint, the vertex and the texture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Transparency {
    /// [`Blend`](Self::Blend) if the material, the tint or a vertex is translucent, and else [`Opaque`](Self::Opaque).
    #[default]
    Auto,
    /// Nothing. A texture's clear parts are black.
    Opaque,
    /// Pixels with less alpha than this are left out, and the others are opaque: leaves, fences.
    Cutout(f32),
    /// Covers what is behind it as far as it is opaque: glass, smoke. This and the two below hide nothing from
    /// later draws, and so are drawn last, from far to near.
    Blend,
    /// Brightens what is behind it.
    Add,
    /// Darkens what is behind it.
    Multiply,
}

/// Which side of a triangle is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cull {
    /// The back.
    #[default]
    Back,
    /// The front. Backs are lit as facing the other way, so a box becomes a room.
    Front,
    /// Neither. Backs are lit as facing the other way.
    None,
}

/// The order in which the vertices of a triangle are seen from its front. A transform that mirrors is allowed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Winding {
    /// Counter-clockwise under a right-handed camera, and clockwise under a left-handed one. Either way,
    /// `(b - a).cross(c - a)` points out of the front.
    #[default]
    OfCamera,
    /// Clockwise.
    Clockwise,
    /// Counter-clockwise.
    CounterClockwise,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// How it is read between texels.
    pub filter: Filter,
    /// Whether smaller copies are read where it is far away.
    pub mipmaps: Mipmaps,
    /// What lies past its edges, across and down.
    pub wrap: [Wrap; 2],
    /// Changes the texture coordinates of each vertex, as for scrolling or tiling.
    pub transform: Affine2,
}

impl Sampling {
    /// Bilinear in the nearest mipmap, repeating.
    pub const SMOOTH: Self = Self {
        filter: Filter::Bilinear,
        mipmaps: Mipmaps::Nearest,
        wrap: [Wrap::Repeat; 2],
        transform: Affine2::IDENTITY,
    };
    /// Crisp texels, repeating. Mipmaps still keep far surfaces from sparkling.
    pub const PIXELATED: Self = Self { filter: Filter::Nearest, ..Self::SMOOTH };

    /// With the same wrap across and down.
    #[must_use]
    pub const fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap: [wrap; 2], ..self }
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Self::SMOOTH
    }
}

/// Which of a texture's ever smaller copies are read. Devices make them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mipmaps {
    /// Only the texture itself.
    None,
    /// The one whose texels are nearest a pixel in size.
    #[default]
    Nearest,
    /// A mix of the two nearest. With the bilinear filter, that is trilinear.
    Blended,
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The texels of the edge.
    Clamp,
    /// The texture mirrored, and then again.
    Mirror,
}
