//! Drawing a map's text objects, in the built-in font.

use backbuffer_assets::map::{Object, Text};
use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Affine2, Mat2, Vec2, rect, vec2};

use crate::{DrawText, Font};

/// The font's pixels are wider than the letters of an editor's font of the same height, and lines must still fit.
const NARROWING: f32 = 0.5;
const LEAN: f32 = 0.25;

pub(super) fn draw(canvas: &mut Canvas, object: &Object, text: &Text, tint: Color) {
    let font = &Font::BUILT_IN;
    let letter = font.measure("m");
    let scale = vec2(NARROWING, 1.0) * text.size / letter.y;
    let room = object.rect.size() / scale;
    let lines = lines(&text.words, if text.wrap { (room.x / letter.x).max(1.0) as usize } else { usize::MAX });
    let pitch = font.measure("m\nm").y - letter.y;
    let top = (room.y - letter.y - pitch * (lines.len() as f32 - 1.0)) * text.anchor.y;
    let color = text.color * tint;
    for (row, line) in lines.iter().enumerate() {
        let width = font.measure(line).x;
        canvas.scoped(|canvas| {
            canvas.transform(object.to_world());
            canvas.translate(object.rect.min() - object.position);
            canvas.scale_xy(scale.x, scale.y);
            canvas.translate(vec2((room.x - width) * text.anchor.x, top + pitch * row as f32));
            for (_, y) in [(text.underline, 0.875), (text.strikeout, 0.375)].into_iter().filter(|line| line.0) {
                canvas.rect(rect(0.0, letter.y * y, width, letter.y / 8.0), color);
            }
            if text.italic {
                let lean = Mat2::from_cols(Vec2::X, vec2(-LEAN, 1.0));
                canvas.transform(Affine2::from_mat2_translation(lean, vec2(LEAN * letter.y, 0.0)));
            }
            for x in 0..=u8::from(text.bold) {
                canvas.text(line, vec2(x.into(), 0.0)).color(color);
            }
        });
    }
}

/// Breaks lines at spaces, so that each has at most `most` characters if its words allow.
fn lines(words: &str, most: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for line in words.lines() {
        let (mut start, mut end, mut length) = (0, 0, 0usize);
        for word in line.split_inclusive(' ') {
            if length > 0 && length + word.trim_end().chars().count() > most {
                lines.push(line[start..end].trim_end());
                (start, length) = (end, 0);
            }
            (end, length) = (end + word.len(), length + word.chars().count());
        }
        lines.push(&line[start..]);
    }
    lines
}
