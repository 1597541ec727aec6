//! Telling shared things apart without keeping them alive.

use std::sync::{Arc, Weak};

/// Stands for a thing and its clones.
#[derive(Clone, Debug)]
pub struct Identity(Weak<()>);

impl Identity {
    pub(crate) fn of(token: &Arc<()>) -> Self {
        Self(Arc::downgrade(token))
    }

    /// A number that nothing else has while this exists.
    pub fn key(&self) -> usize {
        self.0.as_ptr().addr()
    }

    /// Whether any of the clones is left.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
