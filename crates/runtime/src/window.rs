//! What a game asks of its window.

use backbuffer_draw::Image;
use backbuffer_geom::UVec2;

use crate::DisplayMode;

/// How the game's picture fills a window of another size. It keeps its shape, between black bars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scaling {
    /// By the largest whole number that fits, so that all pixels have one size.
    Whole,
    /// As large as fits.
    #[default]
    Fit,
}

/// How a graphics card hands frames to the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresentMode {
    /// Each frame waits for a refresh of its own. Every card has this mode.
    Fifo,
    /// The same, but a late frame shows at once, and tears.
    FifoRelaxed,
    /// Nothing waits and nothing tears: each refresh shows the newest frame.
    Mailbox,
    /// Each frame shows at once, and may tear.
    Immediate,
}

/// The window that a game wants. A change takes effect before the next frame, and does nothing headless.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Window {
    /// The text in the title bar.
    pub title: String,
    /// The picture in the title bar and the task bar.
    pub icon: Option<Image>,
    /// The size outside fullscreen, in logical pixels. It follows the player's resizing.
    ///
    /// With none, the window opens at a size that suits the monitor.
    pub size: Option<UVec2>,
    /// Whether the player can resize the window.
    pub resizable: bool,
    /// Whether the window covers its monitor. Turning this off restores the old size.
    pub fullscreen: bool,
    /// Which of [`Graphics::displays`](crate::Graphics::displays) fullscreen covers. With none, the window's own.
    pub display: Option<usize>,
    /// Makes fullscreen exclusive, in the display's mode that is nearest to this. With none, it is borderless.
    pub exclusive: Option<DisplayMode>,
    /// Whether F11 and Alt+Enter switch `fullscreen`, instead of reaching the game.
    pub fullscreen_keys: bool,
    /// How the picture fills the window.
    pub scaling: Scaling,
    /// Whether the mouse pointer shows over the window.
    pub cursor_visible: bool,
    /// Whether the pointer is hidden and held in the window, while that has the focus, so that the mouse gives only
    /// [`Input::mouse_motion`](crate::Input::mouse_motion), without end.
    pub cursor_captured: bool,
    /// Whether ticks go on while another window has the keyboard.
    pub runs_unfocused: bool,
    /// The most frames to draw in a second. With none or 0, it is the monitor's refresh rate.
    pub frame_cap: Option<u32>,
    /// Whether a graphics card waits for the display's refresh, so that frames do not tear.
    pub vsync: bool,
    /// The mode to use in place of what `vsync` implies. If the card lacks it, the nearest is used.
    pub present_mode: Option<PresentMode>,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            title: "Backbuffer".into(),
            icon: None,
            size: None,
            resizable: true,
            fullscreen: false,
            display: None,
            exclusive: None,
            fullscreen_keys: true,
            scaling: Scaling::default(),
            cursor_visible: true,
            cursor_captured: false,
            runs_unfocused: true,
            frame_cap: None,
            vsync: true,
            present_mode: None,
        }
    }
}
