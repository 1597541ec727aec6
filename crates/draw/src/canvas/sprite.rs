//! Drawing one picture.

use super::{Canvas, blend_and_depth_options, tint_and_filter_options};
use crate::list::quad::Quad;
use crate::list::{Command, Mapping, Shape};
use crate::view::{rotation, snap_point};
use crate::{Argb, Art, Blend, Filter, Orientation, Picture, pixel};
use backbuffer_geom::{Affine2, DVec2, IRect, Place, Placement, Vec2, irect};

/// A sprite about to be drawn. Chain options on it; it is drawn at the end of the statement.
///
/// In any order of calls, it is flipped in its box, then scaled, turned and transformed about its pivot.
#[derive(Debug)]
pub struct SpriteDraw<'a> {
    canvas: &'a mut Canvas,
    art: Art<'a>,
    /// The corner of the picture, from which `source` counts.
    corner: (i32, i32),
    placement: Placement,
    pivot: Option<Vec2>,
    scale: Vec2,
    rotation: f32,
    transform: Option<Affine2>,
    orientation: Orientation,
    tint: Argb,
    filter: Filter,
    blend: Blend,
    depth: f32,
}

impl Canvas {
    /// Draws a picture with its top left corner at a point, stretched over a rectangle, or on a moving thing.
    #[inline(always)]
    pub fn sprite<'a>(&'a mut self, picture: &'a impl Picture, place: impl Place) -> SpriteDraw<'a> {
        let art = picture.art();
        SpriteDraw {
            art,
            corner: (art.source.x, art.source.y),
            placement: place.placement(self.moment),
            pivot: None,
            scale: Vec2::ONE,
            rotation: 0.0,
            transform: None,
            orientation: Orientation::default(),
            tint: Argb(pixel::WHITE),
            filter: Filter::Nearest,
            blend: Blend::Alpha,
            depth: self.state.depth,
            canvas: self,
        }
    }

    /// Copies the rectangle `from` of a picture over `to`, alpha included, stretching it to fit.
    pub fn copy_rect<'a>(&'a mut self, picture: &'a impl Picture, from: IRect, to: IRect) -> SpriteDraw<'a> {
        self.sprite(picture, to).source(from).blend(Blend::Opaque)
    }
}

impl SpriteDraw<'_> {
    /// Draws only this rectangle of the picture.
    #[inline(always)]
    pub fn source(mut self, rect: IRect) -> Self {
        self.art.source =
            irect(self.corner.0.saturating_add(rect.x), self.corner.1.saturating_add(rect.y), rect.w, rect.h);
        self
    }

    /// Sets the pivot, in pixels of the source. It lands on the position, and the sprite scales and turns about it.
    /// A sprite stretched over a rectangle stays there, and only scales and turns about the pivot.
    #[inline(always)]
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = Some(pivot);
        self
    }

    /// Sets the [pivot](Self::pivot) as a share of the size: (0, 0) is the top left, and (0.5, 1) the feet.
    #[inline(always)]
    pub fn anchor(mut self, anchor: Vec2) -> Self {
        (self.pivot, self.placement.anchor) = (None, anchor);
        self
    }

    /// Puts the [pivot](Self::pivot) at the centre.
    #[inline(always)]
    pub fn centered(self) -> Self {
        self.anchor(Vec2::splat(0.5))
    }

    /// Scales it evenly.
    #[inline(always)]
    pub fn scale(self, factor: f32) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Scales its width and height apart. A negative factor mirrors it about the pivot.
    #[inline(always)]
    pub fn scale_xy(mut self, x: f32, y: f32) -> Self {
        self.scale = Vec2::new(x, y);
        self
    }

    /// Turns it clockwise, by radians.
    #[inline(always)]
    pub fn rotation(mut self, angle: f32) -> Self {
        self.rotation = angle;
        self
    }

    /// Applies any affine transform, with the pivot as its origin.
    #[inline(always)]
    pub fn transform(mut self, transform: Affine2) -> Self {
        self.transform = Some(transform);
        self
    }

    /// Swaps left and right if `flip` is true. It covers the same pixels either way.
    #[inline(always)]
    pub fn flip_x(mut self, flip: bool) -> Self {
        self.orientation.flip_x = flip;
        self
    }

    /// Swaps top and bottom if `flip` is true. It covers the same pixels either way.
    #[inline(always)]
    pub fn flip_y(mut self, flip: bool) -> Self {
        self.orientation.flip_y = flip;
        self
    }

    /// Lays the picture in any of the eight orientations, as a map's cell does.
    #[inline(always)]
    pub fn orientation(mut self, orientation: Orientation) -> Self {
        self.orientation = orientation;
        self
    }

    tint_and_filter_options!();
    blend_and_depth_options!();
}

impl Drop for SpriteDraw<'_> {
    // Inlined whole, so that the options a call leaves out cost nothing.
    #[inline(always)]
    fn drop(&mut self) {
        let (state, list) = (&self.canvas.state, &mut self.canvas.list);
        let natural: DVec2 = self.orientation.size(self.art.source.w.into(), self.art.source.h.into()).into();
        let size = self.placement.size.map_or(natural, |size| size.as_dvec2());
        let pivot =
            self.pivot.map_or(self.placement.anchor.as_dvec2() * size, |pivot| pivot.as_dvec2() * (size / natural));
        let mut position = self.placement.position.as_dvec2();
        if self.placement.size.is_some() {
            position += pivot;
        }

        let scale = self.scale.as_dvec2();
        let (mut min, mut max) = (-pivot * scale, (size - pivot) * scale);
        let mut transform = state.transform;
        let turned = self.rotation != 0.0 || self.transform.is_some();
        // A box with a corner on its position needs no snapping: its edges round by the same rule.
        let snapped = state.pixel_art
            && (turned || self.filter != Filter::Nearest || pivot != DVec2::ZERO && self.placement.size.is_none());
        if turned || snapped {
            let origin = transform.transform_point2(position);
            transform.translation = if snapped { snap_point(origin) } else { origin };
            if let Some(extra) = self.transform {
                transform *= extra.as_daffine2();
            }
            if self.rotation != 0.0 {
                transform.matrix2 *= rotation(self.rotation).matrix2;
            }
        } else {
            // Adding before transforming gives boxes that touch exactly the same edge.
            (min, max) = (position + min, position + max);
        }

        let quad = Quad { art: self.art, min, max, orientation: self.orientation, filter: self.filter, overlap: 0.0 };
        let Some((bounds, mapping)) = quad.project(&transform, state.clip) else { return };
        let image = list.number_of(self.art.image);
        let shape = match mapping {
            Mapping::Blit(blit) => Shape::Blit { image, blit },
            Mapping::Warp(warp) => {
                list.warps.push(warp);
                Shape::Warp { image, warp: list.warps.len() as u32 - 1 }
            }
        };
        list.push(Command { bounds, color: pixel::premultiply(self.tint), blend: self.blend, shape }, self.depth);
    }
}
