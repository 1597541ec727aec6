//! The keyboard, mouse and gamepads, as one tick sees them.

mod bindings;
mod controls;
mod event;
mod key;
mod key_codes;
mod pad;
mod player;
mod query;
mod rebound;
mod state;

use std::cell::RefCell;
use std::collections::BTreeMap;

use backbuffer_draw::Viewpoint;
use backbuffer_geom::{Rect, Time, Vec2};

use bindings::Bindings;
pub use bindings::MOST_PLAYERS;
pub use controls::{Action, Button, Control, MouseButton, Source, Sources};
pub use event::{Event, TickInput, Typed};
pub use key::Key;
pub use pad::{Pad, PadAxis, PadButton, Rumble};
pub use player::Player;
pub(crate) use rebound::Rebound;
use state::State;

/// The state of the keyboard, mouse and gamepads in this tick. It answers for any player: [`Input::player`] picks one.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_runtime::*;
/// # fn update(ctx: &mut Context) -> Result {
/// ctx.input.define("dash", (Key::ShiftLeft, PadButton::West)); // once
///
/// let speed = if ctx.input.held("dash") { 180.0 } else { 90.0 };
/// let run = ctx.input.stick().x * speed; // the arrows, WASD or a gamepad
/// let jumps = ctx.input.take_press(Button::A, 0.1); // even if it came a little early
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Input {
    /// Whether gamepads are read while another window has the keyboard. By default they are not.
    pub pads_unfocused: bool,
    state: State,
    bindings: Bindings,
    axes: Vec<(&'static str, [Action; 2])>,
    dead_zone: f32,
    text: Text,
    /// What the layout prints on the keys, where a US keyboard differs.
    key_labels: BTreeMap<Key, char>,
    rumbles: Vec<Rumble>,
    /// The kinds and names of what was asked for in this tick and does not exist.
    unknown: RefCell<Vec<(&'static str, &'static str)>>,
    time: Time,
    screen: Vec2,
    pixel_art: bool,
}

#[derive(Clone, Debug, Default)]
struct Text {
    typed: Vec<Typed>,
    caret: Rect,
    /// Whether this tick, and the one before, read what was typed.
    is_read: bool,
    was_read: bool,
}

impl Text {
    fn is_open(&self) -> bool {
        self.is_read || self.was_read
    }
}

impl Input {
    /// Whether a [`Button`], a named action, a key or any other [`Source`] is down.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        self.is_held(None, control.into())
    }

    /// Whether it went down in this tick, even if it is already up again.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.is_pressed(None, control.into())
    }

    /// Whether it came up in this tick. An action is not released while another of its sources holds it.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.is_released(None, control.into())
    }

    /// Whether it was pressed in this tick or the last `grace` seconds. Each press is given out once.
    ///
    /// A jump that is asked for just before landing then still happens.
    pub fn take_press(&mut self, control: impl Into<Control>, grace: f32) -> bool {
        self.take(None, control.into(), grace)
    }

    /// How far it is pressed, from 0 to 1. Only sticks and triggers give values in between.
    pub fn value(&self, control: impl Into<Control>) -> f32 {
        self.amount(None, control.into())
    }

    /// An axis that [`Input::define_axis`] named, from -1 to 1.
    pub fn axis(&self, name: &'static str) -> f32 {
        self.named_axis(None, name)
    }

    /// The four direction [`Button`]s: -1 to 1 on each axis, with y down.
    ///
    /// On keys, diagonals keep both axes at full size, so that looking up does not slow a run.
    pub fn stick(&self) -> Vec2 {
        self.left_stick(None)
    }

    /// [`Input::stick`] as one of eight directions, or none: -1, 0 or 1 on each axis.
    pub fn direction(&self) -> Vec2 {
        self.eight_way(None)
    }

    /// A gamepad's right stick: a vector no longer than 1, with y down.
    pub fn aim(&self) -> Vec2 {
        self.right_stick(None)
    }

    /// The first thing that went down in this tick, for "press any key" and for rebinding.
    pub fn first_press(&self) -> Option<Source> {
        self.state.edges.iter().find(|edge| edge.1).map(|edge| edge.0.source)
    }

    /// Names an action, or changes the defaults of a [`Button`]. What players have rebound still wins.
    ///
    /// The keys are the first player's, and what is on a pad is everyone's.
    pub fn define(&mut self, action: impl Into<Action>, sources: impl Sources) {
        self.bindings.define(action.into(), sources.list());
    }

    /// Names the axis that runs from one action, at -1, to another, at 1.
    pub fn define_axis(&mut self, name: &'static str, less: impl Into<Action>, more: impl Into<Action>) {
        self.axes.retain(|axis| axis.0 != name);
        self.axes.push((name, [less.into(), more.into()]));
    }

    /// The name of a key or button to show a player. A key's follows the keyboard's layout.
    pub fn label(&self, source: impl Into<Source>) -> String {
        match source.into() {
            Source::Key(key) if let Some(&label) = self.key_labels.get(&key) => label.into(),
            source => source.name(),
        }
    }

    /// How many are playing: 1, until [`Input::set_players`].
    pub fn players(&self) -> usize {
        self.bindings.players()
    }

    /// Shares the keyboard and the gamepads among 1 to [`MOST_PLAYERS`] players.
    pub fn set_players(&mut self, players: usize) {
        self.bindings.set_players(players);
        self.state.seat_pads(self.players());
    }

    /// The input and the bindings of one player. The first is 0.
    pub fn player(&mut self, number: usize) -> Player<'_> {
        Player { input: self, number }
    }

    /// The gamepads that are connected.
    pub fn pads(&self) -> impl Iterator<Item = Pad> {
        self.state.pads.iter().map(|plugged| plugged.pad)
    }

    /// The player who has `pad`.
    pub fn player_of(&self, pad: Pad) -> Option<usize> {
        self.state.pads.iter().find(|plugged| plugged.pad == pad)?.player
    }

    /// How much of a stick's or trigger's travel is ignored: 0 to 0.9, and 0.2 by default.
    pub fn set_dead_zone(&mut self, share: f32) {
        self.dead_zone = if share > 0.0 { share.min(0.9) } else { 0.0 };
    }

    /// Shakes every gamepad, with a strength from 0 to 1, for up to a minute.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        self.shake(None, strength, seconds);
    }

    /// What was typed since the last tick, in order. Call it on every tick in which a text field has the focus.
    ///
    /// While it is being called, the input method is on, and keys that type press no actions.
    pub fn typed(&mut self) -> &[Typed] {
        self.text.is_read = true;
        &self.text.typed
    }

    /// Where the text field's caret is, in the game's own pixels. The input method shows its choices beside it.
    pub fn set_caret(&mut self, caret: Rect) {
        self.text.caret = caret;
    }

    /// For a window: the caret, if the latest tick read [`Input::typed`].
    pub fn caret(&self) -> Option<Rect> {
        self.text.is_open().then_some(self.text.caret)
    }

    /// Where the pointer is, in the game's own pixels. Over the black bars it lies outside the picture.
    pub fn mouse(&self) -> Vec2 {
        self.state.mouse.unwrap_or_default()
    }

    /// The point of the world under the pointer, seen through `camera` on the whole screen.
    pub fn mouse_in(&self, camera: &impl Viewpoint) -> Vec2 {
        let to_screen = camera.view(self.screen, self.time.moment()).to_screen(self.screen, self.pixel_art);
        to_screen.inverse().transform_point2(self.mouse().as_dvec2()).as_vec2()
    }

    /// How far the pointer moved in this tick, in the game's own pixels. A captured mouse gives its own counts.
    pub fn mouse_motion(&self) -> Vec2 {
        self.state.motion
    }

    /// How many notches the wheel turned in this tick. Positive is down the page, or to the right.
    pub fn wheel(&self) -> Vec2 {
        self.state.wheel
    }

    /// Whether the window has the keyboard.
    pub fn focused(&self) -> bool {
        !self.state.unfocused
    }

    pub(crate) fn new(time: Time, screen: Vec2, pixel_art: bool) -> Self {
        let (state, bindings, axes, text, key_labels, rumbles, unknown) = Default::default();
        let (pads_unfocused, dead_zone) = (false, 0.2);
        Self {
            pads_unfocused,
            state,
            bindings,
            axes,
            dead_zone,
            text,
            key_labels,
            rumbles,
            unknown,
            time,
            screen,
            pixel_art,
        }
    }

    pub(crate) fn set_time(&mut self, time: Time) {
        self.time = time;
    }

    /// Takes in the parts of a tick's input that are not events.
    pub(crate) fn begin_tick(&mut self, input: &TickInput) {
        self.text.typed.clone_from(&input.typed);
        self.key_labels.extend(input.key_labels.iter().copied());
    }

    /// The events that must come before `event`, so that nothing stays held and no pad is a stranger.
    pub(crate) fn lead_up_to(&self, event: Event) -> Vec<Event> {
        match event {
            Event::Focus(false) => self.state.releases(|pad| pad.is_none() || !self.pads_unfocused),
            Event::PadDisconnected(lost) => self.state.releases(|pad| pad == Some(lost)),
            Event::PadDown(pad, _) | Event::PadAxis(pad, ..) if !self.pads().any(|known| known == pad) => {
                vec![Event::PadConnected(pad)]
            }
            _ => Vec::new(),
        }
    }

    /// Takes in an event, and says whether the scene should hear of it.
    pub(crate) fn apply(&mut self, event: Event) -> bool {
        let presses_pad = matches!(event, Event::PadDown(..)) || matches!(event, Event::PadAxis(.., to) if to != 0.0);
        if presses_pad && self.state.unfocused && !self.pads_unfocused {
            return false;
        }
        let changed = self.state.apply(event, self.time.tick, self.dead_zone);
        if matches!(event, Event::PadConnected(_) | Event::PadDisconnected(_)) {
            self.state.seat_pads(self.players());
        }
        changed
    }

    pub(crate) fn end_tick(&mut self) {
        self.state.end_tick();
        self.text.typed.clear();
        self.text.was_read = std::mem::take(&mut self.text.is_read);
    }

    /// Keeps the presses of one scene from the next.
    pub(crate) fn forget_presses(&mut self) {
        self.state.untaken.clear();
    }

    /// The events that let go of everything.
    pub(crate) fn releases(&self) -> Vec<Event> {
        self.state.releases(|_| true)
    }

    /// Every action, and what `player` has bound to it.
    pub(crate) fn bound(&self, player: usize) -> impl Iterator<Item = (Action, &[Source])> {
        self.bindings.actions().filter_map(move |action| Some((action, &*self.bindings.sources(action)?[player])))
    }

    /// Whether a text field has `source`, so that it presses no action.
    pub(crate) fn is_typing_with(&self, source: Source) -> bool {
        self.text.is_open() && matches!(source, Source::Key(key) if key.types())
    }

    pub(crate) fn take_rumbles(&mut self) -> Vec<Rumble> {
        std::mem::take(&mut self.rumbles)
    }

    pub(crate) fn restore_bindings(&mut self, rebound: Rebound) {
        self.bindings.restore(rebound);
    }

    pub(crate) fn take_unsaved_bindings(&mut self) -> Option<&Rebound> {
        self.bindings.take_unsaved()
    }
}
