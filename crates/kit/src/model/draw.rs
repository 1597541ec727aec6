//! Drawing a model.

use backbuffer_assets::model::Normals;
use backbuffer_draw::{Color, Material, Shading, Space, Transparency};
use backbuffer_geom::{DAffine3, Place3d};

use super::figure::Figure;
use super::{Model, Pose};

/// A [`Model`] at rest, or a [`Pose`]. A reference to either converts to it.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    model: &'a Model,
    pose: Option<&'a Pose>,
}

impl<'a> From<&'a Model> for Posed<'a> {
    fn from(model: &'a Model) -> Self {
        Self { model, pose: None }
    }
}

impl<'a> From<&'a Pose> for Posed<'a> {
    fn from(pose: &'a Pose) -> Self {
        Self { model: pose.model(), pose: Some(pose) }
    }
}

/// Lets a space draw models.
pub trait DrawModel<'space> {
    /// Draws a model or a pose at a point, under a transform, or on a moving thing.
    fn model<'a>(&'a mut self, model: impl Into<Posed<'a>>, place: impl Place3d) -> ModelDraw<'a, 'space>;
}

impl<'space> DrawModel<'space> for Space<'space> {
    fn model<'a>(&'a mut self, model: impl Into<Posed<'a>>, place: impl Place3d) -> ModelDraw<'a, 'space> {
        let (posed, place) = (model.into(), place.to_world(self.moment()));
        ModelDraw { space: self, posed, place, material: None, tint: Color::WHITE, shading: None, wireframe: None }
    }
}

/// A model about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct ModelDraw<'a, 'space> {
    space: &'a mut Space<'space>,
    posed: Posed<'a>,
    place: DAffine3,
    material: Option<&'a Material>,
    tint: Color,
    shading: Option<Shading>,
    wireframe: Option<bool>,
}

impl<'a> ModelDraw<'a, '_> {
    /// Draws all of it in this material, as for a flash or a shadow. The other options hold over it.
    pub fn material(mut self, material: &'a Material) -> Self {
        self.material = Some(material);
        self
    }

    /// Multiplies its colours by a colour, whose alpha fades it.
    pub fn tint(mut self, tint: impl Into<Color>) -> Self {
        self.tint = tint.into();
        self
    }

    /// Chooses where its light is worked out. Lines and points with no normals stay unlit.
    pub fn shading(mut self, shading: Shading) -> Self {
        self.shading = Some(shading);
        self
    }

    /// Chooses whether only the sides of its triangles are drawn.
    pub fn wireframe(mut self, wireframe: bool) -> Self {
        self.wireframe = Some(wireframe);
        self
    }

    fn draw(&mut self, figure: &Figure) {
        let model = self.posed.model;
        for piece in &figure.pieces {
            let part = piece.part(model.data());
            let material = self.material.unwrap_or(&model.materials[part.material]);
            // A cut-out would stay solid, and then vanish.
            let fades = self.tint.a < 1.0 && matches!(material.transparency, Transparency::Cutout(_));
            let fading = fades.then(|| Material { transparency: Transparency::Blend, ..material.clone() });
            let material = fading.as_ref().unwrap_or(material);
            let shading = self.shading.unwrap_or(material.shading);
            self.space
                .mesh(&piece.mesh, self.place * piece.place.as_daffine3())
                .material(material)
                .tint(self.tint)
                .shading(if part.normals == Normals::None { Shading::Unlit } else { shading })
                .wireframe(self.wireframe.unwrap_or(material.wireframe));
        }
    }
}

impl Drop for ModelDraw<'_, '_> {
    fn drop(&mut self) {
        match self.posed {
            Posed { pose: Some(pose), .. } => pose.with_figure(self.space.moment(), |figure| self.draw(figure)),
            Posed { model, .. } => self.draw(&model.rest),
        }
    }
}
