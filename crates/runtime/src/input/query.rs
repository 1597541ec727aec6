//! Answers questions about actions, for one player or for anyone.

use backbuffer_geom::{Vec2, vec2};

use super::state::Switch;
use super::{Action, Button, Control, Input, Pad, Rumble, Source};

/// A player's number, or `None` for anyone.
pub(super) type Who = Option<usize>;

impl Input {
    /// Whether `player` can use what is on `pad`. A lone player has every pad.
    fn reaches(&self, player: usize, pad: Option<Pad>) -> bool {
        let is_theirs = |pad| self.players() == 1 || self.player_of(pad) == Some(player);
        player < self.players() && pad.is_none_or(is_theirs)
    }

    /// Tells which switches press `control`.
    fn matcher(&self, who: Who, control: Control) -> impl Fn(&Switch) -> bool {
        let bound = match control {
            Control::Action(action) => self.bindings.sources(action).or_else(|| self.unknown("action", action.0)),
            Control::Source(_) => None,
        };
        move |switch| {
            let mut players = who.map_or(0..self.players(), |player| player..player + 1);
            match control {
                Control::Source(source) => {
                    source == switch.source && who.is_none_or(|player| self.reaches(player, switch.pad))
                }
                _ if self.is_typing_with(switch.source) => false,
                _ => players.any(|player| {
                    self.reaches(player, switch.pad) && bound.is_some_and(|it| it[player].contains(&switch.source))
                }),
            }
        }
    }

    pub(super) fn is_held(&self, who: Who, control: Control) -> bool {
        self.state.held.iter().any(self.matcher(who, control))
    }

    pub(super) fn is_pressed(&self, who: Who, control: Control) -> bool {
        let presses = self.matcher(who, control);
        self.state.edges.iter().any(|(switch, down)| *down && presses(switch))
    }

    pub(super) fn is_released(&self, who: Who, control: Control) -> bool {
        let presses = self.matcher(who, control);
        let came_up = |switch: &Switch| self.state.edges.contains(&(*switch, false));
        self.state.edges.iter().any(|(switch, down)| !down && presses(switch))
            && self.state.held.iter().filter(|held| presses(held)).all(came_up)
    }

    pub(super) fn take(&mut self, who: Who, control: Control, grace: f32) -> bool {
        let oldest = self.time.tick.saturating_sub(self.time.ticks_in(grace));
        let mut untaken = std::mem::take(&mut self.state.untaken);
        let waiting = untaken.len();
        {
            let presses = self.matcher(who, control);
            untaken.retain(|(switch, tick)| !(*tick >= oldest && presses(switch)));
        }
        self.state.untaken = untaken;
        self.state.untaken.len() < waiting
    }

    pub(super) fn amount(&self, who: Who, control: Control) -> f32 {
        let presses = self.matcher(who, control);
        // A tap shorter than a tick still counts for one.
        let taps = self.state.edges.iter().filter(|edge| edge.1).map(|edge| &edge.0);
        let mut buttons = self.state.held.iter().chain(taps);
        if buttons.any(|it| !matches!(it.source, Source::Plus(_) | Source::Minus(_)) && presses(it)) {
            return 1.0;
        }
        let mut most = 0.0_f32;
        for plugged in &self.state.pads {
            for source in super::PadAxis::ALL.into_iter().flat_map(|axis| [Source::Plus(axis), Source::Minus(axis)]) {
                let lean = plugged.lean(source, self.dead_zone).unwrap_or(0.0);
                if lean > most && presses(&Switch { source, pad: Some(plugged.pad) }) {
                    most = lean;
                }
            }
        }
        most
    }

    fn between(&self, who: Who, [less, more]: [Action; 2]) -> f32 {
        self.amount(who, more.into()) - self.amount(who, less.into())
    }

    pub(super) fn named_axis(&self, who: Who, name: &'static str) -> f32 {
        let axis = self.axes.iter().find(|axis| axis.0 == name).or_else(|| self.unknown("axis", name));
        axis.map_or(0.0, |axis| self.between(who, axis.1))
    }

    pub(super) fn left_stick(&self, who: Who) -> Vec2 {
        let along = |ends: [Button; 2]| self.between(who, ends.map(Action::from));
        vec2(along([Button::Left, Button::Right]), along([Button::Up, Button::Down]))
    }

    pub(super) fn eight_way(&self, who: Who) -> Vec2 {
        // The tangent of a sixteenth of a turn, which gives each direction an equal share.
        const SLANT: f32 = std::f32::consts::SQRT_2 - 1.0;
        let stick = self.left_stick(who);
        let least = Vec2::splat(stick.abs().max_element() * SLANT);
        Vec2::select(stick.abs().cmpgt(least), stick.signum(), Vec2::ZERO)
    }

    pub(super) fn right_stick(&self, who: Who) -> Vec2 {
        let pads = self.state.pads.iter().filter(|it| who.is_none_or(|player| self.reaches(player, Some(it.pad))));
        pads.map(|it| it.aim(self.dead_zone)).find(|aim| *aim != Vec2::ZERO).unwrap_or_default()
    }

    pub(super) fn shake(&mut self, who: Who, strength: f32, seconds: f32) {
        let within = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        let (strength, seconds) = (within(strength, 1.0), within(seconds, 60.0));
        let pads = self.pads().filter(|&pad| who.is_none_or(|player| self.reaches(player, Some(pad))));
        for pad in pads.collect::<Vec<_>>() {
            self.rumbles.retain(|rumble| rumble.pad != pad);
            self.rumbles.push(Rumble { pad, strong: strength, weak: strength, seconds });
        }
    }

    /// Notes a name that is not defined, for a warning at the end of the tick.
    pub(super) fn unknown<T>(&self, kind: &'static str, name: &'static str) -> Option<T> {
        let mut unknown = self.unknown.borrow_mut();
        if !unknown.contains(&(kind, name)) {
            unknown.push((kind, name));
        }
        None
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let warning = |(kind, name)| match kind {
            "player" => format!("a player who is not playing was asked for input\n  help: call `{name}` first"),
            _ => {
                let actions = self.bindings.actions().map(|it| it.0).filter(|_| kind == "action");
                let known: Vec<_> = actions.chain(self.axes.iter().map(|it| it.0).filter(|_| kind == "axis")).collect();
                format!("no {kind} is named {name:?}\n  help: define it first, or use one of {known:?}")
            }
        };
        self.unknown.take().into_iter().map(warning).collect()
    }
}
