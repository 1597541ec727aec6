//! Drawing text.

use backbuffer_draw::{Argb, Canvas, Color};
use backbuffer_geom::{Place, Rect, Vec2, rect, vec2};

use crate::Font;
use crate::font::{Glyph, columns};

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
            color: Color::WHITE.into(),
            shadow: None,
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
    color: Argb,
    shadow: Option<Argb>,
    scale: f32,
    depth: Option<f32>,
}

impl<'a> TextDraw<'a> {
    /// Uses another font.
    pub fn font(mut self, font: &'a Font) -> Self {
        self.font = font;
        self
    }

    /// Multiplies the glyphs by a colour, whose alpha fades them.
    pub fn color(mut self, color: impl Into<Argb>) -> Self {
        self.color = color.into();
        self
    }

    /// Draws a copy in this colour behind it, one pixel of the font to the right and down.
    pub fn shadow(mut self, color: impl Into<Argb>) -> Self {
        self.shadow = Some(color.into());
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
        let Self { text, area, anchor, font, color, shadow, scale, depth, .. } = *self;
        self.canvas.scoped(|canvas| {
            depth.into_iter().for_each(|depth| canvas.set_depth(depth));
            canvas.translate(area.min() + area.size() * anchor);
            canvas.scale(Vec2::splat(scale));
            // Whole pixels of the font, so that centring never smears a glyph.
            let top = -(font.measure(text).y * anchor.y).ceil();
            for (shift, color) in shadow.map(|shadow| (1.0, shadow)).into_iter().chain([(0.0, color)]) {
                for (row, line) in text.lines().enumerate() {
                    let start = vec2(-(font.width_of(line) * anchor.x).ceil(), top) + shift;
                    for (column, character) in columns(line) {
                        let corner = start + vec2(column as f32, row as f32) * font.advance();
                        match font.glyph(character) {
                            Glyph::Picture(region) => drop(canvas.sprite(region, corner).tint(color)),
                            Glyph::Bits(rows) => draw_bits(canvas, rows, Rect::new(corner, font.cell), color),
                        }
                    }
                }
            }
        });
    }
}

/// Draws a built-in glyph as a few rectangles, which need no image that someone would have to keep.
fn draw_bits(canvas: &mut Canvas, mut rows: [u8; 8], cell: Rect, color: Argb) {
    let pixel = cell.size() / 8.0;
    for y in 0..8 {
        while rows[y] != 0 {
            let x = rows[y].trailing_zeros();
            let width = (rows[y] >> x).trailing_ones();
            let run = u8::MAX >> (8 - width) << x;
            let height = rows[y..].iter().take_while(|&&row| row & run == run).count();
            rows[y..y + height].iter_mut().for_each(|row| *row &= !run);
            let part = rect(x as f32, y as f32, width as f32, height as f32);
            canvas.rect(Rect::new(cell.min() + part.min() * pixel, part.size() * pixel), color);
        }
    }
}
