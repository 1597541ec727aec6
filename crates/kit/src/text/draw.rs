//! Drawing text.

use std::ops::Range;

use backbuffer_draw::{Argb, Canvas, Color, Filter};
use backbuffer_geom::{Place, Rect, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::chain::{Caches, Chain};
use super::face::Face;
use super::font::Font;
use super::layout::Lines;
use super::markup::{self, Span};
use super::sprites::Look;

/// How lines of text line up with each other, and with their position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Lines start at the position.
    #[default]
    Left,
    /// Lines are centred on it.
    Center,
    /// Lines end at it.
    Right,
}

/// Gives a [`Canvas`] its `text` method.
pub trait DrawText {
    /// Draws text in the built-in font, in white, with its top left corner at `place`. `\n` starts a new line.
    ///
    /// In a rectangle, alignment counts from the rectangle's sides.
    fn text<'a>(&'a mut self, text: &'a str, place: impl Place) -> TextDraw<'a>;
}

impl DrawText for Canvas {
    fn text<'a>(&'a mut self, text: &'a str, place: impl Place) -> TextDraw<'a> {
        let placement = place.placement(self.moment());
        TextDraw {
            canvas: self,
            text,
            area: Rect::new(placement.position, placement.size.unwrap_or_default()),
            anchor: placement.anchor,
            font: &Font::BUILT_IN,
            size: None,
            wrap: None,
            color: Color::WHITE.into(),
            spans: Vec::new(),
            is_markup: false,
            revealed: None,
            shadow: None,
            outline: None,
            scale: 1.0,
            depth: None,
        }
    }
}

/// Text about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct TextDraw<'a> {
    canvas: &'a mut Canvas,
    text: &'a str,
    area: Rect,
    anchor: Vec2,
    font: &'a Font,
    size: Option<f32>,
    wrap: Option<f32>,
    color: Argb,
    spans: Vec<Span>,
    is_markup: bool,
    revealed: Option<usize>,
    shadow: Option<Argb>,
    outline: Option<(f32, Argb)>,
    scale: f32,
    depth: Option<f32>,
}

impl<'a> TextDraw<'a> {
    /// Uses another font.
    pub fn font(mut self, font: &'a Font) -> Self {
        self.font = font;
        self
    }

    /// Uses the font at another size, as [`Font::with_size`] does.
    pub fn size(mut self, size: f32) -> Self {
        self.size = Some(size);
        self
    }

    /// Breaks lines so that none is wider than this, after scaling.
    pub fn wrap(mut self, width: f32) -> Self {
        self.wrap = Some(width);
        self
    }

    /// Multiplies the glyphs by a colour, whose alpha fades them and their spans.
    pub fn color(mut self, color: impl Into<Argb>) -> Self {
        self.color = color.into();
        self
    }

    /// Gives the characters at these bytes another colour. A later span wins over an earlier one.
    pub fn span(mut self, bytes: Range<usize>, color: impl Into<Argb>) -> Self {
        self.spans.push((bytes, color.into()));
        self
    }

    /// Reads colour tags in the text: `[red]hot[/]` and `[#ff8800]warm[/]`. `[[` is a bracket.
    pub fn markup(mut self) -> Self {
        self.is_markup = true;
        self
    }

    /// Shows only the first so many characters, each where it stands in the whole text, as a typewriter does.
    pub fn reveal(mut self, characters: usize) -> Self {
        self.revealed = Some(characters);
        self
    }

    /// Draws a copy in this colour behind it, one pixel of the font to the right and down.
    pub fn shadow(mut self, color: impl Into<Argb>) -> Self {
        self.shadow = Some(color.into());
        self
    }

    /// Draws a border round the glyphs, so many pixels of the font wide. It takes no room in the layout.
    pub fn outline(mut self, width: f32, color: impl Into<Argb>) -> Self {
        self.outline = (width > 0.0).then(|| (width, color.into()));
        self
    }

    /// Scales it. Whole numbers keep the pixels even.
    pub fn scale(mut self, factor: f32) -> Self {
        self.scale = factor;
        self
    }

    /// Lines it up from left to right.
    pub fn align(mut self, align: Align) -> Self {
        self.anchor.x = match align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        self
    }

    /// Sets the point of the text that lands on the position: (0, 0) is its top left, and (1, 1) its bottom right.
    pub fn anchor(mut self, anchor: Vec2) -> Self {
        self.anchor = anchor;
        self
    }

    /// Centres it both ways.
    pub fn centered(self) -> Self {
        self.anchor(Vec2::splat(0.5))
    }

    /// Orders it among other draws. Greater depths lie further back.
    pub fn depth(mut self, depth: f32) -> Self {
        self.depth = Some(depth);
        self
    }
}

impl Drop for TextDraw<'_> {
    fn drop(&mut self) {
        let Self { area, anchor, font, color, shadow, outline, scale, depth, .. } = *self;
        let parsed = self.is_markup.then(|| markup::parse(self.text));
        let (text, tagged) = parsed.as_ref().map_or((self.text, &[][..]), |(text, spans)| (text, spans));
        let end = self.revealed.and_then(|count| text.grapheme_indices(true).nth(count)).map_or(text.len(), |it| it.0);
        let setting = font.setting(self.size, self.wrap.map(|width| width / scale.abs()));
        let kept = font.chain.is_none().then(|| self.canvas.kept::<Chain>());
        let Some(chain) = font.chain.as_ref().or(kept.as_ref()).map(|chain| chain.latest()) else { return };
        let caches = &mut *chain.caches();
        let layout = caches.layouts.get(&chain.faces, text, setting);
        self.canvas.scoped(|canvas| {
            depth.into_iter().for_each(|depth| canvas.set_depth(depth));
            canvas.translate(area.min() + area.size() * anchor);
            if scale != 1.0 {
                canvas.scale(scale);
            }
            let (zoom, is_upright) = canvas.magnification();
            let look = Look { size: setting.size, zoom, is_upright, is_crisp: canvas.is_pixel_art(), outline: 0.0 };
            let mut pen = Pen { canvas, faces: &chain.faces, caches, lines: &layout.0, anchor, end };
            let wide = outline.map_or(look, |(outline, _)| Look { outline, ..look });
            if let Some(shadow) = shadow {
                pen.draw(wide, 1.0, |_, _| shadow);
            }
            if let Some((_, color)) = outline {
                pen.draw(wide, 0.0, |_, _| color);
            }
            let faded = |own: Argb| own * Argb::new(color.a(), 255, 255, 255);
            pen.draw(look, 0.0, |byte, is_colored| {
                let holds = |span: &&Span| span.0.contains(&byte);
                let tag = tagged.get(tagged.partition_point(|span| span.0.end <= byte)).filter(holds);
                let span = self.spans.iter().rfind(holds).or(tag).map(|span| span.1);
                if is_colored { faded(Color::WHITE.into()) } else { span.map_or(color, faded) }
            });
        });
    }
}

/// Draws one text, once for each of its layers.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    faces: &'a [Face],
    caches: &'a mut Caches,
    lines: &'a Lines,
    anchor: Vec2,
    /// The first byte that is not shown.
    end: usize,
}

impl Pen<'_> {
    /// `color` is given a glyph's byte, and whether the glyph has colours of its own.
    fn draw(&mut self, look: Look, shift: f32, color: impl Fn(usize, bool) -> Argb) {
        /// With more lines than this, it pays to skip those out of view.
        const MANY: usize = 8;
        let Lines { glyphs, lines, size, baseline, pitch, .. } = self.lines;
        if !(look.size * look.zoom.min_element()).is_normal() {
            return;
        }
        let view = (lines.len() > MANY).then(|| self.canvas.visible_rect().grown(look.size * 4.0 + look.outline));
        // Whole pixels of the font, so that centring never smears a glyph.
        let top = baseline + shift - (size.y * self.anchor.y).ceil();
        let (mut face, mut cut) = (0, look.cut(self.faces, 0));
        for (row, line) in lines.iter().enumerate() {
            let start = vec2(shift - (line.width * self.anchor.x).ceil(), top + row as f32 * pitch);
            if view.is_some_and(|view| !(view.y..view.bottom()).contains(&start.y)) {
                continue;
            }
            for glyph in glyphs[line.glyphs.clone()].iter().take_while(|glyph| (glyph.byte as usize) < self.end) {
                if glyph.id.face() != face {
                    (face, cut) = (glyph.id.face(), look.cut(self.faces, glyph.id.face()));
                }
                let Caches { layouts, sprites, .. } = self.caches;
                let Some(sprite) = sprites.get(self.faces, &mut layouts.shaper, glyph.id, cut) else { continue };
                let pen = start + vec2(glyph.x + f32::from(glyph.offset[0]), glyph.offset[1].into());
                let (corner, tint) = (pen + sprite.offset * cut.unit, color(glyph.byte as usize, sprite.is_colored));
                if cut.unit == Vec2::ONE && cut.filter == Filter::Nearest {
                    self.canvas.glyph(&sprite.picture, corner, tint);
                } else {
                    let area = Rect::new(corner, sprite.picture.source.size().as_vec2() * cut.unit);
                    self.canvas.sprite(&sprite.picture, area).tint(tint).filter(cut.filter);
                }
            }
        }
    }
}
