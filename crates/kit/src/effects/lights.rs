//! Lights in 2D: they are added up on a surface, which then multiplies the picture.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::{Arc, OnceLock};

use backbuffer_draw::facets::{angle, unit};
use backbuffer_draw::{Argb, Blend, Canvas, Color, Filter, Image, pixel};
use backbuffer_geom::math::{cos, sin};
use backbuffer_geom::{Affine2, DAffine2, Place, Rect, Vec2, Vec3, irect, vec2};
use backbuffer_runtime::Context;

/// How many widths of beam there are, up to a full circle.
const SPREADS: usize = 90;
/// The side of a beam's picture.
const TEXELS: u32 = 128;

/// What [`DrawLights::lights`] draws with. Make it once, and keep it in the scene.
#[derive(Clone, Debug)]
pub struct Lights {
    surface: Image,
    /// Screen pixels to one of the surface.
    coarseness: f32,
    beams: Arc<[OnceLock<Image>; SPREADS]>,
}

impl Lights {
    /// Lights for this game's screen.
    pub fn new(ctx: &Context) -> Self {
        // Light is soft, so smooth art loses nothing by a quarter of the pixels.
        let coarseness = if ctx.is_pixel_art() { 1.0 } else { 2.0 };
        let size = (ctx.size() / coarseness).ceil().as_uvec2();
        let surface = Image::new(size.x, size.y).expect("the frame is no smaller");
        Self { surface, coarseness, beams: Arc::new([const { OnceLock::new() }; SPREADS]) }
    }

    /// The picture of a beam along x that is `spread` radians wide, and the box that it fills at a reach of 1.
    fn beam(&self, spread: f32) -> (&Image, Rect) {
        let number = ((spread / (2.0 * PI) * SPREADS as f32).round() as usize).clamp(1, SPREADS);
        let half = number as f32 * PI / SPREADS as f32;
        let (back, side) = (cos(half).min(0.0), sin(half.min(FRAC_PI_2)));
        let area = Rect::from_corners(vec2(back, -side), vec2(1.0, side));
        let cover = |x: i32, y: usize| {
            let point = area.min() + area.size() * (vec2(x as f32, y as f32) + 0.5) / TEXELS as f32;
            let near = (1.0 - point.length_squared()).max(0.0);
            // The outer third of a beam fades.
            let inside = (3.0 - 3.0 * angle(unit(point.extend(0.0)), Vec3::X) / half).clamp(0.0, 1.0);
            let inside = if number == SPREADS { 1.0 } else { inside };
            pixel::nearest_whole(near * near * inside * inside * (3.0 - 2.0 * inside) * 255.0) & 255
        };
        let draw = || {
            let image = Image::new(TEXELS, TEXELS).expect("the size is within the limits");
            image.modify(|pixels| {
                for y in 0..pixels.height() {
                    pixels
                        .row_mut(y)
                        .iter_mut()
                        .enumerate()
                        .for_each(|(x, white)| *white = cover(x as i32, y) * 0x0101_0101);
                }
            });
            image
        };
        (self.beams[number - 1].get_or_init(draw), area)
    }
}

/// The lights of one call to [`DrawLights::lights`], in the coordinates that the canvas had then.
pub struct Lamps<'a> {
    lights: &'a Lights,
    canvas: &'a mut Canvas,
}

impl Lamps<'_> {
    /// A light that shines all round, and fades to nothing at `reach`.
    pub fn point(&mut self, place: impl Place, reach: f32, color: impl Into<Argb>) {
        self.spot(place, Vec2::X, 2.0 * PI, reach, color);
    }

    /// A beam towards `direction`, `spread` radians wide, to the nearest 4 degrees.
    pub fn spot(&mut self, place: impl Place, direction: Vec2, spread: f32, reach: f32, color: impl Into<Argb>) {
        let ((image, area), along) = (self.lights.beam(spread), direction.normalize_or_zero() * reach.max(0.0));
        let size = area.size() / TEXELS as f32;
        let shape = Affine2::from_cols(along * size.x, along.perp() * size.y, Vec2::ZERO);
        let position = place.placement(self.canvas.moment()).position;
        let sprite = self.canvas.sprite(image, position).pivot(-area.min() / size).transform(shape);
        sprite.tint(color).blend(Blend::Add).filter(Filter::Bilinear);
    }

    /// The surface of light itself. Add a picture to it for a light of any shape, or draw over it for a shadow.
    pub fn canvas(&mut self) -> &mut Canvas {
        self.canvas
    }
}

/// Adds 2D lights to the [`Canvas`].
pub trait DrawLights {
    /// Multiplies all that is drawn so far by `ambient` and the lights that `shine` adds. Later draws are not lit.
    fn lights(&mut self, lights: &Lights, ambient: Color, shine: impl FnOnce(&mut Lamps));
}

impl DrawLights for Canvas {
    fn lights(&mut self, lights: &Lights, ambient: Color, shine: impl FnOnce(&mut Lamps)) {
        // A viewport that is larger than the screen gets coarser light.
        let coarseness = (self.size() / lights.surface.size()).max_element().max(lights.coarseness);
        let used = (self.size() / coarseness).ceil().min(lights.surface.size());
        let to_surface = DAffine2::from_scale(Vec2::splat(1.0 / coarseness).as_dvec2()) * self.to_viewport();
        self.draw_into(&lights.surface, |canvas| {
            canvas.clear(ambient.with_alpha(1.0));
            canvas.clip(Rect::new(Vec2::ZERO, used));
            canvas.transform_exactly(to_surface);
            shine(&mut Lamps { lights, canvas });
        });
        self.scoped(|canvas| {
            canvas.screen();
            let filter = if coarseness == 1.0 { Filter::Nearest } else { Filter::Bilinear };
            let light = canvas.sprite(&lights.surface, Vec2::ZERO).source(irect(0, 0, used.x as i32, used.y as i32));
            light.scale(coarseness).filter(filter).blend(Blend::Multiply);
        });
        self.next_layer();
    }
}
