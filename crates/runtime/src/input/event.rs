//! Input as it arrives.

use backbuffer_geom::Vec2;

use super::{Control, Key, MouseButton};

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down. Holding it does not repeat this.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// A mouse button went down.
    MouseDown(MouseButton),
    /// A mouse button came up.
    MouseUp(MouseButton),
    /// The pointer moved to this place, in the game's own pixels.
    MouseMove(Vec2),
    /// The wheel turned by this many notches. Positive is down the page, or to the right.
    Wheel(Vec2),
    /// The window gained or lost the keyboard. Before a loss, all that is held is released.
    Focus(bool),
}

impl Event {
    /// What went down (true) or came up (false).
    pub(super) fn edge(self) -> Option<(Control, bool)> {
        match self {
            Self::KeyDown(key) => Some((key.into(), true)),
            Self::KeyUp(key) => Some((key.into(), false)),
            Self::MouseDown(button) => Some((button.into(), true)),
            Self::MouseUp(button) => Some((button.into(), false)),
            _ => None,
        }
    }
}

/// All the input of one tick. With the seed, a list of these fixes a whole run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickInput {
    events: Vec<Event>,
}

impl TickInput {
    /// Adds an event. Of pointer moves in a row only the last is kept, however fast the mouse reports.
    pub fn push(&mut self, event: Event) {
        match (self.events.last_mut(), event) {
            (_, Event::MouseMove(amount) | Event::Wheel(amount)) if !amount.is_finite() => {}
            (Some(Event::MouseMove(last)), Event::MouseMove(position)) => *last = position,
            _ => self.events.push(event),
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
