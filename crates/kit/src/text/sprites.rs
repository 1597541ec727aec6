//! The picture of each glyph. None is ever changed or shared with a later glyph, so a frame's draw list does not
//! depend on the frames before it. The GPU device packs them into its atlas.

use backbuffer_draw::{Argb, Filter, Image, Region};
use backbuffer_geom::{IVec2, Vec2, irect};

use super::built_in;
use super::face::{Face, GlyphId, scale_of};
use super::mask::{Mask, grown};
use super::recent::{Recent, Weigh};
use super::shape::Shaper;

/// The widest outline, in pixels of a glyph's picture.
const WIDEST_OUTLINE: f32 = 32.0;

pub(super) struct Sprite {
    pub picture: Region,
    /// From the pen on the baseline to the picture's corner, in its own pixels.
    pub offset: Vec2,
    /// Whether it keeps its own colours, as an emoji does.
    pub is_colored: bool,
}

impl Weigh for Option<Sprite> {
    fn bytes(&self) -> usize {
        // An image's rows are padded, and it has some state of its own.
        self.as_ref().map_or(0, |it| (it.picture.source.w as usize + 40) * (it.picture.source.h as usize + 3) * 4)
    }
}

/// How text meets the target's pixels.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub size: f32,
    /// Pixels of the target for each of the font.
    pub zoom: Vec2,
    pub is_upright: bool,
    pub is_crisp: bool,
    /// The width of the outline to draw instead of the glyphs, or 0.
    pub outline: f32,
}

/// How one face's pictures are made and drawn under a [`Look`].
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// Pixels of the font for each of a picture.
    pub unit: Vec2,
    pub filter: Filter,
    /// The size at which outlines are filled, in quarters of a pixel.
    quarters: u16,
    /// In quarters too.
    outline: u8,
    is_crisp: bool,
}

impl Look {
    pub fn cut(self, faces: &[Face], index: usize) -> Cut {
        let (unit, quarters, is_fitted) = match &faces[index] {
            #[cfg(feature = "truetype")]
            Face::Outlines(_) => self.fill(),
            _ => {
                let unit = scale_of(faces, index, self.size);
                (unit, 0, self.is_upright && unit * self.zoom == Vec2::ONE)
            }
        };
        let is_hard = self.is_crisp || !faces[index].is_smooth();
        let outline = (self.outline / unit.y).min(WIDEST_OUTLINE);
        let outline = if is_hard && self.outline > 0.0 { outline.round().max(1.0) } else { outline };
        let filter = if is_hard || is_fitted { Filter::Nearest } else { Filter::Bilinear };
        Cut { unit, filter, quarters, outline: (outline * 4.0).ceil() as u8, is_crisp: self.is_crisp }
    }

    /// Outlines are filled at the size that they have on the target, so that they stay sharp under any zoom. In
    /// pixel-art mode they grow as sprites do.
    #[cfg(feature = "truetype")]
    fn fill(self) -> (Vec2, u16, bool) {
        const LARGEST: f32 = 256.0;
        /// Above this, whole sizes are near enough, and a zoom passes through fewer of them.
        const COARSE: f32 = 48.0;
        let zoom = if self.is_crisp { 1.0 } else { self.zoom.max_element() };
        let wanted = self.size * zoom;
        let size = if wanted > COARSE { wanted.round().min(LARGEST) } else { (wanted * 4.0).round().max(1.0) / 4.0 };
        let unit = if wanted > LARGEST { self.size / size } else { 1.0 / zoom };
        (Vec2::splat(unit), (size * 4.0) as u16, self.is_upright && self.zoom.x == self.zoom.y && wanted <= LARGEST)
    }
}

#[derive(Default)]
pub(super) struct Sprites {
    recent: Recent<Option<Sprite>, { 16 << 20 }>,
}

impl Sprites {
    #[inline(always)]
    pub fn get(&mut self, faces: &[Face], shaper: &mut Shaper, id: GlyphId, cut: Cut) -> Option<&Sprite> {
        let flags = u64::from(cut.is_crisp) << 1 | u64::from(cut.filter == Filter::Bilinear);
        let key = u64::from(id.0) | u64::from(cut.quarters) << 32 | u64::from(cut.outline) << 48 | flags << 56;
        self.recent.get(key, |_| true, || make(faces, shaper, id, cut)).as_ref()
    }
}

/// What a face has for a glyph.
pub(super) enum Ink {
    Mask(Mask),
    Picture(Sprite),
}

#[cold]
#[cfg_attr(not(feature = "truetype"), expect(unused_variables))]
fn make(faces: &[Face], shaper: &mut Shaper, id: GlyphId, cut: Cut) -> Option<Sprite> {
    let face = Some(&faces[id.face()]).filter(|_| id.number() != GlyphId::BLANK)?;
    let ink = match face {
        Face::BuiltIn if id.character() == ' ' => return None,
        Face::BuiltIn => {
            let rows = built_in::rows(id.character()).unwrap_or_else(built_in::missing);
            let area = irect(0, -((built_in::ABOVE + built_in::ASCENT) as i32), 8, rows.len() as i32);
            Ink::Mask(Mask::from_fn(area, |at| (rows[(at.y - area.y) as usize] >> at.x & 1) * 255))
        }
        Face::Pictures(face) => {
            let glyph = face.glyphs.get(&id.character())?;
            let offset = glyph.offset.as_vec2() - Vec2::Y * face.metrics.ascent;
            Ink::Picture(Sprite { picture: glyph.picture.clone()?, offset, is_colored: false })
        }
        #[cfg(feature = "truetype")]
        Face::Outlines(face) => {
            shaper.outlines.as_mut()?.fill(face, id, f32::from(cut.quarters) / 4.0, cut.is_crisp)?
        }
    };
    let hardens = cut.is_crisp && face.is_smooth();
    let (mask, origin) = match ink {
        Ink::Mask(mask) => (mask, Vec2::ZERO),
        Ink::Picture(sprite) if cut.outline > 0 => (Mask::of(&sprite.picture, IVec2::ZERO), sprite.offset),
        Ink::Picture(sprite) if hardens => return hardened(sprite),
        Ink::Picture(sprite) => return Some(sprite),
    };
    let mask = if hardens { mask.hardened() } else { mask };
    let is_soft = face.is_smooth() && !cut.is_crisp;
    let mask = if cut.outline > 0 { mask.widened(f32::from(cut.outline) / 4.0, is_soft) } else { mask };
    // A filter stops at a picture's edge, so a clear border lets the glyph's own edge fade.
    let area = grown(mask.inked()?, i32::from(cut.filter == Filter::Bilinear));
    Some(Sprite { picture: mask.image(area)?.into(), offset: origin + area.min().as_vec2(), is_colored: false })
}

/// The same colours with hard edges.
fn hardened(sprite: Sprite) -> Option<Sprite> {
    let (mask, Region { image, source }) = (Mask::of(&sprite.picture, IVec2::ZERO).hardened(), &sprite.picture);
    let (hard, texels) = (Image::new(source.w as u32, source.h as u32).ok()?, image.pixels());
    hard.modify(|pixels| {
        for y in 0..pixels.height() {
            pixels
                .row_mut(y)
                .copy_from_slice(&texels.row(source.y as usize + y)[source.x as usize..][..source.w as usize]);
        }
    });
    for (colors, covers) in hard.lock(hard.bounds()).ok()?.rows_mut().zip(mask.cover.chunks_exact(source.w as usize)) {
        colors
            .iter_mut()
            .zip(covers)
            .for_each(|(color, &cover)| *color = Argb(color.0 & 0xff_ffff | u32::from(cover) << 24));
    }
    Some(Sprite { picture: hard.into(), ..sprite })
}
