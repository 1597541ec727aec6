//! A column of choices, for keys and the mouse.

use backbuffer::prelude::*;

use crate::style::{GOLD, WHITE, label};

const ROW: Vec2 = vec2(104.0, 13.0);

pub struct Menu<T: 'static> {
    choices: &'static [(&'static str, T)],
    /// The middle of the first row.
    first: Vec2,
    selected: usize,
}

impl<T: Copy> Menu<T> {
    pub fn new(first: Vec2, choices: &'static [(&'static str, T)]) -> Self {
        Self { choices, first, selected: 0 }
    }

    /// Moves the selection, and gives the choice that this tick makes.
    pub fn update(&mut self, ctx: &Context) -> Option<T> {
        let (input, count) = (&ctx.input, self.choices.len());
        let (up, down) = (usize::from(input.pressed(Button::Up)), usize::from(input.pressed(Button::Down)));
        self.selected = (self.selected + count + down - up) % count;
        let pointed = (0..count).find(|&index| self.row(index).contains(input.mouse()));
        let clicked = pointed.is_some() && input.pressed(MouseButton::Left);
        // A pointer at rest must not fight the keys.
        if clicked || input.mouse_motion() != Vec2::ZERO {
            self.selected = pointed.unwrap_or(self.selected);
        }
        (clicked || input.pressed(Button::A) || input.pressed(Button::Start)).then(|| self.choices[self.selected].1)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (index, (text, _)) in self.choices.iter().enumerate() {
            label(canvas, text, self.row(index).center(), if index == self.selected { GOLD } else { WHITE });
        }
        let sway = 1.0 + math::sin(canvas.moment().seconds() as f32 * 6.0);
        let reach = Font::BUILT_IN.measure(self.choices[self.selected].0).x / 2.0 + 8.0 + sway;
        let center = self.row(self.selected).center();
        label(canvas, ">", center - Vec2::X * reach, GOLD);
        label(canvas, "<", center + Vec2::X * reach, GOLD);
    }

    fn row(&self, index: usize) -> Rect {
        Rect::from_center(self.first + Vec2::Y * ROW.y * index as f32, ROW)
    }
}
