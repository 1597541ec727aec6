//! The input of one player.

use backbuffer_geom::Vec2;

use super::query::Who;
use super::{Action, Control, Input, MOST_PLAYERS, Pad, Source, Sources};

/// One player's share of the [`Input`]: their keys, their gamepad and their bindings.
pub struct Player<'a> {
    pub(super) input: &'a mut Input,
    pub(super) number: usize,
}

impl Player<'_> {
    fn who(&self) -> Who {
        if self.number >= self.input.players() {
            self.input.unknown::<()>("player", "ctx.input.set_players");
        }
        Some(self.number.min(MOST_PLAYERS))
    }

    /// [`Input::held`], for this player.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        self.input.is_held(self.who(), control.into())
    }

    /// [`Input::pressed`], for this player.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.input.is_pressed(self.who(), control.into())
    }

    /// [`Input::released`], for this player.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.input.is_released(self.who(), control.into())
    }

    /// [`Input::take_press`], for this player.
    pub fn take_press(&mut self, control: impl Into<Control>, grace: f32) -> bool {
        self.input.take(self.who(), control.into(), grace)
    }

    /// [`Input::value`], for this player.
    pub fn value(&self, control: impl Into<Control>) -> f32 {
        self.input.amount(self.who(), control.into())
    }

    /// [`Input::axis`], for this player.
    pub fn axis(&self, name: &'static str) -> f32 {
        self.input.named_axis(self.who(), name)
    }

    /// [`Input::stick`], for this player.
    pub fn stick(&self) -> Vec2 {
        self.input.left_stick(self.who())
    }

    /// [`Input::direction`], for this player.
    pub fn direction(&self) -> Vec2 {
        self.input.eight_way(self.who())
    }

    /// [`Input::aim`], for this player.
    pub fn aim(&self) -> Vec2 {
        self.input.right_stick(self.who())
    }

    /// [`Input::rumble`], for this player.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        self.input.shake(self.who(), strength, seconds);
    }

    /// This player's gamepad, if they have one.
    pub fn pad(&self) -> Option<Pad> {
        self.input.pads().find(|&pad| self.input.player_of(pad) == Some(self.number))
    }

    /// Hands `pad` to this player. Its owner gets theirs in exchange.
    pub fn give_pad(&mut self, pad: Pad) {
        let (Some(number), owner) = (self.who().filter(|&it| it < self.input.players()), self.input.player_of(pad))
        else {
            return;
        };
        if self.input.pads().any(|known| known == pad) {
            for plugged in &mut self.input.state.pads {
                if plugged.pad == pad {
                    plugged.player = Some(number);
                } else if plugged.player == Some(number) {
                    plugged.player = owner;
                }
            }
        }
    }

    /// Sets this player's default keys, or default pad buttons, or both, for an action.
    pub fn define(&mut self, action: impl Into<Action>, sources: impl Sources) {
        if self.number < MOST_PLAYERS {
            self.input.bindings.define_for(self.number, action.into(), sources.list());
        }
    }

    /// What presses an action for this player.
    pub fn sources(&self, action: impl Into<Action>) -> &[Source] {
        let action = action.into();
        let bound = self.input.bindings.sources(action).or_else(|| self.input.unknown("action", action.0));
        bound.and_then(|sources| sources.get(self.number)).map_or(&[], Vec::as_slice)
    }

    /// What to tell this player to press for an action: a button if they have a gamepad, and else a key.
    pub fn label(&self, action: impl Into<Action>) -> String {
        let sources = self.sources(action);
        let best = sources.iter().find(|source| source.is_on_pad() == self.pad().is_some()).or(sources.first());
        best.map_or_else(|| "-".into(), |&source| self.input.label(source))
    }

    /// Binds `source` in place of the action's keys, or of its pad buttons, and saves that.
    ///
    /// Another action that had `source` loses it, and gets this action's old one if it would have none left.
    pub fn rebind(&mut self, action: impl Into<Action>, source: impl Into<Source>) {
        let action = action.into();
        // Warns of an action that is not defined.
        self.sources(action);
        if self.number < MOST_PLAYERS {
            self.input.bindings.rebind(self.number, action, source.into());
        }
    }

    /// Goes back to this player's defaults, and saves that.
    pub fn reset_bindings(&mut self) {
        self.input.bindings.reset(self.number);
    }
}
