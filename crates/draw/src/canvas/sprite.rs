//! Drawing one picture.

use super::{Canvas, blend_and_depth_options, tint_and_filter_options};
use crate::list::quad::{Quad, edges_of, trimmed_box};
use crate::list::{Area, Command, Stance, Turn};
use crate::view::{rotation, snap_point};
use crate::{Argb, Art, Blend, Filter, Orientation, Picture, Region, Shader, pixel};
use backbuffer_geom::math::snap;
use backbuffer_geom::{Affine2, DAffine2, DVec2, IRect, Place, Placement, Vec2, dvec2, irect};

/// A sprite about to be drawn. Chain options on it; it is drawn at the end of the statement.
///
/// In any order of calls, it is flipped in its box, then scaled, turned and transformed about its pivot.
#[derive(Debug)]
pub struct SpriteDraw<'a> {
    canvas: &'a mut Canvas,
    art: Art<'a>,
    /// The whole picture, from whose corner `source` counts.
    picture: IRect,
    /// Whether `source` reaches past the picture into its neighbours on a sheet.
    overhangs: bool,
    pose: Pose,
    orientation: Orientation,
    tint: Argb,
    filter: Filter,
    blend: Blend,
    depth: f32,
    /// [`record`], unless it has a shader. A direct call would swell the drop glue, which then is never inlined. This way the glue
    /// is inlined first and `record` after it, so the options that a call leaves out cost nothing.
    record: fn(&mut SpriteDraw),
}

/// Where a sprite's box goes.
#[derive(Clone, Copy, Debug)]
struct Pose {
    placement: Placement,
    pivot: Option<Vec2>,
    scale: Vec2,
    rotation: f32,
    transform: Option<Affine2>,
}

impl Pose {
    #[inline(always)]
    fn at(placement: Placement) -> Self {
        Self { placement, pivot: None, scale: Vec2::ONE, rotation: 0.0, transform: None }
    }

    #[inline(always)]
    fn is_turned(&self) -> bool {
        self.rotation != 0.0 || self.transform.is_some()
    }
}

impl Canvas {
    /// Draws a picture with its top left corner at a point, stretched over a rectangle, or on a moving thing.
    #[inline(always)]
    pub fn sprite<'a>(&'a mut self, picture: &'a impl Picture, place: impl Place) -> SpriteDraw<'a> {
        let art = picture.art();
        SpriteDraw {
            art,
            picture: art.source,
            overhangs: false,
            pose: Pose::at(place.placement(self.moment)),
            orientation: Orientation::default(),
            tint: Argb(pixel::WHITE),
            filter: Filter::Nearest,
            blend: Blend::Alpha,
            depth: self.state.depth,
            record,
            canvas: self,
        }
    }

    /// `sprite(picture, corner).tint(tint)` with no builder, whose copying takes a quarter of a glyph's time.
    #[doc(hidden)]
    #[inline(always)]
    pub fn glyph(&mut self, picture: &Region, corner: Vec2, tint: Argb) {
        let (art, depth) = (Art { image: &picture.image, source: picture.source }, self.state.depth);
        let look = Look { art, orientation: Orientation::default(), tint, blend: Blend::Alpha, depth };
        if !record_moved(self, look, corner, Vec2::ZERO) {
            self.sprite(picture, corner).tint(tint);
        }
    }

    /// Copies the rectangle `from` of a picture over `to`, alpha included, stretching it to fit.
    pub fn copy_rect<'a>(&'a mut self, picture: &'a impl Picture, from: IRect, to: IRect) -> SpriteDraw<'a> {
        self.sprite(picture, to).source(from).blend(Blend::Opaque)
    }
}

impl SpriteDraw<'_> {
    /// Draws only this rectangle of the picture. Any part outside the picture draws nothing.
    #[inline(always)]
    pub fn source(mut self, rect: IRect) -> Self {
        let picture = self.picture;
        let source = irect(picture.x.wrapping_add(rect.x), picture.y.wrapping_add(rect.y), rect.w, rect.h);
        // For a whole image the first test is settled when this is compiled.
        self.overhangs = picture != self.art.image.bounds() && picture.intersection(source) != Some(source);
        self.art.source = source;
        self
    }

    /// Sets the pivot, in pixels of the source. It lands on the position, and the sprite scales and turns about it.
    /// A sprite stretched over a rectangle stays there, and only scales and turns about the pivot.
    #[inline(always)]
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        self.pose.pivot = Some(pivot);
        self
    }

    /// Sets the [pivot](Self::pivot) as a share of the size: (0, 0) is the top left, and (0.5, 1) the feet.
    #[inline(always)]
    pub fn anchor(mut self, anchor: Vec2) -> Self {
        (self.pose.pivot, self.pose.placement.anchor) = (None, anchor);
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
        self.pose.scale = Vec2::new(x, y);
        self
    }

    /// Turns it clockwise, by radians.
    #[inline(always)]
    pub fn rotation(mut self, angle: f32) -> Self {
        self.pose.rotation = angle;
        self
    }

    /// Applies any affine transform, with the pivot as its origin.
    #[inline(always)]
    pub fn transform(mut self, transform: Affine2) -> Self {
        self.pose.transform = Some(transform);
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

    /// Colours it with the pixel function of `shader`, which gets the tint to use as it likes.
    pub fn shader(mut self, shader: &Shader) -> Self {
        self.canvas.list.shade_next(shader, self.canvas.moment);
        self.record = |sprite| {
            record(sprite);
            sprite.canvas.list.end_shading_next(sprite.canvas.moment);
        };
        self
    }

    tint_and_filter_options!();
    blend_and_depth_options!();
}

impl Drop for SpriteDraw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.record)(self);
    }
}

// A debug build calls the optimised copy in this crate.
#[cfg_attr(not(debug_assertions), inline(always))]
fn record(sprite: &mut SpriteDraw) {
    let SpriteDraw { art, picture, overhangs, pose, orientation, filter, tint, blend, depth, .. } = *sprite;
    let (Placement { position, anchor, size }, look) = (pose.placement, Look { art, orientation, tint, blend, depth });
    let is_recorded = size.is_none()
        && !overhangs
        && pose.transform.is_none()
        && if pose.rotation != 0.0 {
            record_turned(sprite.canvas, look, pose, filter)
        } else {
            let is_plain = pose.pivot.is_none() && pose.scale == Vec2::ONE && filter == Filter::Nearest;
            is_plain && record_moved(sprite.canvas, look, position, anchor)
        };
    if !is_recorded {
        record_any(sprite.canvas, &AnySprite { look, pose, filter, limit: overhangs.then_some(picture) });
    }
}

/// What a sprite shows.
#[derive(Clone, Copy)]
struct Look<'a> {
    art: Art<'a>,
    orientation: Orientation,
    tint: Argb,
    blend: Blend,
    depth: f32,
}

/// What [`record_any`] comes to for a sprite that is only moved, as most are. False if it takes more.
#[inline(always)]
fn record_moved(canvas: &mut Canvas, look: Look, position: Vec2, anchor: Vec2) -> bool {
    let (Look { art, orientation, tint, blend, depth }, state) = (look, &canvas.state);
    let Some(source) = Area::exactly(art.image.bounds(), art.source).filter(|_| state.only_moves) else { return false };
    let (width, height) = orientation.size(art.source.w, art.source.h);
    let mut corner = position.as_dvec2() + state.transform.translation;
    if anchor.x.to_bits() | anchor.y.to_bits() != 0 {
        corner = if state.pixel_art { snap_point(corner) } else { corner };
        corner -= anchor.as_dvec2() * dvec2(width.into(), height.into());
    }
    let (x, y) = (snap(corner.x), snap(corner.y));
    let (edges, [left, top, right, bottom]) = ([x, y, x + width, y + height], state.clip);
    let color = pixel::premultiply(tint);
    // Most need no clipping, and then much of the command is known when this is compiled.
    let command = if ((x - left) | (y - top) | (right - edges[2]) | (bottom - edges[3])) >= 0 {
        Command::blit(Area::of(edges), x as u16 as i32, y as u16 as i32, source, orientation, color, blend)
    } else {
        let Some(bounds) = Area::within(state.clip, edges) else { return true };
        Command::blit(bounds, x, y, source, orientation, color, blend)
    };
    canvas.list.push_picture(art.image, command, depth);
    true
}

/// Records a turned sprite of ordinary size under a camera that is not turned. False for any other.
#[inline(always)]
fn record_turned(canvas: &mut Canvas, look: Look, pose: Pose, filter: Filter) -> bool {
    /// Further out than this, `f32` is too coarse for the pivot.
    const REACH: f32 = 65_536.0;

    let (Look { art, orientation, tint, blend, depth }, state) = (look, &canvas.state);
    let (Some((zoom, clip)), Some(turn), Some(source)) =
        (state.upright, Turn::oblique(pose.rotation), Area::exactly(art.image.bounds(), art.source))
    else {
        return false;
    };
    let DAffine2 { matrix2, translation } = state.transform;
    let landing = pose.placement.position.as_dvec2() * dvec2(matrix2.x_axis.x, matrix2.y_axis.y) + translation;
    let landing = if state.pixel_art { snap_point(landing) } else { landing }.as_vec2();
    let size = Vec2::from(orientation.size(art.source.w as f32, art.source.h as f32));
    let pivot = pose.pivot.unwrap_or(pose.placement.anchor * size);
    let (min, max) = (-pivot * pose.scale, (size - pivot) * pose.scale);
    let stance =
        Stance { min, max, zoom, source: [source.left, source.top, source.right, source.bottom], image: 0, filter };
    let command = Command::turned(clip, landing, turn, orientation, pixel::premultiply(tint), blend);
    landing.x.abs() + landing.y.abs() < REACH && canvas.list.push_turned(art.image, stance, command, depth)
}

/// A copy made only when it is needed. A pointer into the builder would keep all of that out of registers.
struct AnySprite<'a> {
    look: Look<'a>,
    pose: Pose,
    filter: Filter,
    /// Texels outside these are left out.
    limit: Option<IRect>,
}

#[inline(never)]
fn record_any(Canvas { state, list, .. }: &mut Canvas, &AnySprite { look, pose, filter, limit }: &AnySprite) {
    let Look { art, orientation, tint, blend, depth } = look;
    let Placement { position, anchor, size: stretched } = pose.placement;
    let natural: DVec2 = orientation.size(art.source.w.into(), art.source.h.into()).into();
    let size = stretched.map_or(natural, |size| size.as_dvec2());
    let pivot = pose.pivot.map_or(anchor.as_dvec2() * size, |pivot| pivot.as_dvec2() * (size / natural));
    // A stretched sprite is placed by its corner, so snapping leaves a rectangle of whole pixels where it is.
    let (position, to_pivot) = (position.as_dvec2(), if stretched.is_some() { pivot } else { DVec2::ZERO });

    let scale = pose.scale.as_dvec2();
    let (mut min, mut max) = (-pivot * scale, (size - pivot) * scale);
    let mut transform = state.transform;
    // A box with a corner on its position needs no snapping: its edges round by the same rule.
    let snapped = state.pixel_art
        && (pose.is_turned() || filter != Filter::Nearest || pivot != DVec2::ZERO && stretched.is_none());
    if pose.is_turned() || snapped {
        let origin = transform.transform_point2(position);
        transform.translation = if snapped { snap_point(origin) } else { origin };
        if stretched.is_some() {
            transform.translation = transform.transform_point2(to_pivot);
        }
        if let Some(extra) = pose.transform {
            transform *= extra.as_daffine2();
        }
        if pose.rotation != 0.0 {
            transform.matrix2 *= rotation(pose.rotation).matrix2;
        }
    } else {
        // Adding before transforming gives boxes that touch exactly the same edge.
        (min, max) = (position + to_pivot + min, position + to_pivot + max);
    }

    let mut quad = Quad { art, min, max, orientation, filter, color: pixel::premultiply(tint), blend, overlap: 0.0 };
    if let Some(limit) = limit {
        let Some(kept) = limit.intersection(art.source) else { return };
        (quad.min, quad.max) = trimmed_box(min, max, orientation, art.source, edges_of(kept));
        quad.art.source = kept;
    }
    if let Some(command) = quad.project(&transform, state.clip, &mut list.mappings) {
        list.push_picture(art.image, command, depth);
    }
}
