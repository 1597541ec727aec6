//! Filling a glyph's outline with pixels.

use backbuffer_draw::Image;
use backbuffer_geom::{irect, vec2};
use parley::Run;
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::pen::PathElement;
use skrifa::outline::{Engine, HintingInstance, HintingOptions, Target};
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{self, Command, PathBuilder};

use super::OutlineFace;
use crate::text::face::GlyphId;
use crate::text::mask::Mask;
use crate::text::sprites::{Ink, Sprite};

/// A glyph that reaches further than so many ems from its pen is damaged.
const REACH: f32 = 12.0;
const SOURCES: &[Source] = &[
    Source::ColorOutline(0),
    Source::ColorBitmap(StrikeWith::BestFit),
    Source::Outline,
    Source::Bitmap(StrikeWith::BestFit),
];

#[derive(Default)]
pub(super) struct Filler {
    context: ScaleContext,
    /// Where parley set the axes of each face, and of each font in its file.
    axes: FxHashMap<(usize, u32), Vec<i16>>,
    /// Fitting a font to a size costs more than filling a glyph.
    fitted: Option<((usize, u32, f32), Option<HintingInstance>)>,
}

impl Filler {
    /// Notes which font of its file a run has, and returns that as the upper bits of its glyphs' numbers.
    pub fn member(&mut self, face: usize, run: &Run<()>) -> u32 {
        let member = run.font().index.min(254);
        self.axes
            .entry((face, member))
            .or_insert_with(|| run.normalized_coords().iter().map(|it| it.to_bits()).collect());
        member << 16
    }

    pub fn fill(&mut self, face: &OutlineFace, id: GlyphId, size: f32, is_crisp: bool) -> Option<Ink> {
        let (member, number) = (id.number() >> 16, id.number() as u16);
        let font = swash::FontRef::from_index(face.bytes.data(), member as usize)?;
        let builder = self.context.builder_with_id(font, [face.bytes.id(), member.into()]);
        let mut scaler = builder.size(size).hint(true).normalized_coords(self.axes.get(&(id.face(), member))?).build();
        let colored = scaler.scale_color_outline(number);
        let is_plain = colored.is_none();
        if let Some(outline) = colored.or_else(|| scaler.scale_outline(number))
            && !outline.points().iter().all(|point| is_near(point.x, point.y, size))
        {
            return None;
        }
        let image = Render::new(SOURCES).render(&mut scaler, number)?;
        let zeno::Placement { left, top, width, height } = image.placement;
        if image.content == Content::Color {
            let picture = Image::from_rgba(width, height, &image.data).ok()?.into();
            return Some(Ink::Picture(Sprite { picture, offset: vec2(left as f32, -top as f32), is_colored: true }));
        }
        let smooth = Mask { area: irect(left, -top, width as i32, height as i32), cover: image.data };
        let fitted = if is_crisp && is_plain { self.fit(face, id, size) } else { None };
        fitted.or((smooth.cover.len() == width as usize * height as usize).then_some(smooth)).map(Ink::Mask)
    }

    /// The glyph as the font's own hints fit it to black and white pixels. Swash only fits heights.
    fn fit(&mut self, face: &OutlineFace, id: GlyphId, size: f32) -> Option<Mask> {
        let key = (id.face(), id.number() >> 16, size);
        let outlines = skrifa::FontRef::from_index(face.bytes.data(), key.1).ok()?.outline_glyphs();
        if self.fitted.as_ref().is_none_or(|fitted| fitted.0 != key) {
            let axes: Vec<_> =
                self.axes.get(&(key.0, key.1))?.iter().map(|&it| NormalizedCoord::from_bits(it)).collect();
            let options = HintingOptions { engine: Engine::Interpreter, target: Target::Mono };
            self.fitted = Some((key, HintingInstance::new(&outlines, Size::new(size), &axes[..], options).ok()));
        }
        let (mut elements, mut path) = (Vec::<PathElement>::new(), Vec::<Command>::new());
        outlines.get((id.number() & 0xffff).into())?.draw(self.fitted.as_ref()?.1.as_ref()?, &mut elements).ok()?;
        let mut is_sound = true;
        let mut point = |x: f32, y: f32| {
            is_sound &= is_near(x, y, size);
            [x, -y]
        };
        for element in elements {
            match element {
                PathElement::MoveTo { x, y } => path.move_to(point(x, y)),
                PathElement::LineTo { x, y } => path.line_to(point(x, y)),
                PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(point(cx0, cy0), point(x, y)),
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                    path.curve_to(point(cx0, cy0), point(cx1, cy1), point(x, y))
                }
                PathElement::Close => path.close(),
            };
        }
        let (cover, at) = (is_sound && !path.is_empty()).then(|| zeno::Mask::new(&path).render())?;
        Some(Mask { area: irect(at.left, at.top, at.width as i32, at.height as i32), cover })
    }
}

fn is_near(x: f32, y: f32, size: f32) -> bool {
    x.abs().max(y.abs()) <= REACH * size
}
