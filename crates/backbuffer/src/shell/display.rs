//! Connects to the display, or says why it cannot.

use std::fmt::Display;

use backbuffer_runtime::{Error, Result};
use winit::event_loop::EventLoop;

const HEADLESS: &str = "without a window: --headless --ticks 120 --screenshot out.png";

pub(crate) fn connect() -> Result<EventLoop<()>> {
    let builder = &mut EventLoop::builder();
    #[cfg(target_os = "linux")]
    if is_set("DISPLAY") && !has_wayland() {
        // winit panics without this library.
        if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return Err(Error::new(format!(
                "cannot open a window: the library libxkbcommon-x11 is missing\n  \
                 help: install it (libxkbcommon-x11-0 on Debian and Ubuntu), or run the game {HEADLESS}"
            )));
        }
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
    }
    builder.build().map_err(no_window)
}

/// winit trusts `WAYLAND_DISPLAY`, which outlives its compositor in tmux and containers, and gets only one try.
#[cfg(target_os = "linux")]
fn has_wayland() -> bool {
    // An inherited socket serves one connection, so it is left for winit.
    is_set("WAYLAND_SOCKET") || wayland_client::Connection::connect_to_env().is_ok()
}

#[cfg(target_os = "linux")]
fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(super) fn no_window(cause: impl Display) -> Error {
    // winit starts its messages with a place in its own source.
    let cause = cause.to_string();
    let cause = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*cause, |it| it.1);
    Error::new(format!("cannot open a window: {cause}\n  help: run the game on a desktop, or {HEADLESS}"))
}
