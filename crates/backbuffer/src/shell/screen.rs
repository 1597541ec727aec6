//! The real window: keeps it as the game asks, and notes what happens to it.

use std::sync::Arc;
use std::time::Duration;

use backbuffer_draw::Image;
use backbuffer_geom::{DVec2, Rect, UVec2, dvec2};
use backbuffer_runtime::{Context, Runner, Window as Wish};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::error::OsError;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use super::letterbox::Letterbox;
use super::pace::Limits;
use super::presenter::{Cover, Presenter};
use super::system;
use crate::host::IS_BROWSER;
use crate::overlay::Glass;

pub(super) struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    /// What the game last asked for.
    granted: Wish,
    picture: UVec2,
    // Asking X11 for these is a round trip, so they are kept from its events.
    size: UVec2,
    origin: DVec2,
    refresh: Duration,
    occluded: bool,
    focused: bool,
    is_shown: bool,
    is_capturing: bool,
    /// In the window's pixels, while the input method is on.
    caret: Option<Rect>,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, ctx: &Context) -> Result<Self, OsError> {
        let (wish, picture, pixel_art) = (&ctx.window, ctx.size().as_uvec2(), ctx.is_pixel_art());
        let window = Arc::new(system::open(event_loop, ctx)?);
        window.set_cursor_visible(wish.cursor_visible);
        let (size, origin, refresh, occluded, focused, is_shown, is_capturing, caret) = Default::default();
        let threads = ctx.graphics.processor().map_or(1, |processor| processor.threads);
        let (presenter, granted) = (Presenter::new(window.clone(), pixel_art, threads), wish.clone());
        let mut screen = Self {
            presenter,
            window,
            granted,
            picture,
            size,
            origin,
            refresh,
            occluded,
            focused,
            is_shown,
            is_capturing,
            caret,
        };
        screen.measure();
        Ok(screen)
    }

    pub fn window(&self) -> Arc<Window> {
        self.window.clone()
    }

    pub fn limits(&self) -> Limits {
        let has_vsync = self.presenter.has_vsync() && self.is_shown;
        Limits { refresh: self.refresh, frame_cap: self.granted.frame_cap, has_vsync }
    }

    /// The desktop position of the window's contents, or zero where the system keeps that secret.
    pub fn origin(&self) -> DVec2 {
        self.origin
    }

    pub fn scale_factor(&self) -> f64 {
        self.window.scale_factor()
    }

    pub fn letterbox(&self) -> Option<Letterbox> {
        Letterbox::new(self.picture, self.size, self.granted.scaling)
    }

    pub fn glass(&self) -> Option<Glass> {
        let (size, picture, density) = (self.size.as_vec2(), self.picture.as_vec2(), self.scale_factor() as f32);
        Some(Glass { size, place: self.letterbox()?.place().as_rect(), picture, density })
    }

    /// Notes what the player or the system has done to the window.
    pub fn observe(&mut self, event: &WindowEvent, wish: &mut Wish) {
        match *event {
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                self.measure();
                if wish.fullscreen == self.granted.fullscreen {
                    wish.fullscreen = system::is_fullscreen(&self.window);
                    self.granted.fullscreen = wish.fullscreen;
                }
                if wish.size == self.granted.size && !wish.fullscreen && self.size.min_element() > 0 {
                    wish.size = Some((self.size.as_dvec2() / self.scale_factor()).round().as_uvec2());
                    self.granted.size = wish.size;
                }
            }
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Focused(focused) => self.focused = focused,
            // A browser gives the pointer only for a click, and takes it back at Escape.
            WindowEvent::MouseInput { .. } if IS_BROWSER && self.is_capturing => self.capture(true),
            _ => {}
        }
    }

    /// Does what the game has asked for since the last call. It may hide or capture the pointer only `in_play`.
    pub fn apply(&mut self, event_loop: &ActiveEventLoop, wish: &Wish, in_play: bool) {
        let was = std::mem::replace(&mut self.granted, wish.clone());
        self.granted.cursor_visible |= !in_play;
        if wish.title != was.title {
            system::set_title(&self.window, wish);
        }
        if wish.icon.as_ref().map(Image::id) != was.icon.as_ref().map(Image::id) {
            system::set_icon(&self.window, wish);
        }
        if wish.resizable != was.resizable {
            self.window.set_resizable(wish.resizable);
        }
        let was_capturing = self.is_capturing;
        if was_capturing != (wish.cursor_captured && self.focused && in_play) {
            self.capture(!was_capturing);
        }
        if (self.granted.cursor_visible, self.is_capturing) != (was.cursor_visible, was_capturing) {
            self.window.set_cursor_visible(self.granted.cursor_visible && !self.is_capturing);
        }
        if wish.fullscreen != was.fullscreen
            || (wish.fullscreen && (wish.display, wish.exclusive) != (was.display, was.exclusive))
        {
            system::set_fullscreen(event_loop, &self.window, wish);
        }
        #[cfg(target_family = "wasm")]
        system::catch_up();
        if wish.fullscreen {
            // A new size waits until the window can take it.
            self.granted.size = was.size;
        } else if let Some(size) = wish.size.filter(|_| wish.size != was.size)
            && system::set_size(&self.window, size)
        {
            self.measure();
        }
    }

    pub fn is_focused(&self) -> bool {
        self.focused
    }

    pub fn is_capturing(&self) -> bool {
        self.is_capturing
    }

    /// A grab fails while the window manager holds the pointer, and the next frame tries again.
    fn capture(&mut self, on: bool) {
        // X11 can only confine the pointer, and macOS only lock it.
        let modes: &[_] =
            if on { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        self.is_capturing = modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok()) && on;
    }

    /// Turns the input method on for a caret in the picture, or off for none.
    pub fn show_caret(&mut self, caret: Option<Rect>) {
        let caret = caret.zip(self.letterbox()).map(|(caret, letterbox)| letterbox.to_window(caret));
        let was = std::mem::replace(&mut self.caret, caret);
        if caret.is_some() != was.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some(Rect { x, y, w, h }) = caret.filter(|_| caret != was) {
            self.window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(w, h));
        }
    }

    pub fn request_redraw(&mut self) {
        let is_minimized = self.size.min_element() == 0 || (!self.focused && self.window.is_minimized() == Some(true));
        self.is_shown = !(self.occluded || is_minimized);
        // A browser holds the request back by itself, and there only a redraw leads to the next frame.
        if self.is_shown || IS_BROWSER {
            self.window.request_redraw();
        }
    }

    /// Draws a frame and shows it, unless the window has no pixels.
    pub fn present(&mut self, runner: &mut Runner, blend: f32, cover: Option<Cover>) {
        if let Some(letterbox) = self.letterbox() {
            self.presenter.present(runner, blend, letterbox, cover);
        }
    }

    pub fn cover_time(&self) -> Duration {
        self.presenter.cover_time()
    }

    fn measure(&mut self) {
        self.size = system::size(&self.window);
        self.origin = self.window.inner_position().map_or(DVec2::ZERO, |at| dvec2(at.x.into(), at.y.into()));
        // Virtual displays report nothing, or nonsense.
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh = Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // X11 would stay in the game's mode.
        if matches!(self.window.fullscreen(), Some(Fullscreen::Exclusive(_))) {
            self.window.set_fullscreen(None);
        }
    }
}
