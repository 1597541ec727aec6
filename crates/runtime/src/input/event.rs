//! Input as it arrives.

use backbuffer_geom::Vec2;
use serde::{Deserialize, Serialize};

use super::{Key, MouseButton, Pad, PadAxis, PadButton};

/// One thing that the player did.
// Recordings store a variant as its place in this list, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A key went down. Holding it does not repeat this.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// A mouse button went down, or a finger touched.
    MouseDown(MouseButton),
    /// A mouse button came up, or the finger lifted.
    MouseUp(MouseButton),
    /// The pointer moved to this place, in the game's own pixels.
    MouseMove(Vec2),
    /// The wheel turned by this many notches. Positive is down the page, or to the right.
    Wheel(Vec2),
    /// The window gained or lost the keyboard. Before a loss, all that is held is released.
    Focus(bool),
    /// A captured mouse moved by this much, in its own counts.
    MouseMotion(Vec2),
    /// A gamepad was found. Those that are there at the start report this too.
    PadConnected(Pad),
    /// A gamepad has gone. Before this, all that it held is released.
    PadDisconnected(Pad),
    /// A gamepad's button went down.
    PadDown(Pad, PadButton),
    /// A gamepad's button came up.
    PadUp(Pad, PadButton),
    /// A stick or trigger moved to here, before any dead zone.
    PadAxis(Pad, PadAxis, f32),
}

/// One step of typing. Holding a key repeats it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Typed {
    /// Finished text, with no control characters. It ends any composition.
    Text(String),
    /// What the input method has so far, to show at the caret in place of the last. Empty text ends it.
    Composing {
        /// The unfinished text.
        text: String,
        /// The byte of `text` that the caret is before.
        caret: usize,
    },
    /// Removes what is before the caret.
    Backspace,
    /// Removes what is after the caret.
    Delete,
    /// Moves the caret back.
    Left,
    /// Moves the caret on.
    Right,
    /// Moves the caret to the start.
    Home,
    /// Moves the caret to the end.
    End,
    /// Ends the line.
    Enter,
}

/// All the input of one tick. With the seed, a list of these fixes a whole run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickInput {
    pub(crate) events: Vec<Event>,
    pub(crate) typed: Vec<Typed>,
    pub(crate) key_labels: Vec<(Key, char)>,
}

impl TickInput {
    /// Adds an event. Moves of the pointer or a stick in a row become one, however fast the device reports.
    pub fn push(&mut self, event: Event) {
        match (self.events.last_mut(), event) {
            (_, Event::MouseMove(by) | Event::Wheel(by) | Event::MouseMotion(by)) if !by.is_finite() => {}
            (_, Event::PadAxis(.., value)) if value.is_nan() => {}
            (Some(Event::MouseMove(last)), Event::MouseMove(position)) => *last = position,
            (Some(Event::MouseMotion(last)), Event::MouseMotion(motion)) => *last += motion,
            (_, Event::PadAxis(pad, axis, value)) => self.push_axis(pad, axis, value.clamp(-1.0, 1.0)),
            _ => self.events.push(event),
        }
    }

    fn push_axis(&mut self, pad: Pad, axis: PadAxis, value: f32) {
        for event in self.events.iter_mut().rev() {
            let Event::PadAxis(its_pad, its_axis, earlier) = event else { break };
            if (*its_pad, *its_axis) == (pad, axis) {
                // A flick out and back must stay two moves, to be a press.
                if earlier.round() != value.round() {
                    break;
                }
                return *earlier = value;
            }
        }
        self.events.push(Event::PadAxis(pad, axis, value));
    }

    /// Adds a step of typing.
    pub fn push_typed(&mut self, mut typed: Typed) {
        match &mut typed {
            Typed::Text(text) => text.retain(|character| !character.is_control()),
            Typed::Composing { text, caret } => *caret = text.floor_char_boundary(*caret),
            _ => {}
        }
        if typed != Typed::Text(String::new()) {
            self.typed.push(typed);
        }
    }

    /// The events, oldest first.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

impl FromIterator<Event> for TickInput {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        let mut input = Self::default();
        events.into_iter().for_each(|event| input.push(event));
        input
    }
}
