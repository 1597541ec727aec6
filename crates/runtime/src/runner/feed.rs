//! Input on its way to the next tick.

use super::Runner;
use crate::{Event, Key, Rumble, Typed};

impl Runner {
    /// Queues an event for the next tick.
    pub fn send(&mut self, event: Event) {
        self.waiting.push(event);
    }

    pub(crate) fn queued(&self) -> &[Event] {
        self.waiting.events()
    }

    /// Queues a step of typing for the next tick.
    pub fn send_typed(&mut self, typed: Typed) {
        self.waiting.push_typed(typed);
    }

    /// Queues typed text for the next tick. It presses no keys.
    pub fn type_text(&mut self, text: &str) {
        self.send_typed(Typed::Text(text.into()));
    }

    /// For a window: tells the next tick what the keyboard's layout prints on `key`.
    pub fn set_key_label(&mut self, key: Key, label: char) {
        let mut capitals = label.to_uppercase();
        let label = capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(label);
        self.waiting.key_labels.retain(|waiting| waiting.0 != key);
        if key.follows_layout() && !label.is_control() && self.ctx.input.label(key) != label.to_string() {
            self.waiting.key_labels.push((key, label));
        }
    }

    /// The latest rumble that the game has asked of each gamepad since the last call.
    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        self.ctx.input.take_rumbles()
    }
}
