//! The game's actions, and what a player asks for with them.

use backbuffer::prelude::*;

pub const JUMP: Button = Button::A;
pub const FIRE: Button = Button::B;
/// Held to aim without running.
pub const STEADY: Button = Button::X;

pub fn define(ctx: &mut Context) {
    ctx.input.define(FIRE, (Key::X, Key::J, PadButton::West, PadButton::East, PadAxis::RightTrigger));
    ctx.input.define(STEADY, (Key::C, Key::ShiftLeft, PadButton::RightShoulder, PadButton::LeftShoulder));
}

/// The player's stick as one of eight directions, or none: -1, 0 or 1 on each axis.
pub fn direction(ctx: &mut Context, player: usize) -> Vec2 {
    // The tangent of a sixteenth of a turn, which gives each direction an equal share of the stick.
    const SLANT: f32 = 0.414;
    let stick = ctx.input.player(player).stick();
    let least = (stick.abs().max_element() * SLANT).max(0.2);
    Vec2::select(stick.abs().cmpgt(Vec2::splat(least)), stick.signum(), Vec2::ZERO)
}

/// The name of what presses an action: on the player's gamepad if they have one.
pub fn label(ctx: &mut Context, player: usize, action: Button) -> String {
    let player = ctx.input.player(player);
    let source = player.sources(action).iter().copied().find(|it| it.is_on_pad() == player.pad().is_some());
    source.map_or_else(|| "-".into(), |source| ctx.input.label(source))
}

pub fn asks_to_pause(ctx: &Context) -> bool {
    ctx.input.pressed(Key::Escape) || ctx.input.pressed(Button::Start) || !ctx.input.focused()
}
