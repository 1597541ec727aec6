//! Connects to the display, or says why it cannot.

use std::fmt;

use winit::event_loop::EventLoop;

/// Why no window can open. A program with no `--headless` can word its own advice from the parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoWindow {
    /// What is wrong.
    pub cause: String,
    /// What would let a window open.
    pub mend: &'static str,
}

impl NoWindow {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        // winit starts its messages with a place in its own source.
        let cause = cause.to_string();
        let plain = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        Self { cause: plain.map_or(&*cause, |it| it.1).to_owned(), mend: "run this on a desktop" }
    }
}

impl fmt::Display for NoWindow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let headless = "run the game without a window: --headless --ticks 120 --screenshot out.png";
        write!(f, "cannot open a window: {}\n  help: {}, or {headless}", self.cause, self.mend)
    }
}

impl std::error::Error for NoWindow {}

pub(crate) fn connect() -> Result<EventLoop<()>, NoWindow> {
    let builder = &mut EventLoop::builder();
    #[cfg(target_os = "linux")]
    if is_set("DISPLAY") && !has_wayland() {
        // winit panics without this library.
        if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            let cause = "the library libxkbcommon-x11 is missing".into();
            return Err(NoWindow { cause, mend: "install it (libxkbcommon-x11-0 on Debian and Ubuntu)" });
        }
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(builder);
    }
    #[cfg(all(target_os = "linux", not(feature = "wayland")))]
    if !is_set("DISPLAY") && is_set("WAYLAND_DISPLAY") {
        let cause = "this program was built without Wayland, and there is no X server".into();
        return Err(NoWindow { cause, mend: "turn on XWayland or the cargo feature `wayland` of backbuffer" });
    }
    builder.build().map_err(NoWindow::new)
}

/// winit trusts `WAYLAND_DISPLAY`, which outlives its compositor in tmux and containers, and gets only one try.
#[cfg(all(target_os = "linux", feature = "wayland"))]
pub(super) fn has_wayland() -> bool {
    // An inherited socket serves one connection, so it is left for winit.
    is_set("WAYLAND_SOCKET") || wayland_client::Connection::connect_to_env().is_ok()
}

#[cfg(all(target_os = "linux", not(feature = "wayland")))]
pub(super) fn has_wayland() -> bool {
    false
}

#[cfg(target_os = "linux")]
fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}
