//! What the keyboard, mouse and gamepads are doing, before any binding.

use backbuffer_geom::Vec2;

use super::pad::Plugged;
use super::{Event, Pad, PadAxis, Source};

/// A source, and the pad that it is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Switch {
    pub source: Source,
    pub pad: Option<Pad>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    /// What is down, in the order pressed.
    pub held: Vec<Switch>,
    /// What went down (true) or came up (false) in this tick.
    pub edges: Vec<(Switch, bool)>,
    /// The tick of each switch's latest press that nobody has taken.
    pub untaken: Vec<(Switch, u64)>,
    pub pads: Vec<Plugged>,
    pub mouse: Option<Vec2>,
    pub motion: Vec2,
    pub wheel: Vec2,
    pub unfocused: bool,
}

impl State {
    /// Takes in an event, and says whether it changed anything: key repeats and stray releases do not.
    pub fn apply(&mut self, event: Event, tick: u64, dead_zone: f32) -> bool {
        let mut edge = |source, pad, down| self.set(Switch { source, pad }, down, tick);
        match event {
            Event::KeyDown(key) => edge(key.into(), None, true),
            Event::KeyUp(key) => edge(key.into(), None, false),
            Event::MouseDown(button) => edge(button.into(), None, true),
            Event::MouseUp(button) => edge(button.into(), None, false),
            Event::PadDown(pad, button) => edge(button.into(), Some(pad), true),
            Event::PadUp(pad, button) => edge(button.into(), Some(pad), false),
            Event::PadAxis(pad, axis, value) => self.lean(pad, axis, value, tick, dead_zone),
            Event::PadConnected(pad) => {
                let place = self.pads.binary_search_by_key(&pad, |it| it.pad);
                place.inspect_err(|&at| self.pads.insert(at, Plugged { pad, player: None, axes: [0.0; _] })).is_err()
            }
            Event::PadDisconnected(pad) => self.pads.extract_if(.., |it| it.pad == pad).count() > 0,
            Event::MouseMove(position) => {
                let from = self.mouse.replace(position);
                self.motion += position - from.unwrap_or(position);
                from != Some(position)
            }
            Event::MouseMotion(motion) => {
                self.motion += motion;
                true
            }
            Event::Wheel(notches) => {
                self.wheel += notches;
                true
            }
            Event::Focus(focused) => std::mem::replace(&mut self.unfocused, !focused) == focused,
        }
    }

    fn lean(&mut self, pad: Pad, axis: PadAxis, value: f32, tick: u64, dead_zone: f32) -> bool {
        // Apart, so that a stick that trembles at the threshold presses once.
        const PRESSES: f32 = 0.4;
        const RELEASES: f32 = 0.25;
        let Some(plugged) = self.pads.iter_mut().find(|it| it.pad == pad) else { return false };
        let moved = std::mem::replace(&mut plugged.axes[axis as usize], value) != value;
        let leans = [Source::Plus(axis), Source::Minus(axis)].map(|source| (source, plugged.lean(source, dead_zone)));
        for (source, lean) in leans {
            let switch = Switch { source, pad: Some(pad) };
            let threshold = if self.held.contains(&switch) { RELEASES } else { PRESSES };
            self.set(switch, lean > Some(threshold), tick);
        }
        moved
    }

    fn set(&mut self, switch: Switch, down: bool, tick: u64) -> bool {
        if self.held.contains(&switch) == down {
            return false;
        }
        if down {
            self.held.push(switch);
            self.untaken.retain(|press| press.0 != switch);
            self.untaken.push((switch, tick));
        } else {
            self.held.retain(|&held| held != switch);
        }
        self.edges.push((switch, down));
        true
    }

    /// The events that let go of everything on the devices that `lost` picks. The keyboard and mouse are `None`.
    pub fn releases(&self, lost: impl Fn(Option<Pad>) -> bool) -> Vec<Event> {
        let buttons = self.held.iter().filter(|held| lost(held.pad)).filter_map(|held| match held.source {
            Source::Key(key) => Some(Event::KeyUp(key)),
            Source::Mouse(button) => Some(Event::MouseUp(button)),
            Source::Pad(button) => Some(Event::PadUp(held.pad?, button)),
            Source::Plus(_) | Source::Minus(_) => None,
        });
        let pads = self.pads.iter().filter(|it| lost(Some(it.pad)));
        buttons.chain(pads.flat_map(|it| PadAxis::ALL.map(|axis| Event::PadAxis(it.pad, axis, 0.0)))).collect()
    }

    /// Gives each spare pad to the first of `players` who has none.
    pub fn seat_pads(&mut self, players: usize) {
        for plugged in &mut self.pads {
            plugged.player.take_if(|player| *player >= players);
        }
        for player in 0..players {
            if self.pads.iter().all(|it| it.player != Some(player))
                && let Some(spare) = self.pads.iter_mut().find(|it| it.player.is_none())
            {
                spare.player = Some(player);
            }
        }
    }

    pub fn end_tick(&mut self) {
        self.edges.clear();
        (self.motion, self.wheel) = (Vec2::ZERO, Vec2::ZERO);
    }
}
