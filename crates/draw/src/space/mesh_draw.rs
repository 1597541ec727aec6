//! Drawing one mesh.

use super::{Material, Shading, Space};
use crate::{Color, Image, Mesh, Shader};
use backbuffer_geom::{DAffine3, Place3d};

/// A material, and what one draw changes about it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look<'a> {
    pub material: &'a Material,
    pub tint: Color,
    pub texture: Option<&'a Image>,
    pub shading: Option<Shading>,
    pub wireframe: Option<bool>,
    pub shader: Option<&'a Shader>,
}

impl Default for Look<'_> {
    fn default() -> Self {
        const MATERIAL: &Material = &Material::DEFAULT;
        Self { material: MATERIAL, tint: Color::WHITE, texture: None, shading: None, wireframe: None, shader: None }
    }
}

/// A mesh about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct MeshDraw<'a, 'space> {
    space: &'a mut Space<'space>,
    mesh: &'a Mesh,
    place: DAffine3,
    look: Look<'a>,
}

impl<'space> Space<'space> {
    /// Draws a mesh at a point, under a transform, or on a moving thing.
    ///
    /// Draws of one mesh and material that follow each other are instances: a graphics card takes them in one call.
    pub fn mesh<'a>(&'a mut self, mesh: &'a Mesh, place: impl Place3d) -> MeshDraw<'a, 'space> {
        MeshDraw { mesh, place: place.to_world(self.moment), look: Look::default(), space: self }
    }
}

impl<'a, 'space> MeshDraw<'a, 'space> {
    /// Gives it a material other than matt white. The other options hold over the material, in any order of calls.
    pub fn material(mut self, material: &'a Material) -> Self {
        self.look.material = material;
        self
    }

    /// Multiplies the colours of its vertices by a colour, whose alpha fades it.
    pub fn tint(mut self, tint: impl Into<Color>) -> Self {
        self.look.tint = tint.into();
        self
    }

    /// Gives it a texture, which may be a surface.
    pub fn texture(mut self, image: &'a Image) -> Self {
        self.look.texture = Some(image);
        self
    }

    /// Chooses where its light is worked out.
    pub fn shading(mut self, shading: Shading) -> Self {
        self.look.shading = Some(shading);
        self
    }

    /// Lets a shader move its vertices, colour its pixels, or both.
    pub fn shader(mut self, shader: &'a Shader) -> Self {
        self.look.shader = Some(shader);
        self
    }

    /// Chooses whether only the sides of its triangles are drawn.
    pub fn wireframe(mut self, wireframe: bool) -> Self {
        self.look.wireframe = Some(wireframe);
        self
    }
}

impl Drop for MeshDraw<'_, '_> {
    fn drop(&mut self) {
        self.space.record(self.mesh, &(self.space.to_eye * self.place), self.look);
    }
}
