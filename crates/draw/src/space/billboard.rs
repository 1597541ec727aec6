//! Drawing a sprite in a space.

use super::mesh_draw::Look;
use super::{Cull, Material, Mipmaps, Sampling, Shading, Space, Transparency, Wrap};
use crate::view::rotation;
use crate::{Art, Color, Filter, Picture};
use backbuffer_geom::glam::DVec3;
use backbuffer_geom::{Affine2, DAffine3, DVec2, Place3d, Vec2};

/// A billboard about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct BillboardDraw<'a, 'space> {
    space: &'a mut Space<'space>,
    art: Art<'a>,
    place: DAffine3,
    height: f32,
    anchor: Vec2,
    rotation: f32,
    flip_x: bool,
    upright: bool,
    tint: Color,
    filter: Filter,
    transparency: Transparency,
}

impl<'space> Space<'space> {
    /// Draws a picture that faces the camera, unlit, centred on `place` and `height` units tall.
    pub fn billboard<'a>(
        &'a mut self,
        picture: &'a impl Picture,
        place: impl Place3d,
        height: f32,
    ) -> BillboardDraw<'a, 'space> {
        BillboardDraw {
            art: picture.art(),
            place: place.to_world(self.moment),
            height,
            anchor: Vec2::splat(0.5),
            rotation: 0.0,
            flip_x: false,
            upright: false,
            tint: Color::WHITE,
            filter: Filter::Nearest,
            transparency: Transparency::Blend,
            space: self,
        }
    }
}

impl BillboardDraw<'_, '_> {
    /// Sets the point that lands on its place, as a share of its size: (0, 0) is the top left, and (0.5, 1) the feet.
    pub fn anchor(mut self, anchor: Vec2) -> Self {
        self.anchor = anchor;
        self
    }

    /// Turns it clockwise about its anchor, by radians.
    pub fn rotation(mut self, angle: f32) -> Self {
        self.rotation = angle;
        self
    }

    /// Swaps left and right if `flip` is true.
    pub fn flip_x(mut self, flip: bool) -> Self {
        self.flip_x = flip;
        self
    }

    /// Keeps it along the y axis of its place, as a tree stands, and turns it only about that.
    pub fn upright(mut self) -> Self {
        self.upright = true;
        self
    }

    /// Multiplies its pixels by a colour, whose alpha fades it.
    pub fn tint(mut self, tint: impl Into<Color>) -> Self {
        self.tint = tint.into();
        self
    }

    /// Chooses how it is read between texels.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.filter = filter;
        self
    }

    /// Chooses what alpha does. The default is to blend.
    pub fn transparency(mut self, transparency: Transparency) -> Self {
        self.transparency = transparency;
        self
    }
}

impl Drop for BillboardDraw<'_, '_> {
    fn drop(&mut self) {
        let (Art { image, source }, place) = (self.art, self.space.to_eye * self.place);
        let Some(shown) = source.intersection(image.bounds()) else { return };
        let is_whole = shown == image.bounds();

        // The square's corners, from 0 to 1, become texels, then units from the anchor, then eye space.
        let per_texel = f64::from(self.height) * place.matrix3.y_axis.length() / f64::from(source.h);
        let skipped = shown.min().as_dvec2() - source.min().as_dvec2();
        let left = if self.flip_x { f64::from(source.w) - skipped.x - f64::from(shown.w) } else { skipped.x };
        let corner = DVec2::new(left, skipped.y) - self.anchor.as_dvec2() * source.size().as_dvec2();
        let up = if self.upright { place.matrix3.y_axis.normalize_or(DVec3::Y) } else { DVec3::Y };
        let right = up.cross(DVec3::Z).normalize_or(DVec3::X);
        let turn = rotation(self.rotation).matrix2;
        let [across, down, corner] = [DVec2::X * f64::from(shown.w), DVec2::Y * f64::from(shown.h), corner]
            .map(|texels| turn * texels * per_texel)
            .map(|units| right * units.x - up * units.y);
        let to_eye = DAffine3::from_cols(across, down, DVec3::ZERO, place.translation + corner);

        // A part of a sheet must not read its neighbours, nor mipmaps that mix them in.
        let inset = if is_whole {
            0.0
        } else if self.filter == Filter::Bilinear {
            0.5
        } else {
            1.0 / 64.0
        };
        let (mut first, mut span) = (shown.min().as_vec2() + inset, shown.size().as_vec2() - 2.0 * inset);
        if self.flip_x {
            (first.x, span.x) = (first.x + span.x, -span.x);
        }
        let sampling = Sampling {
            filter: self.filter,
            mipmaps: if is_whole && self.filter == Filter::Bilinear { Mipmaps::Nearest } else { Mipmaps::None },
            wrap: [Wrap::Clamp; 2],
            transform: Affine2::from_translation(first / image.size()) * Affine2::from_scale(span / image.size()),
        };
        let transparency = self.transparency;
        let material =
            Material { sampling, transparency, shading: Shading::Unlit, cull: Cull::None, ..Material::DEFAULT };
        let look = Look { material: &material, tint: self.tint, texture: Some(image), ..Look::default() };
        self.space.record(&self.space.backstage.props().square.clone(), &to_eye, look);
    }
}
