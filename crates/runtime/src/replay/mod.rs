//! Recordings: all that reached a game from outside, and hashes of what it made of that.

mod checker;
mod format;
mod outside;
mod recording;
mod tape;

pub(crate) use checker::{Checker, changed_assets};
pub(crate) use format::{Check, Entry, Header, Record};
pub(crate) use outside::Outside;
pub(crate) use recording::Reader;
pub use recording::{Divergence, Recording};
pub(crate) use tape::Tape;
