//! What a game is started by: a desktop, or a web page.

#[cfg(target_family = "wasm")]
pub(crate) mod page;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod system;
#[cfg(windows)]
mod windows;

pub(crate) use system::{arguments, begin, end, pack, recording};

/// For the few places where a browser differs by a line.
pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");
