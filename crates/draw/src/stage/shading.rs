//! What a mesh's shader is given, and what becomes of its results.

use super::{Finish, Lanes, MeshShader, Stage, Varyings, VertexLanes};
use crate::Pixels;
use crate::shader::{Call, Texels, input};

/// What a vertex function gives, numbered as its [inputs](input).
pub type MovedVertex = [f32; input::PIXEL];

/// The group and the part of the [`Varyings`] that each input of a pixel function is, up to [`input::PIXEL`].
#[rustfmt::skip]
pub const PIXEL_INPUTS: [(usize, usize); input::PIXEL] = [
    (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (1, 3), (3, 0), (3, 1), (3, 2), (2, 0), (2, 1), (2, 2),
    (4, 0), (4, 1), (4, 2), (4, 3),
];

impl Stage {
    /// The shader of a finish.
    #[inline]
    pub fn shader_of(&self, finish: &Finish) -> Option<&MeshShader> {
        Some(&self.shaders[finish.shader? as usize])
    }

    /// The varyings with which [`Stage::color`] leaves the colour of a pixel function as it is.
    #[inline(always)]
    pub fn plain_white<F: Lanes>(mut varyings: Varyings<F>) -> Varyings<F> {
        varyings[1] = [varyings[0][0].splat(1.0); 4];
        varyings
    }
}

impl Finish {
    /// The textures of one of its shader's functions, where `pixels` gives those of the list's image of a number.
    pub fn texels_for<'a>(&self, call: &Call, pixels: impl Fn(u32) -> &'a Pixels) -> [Texels<'a>; 8] {
        let source = self.texture.map(|it| Texels::new(pixels(it.image), None, it.sampling.filter, it.sampling.wrap));
        call.texels(source.unwrap_or(Texels::WHITE), pixels)
    }
}

impl<F: Lanes> VertexLanes<F> {
    /// What a vertex function is given, numbered as its [inputs](input).
    #[inline(always)]
    pub fn inputs(self) -> [F; input::PASSED] {
        const SHARE: f32 = 1.0 / 255.0;
        let Self { position: [x, y, z], normal: [across, up, ahead], uv: [u, v], color: [r, g, b, a], .. } = self;
        [u, v, r * SHARE, g * SHARE, b * SHARE, a * SHARE, x, y, z, across, up, ahead]
    }

    /// A vertex that a shader has moved.
    #[inline(always)]
    pub fn moved([u, v, r, g, b, a, x, y, z, across, up, ahead, passed @ ..]: [F; input::PIXEL]) -> Self {
        let color = [r * 255.0, g * 255.0, b * 255.0, a.within(0.0, 1.0) * 255.0];
        Self { position: [x, y, z], lit_at: [x, y, z], normal: [across, up, ahead], uv: [u, v], color, passed }
    }
}
