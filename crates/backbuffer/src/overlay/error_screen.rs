//! Shows why a game has stopped.

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, rect, vec2};
use backbuffer_kit::{DrawText, Font};
use backbuffer_runtime::Key;

use super::pen::{BAD, DIM, MARGIN, TEXT};

pub const BACKGROUND: Color = Color::hex(0x2a1420);
/// With room for the marks over letters.
const LINE: f32 = 12.0;

#[derive(Default)]
pub struct ErrorScreen {
    text: String,
    /// The text's lines, and the width that they were wrapped to.
    lines: Vec<String>,
    width: f32,
    /// The first line in view, and how many fit.
    top: f32,
    page: f32,
}

impl ErrorScreen {
    /// The screen for `text`, which stays as it was scrolled if the text is the same.
    pub fn after(earlier: Option<Self>, text: String) -> Self {
        earlier.filter(|earlier| earlier.text == text).unwrap_or(Self { text, ..Self::default() })
    }

    pub fn scroll(&mut self, lines: f32) {
        self.top = (self.top + lines).min(self.lines.len() as f32 - self.page).max(0.0);
    }

    /// Acts on a key, and says whether it was ours.
    pub fn press(&mut self, key: Key) -> bool {
        self.scroll(match key {
            Key::Up => -1.0,
            Key::Down => 1.0,
            Key::PageUp => -self.page,
            Key::PageDown => self.page,
            Key::Home => f32::MIN,
            Key::End => f32::MAX,
            _ => return false,
        });
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, room: Rect) {
        let room = room.grown(-MARGIN);
        let body = rect(room.x, room.y + 1.5 * LINE, (room.w - 2.0 * MARGIN).max(8.0), room.h - 3.0 * LINE);
        if std::mem::replace(&mut self.width, body.w) != body.w {
            self.lines = Font::BUILT_IN.layout(&self.text, body.w).lines().map(Into::into).collect();
        }
        self.page = (body.h / LINE).floor().max(1.0);
        self.scroll(0.0);

        canvas.text("The game has stopped", room.min()).color(BAD);
        for (row, line) in self.lines.iter().skip(self.top as usize).take(self.page as usize).enumerate() {
            canvas.text(line, body.min() + vec2(0.0, row as f32 * LINE)).color(TEXT);
        }
        let count = self.lines.len() as f32;
        if count > self.page {
            let track = rect(room.right() - 3.0, body.y, 3.0, self.page * LINE);
            let length = (track.h * self.page / count).max(6.0);
            canvas.rect(track, DIM.with_alpha(0.25));
            canvas.rect(
                Rect { y: track.y + (track.h - length) * self.top / (count - self.page), h: length, ..track },
                DIM,
            );
        }
        let help = if count > self.page { "Esc quits  Arrows scroll" } else { "Esc quits" };
        canvas.text(help, vec2(room.x, room.bottom() - 8.0)).color(DIM);
    }
}
