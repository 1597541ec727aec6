//! The game's actions.

use backbuffer::prelude::*;

pub const JUMP: Button = Button::A;
pub const FIRE: Button = Button::B;
/// Held to aim without running.
pub const STEADY: Button = Button::X;

pub fn define(ctx: &mut Context) {
    ctx.input.define(FIRE, (Key::X, Key::J, PadButton::West, PadButton::East, PadAxis::RightTrigger));
    ctx.input.define(STEADY, (Key::C, Key::ShiftLeft, PadButton::RightShoulder, PadButton::LeftShoulder));
}

pub fn asks_to_pause(ctx: &Context) -> bool {
    ctx.input.pressed(Key::Escape) || ctx.input.pressed(Button::Start) || !ctx.input.focused()
}
