//! A colour over the whole screen, which fades away.

use backbuffer::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Flash {
    color: Color,
    fade: Timer,
}

impl Flash {
    pub fn new(color: Color, seconds: f32, time: Time) -> Self {
        Self { color, fade: Timer::after(seconds, time) }
    }

    /// From 1 at its start to 0.
    pub fn strength(self, moment: Moment) -> f32 {
        1.0 - self.fade.progress(moment)
    }

    pub fn draw(self, canvas: &mut Canvas) {
        let alpha = self.color.a * self.strength(canvas.moment());
        if alpha > 0.0 {
            canvas.rect(Rect::new(Vec2::ZERO, canvas.size()), self.color.with_alpha(alpha));
        }
    }
}
